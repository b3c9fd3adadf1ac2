// Turns the TARGET of a command line into a main class and a class path.
#include "cli/target.h"

#include "base/files.h"
#include "base/text.h"
#include "classfile/jdk_home.h"
#include "cli/compile.h"
#include "cli/jcstress/jcstress.h"
#include "cli/junit/junit.h"
#include "jpf/annotation.h"
#include "jpf/setup.h"
#include "machine/module_flags.h"
#include "report/sources.h"

// What the launch points to lives as long as the process.
static Strings kept;

static const char *keep(char *text) {
    VECTOR_PUSH(kept, text);
    return text;
}

static const char *path_list(const char *first, const char *second) {
    if (!first || !second) return first ? first : second;
    return keep(format_text("%s:%s", first, second));
}

static bool use_source(const char *file, const char *libraries, Error *error) {
    Compiled compiled;
    if (!compile_source(file, &request.launch, libraries, request.source_path, &compiled, error)) return false;
    request.launch.main_class = keep(compiled.main_class);
    request.launch.source_file = keep(format_text("%s", file));
    request.launch.source_libraries = libraries;
    request.neighbours = compiled.neighbours;
    request.launch.class_path = path_list(keep(compiled.classes), request.launch.class_path);
    request.source_path = path_list(request.source_path, keep(compiled.source_root));
    return true;
}

static bool use_tests_in(const char *folder_or_jar, Error *error) {
    request.launch.class_path = path_list(folder_or_jar, request.launch.class_path);
    return junit_use_container(folder_or_jar, error);
}

static bool use_jar(const char *jar, Error *error) {
    char *main_class = request.launch.test ? NULL : jar_main_class(jar, error);
    if (!main_class) return use_tests_in(jar, error);
    request.launch.main_class = keep(main_class);
    request.launch.class_path = path_list(jar, request.launch.class_path);
    request.launch.runs_jar = true;
    return true;
}

static bool use_jar_alone(const char *jar, Error *error) {
    request.launch.main_class = keep(jar_main_class(jar, error));
    request.launch.class_path = jar;
    request.launch.runs_jar = true;
    return request.launch.main_class;
}

static bool use_class(const char *name) {
    char *dotted = format_text("%s", name);
    text_replace(dotted, '/', '.');
    request.launch.main_class = keep(dotted);
    const char *inherited = getenv("CLASSPATH");
    if (!request.launch.class_path) request.launch.class_path = inherited && *inherited ? inherited : ".";
    return true;
}

// Unless a class path is given, there is none.
static bool use_module(const char *target, Error *error) {
    int length = (int)strcspn(target, "/");
    VECTOR_PUSH(request.launch.modules, keep(format_text("--module=%.*s", length, target)));
    VECTOR_PUSH(request.launch.jvm_flags, keep(format_text("-Djdk.module.main=%.*s", length, target)));
    if (!request.launch.class_path) request.launch.class_path = getenv("CLASSPATH") ? getenv("CLASSPATH") : "";
    const char *name =
        target[length] ? target + length + 1 : keep(machine_main_class_of_module(&request.launch, error));
    return name && use_class(name);
}

static bool class_is_missing(const char *name) {
    Bytes content = {0};
    bool missing = read_class_file(launch_search_path(&request.launch), name, &content) == LOOKUP_MISSING;
    VECTOR_FREE(content);
    return missing;
}

static bool use_target(const char *target, Error *error) {
    const char *mark = strrchr(target, '#');
    if (request.target_kind == TARGET_JAR) return use_jar_alone(target, error);
    if (mark && !strchr(mark, '/') && !is_file(target)) {
        if (!mark[1]) return error_set(error, "a method's name must follow the # in %s", target);
        request.launch.test = mark + 1;
        target = keep(text_trimmed(target, (size_t)(mark - target)));
    }
    if (request.target_kind == TARGET_MODULE) return use_module(target, error);
    if (text_ends_with(target, ".java")) return use_source(target, request.launch.class_path, error);
    if (path_has_extension(target, ".jar")) return use_jar(target, error);
    if (text_ends_with(target, ".class") && is_file(target))
        return error_set(error, "%s is a class file; give the class's name, and its folder with -cp", target);
    // A class wins over a folder of the same name.
    use_class(target);
    if (is_file(target) && class_is_missing(request.launch.main_class))
        return error_set(error, "%s is a file, but its name does not end in .jar, .java or .jpf", target);
    bool is_tests = is_folder(target) && class_is_missing(request.launch.main_class);
    if (is_tests) request.launch.main_class = NULL;
    return !is_tests || use_tests_in(target, error);
}

// A configured target that was never compiled is compiled now, if its source is on the source path.
static bool use_configured_class(const char *name, const char *libraries, Error *error) {
    use_class(name);
    const char *main_class = request.launch.main_class;
    char *path = format_text("%s", main_class);
    text_replace(path, '.', '/');
    char *file = format_text("%.*s.java", (int)strcspn(path, "$"), path);
    char *source = find_on_path(request.source_path, file);
    bool ready = !source || !class_is_missing(main_class) || use_source(source, libraries, error);
    request.launch.main_class = main_class;
    free(source);
    free(file);
    free(path);
    return ready;
}

static bool use_configured_target(const char *target, const char *libraries, Error *error) {
    if (text_ends_with(target, ".java")) return use_source(target, libraries, error);
    if (path_has_extension(target, ".jar") || strchr(target, '#')) return use_target(target, error);
    return use_configured_class(target, libraries, error);
}

// The command line wins over the keys, but its two paths have been joined with theirs.
static bool reapply_options(Error *error) {
    const char *class_path = request.launch.class_path;
    const char *source_path = request.source_path;
    bool valid = options_apply(error);
    request.launch.class_path = class_path;
    request.source_path = source_path;
    return valid;
}

static bool use_jpf(const Strings *jpf_words, Error *error) {
    static JpfSetup setup;
    const char *class_path = request.launch.class_path;
    const char *source_path = request.source_path;
    request.layout = LAYOUT_JPF;
    if (!jpf_setup(jpf_words, request.target, &request.launch, &setup, error)) return false;
    const char *libraries = path_list(class_path, setup.class_path);
    request.launch.class_path = libraries ? libraries : setup.home_folders;
    if (!class_path && !setup.names_class_path)
        request.launch.class_path = path_list(setup.class_path, setup.home_folders);
    request.source_path = path_list(path_list(source_path, setup.source_path), setup.home_folders);
    request.launch.source_path = request.source_path;
    if (!use_configured_target(setup.target, libraries, error)) {
        jpf_pass_settings(&setup, &request.launch);
        return false;
    }
    return jpf_finish(&setup, &request.launch, &request.check, error) && reapply_options(error);
}

static void mention_listeners(const Command *command) {
    const char *listeners = launch_setting(&request.launch, "listener");
    if (listeners && !(command->groups & OPTIONS_PLUGINS))
        (void)fprintf(stderr, "cupper: warning: `cupper %s` runs no listeners: %s\n", command->name, listeners);
}

// Only a search of the schedules says anything about a jcstress test.
static bool prepare_tests(const Command *command, Error *error) {
    if (request.is_owner) return true;
    if (strcmp(command->name, "check") == 0 && !jcstress_prepare(error)) return false;
    return request.stress_tests.count || junit_prepare(error);
}

bool target_prepare(const Command *command, const Strings *jpf_words, Error *error) {
    VECTOR_EACH (property, request.launch.properties) {
        if (**property == '=') return error_set(error, "-D%s has no key", *property);
        if (!strchr(*property, '=')) *property = keep(format_text("%s=", *property));
    }
    request.is_jpf |= jpf_words->count || (request.target && path_has_extension(request.target, ".jpf"));
    if (request.is_jpf && request.target_kind != TARGET_ANY)
        return error_set(error, "-jar and -m do not go with JPF's settings, where the key `target` names the program");
    if (request.is_jpf) {
        if (!use_jpf(jpf_words, error)) return false;
        mention_listeners(command);
        return prepare_tests(command, error);
    }
    request.launch.source_path = request.source_path;
    if (request.layout == LAYOUT_JPF) request.check.show_output = true;
    if (request.target && *request.target) return use_target(request.target, error) && prepare_tests(command, error);
    return error_set(error, "`cupper %s` needs a TARGET: a class, X.jar, X.java or X.jpf", command->name);
}
