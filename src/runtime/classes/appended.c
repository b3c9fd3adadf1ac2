#include "runtime/classes/appended.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "classfile/jar.h"
#include "runtime/classes/loader.h"
#include "runtime/memory/object.h"

#include <sys/mman.h>
#include <unistd.h>

enum { MOST_APPENDED = 1024 };

typedef struct {
    Jar *jar;
    ClassPath *folder;
} Content;

typedef struct {
    uint64_t key;
    LoaderId loader;
    AppendedSource source;
} Addition;

static VECTOR(Content) contents;
static Map numbers; // in `contents`, from 1, by key

static Addition additions[MOST_APPENDED];
static uint32_t addition_count;

static const Content *content_of(uint64_t key) {
    INVARIANT(map_get(&numbers, key));
    return &contents.items[map_get(&numbers, key) - 1];
}

static uint64_t keep(uint64_t key, Content content) {
    if (!content.jar && !content.folder) return 0;
    VECTOR_PUSH(contents, content);
    *map_slot(&numbers, key) = contents.count;
    return key;
}

uint64_t appended_open_jar(const uint8_t *bytes, size_t size) {
    uint64_t key = hash_bytes(bytes, size) | 1;
    if (map_get(&numbers, key)) return key;
    int file = memfd_create("cupper-jar", MFD_CLOEXEC);
    if (file < 0 || write(file, bytes, size) != (ssize_t)size) fatal_out_of_memory("a copy of an agent's jar");
    char *path = format_text("/proc/self/fd/%d", file);
    Jar *jar = jar_open(path, &(Error){{0}});
    free(path);
    close(file);
    return keep(key, (Content){jar});
}

uint64_t appended_open_folder(const char *path) {
    uint64_t key = hash_pair('/', hash_text(path)) | 1;
    if (map_get(&numbers, key)) return key;
    return keep(key, (Content){.folder = class_path_open(path, vm.jdk.release, &(Error){{0}})});
}

char *appended_attribute(uint64_t key, const char *name) {
    return content_of(key)->jar ? jar_attribute(content_of(key)->jar, name) : NULL;
}

// Whether the application loader has linked to its own class by then is no part of the state.
static const char *class_hidden_by(const Content *content) {
    if (!content->jar) return "its classes";
    Bytes ignored = {0};
    const char *hidden = NULL, *origin = NULL;
    for (size_t i = 0; !hidden && i < jar_entry_count(content->jar); i++) {
        const char *name = jar_entry_name(content->jar, i);
        if (text_ends_with(name, ".class") && !text_ends_with(name, "module-info.class") &&
            class_path_read(vm.class_path, name, &ignored, &origin, &(Error){{0}}) == LOOKUP_FOUND) {
            hidden = name;
        }
    }
    VECTOR_FREE(ignored);
    return hidden;
}

bool appended_has(LoaderId loader, uint64_t key) {
    for (uint32_t i = 0; i < addition_count; i++) {
        if (additions[i].key == key && additions[i].loader == loader) return true;
    }
    return false;
}

bool appended_add(LoaderId loader, uint64_t key, Symbol path) {
    if (addition_count == MOST_APPENDED) return vm_unsupported("more than %d jars of agents", MOST_APPENDED);
    const char *hidden = phase_backtracks() && loader == LOADER_BOOT ? class_hidden_by(content_of(key)) : NULL;
    if (hidden) {
        return vm_unsupported("after the first thread or choice, adding %s to the boot class path, where %s may hide "
                              "the class path's",
                              path, hidden);
    }
    UNDOABLE_SET(additions[addition_count], ((Addition){key, loader, {path, true, phase_backtracks()}}));
    UNDOABLE_SET(addition_count, addition_count + 1);
    Ref cell = named_cell(CLASS("[J"), symbol_hash(SYMBOL("appended")));
    set_primitive(cell, ARRAY_DATA, sizeof key, hash_pair(get_long(cell, ARRAY_DATA), key + loader));
    return true;
}

bool appended_any(LoaderId loader) {
    for (uint32_t i = 0; i < addition_count; i++) {
        if (additions[i].loader == loader) return true;
    }
    return false;
}

Lookup appended_read(LoaderId loader, const char *name, Bytes *content, AppendedSource *source, Error *error) {
    Lookup lookup = LOOKUP_MISSING;
    for (uint32_t i = 0; lookup == LOOKUP_MISSING && i < addition_count; i++) {
        if (additions[i].loader != loader) continue;
        const Content *holder = content_of(additions[i].key);
        const char *origin = NULL;
        lookup = holder->jar ? jar_read(holder->jar, name, vm.jdk.release, content, error)
                             : class_path_read(holder->folder, name, content, &origin, error);
        *source = additions[i].source;
    }
    return lookup;
}
