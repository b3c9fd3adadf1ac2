#include "cli/java_flags.h"

#include "base/files.h"
#include "base/text.h"
#include "cli/options.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

// As for java, a later one wins over an earlier one, and the command line comes before the last.
static const char *const VARIABLES[] = {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"};

// They tune HotSpot or its logs, or ask for what cupper does anyway. A few are heeded: runtime/hotspot_switches.h.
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
    "-Xverify",
    "-Xverify:*",
    "-Xfuture",
    "-verify",
    "-noverify",
    "-server",
    "-client",
    "-showversion",
    "--show-version",
    "-XshowSettings*",
    "-Xdebug",
    "-Xdiag",
    "-Xmaxf*",
    "-Xminf*",
    "-Xmaxjitcodesize*",
    "--finalization=enabled",
    "--illegal-native-access=*",
    "--enable-native-access=*",
    "--illegal-access=*",
};

// These are the exceptions: a program can feel them, or they bring in further flags or code.
static const char *const UNSUPPORTED[] = {
    "-XX:hashCode=*",
    "-XX:-StackTraceInThrowable",
    "-XX:Flags=*",
    "-XX:VMOptionsFile=*",
    "-agentlib:*",
    "-agentpath:*",
    "-Xrun*",
    "-Xbootclasspath*",
    "-splash:*",
    "--upgrade-module-path=*",
    "--patch-module=java.*",
    "--patch-module=jdk.*",
    "-Djava.system.class.loader=*",
};

static const char *const ASSERTIONS[] = {
    "-ea", "-ea:*", "-enableassertions",  "-enableassertions:*",  "-esa", "-enablesystemassertions",
    "-da", "-da:*", "-disableassertions", "-disableassertions:*", "-dsa", "-disablesystemassertions",
};

// Their value may be the next word.
static const char *const WITH_VALUE[] = {
    "--add-opens",    "--add-exports", "--add-reads",           "--add-modules",          "--limit-modules",
    "--patch-module", "--module-path", "--upgrade-module-path", "--enable-native-access", "--class-path",
    "--source",
};

static const char *const ALIASES[][2] = {
    {"-p", "--module-path"}, {"-cp", "--class-path"}, {"-classpath", "--class-path"}};

// Only the flags about modules may set these; java passes over a -D for one.
static const char *const RESERVED[] = {
    "-Djdk.module.addexports*", "-Djdk.module.addmods*", "-Djdk.module.addopens*", "-Djdk.module.addreads*",
    "-Djdk.module.limitmods*",  "-Djdk.module.patch*",   "-Djdk.module.path*",     "-Djdk.module.upgrade.path*",
};

// Old spellings, which lack the X.
static const char *const WITHOUT_X[] = {"-mx*", "-ms*", "-ss*"};

// The JDK knows them as properties.
static const struct {
    const char *prefix, *key;
    bool is_size;
} PROPERTIES[] = {
    {"-XX:MaxDirectMemorySize=", "sun.nio.MaxDirectMemorySize", true},
    {"-XX:AutoBoxCacheMax=", "java.lang.Integer.IntegerCache.high", true},
    {"--sun-misc-unsafe-memory-access=", "sun.misc.unsafe.memory.access"},
};

// What the launch points to lives as long as the process.
static Strings kept;

static const char *keep(char *text) {
    VECTOR_PUSH(kept, text);
    return text;
}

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

#define IS_AMONG(patterns, word) matches_any(patterns, COUNT_OF(patterns), word)

// Either kind of quote protects white space, and there is no escape. False if one is left open.
static bool split(const char *text, Strings *words) {
    Bytes word = {0};
    char quote = 0;
    for (;; text++) {
        if (*text && (quote ? *text == quote : *text == '"' || *text == '\'')) {
            quote = quote ? 0 : *text;
        } else if (*text && (quote || !isspace((unsigned char)*text))) {
            VECTOR_PUSH(word, (uint8_t)*text);
        } else if (word.count) {
            VECTOR_PUSH(word, 0);
            VECTOR_PUSH(*words, keep((char *)word.items));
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

bool java_flag_is_known(const char *word) {
    static const char *const others[] = {"-X*",
                                         "-p",
                                         "-javaagent:*",
                                         "--enable-preview",
                                         "--disable-@files",
                                         "--finalization=*",
                                         "--sun-misc-unsafe-memory-access=*"};
    char *name = format_text("%.*s", (int)strcspn(word, "="), word);
    bool has_value = IS_AMONG(WITH_VALUE, name) && strcmp(name, "--class-path") != 0;
    free(name);
    return has_value || IS_AMONG(others, word) || IS_AMONG(ASSERTIONS, word) || IS_AMONG(HARMLESS, word) ||
           IS_AMONG(WITHOUT_X, word) || (IS_AMONG(UNSUPPORTED, word) && !text_starts_with(word, "-D"));
}

bool java_flag_take(Words *words, Strings *flags, Error *error) {
    const char *word = words_take(words), *name = word;
    for (size_t i = 0; i < COUNT_OF(ALIASES); i++)
        if (strcmp(word, ALIASES[i][0]) == 0) name = ALIASES[i][1];
    if (strcmp(word, "--disable-@files") == 0) return words->has_files_off = true;
    if (IS_AMONG(WITH_VALUE, name)) {
        if (!words_expand_next(words, error)) return false;
        if (!words_peek(words) || *words_peek(words) == '-') return error_set(error, "%s has no valid value", word);
        word = keep(format_text("%s=%s", name, words_take(words)));
    }
    VECTOR_PUSH(*flags, IS_AMONG(WITHOUT_X, word) ? keep(format_text("-X%s", word + 1)) : word);
    return true;
}

// As in "module/package=reader". The JDK finds the finer faults.
static bool take_module_flag(const char *flag, const char *shape, Launch *launch) {
    VECTOR_PUSH(launch->modules, flag);
    return text_matches(shape, strchr(flag, '=') + 1) && !text_ends_with(flag, "=");
}

// The JDK boots in another folder, and a replay may run in any.
static bool take_module_paths(const char *flag, const char *paths, Launch *launch) {
    char *absolute = path_list_absolute(paths);
    VECTOR_PUSH(launch->modules, keep(format_text("%.*s%s", (int)(paths - flag), flag, absolute)));
    free(absolute);
    return *paths;
}

// False if it is none of them.
static bool take_property_flag(const char *flag, Launch *launch, bool *is_valid) {
    const char *value = NULL;
    for (size_t i = 0; i < COUNT_OF(PROPERTIES); i++) {
        if (!has_value(flag, PROPERTIES[i].prefix, &value)) continue;
        uint64_t size = 0;
        *is_valid = PROPERTIES[i].is_size ? text_to_size(value, &size) : *value;
        if (PROPERTIES[i].is_size) value = keep(format_text("%" PRIu64, size));
        VECTOR_PUSH(launch->properties, keep(format_text("%s=%s", PROPERTIES[i].key, value)));
        return true;
    }
    return false;
}

static JavaFlags take_flag(const char *flag, Launch *launch) {
    const char *value = NULL;
    uint64_t count = 0;
    bool is_valid = true;
    if (IS_AMONG(UNSUPPORTED, flag)) return JAVA_FLAGS_UNSUPPORTED;
    if (IS_AMONG(RESERVED, flag)) {
        (void)fprintf(stderr, "cupper: warning: %.*s is ignored, as by java\n", (int)strcspn(flag, "="), flag);
        return JAVA_FLAGS_TAKEN;
    }
    if (has_value(flag, "--class-path=", &value) || has_value(flag, "-Djava.class.path=", &value))
        return launch->class_path = *value ? value : ".", JAVA_FLAGS_TAKEN;
    if (has_value(flag, "--source=", &value))
        return launch->source_release = value, *value ? JAVA_FLAGS_TAKEN : JAVA_FLAGS_BAD;
    VECTOR_PUSH(launch->jvm_flags, flag);
    if (has_value(flag, "-D", &value)) {
        VECTOR_PUSH(launch->properties, value);
    } else if (has_value(flag, "-javaagent:", &value)) {
        is_valid = *value && *value != '=';
        VECTOR_PUSH(launch->agents, value);
    } else if (IS_AMONG(ASSERTIONS, flag)) {
        // A first -ea says what holds anyway, and so needs no boot image of its own.
        bool is_default = strcmp(flag, "-ea") == 0 || strcmp(flag, "-enableassertions") == 0;
        if (!is_default || launch->assertions.count) VECTOR_PUSH(launch->assertions, flag);
    } else if (text_starts_with(flag, "--add-opens=") || text_starts_with(flag, "--add-exports=")) {
        is_valid = take_module_flag(flag, "*/*=*", launch);
    } else if (text_starts_with(flag, "--add-reads=")) {
        is_valid = take_module_flag(flag, "*=*", launch);
    } else if (text_starts_with(flag, "--add-modules=") || text_starts_with(flag, "--limit-modules=")) {
        is_valid = take_module_flag(flag, "*", launch);
    } else if (has_value(flag, "--module-path=", &value)) {
        is_valid = take_module_paths(flag, value, launch);
    } else if (has_value(flag, "--patch-module=", &value)) {
        is_valid = strchr(value, '=') && take_module_paths(flag, strchr(value, '=') + 1, launch);
    } else if (strcmp(flag, "--enable-preview") == 0) {
        launch->enables_preview = true;
    } else if (has_value(flag, "-Xmx", &value) || has_value(flag, "-XX:MaxHeapSize=", &value)) {
        is_valid = text_to_size(value, &launch->heap_size) && launch->heap_size;
    } else if (has_value(flag, "-Xss", &value)) {
        is_valid = text_to_size(value, &launch->stack_size);
    } else if (has_value(flag, "-XX:ThreadStackSize=", &value)) {
        is_valid = text_to_size(value, &count);
        launch->stack_size = count << 10;
    } else if (has_value(flag, "-XX:ActiveProcessorCount=", &value)) {
        is_valid = strcmp(value, "-1") == 0 || (text_to_size(value, &count) && count <= MOST_PROCESSORS);
        launch->processors = (int)count;
    } else if (!take_property_flag(flag, launch, &is_valid) && !IS_AMONG(HARMLESS, flag)) {
        return JAVA_FLAGS_UNSUPPORTED;
    }
    return is_valid ? JAVA_FLAGS_TAKEN : JAVA_FLAGS_BAD;
}

// `variable` is NULL for the command line.
static JavaFlags take_flags(const Strings *flags, const char *variable, Launch *launch, Error *error) {
    VECTOR_EACH (flag, *flags) {
        JavaFlags outcome = take_flag(*flag, launch);
        if (outcome == JAVA_FLAGS_TAKEN) continue;
        error_set(error, "%s%s%s%s", *flag, variable ? " in " : "", variable ? variable : "",
                  outcome == JAVA_FLAGS_BAD ? " has no valid value" : "");
        return outcome;
    }
    return JAVA_FLAGS_TAKEN;
}

static JavaFlags take_variable(const char *name, Launch *launch, Error *error) {
    const char *text = getenv(name);
    Words words = {.has_files_off = strcmp(name, "JDK_JAVA_OPTIONS") != 0}; // only the launcher reads files
    Strings flags = {0};
    Error fault;
    bool is_good = !text || split(text, &words.all) || error_set(&fault, "there is an unmatched quote");
    // java prints the flags too, but they may hold secrets.
    if (is_good && words.all.count) (void)fprintf(stderr, "cupper: picked up %s\n", name);
    while (is_good && (is_good = words_expand_next(&words, &fault)) && words_peek(&words))
        is_good = java_flag_take(&words, &flags, &fault);
    if (!is_good) error_set(error, "in %s: %s", name, fault.text);
    JavaFlags outcome = is_good ? take_flags(&flags, name, launch, error) : JAVA_FLAGS_BAD;
    VECTOR_FREE(words.all);
    VECTOR_FREE(flags);
    return outcome;
}

// The last value, or NULL.
static const char *property_in(const Launch *launch, const char *key) {
    const char *value = NULL, *rest = NULL;
    VECTOR_EACH (pair, launch->properties) {
        if (has_value(*pair, key, &rest) && (!*rest || *rest == '=')) value = rest + (*rest == '=');
    }
    return value;
}

// The JDK installs a security manager as it boots, and the boot image knows none of the program's classes or files.
static JavaFlags check_manager(const Launch *launch, Error *error) {
    static const char *const none[] = {"allow", "disallow"};
    static const char *const built_in[] = {"", "default", "java.lang.SecurityManager"};
    const char *manager = property_in(launch, "java.security.manager");
    if (!manager || IS_AMONG(none, manager)) return JAVA_FLAGS_TAKEN;
    if (!IS_AMONG(built_in, manager))
        error_set(error, "-Djava.security.manager=%s; install it with System.setSecurityManager", manager);
    else if (property_in(launch, "java.security.properties"))
        error_set(error, "-Djava.security.properties together with -Djava.security.manager");
    else
        return JAVA_FLAGS_TAKEN;
    return JAVA_FLAGS_UNSUPPORTED;
}

JavaFlags java_flags_read(const Strings *typed_flags, Launch *launch, Error *error) {
    Launch typed = *launch;
    JavaFlags outcome = take_variable(VARIABLES[0], launch, error);
    if (outcome == JAVA_FLAGS_TAKEN) outcome = take_variable(VARIABLES[1], launch, error);
    if (outcome == JAVA_FLAGS_TAKEN) outcome = take_flags(typed_flags, NULL, launch, error);
    if (outcome == JAVA_FLAGS_TAKEN) outcome = take_variable(VARIABLES[2], launch, error);
    if (typed.class_path) launch->class_path = typed.class_path;
    if (typed.processors) launch->processors = typed.processors;
    return outcome == JAVA_FLAGS_TAKEN ? check_manager(launch, error) : outcome;
}

void java_flags_explain(void) {
    static const Option flags[] = {
        {"-jar", "FILE", .help = "as the target, and with no other class path"},
        {"--module", "MODULE[/CLASS]", .help = "as the target", .alias = "-m"},
        {"--module-path", "PATH", .help = "modules, and folders of them", .alias = "-p"},
        {"--add-modules", "MODULES", .help = "resolve these too"},
        {"--limit-modules", "MODULES", .help = "hide all that these do not need"},
        {"--add-opens", "MODULE/PACKAGE=TO", .help = "allow deep reflection; TO is a module or ALL-UNNAMED"},
        {"--add-exports", "MODULE/PACKAGE=TO", .help = "allow the use of public members"},
        {"--add-reads", "MODULE=TO", .help = "let a module read another"},
        {"--patch-module", "MODULE=PATH", .help = "add or replace classes of one of the program's modules"},
        {"--enable-preview", .help = "turn on the JDK's preview features"},
        {"--source", "RELEASE", .help = "the version of the language in X.java"},
        {"-da", .help = "turn assertions off; -da:CLASS and -da:PACKAGE... only there"},
        {"-ea", .help = "turn them on, in the same way; the default"},
        {"-esa", .help = "turn them on in the JDK too; -dsa undoes it"},
        {"-javaagent:", "JAR[=OPTIONS]", .help = "start an agent before main"},
        {"-Xmx", "SIZE", .help = "the size of the heap"},
        {"-Xss", "SIZE", .help = "the size of each thread's stack"},
        {"-XX:", "FLAG", .help = "accepted, like the other flags that only tune HotSpot"},
        {0},
    };
    options_explain(flags, 0);
}
