#include "cli/words.h"

#include "base/files.h"
#include "cli/java_flags.h"

#include <ctype.h>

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

static const Option *option_of(const Command *command, const char *word, const char **attached) {
    const Option *own = option_find(command->options, word, attached);
    return own ? own : option_find(shared_options, word, attached);
}

// A program's own -json or -jar is not cupper's -j.
static bool looks_like_option(const Command *command, const char *word) {
    const char *attached = NULL;
    const Option *option = option_of(command, word, &attached);
    if (option) return strcmp(option->name, "-j") != 0 || !attached || isdigit((unsigned char)*attached);
    bool is_jpf_setting = word[0] == '+' && isalpha((unsigned char)word[1]) && strchr(word, '=');
    return is_jpf_setting || is_either(word, "--help", "--version");
}

static bool read_option(const Command *command, Words *words, Error *error) {
    const char *word = words_take(words);
    const char *value = NULL;
    const Option *option = option_of(command, word, &value);
    if (!option || (option->group && !(option->group & command->groups))) return reject_option(command, word, error);
    if (!option->value && value) return error_set(error, "%s takes no value", option->name);
    if (option->value) {
        bool may_be_file = !value && !request.target && strcmp(option->name, "--class-path") == 0;
        if (may_be_file && !words_expand_next(words, error)) return false;
        // An unset variable in a script must not make the next option the value.
        const char *next = words_peek(words);
        if (!value && next && !(next[0] == '-' && looks_like_option(command, next))) value = words_take(words);
        if (!value || !*value) return error_set(error, "%s needs a value: %s", word, option->value);
    }
    if (strcmp(option->name, "-D") == 0)
        VECTOR_PUSH(request.java_flags, format_text("-D%s", value)); // its place among the others counts
    else
        option_note(option, value);
    return true;
}

// Handing an option to the program would give a verdict on another search than the one that was asked for.
static bool read_arguments(const Command *command, Words *words, bool are_quoted, Error *error) {
    const char *misplaced = NULL;
    for (const char *word; (word = words_peek(words));) {
        if (!are_quoted && strcmp(word, "--") == 0) {
            are_quoted = words_take(words);
        } else if (are_quoted || !looks_like_option(command, word)) {
            VECTOR_PUSH(request.launch.arguments, words_take(words));
        } else {
            if (!misplaced) misplaced = word;
            read_option(command, words, error); // so that an old result does not stay in a misplaced --json
        }
    }
    return !misplaced ||
           error_set(error,
                     "%s is an option of cupper's, and options go before the target; to pass it to the program, "
                     "put -- before it",
                     misplaced);
}

// The value of -m is the target.
static bool read_module(Words *words, Error *error) {
    const char *word = words_take(words), *attached = strchr(word, '=');
    if (!attached && !words_expand_next(words, error)) return false;
    const char *value = attached ? attached + 1 : words_peek(words);
    if (!value || !*value || strchr("-/", *value)) return error_set(error, "%s needs a value: MODULE[/CLASS]", word);
    request.target = attached ? value : words_take(words);
    request.target_kind = TARGET_MODULE;
    return true;
}

// Any word before the target that is none itself.
static bool read_flag(const Command *command, Words *words, Strings *jpf_words, Error *error) {
    const char *word = words_peek(words);
    if (!(command->groups & OPTIONS_LAUNCH)) return read_option(command, words, error);
    if (is_either(word, "-m", "--module") || text_starts_with(word, "--module=")) return read_module(words, error);
    if (java_flag_is_known(word)) return java_flag_take(words, &request.java_flags, error);
    if (strcmp(word, "-jar") == 0)
        request.target_kind = TARGET_JAR;
    else if (word[0] == '+' || is_either(word, "-show", "-log"))
        VECTOR_PUSH(*jpf_words, word);
    else
        return read_option(command, words, error);
    return words_take(words);
}

// It reads on after a fault, since the output files must be known even to a run that is refused.
static Reading read_all(const Command *command, Words *words, Strings *jpf_words, Error *error) {
    bool has_target = command->groups & OPTIONS_LAUNCH;
    bool options_ended = false, is_good = true;
    Error later_fault;
    while (!(has_target && request.target)) {
        if (has_target && !options_ended) is_good &= words_expand_next(words, is_good ? error : &later_fault);
        const char *word = words_peek(words);
        if (!word) break;
        if (options_ended || (word[0] != '-' && !(has_target && word[0] == '+'))) {
            if (request.target)
                VECTOR_PUSH(request.launch.arguments, words_take(words));
            else
                request.target = words_take(words);
        } else if (strcmp(word, "--") == 0) {
            options_ended = words_take(words);
        } else if (is_good && (is_either(word, "--help", "-h") || strcmp(word, "-help") == 0)) {
            return READ_HELP;
        } else if (is_good && (is_either(word, "--version", "-version") || strcmp(word, "-buildinfo") == 0)) {
            return options_apply(error) ? READ_VERSION : READ_BAD;
        } else {
            is_good &= read_flag(command, words, jpf_words, is_good ? error : &later_fault);
        }
    }
    // JPF also takes +key=value between the .jpf file and the program's arguments.
    while (words_peek(words) && *words_peek(words) == '+' && path_has_extension(request.target, ".jpf"))
        VECTOR_PUSH(*jpf_words, words_take(words));
    // After a fault, the supposed target may be the value of an unknown option.
    bool are_quoted = options_ended || (is_good && command->passes_all_arguments);
    is_good &= read_arguments(command, words, are_quoted, is_good ? error : &later_fault);
    return is_good && options_apply(error) ? READ_ALL : READ_BAD;
}

Reading words_read(const Command *command, char **words, Strings *jpf_words, Error *error) {
    Words all = {0};
    while (*words) VECTOR_PUSH(all.all, *words++);
    Reading reading = read_all(command, &all, jpf_words, error);
    VECTOR_FREE(all.all);
    return reading;
}
