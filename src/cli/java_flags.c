#include "cli/java_flags.h"

#include "base/files.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>

// As for java, a later one wins over an earlier one, and the command line comes before the last.
static const char *const VARIABLES[] = {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"};

// They tune HotSpot or its logs, or ask for what cupper does anyway.
static const char *const HARMLESS[] = {
    "-XX:*",
    "-Xms*",
    "-Xmn*",
    "-Xshare:*",
    "-Xlog*",
    "-verbose*",
    "-Xint",
    "-Xmixed",
    "-Xcomp",
    "-Xbatch",
    "-Xrs",
    "-Xcheck:jni",
    "-Xnoclassgc",
    "-Xverify:*",
    "-noverify",
    "-server",
    "-client",
    "-showversion",
    "--show-version",
    "-ea",
    "-ea:*",
    "-enableassertions",
    "-enableassertions:*",
    "-dsa",
    "-disablesystemassertions",
    "--enable-native-access=*",
    "--illegal-access=*",
};

// These are the exceptions: a program can feel them, or they bring in further flags.
static const char *const FELT[] = {
    "-XX:AutoBoxCacheMax=*",
    "-XX:hashCode=*",
    "-XX:-StackTraceInThrowable",
    "-XX:MaxDirectMemorySize=*",
    "-XX:Flags=*",
    "-XX:VMOptionsFile=*",
    "-XX:-ShowCodeDetailsInExceptionMessages",
};

// What the launch points to lives as long as the process.
static Strings words;

bool java_flags_are_in(const char *pair) {
    for (size_t i = 0; i < COUNT_OF(VARIABLES); i++) {
        if (text_starts_with(pair, VARIABLES[i]) && pair[strlen(VARIABLES[i])] == '=') return true;
    }
    return false;
}

static bool matches_any(const char *const *patterns, size_t count, const char *word) {
    while (count && !text_matches(patterns[count - 1], word)) count--;
    return count;
}

// Appends to `words`. Either kind of quote protects white space, and there is no escape. False if one is left open.
static bool split(const char *text) {
    Bytes word = {0};
    char quote = 0;
    for (;; text++) {
        if (*text && (quote ? *text == quote : *text == '"' || *text == '\'')) {
            quote = quote ? 0 : *text;
        } else if (*text && (quote || !isspace((unsigned char)*text))) {
            VECTOR_PUSH(word, (uint8_t)*text);
        } else if (word.count) {
            VECTOR_PUSH(word, 0);
            VECTOR_PUSH(words, (char *)word.items);
            word = (Bytes){0};
        }
        if (!*text) return !quote;
    }
}

static bool has_value(const char *word, const char *prefix, const char **value) {
    if (!text_starts_with(word, prefix)) return false;
    *value = word + strlen(prefix);
    return true;
}

static bool names_class_path(const char *word) {
    return strcmp(word, "-cp") == 0 || strcmp(word, "-classpath") == 0 || strcmp(word, "--class-path") == 0;
}

// Leaves `*at` at the flag's last word.
static JavaFlags take_flag(size_t *at, Launch *launch) {
    const char *word = words.items[*at], *value = NULL;
    uint64_t count = 0;
    bool is_valid = true;
    if (has_value(word, "-D", &value)) {
        VECTOR_PUSH(launch->properties, value);
    } else if (has_value(word, "-javaagent:", &value)) {
        is_valid = *value && *value != '=';
        VECTOR_PUSH(launch->agents, value);
    } else if (names_class_path(word)) {
        is_valid = *at + 1 < words.count;
        if (is_valid) launch->class_path = words.items[++*at];
    } else if (has_value(word, "--class-path=", &value)) {
        launch->class_path = value;
    } else if (has_value(word, "-Xmx", &value) || has_value(word, "-XX:MaxHeapSize=", &value)) {
        is_valid = text_to_size(value, &launch->heap_size);
    } else if (has_value(word, "-Xss", &value)) {
        is_valid = text_to_size(value, &launch->stack_size);
    } else if (has_value(word, "-XX:ThreadStackSize=", &value)) {
        is_valid = text_to_size(value, &count);
        launch->stack_size = count << 10;
    } else if (has_value(word, "-XX:ActiveProcessorCount=", &value)) {
        is_valid = strcmp(value, "-1") == 0 || (text_to_size(value, &count) && count <= MOST_PROCESSORS);
        launch->processors = (int)count;
    } else if (!matches_any(HARMLESS, COUNT_OF(HARMLESS), word) || matches_any(FELT, COUNT_OF(FELT), word)) {
        return JAVA_FLAGS_UNSUPPORTED;
    }
    if (!names_class_path(word) && !text_starts_with(word, "--class-path=")) VECTOR_PUSH(launch->jvm_flags, word);
    return is_valid ? JAVA_FLAGS_TAKEN : JAVA_FLAGS_BAD;
}

static JavaFlags take_words(size_t first, const char *place, Launch *launch, Error *error) {
    for (size_t at = first; at < words.count; at++) {
        JavaFlags outcome = take_flag(&at, launch);
        if (outcome == JAVA_FLAGS_TAKEN) continue;
        error_set(error, "%s in %s%s", words.items[at], place, outcome == JAVA_FLAGS_BAD ? " has no valid value" : "");
        return outcome;
    }
    return JAVA_FLAGS_TAKEN;
}

static JavaFlags take_variable(const char *name, Launch *launch, Error *error) {
    const char *text = getenv(name);
    size_t first = words.count;
    if (text && !split(text)) return error_set(error, "%s has an unmatched quote", name), JAVA_FLAGS_BAD;
    // java prints the flags too, but they may hold secrets.
    if (words.count > first) (void)fprintf(stderr, "cupper: picked up %s\n", name);
    return take_words(first, name, launch, error);
}

JavaFlags java_flags_read(const Strings *typed_flags, Launch *launch, Error *error) {
    Launch typed = *launch;
    JavaFlags outcome = take_variable(VARIABLES[0], launch, error);
    if (outcome == JAVA_FLAGS_TAKEN) outcome = take_variable(VARIABLES[1], launch, error);
    size_t first = words.count;
    VECTOR_EACH (word, *typed_flags) VECTOR_PUSH(words, *word);
    if (outcome == JAVA_FLAGS_TAKEN) outcome = take_words(first, "the command line", launch, error);
    if (outcome == JAVA_FLAGS_TAKEN) outcome = take_variable(VARIABLES[2], launch, error);
    if (typed.class_path) launch->class_path = typed.class_path;
    if (typed.processors) launch->processors = typed.processors;
    return outcome;
}
