// The program's entry: picks the command, prepares and runs it, and makes sure that its output arrived.
#include "base/files.h"
#include "base/spared.h"
#include "cli/help.h"
#include "cli/java_flags.h"
#include "cli/outputs.h"
#include "cli/targets.h"
#include "cli/words.h"
#include "report/report.h"

#include <errno.h>
#include <signal.h>

static Strings jpf_words;

static const Command *command_named(const char *name) {
    const Command *const *command = commands;
    while (*command && strcmp((*command)->name, name) != 0) command++;
    return *command;
}

static bool prepare(const Command *command, Error *error) {
    if (command->prepare) return command->prepare(&jpf_words, error);
    if (command->groups & OPTIONS_LAUNCH) return targets_prepare(command, &jpf_words, error);
    if (request.target && !request.launch.arguments.count) return true;
    return error_set(error, "`cupper %s` needs one FILE; see `cupper %s --help`", command->name, command->name);
}

static int give_up(const Command *command, const char *reason) {
    Result result = {.verdict = VERDICT_INCOMPLETE, .reason = format_text("unsupported: %s", reason)};
    (void)fputs("cupper: incomplete: ", stderr);
    print_plain(stderr, result.reason);
    (void)fputc('\n', stderr);
    return conclude_silently(command->name, &result, NULL);
}

static int run_command(const Command *command, char **words) {
    Error error, later_fault;
    spared_open();
    Reading reading = words_read(command, words, &jpf_words, &error);
    if (reading == READ_HELP) return help_command(command), EXIT_OK;
    if (reading == READ_VERSION) return help_version(request.launch.java_home), EXIT_OK;
    bool is_good = reading == READ_ALL;
    is_good &= outputs_claim(is_good ? &error : &later_fault);
    if (!is_good) return refuse(&error);
    JavaFlags flags = command->groups & OPTIONS_LAUNCH ? java_flags_read(&request.java_flags, &request.launch, &error)
                                                       : JAVA_FLAGS_TAKEN;
    if (flags != JAVA_FLAGS_TAKEN) return flags == JAVA_FLAGS_BAD ? refuse(&error) : give_up(command, error.text);
    is_good = prepare(command, &error);
    is_good &= outputs_claim(is_good ? &error : &later_fault);
    return is_good ? command->run() : refuse(&error);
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
    // Whichever command was meant, its old verdict must go.
    spared_open();
    if (*name && words_read(command_named("check"), words + 2, &jpf_words, &error) != READ_HELP) outputs_claim(&error);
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
