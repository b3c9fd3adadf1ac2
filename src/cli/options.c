// Reads, checks and explains options.
#include "cli/options.h"

#include "base/durations.h"
#include "base/files.h"
#include "base/text.h"
#include "machine/launch.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { HELP_COLUMN = 26 };
static const double MOST_SECONDS = 1e9;

GivenOptions given_options;

static bool spells(const char *name, const char *word, const char **attached) {
    if (!name || !text_starts_with(word, name)) return false;
    const char *rest = word + strlen(name);
    bool is_one_letter = strlen(name) == 2;
    if (*rest && *rest != '=' && !is_one_letter) return false;
    *attached = *rest ? rest + (*rest == '=' && !is_one_letter) : NULL;
    return true;
}

const Option *option_find(const Option *table, const char *word, const char **attached) {
    if (strcmp(word, "-classpath") == 0) word = "-cp";
    for (const Option *option = table; option && option->name; option++)
        if (spells(option->name, word, attached) || spells(option->alias, word, attached)) return option;
    return NULL;
}

void option_note(const Option *option, const char *value) {
    VECTOR_PUSH(given_options, (GivenOption){option, value, false});
}

bool option_given(const char *name) {
    VECTOR_EACH (item, given_options)
        if (strcmp(item->option->name, name) == 0) return true;
    return false;
}

const char *option_value(const char *name) {
    const char *value = NULL;
    VECTOR_EACH (item, given_options)
        if (strcmp(item->option->name, name) == 0) value = item->value;
    return value;
}

static bool store_whole_number(const Option *option, const char *value, Error *error) {
    char *end = NULL;
    errno = 0;
    long long number = strtoll(value, &end, 10);
    bool valid = !errno && end != value && !*end && number >= option->least;
    if (option->kind == OPTION_COUNT) {
        *(uint64_t *)option->destination = (uint64_t)number;
        return valid ||
               error_set(error, "%s needs a whole number of at least %d, not '%s'", option->name, option->least, value);
    }
    *(int *)option->destination = (int)number;
    return (valid && number <= option->most) || error_set(error, "%s needs a whole number from %d to %d, not '%s'",
                                                          option->name, option->least, option->most, value);
}

static bool store_seconds(const Option *option, const char *value, Error *error) {
    char *end = NULL;
    double seconds = strtod(value, &end);
    *(double *)option->destination = seconds;
    return (!*end && seconds > 0 && seconds <= MOST_SECONDS) ||
           error_set(error, "%s needs a positive number of seconds, not '%s'", option->name, value);
}

// Nothing is shorter than a nanosecond, and 0 stands for the default.
static bool store_duration(const Option *option, const char *value, Error *error) {
    int64_t *nanoseconds = option->destination;
    if (!duration_parse(value, LONGEST_STALL, nanoseconds))
        return error_set(error, "%s needs a time of up to a day, such as 50ms or 2s, not '%s'", option->name, value);
    *nanoseconds += !*nanoseconds;
    return true;
}

static bool store_word(const Option *option, const char *value, Error *error) {
    Strings words = {0};
    text_split(option->value, "|", &words);
    size_t position = 0;
    while (position < words.count && strcmp(words.items[position], value) != 0) position++;
    bool known = position < words.count;
    strings_free(&words);
    *(int *)option->destination = (int)position;
    return known || error_set(error, "%s needs one of %s, not '%s'", option->name, option->value, value);
}

bool output_can_be_written(const char *path, Error *error) {
    if (is_folder(path)) return error_set(error, "cannot write %s: it is a folder", path);
    char *folder = path_parent(path);
    bool writable = access(access(path, F_OK) == 0 ? path : folder, W_OK) == 0 ||
                    error_set(error, "cannot write %s: %s", path, strerror(errno));
    free(folder);
    return writable;
}

static bool store(const GivenOption *item, Error *error) {
    const Option *option = item->option;
    switch (option->kind) {
    case OPTION_FLAG: *(bool *)option->destination = true; return true;
    case OPTION_TEXT:
    case OPTION_OUTPUT:
        *(const char **)option->destination = item->value;
        return option->kind == OPTION_TEXT || output_can_be_written(item->value, error);
    case OPTION_SETTING:
    case OPTION_LIST:
        if (!item->applied)
            VECTOR_PUSH(*(Strings *)option->destination, option->setting ? option->setting : item->value);
        return true;
    case OPTION_INTEGER:
    case OPTION_COUNT: return store_whole_number(option, item->value, error);
    case OPTION_SIZE:
        return (text_to_size(item->value, option->destination) && *(uint64_t *)option->destination) ||
               error_set(error, "%s needs a size such as 512M or 4G, not '%s'", option->name, item->value);
    case OPTION_SECONDS: return store_seconds(option, item->value, error);
    case OPTION_DURATION: return store_duration(option, item->value, error);
    case OPTION_WORD: return store_word(option, item->value, error);
    }
    return false;
}

bool options_apply(Error *error) {
    VECTOR_EACH (item, given_options) {
        if (!store(item, error)) return false;
        item->applied = true;
    }
    return true;
}

void options_explain(const Option *table, unsigned groups) {
    for (const Option *option = table; option && option->name; option++) {
        if (option->group && !(option->group & groups)) continue;
        bool is_joined = text_starts_with(option->name, "-D") || text_starts_with(option->name, "-X") ||
                         text_ends_with(option->name, ":");
        const char *gap = option->value && !is_joined ? " " : "";
        char *usage = format_text("%s%s%s%s%s", option->alias ? option->alias : "", option->alias ? ", " : "",
                                  option->name, gap, option->value ? option->value : "");
        if (strlen(usage) >= HELP_COLUMN) printf("  %s\n", usage), *usage = 0;
        printf("  %-*s %s\n", HELP_COLUMN, usage, option->help);
        free(usage);
    }
}
