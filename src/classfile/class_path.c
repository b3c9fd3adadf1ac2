// Turns a class path into folders and open jars, and searches them in order.
#include "classfile/class_path.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/text.h"
#include "classfile/jar.h"
#include "classfile/manifest.h"

#include <dirent.h>
#include <fts.h>
#include <string.h>

typedef VECTOR(char *) OwnedStrings;

typedef struct {
    char *path;
    Jar *jar; // NULL for a folder
} Source;

struct ClassPath {
    VECTOR(Source) sources;
    Map opened; // by the hash of the real path, since manifests may name each other
    Bytes text;
    int release;
    bool is_module; // so manifests add nothing
};

static void free_strings(OwnedStrings *strings) {
    VECTOR_EACH (string, *strings) free(*string);
    VECTOR_FREE(*strings);
}

static int compare_strings(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static void sort_strings(OwnedStrings *strings, size_t first) {
    if (strings->count > first) qsort(strings->items + first, strings->count - first, sizeof(char *), compare_strings);
}

static void add_jars_in(const char *folder, OwnedStrings *entries) {
    DIR *listing = opendir(folder);
    if (!listing) return;
    size_t first = entries->count;
    for (const struct dirent *item; (item = readdir(listing));) {
        if (text_ends_with(item->d_name, ".jar") || text_ends_with(item->d_name, ".JAR")) {
            VECTOR_PUSH(*entries, path_join(folder, item->d_name));
        }
    }
    closedir(listing);
    sort_strings(entries, first);
}

static OwnedStrings expanded_entries(const char *path) {
    OwnedStrings entries = {0};
    Strings written = {0};
    if (path && *path) path_list_split(path, &written);
    VECTOR_EACH (name, written) {
        char *entry = path_absolute(*name);
        if (text_ends_with(entry, "/*")) {
            char *folder = path_parent(entry);
            add_jars_in(folder, &entries);
            free(folder);
            free(entry);
        } else {
            VECTOR_PUSH(entries, entry);
        }
    }
    strings_free(&written);
    return entries;
}

// Pushes the manifest's Class-Path in reverse, so that its first entry is popped first.
static void push_manifest_entries(const Jar *jar, const char *real_path, OwnedStrings *pending) {
    char *urls = jar_attribute(jar, "Class-Path");
    if (!urls) return;
    char *folder = path_parent(real_path);
    Strings words = {0};
    char *rest = NULL;
    for (char *url = strtok_r(urls, " \t", &rest); url; url = strtok_r(NULL, " \t", &rest)) VECTOR_PUSH(words, url);
    while (words.count) {
        char *entry = manifest_url_path(VECTOR_POP(words), folder);
        if (entry) VECTOR_PUSH(*pending, entry);
    }
    VECTOR_FREE(words);
    free(folder);
    free(urls);
}

static bool add_source(ClassPath *path, const char *entry, OwnedStrings *pending, Error *error) {
    char *real_path = realpath(entry, NULL);
    bool is_good = true;
    if (real_path && !(*map_slot(&path->opened, hash_text(real_path) | 1))++) {
        Jar *jar = NULL;
        if (!is_folder(real_path)) is_good = (jar = jar_open(entry, error)) != NULL;
        if (is_good) VECTOR_PUSH(path->sources, (Source){format_text("%s", entry), jar});
        if (jar && !path->is_module) push_manifest_entries(jar, real_path, pending);
    }
    free(real_path);
    return is_good;
}

static ClassPath *open_entries(const char *path, int release, bool is_module, Error *error) {
    ClassPath *result = allocate(sizeof *result);
    result->release = release;
    result->is_module = is_module;
    OwnedStrings entries = expanded_entries(path);
    VECTOR_EACH (entry, entries) {
        if (entry != entries.items) VECTOR_PUSH(result->text, ':');
        bytes_append(&result->text, *entry, strlen(*entry));
    }
    VECTOR_PUSH(result->text, 0);
    OwnedStrings pending = {0};
    while (entries.count) VECTOR_PUSH(pending, VECTOR_POP(entries));
    VECTOR_FREE(entries);
    bool is_good = true;
    while (is_good && pending.count) {
        char *entry = VECTOR_POP(pending);
        is_good = add_source(result, entry, &pending, error);
        free(entry);
    }
    free_strings(&pending);
    if (is_good) return result;
    class_path_close(result);
    return NULL;
}

ClassPath *class_path_open(const char *path, int release, Error *error) {
    return open_entries(path, release, false, error);
}

ClassPath *class_path_open_module(const char *path, int release, Error *error) {
    return open_entries(path, release, true, error);
}

void class_path_close(ClassPath *path) {
    if (!path) return;
    VECTOR_EACH (source, path->sources) {
        jar_close(source->jar);
        free(source->path);
    }
    VECTOR_FREE(path->sources);
    VECTOR_FREE(path->text);
    map_free(&path->opened);
    free(path);
}

const char *class_path_text(const ClassPath *path) { return (const char *)path->text.items; }

const char *class_path_entry(const ClassPath *path, size_t index) {
    return index < path->sources.count ? path->sources.items[index].path : NULL;
}

static Lookup read_from_folder(const char *folder, const char *name, Bytes *content, Error *error) {
    if (name[0] == '/' || text_starts_with(name, "../") || strstr(name, "/../")) return LOOKUP_MISSING;
    char *file = path_join(folder, name);
    Lookup lookup = LOOKUP_MISSING;
    if (is_file(file)) lookup = file_read(file, entry_size_limit(name), content, error) ? LOOKUP_FOUND : LOOKUP_FAILED;
    free(file);
    return lookup;
}

Lookup class_path_read(ClassPath *path, const char *name, Bytes *content, const char **origin, Error *error) {
    VECTOR_EACH (source, path->sources) {
        Lookup lookup = source->jar ? jar_read(source->jar, name, path->release, content, error)
                                    : read_from_folder(source->path, name, content, error);
        if (lookup == LOOKUP_MISSING) continue;
        if (origin) *origin = source->path;
        return lookup;
    }
    return LOOKUP_MISSING;
}

bool class_path_has_package(const ClassPath *path, const char *name) {
    char *prefix = format_text("%s/", name);
    bool found = false;
    VECTOR_EACH (source, path->sources) {
        char *folder = path_join(source->path, name);
        found = found || (!source->jar && is_folder(folder));
        free(folder);
        for (size_t i = 0; !found && source->jar && i < jar_entry_count(source->jar); i++)
            found = text_starts_with(jar_entry_name(source->jar, i), prefix);
    }
    free(prefix);
    return found;
}

static void add_if_class(const char *file, OwnedStrings *names) {
    if (!text_ends_with(file, ".class") || text_starts_with(file, "META-INF/")) return;
    if (strcmp(path_name(file), "module-info.class") == 0) return;
    VECTOR_PUSH(*names, format_text("%.*s", (int)(strlen(file) - strlen(".class")), file));
}

// Goes on past a subfolder that it cannot list.
static bool list_folder(const char *folder, OwnedStrings *names, Error *error) {
    char *root = format_text("%s/.", folder);
    FTS *walk = fts_open((char *[]){root, NULL}, FTS_LOGICAL, NULL);
    bool is_good = walk || error_set(error, "cannot list %s", folder);
    for (const FTSENT *item; walk && (item = fts_read(walk));) {
        if (item->fts_info == FTS_F) add_if_class(item->fts_path + strlen(root) + 1, names);
        if (is_good && (item->fts_info == FTS_DNR || item->fts_info == FTS_ERR)) {
            is_good = error_set(error, "cannot list %s: %s", item->fts_path, strerror(item->fts_errno));
        }
    }
    if (walk) fts_close(walk);
    free(root);
    return is_good;
}

static bool list_jar(const char *path, OwnedStrings *names, Error *error) {
    Jar *jar = jar_open(path, error);
    if (!jar) return false;
    for (size_t i = 0; i < jar_entry_count(jar); i++) add_if_class(jar_entry_name(jar, i), names);
    jar_close(jar);
    return true;
}

bool class_path_list(const char *folder_or_jar, void (*visit)(const char *name, void *context), void *context,
                     Error *error) {
    OwnedStrings names = {0};
    bool is_good = (is_folder(folder_or_jar) ? list_folder : list_jar)(folder_or_jar, &names, error);
    sort_strings(&names, 0);
    for (size_t i = 0; is_good && i < names.count; i++) visit(names.items[i], context);
    free_strings(&names);
    return is_good;
}

// A class of a multi-release jar need not be among those for all releases.
static const char *without_version(const char *file) {
    static const char versions[] = "META-INF/versions/";
    const char *slash = text_starts_with(file, versions) ? strchr(file + strlen(versions), '/') : NULL;
    return slash ? slash + 1 : file;
}

void class_path_read_all(ClassPath *path, ClassVisitor visit) {
    Bytes content = {0};
    Error ignored;
    VECTOR_EACH (source, path->sources) {
        OwnedStrings names = {0};
        if (!source->jar) list_folder(source->path, &names, &ignored);
        for (size_t i = 0; source->jar && i < jar_entry_count(source->jar); i++)
            add_if_class(without_version(jar_entry_name(source->jar, i)), &names);
        if (!source->jar) sort_strings(&names, 0);
        VECTOR_EACH (name, names) {
            char *file = format_text("%s.class", *name);
            content.count = 0;
            Lookup lookup = source->jar ? jar_read(source->jar, file, path->release, &content, &ignored)
                                        : read_from_folder(source->path, file, &content, &ignored);
            if (lookup != LOOKUP_MISSING) visit(*name, source->path, lookup == LOOKUP_FOUND ? &content : NULL);
            free(file);
        }
        free_strings(&names);
    }
    VECTOR_FREE(content);
}

char *class_path_first_attribute(const ClassPath *path, const char *key) {
    return path->sources.count && path->sources.items[0].jar ? jar_attribute(path->sources.items[0].jar, key) : NULL;
}

char *jar_main_class(const char *jar, Error *error) {
    Jar *opened = jar_open(jar, error);
    if (!opened) return NULL;
    char *name = jar_attribute(opened, "Main-Class");
    jar_close(opened);
    if (name && *name) return name;
    free(name);
    error_set(error, "the manifest of %s names no Main-Class", jar);
    return NULL;
}
