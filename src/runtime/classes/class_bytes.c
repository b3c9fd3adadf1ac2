#include "runtime/classes/class_bytes.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "runtime/classes/mirror.h"
#include "runtime/classes/modules.h"
#include "runtime/memory/guest_string.h"
#include "runtime/premises.h"
#include "runtime/vm.h"

static Map defined_files; // the bytes of what the program has defined, by the parsed file, for agents

// Class files name classes in modified UTF-8, and folders and jars in the standard kind.
static char *file_name_of(Symbol class_name) {
    Ref top = heap_tops.top;
    char *name = string_to_utf8(string_new(class_name), NULL), *file_name = format_text("%s.class", name);
    heap_tops.top = top; // loading is cache, and must leave the guest's heap alone
    free(name);
    return file_name;
}

// A package of one of the JDK's modules hides the class path's package of that name.
static bool is_in_jdk_package(Symbol name) {
    const char *slash = strrchr(name, '/');
    return text_starts_with(name, "java/") ||
           (slash && package_is_in_jdk(symbol_of_bytes(name, (size_t)(slash - name))));
}

Lookup class_bytes_find(LoaderId loader, Symbol name, Bytes *content, AppendedSource *source, Error *error) {
    bool may_have = loader == LOADER_APPLICATION ? vm.class_path != NULL : appended_any(loader);
    if (!may_have || is_in_jdk_package(name) || strchr(name, '.') || name[0] == '/') return LOOKUP_MISSING;
    char *file_name = file_name_of(name);
    Lookup lookup = LOOKUP_MISSING;
    if (loader == LOADER_APPLICATION) {
        const char *path = NULL;
        lookup = program_read_class(file_name, content, &path, error);
        if (lookup == LOOKUP_MISSING) premise_note(PREMISE_CLASS_FILE, file_name);
        if (lookup == LOOKUP_FOUND) *source = (AppendedSource){symbol_of(path)};
    }
    if (lookup == LOOKUP_MISSING) lookup = appended_read(loader, file_name, content, source, error);
    free(file_name);
    return lookup;
}

Symbol class_bytes_source(Symbol name) {
    Bytes content = {0};
    AppendedSource source = {0};
    Lookup lookup = class_bytes_find(LOADER_APPLICATION, name, &content, &source, &(Error){{0}});
    VECTOR_FREE(content);
    return lookup == LOOKUP_FOUND ? source.path : NULL;
}

bool class_bytes_hash(Symbol name, uint64_t *hash) {
    Bytes content = {0};
    AppendedSource source = {0};
    Lookup lookup = class_bytes_find(LOADER_APPLICATION, name, &content, &source, &(Error){{0}});
    *hash = hash_bytes(content.items, content.count);
    VECTOR_FREE(content);
    return lookup == LOOKUP_FOUND && !source.is_appended;
}

bool class_bytes_read(LoaderId loader, Symbol name, Bytes *content) {
    Symbol module = NULL;
    Error error;
    return class_bytes_find(loader, name, content, &(AppendedSource){0}, &error) == LOOKUP_FOUND ||
           jdk_read_class(&vm.jdk, name, content, &module, &error) == LOOKUP_FOUND ||
           vm_unsupported("showing %s to an agent, as its class file is not to be had", class_name_dotted(name));
}

bool class_bytes_of(const Class *class, Bytes *content) {
    const Bytes *kept = handle_target((Handle)map_get(&defined_files, handle_of(class->file)));
    if (kept) bytes_append(content, kept->items, kept->count);
    return kept || class_bytes_read(class->loader, class->name, content);
}

void class_bytes_keep(const ClassFile *file, const uint8_t *bytes, size_t size) {
    uint64_t *slot = map_slot(&defined_files, handle_of(file));
    if (!*slot) *slot = handle_of(arena_copy(&(Bytes){.items = arena_copy(bytes, size), .count = size}, sizeof(Bytes)));
}
