// Recognises a target as tests, and completes its class path.
#include "base/files.h"
#include "base/process.h"
#include "base/text.h"
#include "cli/junit/classes.h"
#include "cli/junit/junit.h"
#include "cli/options.h"
#include "cli/request.h"

#include <glob.h>
#include <sys/wait.h>
#include <unistd.h>

// What the launch points to lives as long as the process.
static Strings kept;

static const char *keep(char *text) {
    VECTOR_PUSH(kept, text);
    return text;
}

static void add_class(const char *name, void *context) {
    (void)context;
    if (text_ends_with(name, "module-info") || text_ends_with(name, "package-info")) return;
    if (text_starts_with(name, "META-INF/")) return;
    char *dotted = format_text("%s", name);
    text_replace(dotted, '/', '.');
    if (request.launch.main_class)
        VECTOR_PUSH(request.launch.arguments, keep(dotted));
    else
        request.launch.main_class = keep(dotted);
}

static bool is_container;

bool junit_use_container(const char *path, Error *error) {
    if (!takes_no_arguments(error) || !class_path_list(path, add_class, NULL, error)) return false;
    is_container = true;
    if (!request.launch.test) request.launch.test = "";
    return request.launch.main_class || error_set(error, "%s holds no class file", path);
}

// Parsing fills the arena, where the boot image has yet to be mapped, so a child process does it.
static bool is_test_class(ClassPath *path) {
    if (request.launch.entry || !has_junit(path)) return false;
    pid_t child = fork_dependent();
    if (child == 0) _exit(lacks_main(path, request.launch.main_class) ? 0 : 1);
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

// What follows "NAME-" in a jar's name, up to ".jar"; empty if it has no version.
static char *version_of(const char *jar, const char *name) {
    const char *rest = path_name(jar);
    size_t skipped = strlen(name) + 1;
    if (!text_starts_with(rest, name) || strlen(rest) <= skipped + strlen(".jar")) return format_text("%s", "");
    return format_text("%.*s", (int)(strlen(rest) - skipped - strlen(".jar")), rest + skipped);
}

// Looks beside the API's jar: in the same folder, and as Maven's repository and Gradle's cache are laid out.
static char *find_jar(const char *api, const char *group, const char *name, const char *version) {
    Bytes folder = {0};
    for (const char *at = api; at < path_name(api); at++) {
        if (strchr("*?[\\", *at)) VECTOR_PUSH(folder, '\\');
        VECTOR_PUSH(folder, (uint8_t)*at);
    }
    VECTOR_PUSH(folder, 0);
    const char *base = (const char *)folder.items;
    char *patterns[] = {
        format_text("%s%s%s%s.jar", base, name, *version ? "-" : "", version),
        format_text("%s../../../%s/%s/%s/%s-%s.jar", base, group, name, version, name, version),
        format_text("%s../../../../org.junit.%s/%s/%s/*/%s-%s.jar", base, group, name, version, name, version),
    };
    char *found = NULL;
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        glob_t matches = {0};
        if (!found && glob(patterns[i], 0, NULL, &matches) == 0) found = format_text("%s", matches.gl_pathv[0]);
        globfree(&matches);
        free(patterns[i]);
    }
    VECTOR_FREE(folder);
    return found;
}

static void add_to_class_path(const char *jar) {
    const char *others = request.launch.class_path;
    request.launch.class_path = keep(format_text("%s%s%s", others, *others ? ":" : "", jar));
}

// Build tools add the engine and the launcher themselves, so a project's own class path often lacks them.
static bool add_platform(ClassPath *path, const char *api, Error *error) {
    static const struct {
        const char *class_name, *group, *jar;
    } parts[] = {
        {"org/junit/jupiter/engine/JupiterTestEngine", "jupiter", "junit-jupiter-engine"},
        {"org/junit/platform/engine/TestEngine", "platform", "junit-platform-engine"},
        {"org/junit/platform/launcher/Launcher", "platform", "junit-platform-launcher"},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (has_class(path, parts[i].class_name)) continue;
        char *version = version_of(api, "junit-jupiter-api");
        if (version[0] == '5' && strcmp(parts[i].group, "platform") == 0) version[0] = '1'; // 5.9.2 goes with 1.9.2
        char *jar = find_jar(api, parts[i].group, parts[i].jar, version);
        if (!jar && *version) jar = find_jar(api, parts[i].group, parts[i].jar, "");
        free(version);
        if (!jar) return error_set(error, "JUnit 5 tests need %s.jar; add it to the class path", parts[i].jar);
        add_to_class_path(jar);
        free(jar);
    }
    return true;
}

// TestNG cannot start without the parser of its command line, which Debian's jar does not name.
static void add_jcommander(ClassPath *path, const char *testng) {
    if (has_class(path, "com/beust/jcommander/JCommander")) return;
    char *jar = format_text("%.*sjcommander.jar", (int)(path_name(testng) - testng), testng);
    if (access(jar, R_OK) == 0) add_to_class_path(jar);
    free(jar);
}

static bool complete_class_path(ClassPath *path, Error *error) {
    if (!has_junit(path)) {
        return error_set(error, "%s %s, and JUnit is not on the class path, nor is TestNG", request.target,
                         is_container ? "names no Main-Class" : "names a test");
    }
    Bytes content = {0};
    const char *api = origin_of(path, "org/junit/jupiter/api/Test", &content);
    const char *testng = origin_of(path, "org/testng/TestNG", &content);
    VECTOR_FREE(content);
    if (testng) add_jcommander(path, testng);
    return !api || add_platform(path, api, error);
}

bool junit_prepare(Error *error) {
    ClassPath *path = target_classes(error);
    if (!path) return false;
    if (!request.launch.test && is_test_class(path)) request.launch.test = "";
    bool is_ready =
        !request.launch.test || ((is_container || takes_no_arguments(error)) && complete_class_path(path, error));
    target_classes_close();
    is_container = false;
    for (size_t i = 0; request.launch.test && !*request.launch.test && i < request.neighbours.count; i++)
        VECTOR_PUSH(request.launch.arguments, request.neighbours.items[i]);
    if (request.launch.test && !option_given("--timeouts")) request.launch.timeouts = TIMEOUTS_LAST;
    return is_ready;
}
