#include "machine/module_flags.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "classfile/jar.h"

#include <dirent.h>
#include <fts.h>

static const char *value_in(const char *flag, const char *name) {
    return text_starts_with(flag, name) && flag[strlen(name)] == '=' ? flag + strlen(name) + 1 : NULL;
}

const char *module_flag_value(const Launch *launch, const char *name) {
    const char *value = NULL;
    VECTOR_EACH (flag, launch->modules)
        if (value_in(*flag, name)) value = value_in(*flag, name);
    return value;
}

void module_flags_as_properties(const Launch *launch, Strings *pairs) {
    static const struct {
        const char *name, *key;
        bool repeats;
    } kinds[] = {
        {"--add-opens", "addopens", true}, {"--add-exports", "addexports", true},
        {"--add-reads", "addreads", true}, {"--add-modules", "addmods", true},
        {"--patch-module", "patch", true}, {"--limit-modules", "limitmods"},
        {"--module-path", "path"},         {"--module", "main"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        int count = 0;
        VECTOR_EACH (flag, launch->modules) {
            const char *value = value_in(*flag, kinds[i].name);
            if (value && kinds[i].repeats)
                VECTOR_PUSH(*pairs, format_text("jdk.module.%s.%d=%s", kinds[i].key, count++, value));
        }
        // An agent needs its module, whatever the program requires.
        if (launch->agents.count && launch->modules.count && strcmp(kinds[i].name, "--add-modules") == 0)
            VECTOR_PUSH(*pairs, format_text("jdk.module.addmods.%d=java.instrument", count));
        const char *last = module_flag_value(launch, kinds[i].name);
        if (last && !kinds[i].repeats) VECTOR_PUSH(*pairs, format_text("jdk.module.%s=%s", kinds[i].key, last));
    }
}

static bool is_module(const char *path) {
    char *descriptor = path_join(path, "module-info.class");
    bool is_one = is_file(descriptor) || (is_file(path) && text_ends_with(path, ".jar"));
    free(descriptor);
    return is_one;
}

// An entry of the module path is a module, or a folder of modules.
static void add_modules_in(const char *entry, Strings *places) {
    if (is_module(entry)) {
        VECTOR_PUSH(*places, format_text("%s", entry));
        return;
    }
    struct dirent **items = NULL;
    for (int i = 0, count = scandir(entry, &items, NULL, alphasort); i < count; i++) {
        char *path = path_join(entry, items[i]->d_name);
        if (strcmp(items[i]->d_name, "..") != 0 && is_module(path))
            VECTOR_PUSH(*places, path);
        else
            free(path);
        free(items[i]);
    }
    free((void *)items);
}

static Strings module_places(const Launch *launch) {
    Strings places = {0}, entries = {0};
    VECTOR_EACH (flag, launch->modules) {
        const char *patch = value_in(*flag, "--patch-module");
        if (patch && strchr(patch, '=')) path_list_split(strchr(patch, '=') + 1, &places);
    }
    const char *path = module_flag_value(launch, "--module-path");
    if (path) path_list_split(path, &entries);
    VECTOR_EACH (entry, entries) add_modules_in(*entry, &places);
    strings_free(&entries);
    return places;
}

const char *launch_search_path(const Launch *launch) {
    static Strings kept;
    Strings places = module_places(launch);
    if (!places.count) return launch->class_path;
    if (launch->class_path && *launch->class_path) VECTOR_PUSH(places, format_text("%s", launch->class_path));
    VECTOR_PUSH(kept, text_join(&places, ":"));
    strings_free(&places);
    return VECTOR_LAST(kept);
}

// The names of the other files matter too, since they make the module's packages.
static bool is_read_at_boot(const char *name) {
    return strcmp(path_name(name), "module-info.class") == 0 || strcasecmp(name, "META-INF/MANIFEST.MF") == 0 ||
           text_starts_with(name, "META-INF/services/");
}

static uint64_t digest_file(const char *name, Bytes *content) {
    uint64_t digest = hash_pair(hash_text(name), content->count ? hash_bytes(content->items, content->count) : 0);
    VECTOR_FREE(*content);
    return digest;
}

// The JDK reports what cannot be read.
static uint64_t digest_jar(const char *path) {
    Error ignored;
    Jar *jar = jar_open(path, &ignored);
    uint64_t digest = hash_text(path_name(path)); // it names an automatic module
    for (size_t i = 0; jar && i < jar_entry_count(jar); i++) {
        Bytes content = {0};
        const char *name = jar_entry_name(jar, i);
        if (is_read_at_boot(name)) jar_read(jar, name, 0, &content, &ignored);
        digest += digest_file(name, &content);
    }
    jar_close(jar);
    return digest;
}

static uint64_t digest_folder(const char *path) {
    Error ignored;
    uint64_t digest = 0;
    char *root = format_text("%s/.", path);
    FTS *walk = fts_open((char *[]){root, NULL}, FTS_LOGICAL, NULL);
    for (const FTSENT *item; walk && (item = fts_read(walk));) {
        if (item->fts_info != FTS_F) continue;
        Bytes content = {0};
        const char *name = item->fts_path + strlen(root) + 1;
        if (is_read_at_boot(name)) file_read(item->fts_path, entry_size_limit(name), &content, &ignored);
        digest += digest_file(name, &content);
    }
    if (walk) fts_close(walk);
    free(root);
    return digest;
}

uint64_t module_files_digest(const Launch *launch) {
    uint64_t digest = 0;
    Strings places = module_places(launch);
    VECTOR_EACH (place, places)
        digest = hash_pair(digest, is_folder(*place) ? digest_folder(*place) : digest_jar(*place));
    strings_free(&places);
    return digest;
}
