// The program's entry: picks the command, reads its options, and makes sure that its output arrived.
#include "base/files.h"
#include "cli/help.h"
#include "cli/target.h"

#include <errno.h>
#include <signal.h>

// The words before the operand that belong to JPF: +key=value, -show and -log.
static Strings jpf_words;

static bool is_either(const char *word, const char *one, const char *other) {
    return strcmp(word, one) == 0 || strcmp(word, other) == 0;
}

static const Command *command_named(const char *name) {
    const Command *const *command = commands;
    while (*command && strcmp((*command)->name, name) != 0) command++;
    return *command;
}

static bool reject_option(const Command *command, const char *word, Error *error) {
    const char *attached = NULL;
    for (const Command *const *other = commands; *other; other++) {
        const Option *shared = option_find(shared_options, word, &attached);
        if (option_find((*other)->options, word, &attached) || (shared && shared->group & (*other)->groups))
            return error_set(error, "%s is an option of `cupper %s`, not of `cupper %s`", word, (*other)->name,
                             command->name);
    }
    return error_set(error, "unknown option %s; see `cupper %s --help`", word, command->name);
}

// Leaves `*words` at the option's last word.
static bool read_option(const Command *command, char ***words, Error *error) {
    const char *word = **words;
    const char *value = NULL;
    const Option *option = option_find(command->options, word, &value);
    if (!option) option = option_find(shared_options, word, &value);
    if (!option || (option->group && !(option->group & command->groups))) return reject_option(command, word, error);
    if (option->kind == OPTION_FLAG && value) return error_set(error, "%s takes no value", option->name);
    if (option->kind != OPTION_FLAG) {
        if (!value && (*words)[1]) value = *++*words;
        if (!value || !*value) return error_set(error, "%s needs a value: %s", word, option->value);
    }
    option_note(option, value);
    return true;
}

typedef enum { READ_ALL, READ_HELP, READ_VERSION, READ_BAD } Reading;

// Whatever follows a TARGET belongs to the program, as with java. Options may follow a FILE.
static Reading read_words(const Command *command, char **words, Error *error) {
    bool has_target = command->groups & OPTIONS_LAUNCH;
    bool options_ended = false;
    for (; *words; words++) {
        const char *word = *words;
        if (options_ended || (word[0] != '-' && !(has_target && word[0] == '+'))) {
            if (request.target)
                VECTOR_PUSH(request.launch.arguments, word);
            else
                request.target = word;
            options_ended |= has_target;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (is_either(word, "--help", "-h") || strcmp(word, "-help") == 0) {
            return READ_HELP;
        } else if (is_either(word, "--version", "-version") || strcmp(word, "-buildinfo") == 0) {
            return options_apply(error) ? READ_VERSION : READ_BAD;
        } else if (word[0] == '+' || (has_target && is_either(word, "-show", "-log"))) {
            VECTOR_PUSH(jpf_words, word);
        } else if (!read_option(command, &words, error)) {
            return READ_BAD;
        }
    }
    return options_apply(error) ? READ_ALL : READ_BAD;
}

static bool prepare(const Command *command, Error *error) {
    if (command->prepare) return command->prepare(&jpf_words, error);
    if (command->groups & OPTIONS_LAUNCH) return target_prepare(command, &jpf_words, error);
    if (request.target && !request.launch.arguments.count) return true;
    return error_set(error, "`cupper %s` needs one FILE; see `cupper %s --help`", command->name, command->name);
}

static int run_command(const Command *command, char **words) {
    Error error;
    switch (read_words(command, words, &error)) {
    case READ_HELP: help_command(command); return EXIT_OK;
    case READ_VERSION: help_version(request.launch.java_home); return EXIT_OK;
    case READ_BAD: return refuse(&error);
    case READ_ALL: break;
    }
    return prepare(command, &error) ? command->run() : refuse(&error);
}

static int dispatch(char **words) {
    if (strcmp(path_name(words[0]), "jpf") == 0) {
        request.is_jpf = true;
        return run_command(command_named("check"), words + 1);
    }
    const char *name = words[1] ? words[1] : "";
    if (command_named(name)) return run_command(command_named(name), words + 2);
    if (is_either(name, "--help", "-h") || strcmp(name, "help") == 0) {
        if (words[2] && command_named(words[2]))
            help_command(command_named(words[2]));
        else
            help_overview();
        return EXIT_OK;
    }
    if (is_either(name, "--version", "-version")) {
        help_version(words[2] && strcmp(words[2], "--java-home") == 0 ? words[3] : NULL);
        return EXIT_OK;
    }
    Error error;
    error_set(&error, "%s%s; see `cupper --help`", *name ? "unknown command " : "a command is needed", name);
    return refuse(&error);
}

int main(int count, char **words) {
    if (count < 1) return EXIT_BAD_INPUT;
    // With these ignored, a write that fails returns an error, which can be reported.
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    int exit_code = dispatch(words);
    bool flushed = fflush(stdout) == 0;
    if (flushed && !ferror(stdout)) return exit_code;
    Error error;
    error_set(&error, "cannot write to standard output%s%s", flushed ? "" : ": ", flushed ? "" : strerror(errno));
    return refuse(&error);
}
