// Follows the class names in constant pools and descriptors. Nothing runs, so classes loaded by name are not seen.
#include "explore/deps.h"

#include "base/arena.h"
#include "base/map.h"
#include "base/text.h"
#include "classfile/built_in.h"
#include "classfile/class_file.h"
#include "classfile/descriptor.h"
#include "classfile/jdk_home.h"
#include "machine/module_flags.h"

#include <string.h>

typedef struct {
    Jdk jdk;
    ClassPath *class_path;
    Map seen;
    Dependencies *found;
} Walk;

static void need(Walk *walk, Symbol name, Symbol by) {
    if (!(*map_slot(&walk->seen, handle_of(name)))++)
        VECTOR_PUSH(*walk->found, (Dependency){.name = name, .needed_by = by});
}

static void need_types(Walk *walk, const char *descriptor, Symbol by) {
    while (*descriptor) {
        if (*descriptor == 'L') need(walk, descriptor_class_name(descriptor), by);
        descriptor = *descriptor == 'L' ? descriptor_skip(descriptor) : descriptor + 1;
    }
}

static void need_all(Walk *walk, const ClassFile *file) {
    for (uint16_t i = 1; i < file->constant_count; i++) {
        const Constant *constant = &file->constants[i];
        if (constant->tag == CONSTANT_CLASS && *constant->text != '[')
            need(walk, constant->text, file->name);
        else if (constant->tag == CONSTANT_CLASS || constant->tag == CONSTANT_METHOD_TYPE)
            need_types(walk, constant->text, file->name);
        else if (constant->tag == CONSTANT_NAME_AND_TYPE)
            need_types(walk, file->constants[constant->second].text, file->name);
    }
    for (uint16_t i = 0; i < file->field_count; i++) need_types(walk, file->fields[i].descriptor, file->name);
    for (uint16_t i = 0; i < file->method_count; i++) need_types(walk, file->methods[i].descriptor, file->name);
}

static Lookup locate(Walk *walk, Dependency *class, Bytes *content, Error *error) {
    class->provider = NEEDED_FROM_JDK;
    Lookup lookup = jdk_read_class(&walk->jdk, class->name, content, &class->origin, error);
    if (lookup != LOOKUP_MISSING) return lookup;
    class->provider = NEEDED_BUILT_IN;
    if (built_in_class(BUILT_IN_API, class->name)) return LOOKUP_MISSING;
    char *file = format_text("%s.class", class->name);
    const char *origin = NULL;
    lookup = class_path_read(walk->class_path, file, content, &origin, error);
    free(file);
    class->provider = lookup == LOOKUP_FOUND ? NEEDED_FROM_CLASS_PATH : NEEDED_MISSING;
    class->origin = lookup == LOOKUP_FOUND ? symbol_of(origin) : NULL;
    return lookup;
}

static bool visit(Walk *walk, size_t index, bool through_jdk, Error *error) {
    Bytes content = {0};
    Dependency *class = &walk->found->items[index];
    Lookup lookup = locate(walk, class, &content, error);
    if (lookup == LOOKUP_FOUND && (through_jdk || class->provider != NEEDED_FROM_JDK)) {
        Error why;
        const ClassFile *file = class_file_parse(content.items, content.count, &why);
        if (file)
            need_all(walk, file);
        else
            error_set(error, "%s.class in %s: %s", class->name, class->origin, why.text);
        lookup = file ? LOOKUP_FOUND : LOOKUP_FAILED;
    }
    VECTOR_FREE(content);
    return lookup != LOOKUP_FAILED;
}

static int compare_dependencies(const void *first, const void *second) {
    const Dependency *one = first;
    const Dependency *other = second;
    return one->provider != other->provider ? (int)one->provider - (int)other->provider
                                            : strcmp(one->name, other->name);
}

bool dependencies_find(const Launch *launch, bool through_jdk, Dependencies *found, Error *error) {
    Walk walk = {.found = found};
    if (!jdk_open(&walk.jdk, launch->java_home, error)) return false;
    walk.class_path = class_path_open(launch_search_path(launch), walk.jdk.release, error);
    char *main_class = format_text("%s", launch->main_class);
    text_replace(main_class, '.', '/');
    need(&walk, symbol_of(main_class), NULL);
    free(main_class);
    bool is_whole = walk.class_path != NULL;
    for (size_t i = 0; is_whole && i < found->count; i++) is_whole = visit(&walk, i, through_jdk, error);
    if (is_whole && found->items[0].provider == NEEDED_MISSING)
        is_whole = error_set(error, "class %s is not on the class path %s", launch->main_class, launch->class_path);
    qsort(found->items, found->count, sizeof(Dependency), compare_dependencies);
    if (walk.class_path) class_path_close(walk.class_path);
    jdk_close(&walk.jdk);
    map_free(&walk.seen);
    return is_whole;
}
