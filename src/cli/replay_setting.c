#include "cli/replay_setting.h"

#include "base/files.h"
#include "base/text.h"
#include "classfile/jdk_home.h"
#include "cli/compile.h"
#include "cli/junit/junit.h"
#include "cli/request.h"
#include "machine/launch_json.h"
#include "report/report.h"
#include "search/replay_paths.h"

#include <unistd.h>

static Strings kept;
static Places recorded;
static const char *directory;

static const char *keep(char *text) {
    VECTOR_PUSH(kept, text);
    return text;
}

static const char *joined(const char *first, const char *second) {
    if (!first || !*first || !second || !*second) return first && *first ? first : second;
    return keep(format_text("%s:%s", first, second));
}

static void tell(const char *text) {
    (void)fputs("cupper: ", stderr);
    print_plain(stderr, text);
    (void)fputc('\n', stderr);
}

static bool exists(const char *path) { return access(path, F_OK) == 0; }

static const char *resolved(const char *folder, const char *path) {
    return keep(path_absolute(keep(path_join(folder, path))));
}

// Takes `start` and each folder above it for the checkout, and for the working directory. With `is_out`, only a
// directory counts whose run would have saved the file in `start`.
static const char *directory_above(const char *start, bool is_out) {
    const char *inside = path_below(recorded.checkout, recorded.directory);
    for (const char *folder = start;; folder = keep(path_parent(folder))) {
        const char *candidates[] = {resolved(folder, inside), folder};
        for (size_t i = 0; i < COUNT_OF(candidates); i++) {
            if (!is_folder(candidates[i]) || (is_out && strcmp(resolved(candidates[i], recorded.out), start) != 0))
                continue;
            if (!recorded.landmark || exists(resolved(candidates[i], recorded.landmark))) return candidates[i];
        }
        if (strcmp(folder, "/") == 0) return NULL;
    }
}

// A file that lies where it was saved belongs to that checkout, moved or not. Any other is the user's to bring along.
static const char *find_directory(const char *file, const char *current) {
    if (!recorded.directory) return current;
    const char *folder = keep(path_parent(keep(path_absolute(file))));
    const char *found = strchr("/~", *recorded.out) ? NULL : directory_above(folder, true);
    if (!found && recorded.landmark) found = directory_above(current, false);
    if (!found && recorded.landmark) found = directory_above(folder, false);
    return found ? found : is_folder(recorded.directory) ? recorded.directory : current;
}

static char *path_here(const char *path) {
    const char *home = getenv("HOME");
    if (text_starts_with(path, "~/") && recorded.home) {
        const char *own = keep(path_join(home && *home == '/' ? home : recorded.home, path + 2));
        const char *old = keep(path_join(recorded.home, path + 2));
        return format_text("%s", !exists(own) && exists(old) ? old : own);
    }
    if (*path != '/') return format_text("%s", resolved(directory, path));
    // A build may keep these stores outside the home that cupper knows of, as in a container.
    const char *store = strstr(path, "/.m2/") ? strstr(path, "/.m2/") : strstr(path, "/.gradle/");
    return store && home && !exists(path) ? format_text("%s%s", home, store) : format_text("%s", path);
}

// Build tools hand a program absolute paths into its checkout, as in -Dbasedir=/work/shop.
static void move_paths_in(Strings *texts, const char *checkout) {
    size_t length = strlen(recorded.checkout);
    VECTOR_EACH (text, *texts) {
        Bytes moved = {0};
        for (const char *at = *text; *at;) {
            bool is_path = (at == *text || strchr("=:,;", at[-1])) && text_starts_with(at, recorded.checkout) &&
                           strchr("/:,;", at[length]);
            bytes_append(&moved, is_path ? checkout : at, is_path ? strlen(checkout) : 1);
            at += is_path ? length : 1;
        }
        VECTOR_PUSH(moved, 0);
        *text = keep((char *)moved.items);
    }
}

static void move_launch(Launch *launch) {
    Strings agents = launch->agents, modules = launch->modules;
    launch_change_paths(launch, path_here);
    VECTOR_FREE(agents);
    VECTOR_FREE(modules);
    if (!recorded.directory || strcmp(directory, recorded.directory) == 0 || !recorded.checkout[1]) return;
    const char *checkout = directory;
    for (const char *old = recorded.directory; strlen(old) > strlen(recorded.checkout); old = keep(path_parent(old)))
        checkout = keep(path_parent(checkout));
    Strings *lists[] = {&launch->arguments, &launch->properties, &launch->settings, &launch->jvm_flags};
    for (size_t i = 0; i < COUNT_OF(lists); i++) move_paths_in(lists[i], checkout);
}

// The JDK of the recorded version, else one of its release: the recorded place first, then the default.
static bool choose_jdk(const ReplayReader *reader, const char *given, Launch *launch, Error *error) {
    const char *version = replay_jdk_version(reader);
    if (!version) return error_set(error, "%s is damaged", reader->name);
    long release = strtol(version, NULL, 10);
    const char *homes[] = {given ? given : launch->java_home, NULL}, *chosen = NULL, *other = NULL;
    bool is_exact = false;
    for (size_t i = 0; !is_exact && i < (given ? 1 : COUNT_OF(homes)); i++) {
        Jdk jdk;
        if (!jdk_open(&jdk, homes[i], error)) continue;
        is_exact = strcmp(jdk.version, version) == 0;
        if (is_exact || (!chosen && jdk.release == release)) chosen = keep(format_text("%s", jdk.home));
        other = keep(format_text(", and %s is JDK %s", jdk.home, jdk.version));
        jdk_close(&jdk);
    }
    launch->java_home = chosen;
    if (chosen || (given && !other)) return chosen;
    return error_set(error, "%s cannot be replayed: it was recorded on JDK %s%s; give --java-home a JDK %ld",
                     reader->name, version, other ? other : "", release);
}

// As `check` does, this adds the parts of the test framework that build tools leave out.
static bool use_class_path(const char *class_path, Launch *launch, Error *error) {
    launch->class_path = keep(path_list_absolute(class_path));
    if (launch->source_file) launch->source_libraries = launch->class_path;
    if (!launch->test) return true;
    Launch asked = request.launch;
    request.launch = (Launch){.class_path = launch->class_path,
                              .main_class = launch->main_class,
                              .test = launch->test,
                              .modules = launch->modules};
    bool is_complete = junit_prepare(error);
    launch->class_path = request.launch.class_path;
    request.launch = asked;
    return is_complete;
}

static bool compile_again(const ReplayReader *reader, ReplaySetting *setting, Error *error) {
    Launch *launch = &setting->launch;
    // The flags go to javac, which has others that would let a file from elsewhere run native code.
    VECTOR_EACH (flag, launch->modules) {
        bool is_known = text_starts_with(*flag, "--add-") || text_starts_with(*flag, "--module-path=") ||
                        text_starts_with(*flag, "--patch-module=") || text_starts_with(*flag, "--limit-modules=");
        if (!is_known) return error_set(error, "%s is damaged", reader->name);
    }
    if (!is_file(launch->source_file))
        return replay_refuse(reader, keep(format_text("its source %s is gone", launch->source_file)), error);
    Compiled compiled;
    if (!compile_source(launch->source_file, launch, launch->source_libraries, launch->source_path, &compiled, error))
        return false;
    launch->class_path = joined(keep(compiled.classes), launch->class_path);
    setting->sources = joined(setting->sources, keep(compiled.source_root));
    free(compiled.main_class);
    strings_free(&compiled.neighbours);
    return true;
}

static const char *first_missing(const char *class_path) {
    Strings entries = {0};
    const char *missing = NULL;
    if (*class_path) path_list_split(class_path, &entries);
    VECTOR_EACH (entry, entries)
        if (!missing && !text_ends_with(*entry, "*") && !exists(*entry)) missing = keep(format_text("%s", *entry));
    strings_free(&entries);
    return missing;
}

bool replay_setting_find(const ReplayReader *reader, const char *class_path, const char *java_home,
                         ReplaySetting *setting, Error *error) {
    Launch *launch = &setting->launch;
    *setting = (ReplaySetting){0};
    if (!replay_read_launch(reader, launch, error)) return false;
    if (!places_from_json(json_object_get(reader->members, "places"), &recorded))
        return error_set(error, "%s is damaged", reader->name);
    const char *current = keep(path_absolute("."));
    setting->directory = directory = find_directory(reader->name, current);
    if (strcmp(directory, current) != 0) tell(keep(format_text("replaying in %s", directory)));
    move_launch(launch);
    if (!choose_jdk(reader, java_home, launch, error) || (class_path && !use_class_path(class_path, launch, error)))
        return false;
    if (!recorded.directory && strstr(launch->class_path, "/" COMPILED_FOLDER "/"))
        tell("warning: this file of an earlier release runs the classes compiled then, even if the source has changed");
    setting->missing = first_missing(launch->class_path);
    setting->sources = launch->source_path;
    return !launch->source_file || compile_again(reader, setting, error);
}
