// Compiles a source file into the user's cache.
//
// A request's key covers the file, the JDK, the API and the libraries. KEY.sources lists the other sources that javac
// pulled in last time, and the classes lie in a folder whose name covers those too. So a folder never changes once it
// has its name. The list's first line is a digest of the sources that
// javac could choose from, and the list holds only while that does.
#include "cli/compile.h"

#include "base/cache_folder.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "classfile/built_in.h"
#include "classfile/jdk_home.h"
#include "cli/java_flags.h"
#include "cli/source_names.h"
#include "machine/module_flags.h"
#include "report/sources.h"

#include <ctype.h>
#include <errno.h>
#include <ftw.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

typedef struct {
    const char *file;
    const Launch *launch;
    Bytes text;
    Jdk jdk;
    char *package;         // "a/b/", or ""
    char *root;            // where the package starts
    char *source_path;     // the root, then the user's
    ClassPath *class_path; // or NULL
    char *libraries;       // its text, with `dir/*` expanded
    Strings flags;         // for javac, from those for java
    char *cache;
    uint64_t key;
    int64_t started; // in nanoseconds since 1970
    Strings classes; // "a/b/C", once compiled
} Job;

static const char *after_blanks(const char *text) {
    for (;;) {
        const char *end = NULL;
        if (isspace((unsigned char)*text)) end = text + 1;
        if (text_starts_with(text, "//")) end = text + strcspn(text, "\r\n");
        if (text_starts_with(text, "/*") && strstr(text + 2, "*/")) end = strstr(text + 2, "*/") + 2;
        if (!end) return text;
        text = end;
    }
}

static const char *source_text(const Job *job) {
    const char *text = (const char *)job->text.items;
    return text + (text_starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
}

static char *package_of(const char *text) {
    Bytes path = {0};
    text = after_blanks(text);
    if (text_starts_with(text, "package") && after_blanks(text + strlen("package")) != text + strlen("package")) {
        for (text = after_blanks(text + strlen("package")); *text && *text != ';'; text = after_blanks(text + 1))
            VECTOR_PUSH(path, *text == '.' ? '/' : (uint8_t)*text);
        VECTOR_PUSH(path, '/');
    }
    VECTOR_PUSH(path, 0);
    return (char *)path.items;
}

static char *root_of(const char *file, const char *package) {
    char *parent = path_parent(file);
    char *folder = path_absolute(parent);
    char *suffix = format_text("/%.*s", (int)strlen(package) - 1, package);
    if (*package && text_ends_with(folder, suffix) && strlen(folder) > strlen(suffix))
        folder[strlen(folder) - strlen(suffix)] = 0;
    free(suffix);
    free(parent);
    return folder;
}

static uint64_t hash_with_text(uint64_t hash, const char *text) { return hash_pair(hash, hash_text(text)); }

static uint64_t library_stamp; // nftw passes no context

static int stamp_library(const char *path, const struct stat *status, int kind, struct FTW *position) {
    if (kind == FTW_F && (position->level == 0 || text_ends_with(path, ".class")))
        library_stamp += hash_with_text(
            hash_pair(hash_pair(status->st_mtim.tv_sec, status->st_mtim.tv_nsec), status->st_size), path);
    return 0;
}

static uint64_t hash_with_classes(uint64_t hash, const BuiltInTable *table) {
    for (size_t i = 0; i < table->count; i++)
        hash = hash_pair(hash, hash_bytes(table->classes[i].bytes, table->classes[i].size));
    return hash;
}

static uint64_t key_of(const Job *job) {
    library_stamp = 0;
    for (size_t i = 0; job->class_path && class_path_entry(job->class_path, i); i++)
        nftw(class_path_entry(job->class_path, i), stamp_library, 16, 0);
    Launch modules = {.modules = job->launch->modules};
    Strings places = {0}, roots = {0};
    if (launch_search_path(&modules)) path_list_split(launch_search_path(&modules), &places);
    VECTOR_EACH (place, places) nftw(*place, stamp_library, 16, 0);
    strings_free(&places);
    text_split(job->source_path, ":", &roots);
    VECTOR_EACH (root, roots)
        if (is_file(*root)) nftw(*root, stamp_library, 1, 0); // a jar of sources
    strings_free(&roots);
    uint64_t key = hash_pair(hash_pair(job->jdk.identity, library_stamp), hash_bytes(job->text.items, job->text.count));
    key = hash_with_classes(key, &built_in_api);
    if (built_in_offers_fuzz) key = hash_with_classes(key, &built_in_fuzz);
    VECTOR_EACH (flag, job->flags) key = hash_with_text(key, *flag);
    return hash_with_text(hash_with_text(hash_with_text(key, path_name(job->file)), job->source_path), job->libraries);
}

// What the other sources are now.
typedef struct {
    char *folder;  // for the classes
    char *heading; // the first line of their list
    int64_t latest_change;
} Others;

// `list` names one source on each line, relative to the source path.
static Others examine_others(const Job *job, const char *list) {
    uint64_t key = job->key;
    Strings names = {0};
    Bytes texts = {0};
    text_split(list, "\n", &names);
    bytes_append(&texts, job->text.items, job->text.count);
    VECTOR_EACH (name, names) {
        char *path = find_on_path(job->source_path, *name);
        size_t start = texts.count;
        Error unreadable;
        bool is_read = path && file_read(path, SOURCE_LIMIT, &texts, &unreadable);
        key = hash_pair(hash_with_text(key, *name), is_read ? hash_bytes(texts.items + start, texts.count - start) : 0);
        free(path);
    }
    VECTOR_PUSH(texts, 0);
    SourceNames choice = source_names(job->source_path, (const char *)texts.items, job->class_path);
    VECTOR_FREE(texts);
    strings_free(&names);
    return (Others){format_text("%s/%016" PRIx64, job->cache, key), format_text("%016" PRIx64 "\n", choice.digest),
                    choice.latest_change};
}

static bool write_below(const char *folder, const char *name, const void *data, size_t size, Error *error) {
    char *path = path_join(folder, name);
    char *parent = path_parent(path);
    bool written = folder_create(parent, error) && file_write(path, data, size, error);
    free(parent);
    free(path);
    return written;
}

static bool write_api(const char *folder, const BuiltInTable *table, Error *error) {
    bool written = true;
    for (size_t i = 0; written && i < table->count; i++) {
        const BuiltInClass *api = &table->classes[i];
        char *name = format_text("api/%s.class", api->name);
        written = write_below(folder, name, api->bytes, api->size, error);
        free(name);
    }
    return written;
}

static bool run_javac(const Job *job, const char *scratch, const char *classes, const char *file, Error *error) {
    char *javac = format_text("%s/bin/javac", job->jdk.home);
    char *class_path = format_text("%s/api%s%s", scratch, *job->libraries ? ":" : "", job->libraries);
    const char *words[] = {javac,
                           "-J-XX:TieredStopAtLevel=1",
                           "-J-XX:+UseSerialGC",
                           "-g",
                           "-nowarn",
                           "-proc:none",
                           "-encoding",
                           "UTF-8",
                           "-Xprefer:source",
                           "-cp",
                           class_path,
                           "-sourcepath",
                           job->source_path,
                           "-d",
                           classes};
    Strings command = {0};
    for (size_t i = 0; i < COUNT_OF(words); i++) VECTOR_PUSH(command, words[i]);
    VECTOR_EACH (flag, job->flags) VECTOR_PUSH(command, *flag);
    VECTOR_PUSH(command, file);
    VECTOR_PUSH(command, NULL);
    pid_t child = 0;
    int status = 0;
    Strings environment = {0}; // without the flags for the program, which may clash with javac's own
    for (char **pair = environ; *pair; pair++)
        if (!java_flags_are_in(*pair)) VECTOR_PUSH(environment, *pair);
    VECTOR_PUSH(environment, NULL);
    int failure =
        posix_spawn(&child, javac, NULL, NULL, (char *const *)command.items, (char *const *)environment.items);
    VECTOR_FREE(environment);
    VECTOR_FREE(command);
    if (failure) error_set(error, "cannot start %s to compile %s: %s", javac, job->file, strerror(failure));
    while (!failure && waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    free(class_path);
    free(javac);
    return !failure && (status == 0 || error_set(error, "%s does not compile", job->file));
}

static void note_class(const char *name, void *context) { VECTOR_PUSH(*(Strings *)context, format_text("%s", name)); }

// Copies the other sources that were compiled beside their classes, where a replay finds them, and lists them.
static char *copy_other_sources(const Job *job, const char *classes) {
    Strings names = {0};
    VECTOR_EACH (class_name, job->classes) {
        char *name = format_text("%s.java", *class_name);
        char *path = find_on_path(job->source_path, name);
        Bytes text = {0};
        Error ignored; // without the copy a trace has no source lines
        if (path && file_read(path, SOURCE_LIMIT, &text, &ignored))
            write_below(classes, name, text.items, text.count, &ignored);
        if (path) VECTOR_PUSH(names, format_text("%s", name));
        VECTOR_FREE(text);
        free(path);
        free(name);
    }
    char *list = text_join(&names, "\n");
    strings_free(&names);
    return list;
}

static char *publish(Job *job, const char *classes, const char *list_file, Error *error) {
    if (!class_path_list(classes, note_class, &job->classes, error)) return NULL;
    char *list = copy_other_sources(job, classes);
    Others others = examine_others(job, list);
    // If a source was saved meanwhile, javac may have read either text. Such classes serve this run alone.
    struct stat own;
    bool is_steady = others.latest_change <= job->started && stat(job->file, &own) == 0 &&
                     nanoseconds_of_time(own.st_ctim) <= job->started;
    if (!is_steady) {
        free(others.folder);
        others.folder = format_text("%s/once-%" PRId64 "-%d", job->cache, job->started, getpid());
    }
    char *text = format_text("%s%s", others.heading, list);
    bool published = rename(classes, others.folder) == 0 ||
                     is_folder(others.folder) || // another run may have been first
                     error_set(error, "cannot create %s: %s", others.folder, strerror(errno));
    published = published && (!is_steady || file_write(list_file, text, strlen(text), error));
    free(text);
    free(others.heading);
    free(list);
    if (published) return others.folder;
    free(others.folder);
    return NULL;
}

static char *compile_afresh(Job *job, const char *list_file, Error *error) {
    char *scratch = format_text("%s/scratch-XXXXXX", job->cache);
    char *folder = NULL;
    if (mkdtemp(scratch)) {
        char *classes = path_join(scratch, "classes");
        char *copy = format_text("%s/%s%s", classes, job->package, path_name(job->file));
        const char *text = source_text(job);
        size_t skipped = (size_t)(text - (const char *)job->text.items); // javac rejects a byte-order mark
        if (write_api(scratch, &built_in_api, error) &&
            (!built_in_offers_fuzz || write_api(scratch, &built_in_fuzz, error)) &&
            write_below(".", copy, text, job->text.count - skipped, error) &&
            run_javac(job, scratch, classes, skipped ? copy : job->file, error))
            folder = publish(job, classes, list_file, error);
        free(copy);
        free(classes);
        folder_remove(scratch);
    } else {
        error_set(error, "cannot write in %s: %s", job->cache, strerror(errno));
    }
    free(scratch);
    return folder;
}

static char *compiled_folder(Job *job, Error *error) {
    char *list_file = format_text("%s/%016" PRIx64 ".sources", job->cache, job->key);
    Bytes content = {0};
    const char *text = file_read(list_file, SOURCE_LIMIT, &content, error) ? (const char *)content.items : "";
    Others others = examine_others(job, text + strcspn(text, "\n"));
    if (!text_starts_with(text, others.heading) || !is_folder(others.folder) ||
        !class_path_list(others.folder, note_class, &job->classes, error)) {
        free(others.folder);
        others.folder = compile_afresh(job, list_file, error);
    }
    free(others.heading);
    VECTOR_FREE(content);
    free(list_file);
    return others.folder;
}

// The class that has the file's name; failing that, the one declared first, as `java X.java` has it.
static char *main_class_of(const Job *job, Error *error) {
    const char *stem = path_name(job->file);
    char *named = format_text("%s%.*s", job->package, (int)(strlen(stem) - strlen(".java")), stem);
    const char *best = strings_contain(&job->classes, named) ? named : NULL;
    const char *earliest = NULL;
    for (size_t i = 0; best != named && i < job->classes.count; i++) {
        char *declaration = format_text("class %s", path_name(job->classes.items[i]));
        const char *at = strstr(source_text(job), declaration);
        if (at && (!earliest || at <= earliest)) earliest = at, best = job->classes.items[i];
        free(declaration);
    }
    char *main_class = best ? format_text("%s", best) : NULL;
    if (main_class)
        text_replace(main_class, '/', '.');
    else
        error_set(error, "%s declares no class", job->file);
    free(named);
    return main_class;
}

static void list_neighbours(const Job *job, Compiled *compiled) {
    VECTOR_EACH (name, job->classes) {
        char *declaration = format_text("class %s", path_name(*name)), *dotted = format_text("%s", *name);
        text_replace(dotted, '/', '.');
        if (strcmp(dotted, compiled->main_class) != 0 && text_has_word(source_text(job), declaration))
            VECTOR_PUSH(compiled->neighbours, format_text("%s", dotted));
        free(dotted);
        free(declaration);
    }
}

static bool open_cache(Job *job, Error *error) {
    char *cache = cache_folder_or_temporary(error);
    if (!cache) return false;
    job->cache = path_join(cache, COMPILED_FOLDER);
    free(cache);
    return folder_create(job->cache, error);
}

static bool open_libraries(Job *job, const char *class_path, Error *error) {
    job->class_path = class_path ? class_path_open(class_path, job->jdk.release, error) : NULL;
    job->libraries = format_text("%s", job->class_path ? class_path_text(job->class_path) : "");
    return job->class_path || !class_path;
}

static void choose_flags(Job *job) {
    const Launch *launch = job->launch;
    VECTOR_EACH (flag, launch->modules) {
        // javac has no ALL-DEFAULT, and code outside a module gets those modules anyway.
        if (text_starts_with(*flag, "--add-modules=")) {
            Strings names = {0};
            text_split(strchr(*flag, '=') + 1, ",", &names);
            VECTOR_EACH (name, names)
                if (strcmp(*name, "ALL-DEFAULT") != 0) VECTOR_PUSH(job->flags, format_text("--add-modules=%s", *name));
            strings_free(&names);
        } else if (!text_starts_with(*flag, "--add-opens=")) {
            VECTOR_PUSH(job->flags, format_text("%s", *flag));
        }
    }
    if (launch->enables_preview) VECTOR_PUSH(job->flags, format_text("--enable-preview"));
    if (launch->source_release)
        VECTOR_PUSH(job->flags, format_text("--source=%s", launch->source_release));
    else if (launch->enables_preview)
        VECTOR_PUSH(job->flags, format_text("--source=%d", job->jdk.release));
}

bool compile_source(const char *file, const Launch *launch, const char *class_path, const char *source_path,
                    Compiled *compiled, Error *error) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    Job job = {.file = file, .launch = launch, .started = nanoseconds_of_time(now)};
    *compiled = (Compiled){0};
    if (file_read(file, SOURCE_LIMIT, &job.text, error) && jdk_open(&job.jdk, launch->java_home, error)) {
        job.package = package_of(source_text(&job));
        job.root = root_of(file, job.package);
        job.source_path = format_text("%s%s%s", job.root, source_path ? ":" : "", source_path ? source_path : "");
        if (open_cache(&job, error) && open_libraries(&job, class_path, error)) {
            choose_flags(&job);
            job.key = key_of(&job);
            compiled->classes = compiled_folder(&job, error);
        }
        if (compiled->classes) compiled->main_class = main_class_of(&job, error);
        if (compiled->main_class) list_neighbours(&job, compiled);
        jdk_close(&job.jdk);
    }
    compiled->source_root = job.root;
    if (!compiled->main_class) {
        free(compiled->classes);
        free(compiled->source_root);
    }
    VECTOR_FREE(job.text);
    strings_free(&job.classes);
    strings_free(&job.flags);
    free(job.package);
    free(job.source_path);
    class_path_close(job.class_path);
    free(job.libraries);
    free(job.cache);
    return compiled->main_class;
}
