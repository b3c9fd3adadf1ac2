#include "runtime/classes/mirror.h"

#include "base/hash.h"
#include "base/map.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/modules.h"
#include "runtime/memory/object.h"

#define MIRROR(name) OFFSET("java/lang/Class", name)

static IN_IMAGE Map jdk_packages = {.in_arena = true};

static Ref module_box(Symbol name) { return box_named(hash_pair('M', symbol_hash(name))); }
static Ref package_box(LoaderId loader, uint64_t package_hash) {
    return box_named(hash_pair(hash_pair('P', loader), package_hash));
}
static Ref boot_unnamed_box(void) { return box_named('U'); }
static Ref loader_box(LoaderId loader) { return box_named(hash_pair(symbol_hash(SYMBOL("loaders")), loader)); }

Ref class_failure_box(const Class *class) { return box_named(hash_pair(class->id, 'F')); }
Ref built_in_loader_object(LoaderId loader) { return box_get(loader_box(loader)); }

static Ref module_of(const Class *class, Ref loader) {
    while (class->element) class = class->element;
    if (class_is_primitive(class)) return box_get(module_box(SYMBOL("java.base")));
    if (class->module) return box_get(module_box(class->module));
    const char *slash = strrchr(class->name, '/');
    if (class->is_dynamic && slash) {
        Ref named = box_get(package_box(class->loader, hash_bytes(class->name, (size_t)(slash - class->name))));
        if (named) return named;
    }
    return loader ? get_reference(loader, OFFSET("java/lang/ClassLoader", "unnamedModule"))
                  : box_get(boot_unnamed_box());
}

static uint16_t own_modifiers(const Class *class) {
    const Attribute *inner = attribute_find(class->file->attributes, SYMBOL("InnerClasses"));
    for (size_t i = 0; inner && i < read_u16(inner->data); i++) {
        const uint8_t *entry = inner->data + 2 + 8 * i;
        if (class->file->constants[read_u16(entry)].text == class->file->name) return read_u16(entry + 6);
    }
    return class->access;
}

uint16_t class_modifiers(const Class *class) {
    if (class->file) return own_modifiers(class) & ~ACC_SUPER & ~ACC_MODULE;
    unsigned visibility = class->element ? class_modifiers(class->element) : ACC_PUBLIC;
    return (visibility & (ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED)) | ACC_ABSTRACT | ACC_FINAL;
}

Ref class_mirror(Class *class) {
    if (class->mirror) return class->mirror;
    Class *mirror_class = CLASS("java/lang/Class");
    Ref mirror = class->mirror =
        object_new_permanent(mirror_class, mirror_class->layout.size, hash_pair(class->id, 'm'));
    *cell_at(mirror + MIRROR("vm$class")) = handle_of(class);
    if (class->element) *cell_at(mirror + MIRROR("componentType")) = class_mirror(class->element);
    const Field *modifiers = class_declared_field(mirror_class, SYMBOL("modifiers"), NULL);
    const Field *primitive = class_declared_field(mirror_class, SYMBOL("primitive"), NULL);
    if (modifiers) *(uint16_t *)(heap + mirror + modifiers->offset) = class_modifiers(class);
    if (primitive) heap[mirror + primitive->offset] = class_is_primitive(class);
    if (!class->is_dynamic) {
        Ref loader = built_in_loader_object(class->loader);
        *cell_at(mirror + MIRROR("classLoader")) = loader;
        *cell_at(mirror + MIRROR("module")) = module_of(class, loader);
    }
    return mirror;
}

Class *class_of_mirror(Ref mirror) { return handle_target(get_int(mirror, MIRROR("vm$class"))); }

Ref class_loader_object(const Class *class) {
    return class->is_dynamic ? get_reference(class->mirror, MIRROR("classLoader"))
                             : built_in_loader_object(class->loader);
}

void mirror_attach(Class *class, Ref loader) {
    Ref mirror = class_mirror(class);
    set_reference(mirror, MIRROR("classLoader"), loader);
    set_reference(mirror, MIRROR("module"), module_of(class, loader));
}

// Classes were in use before their module, java.base, existed.
static void adopt_early_classes(Ref module) {
    for (size_t i = 0; i < loader_class_count(); i++) {
        Ref mirror = loader_class_at(i)->mirror;
        if (mirror) set_reference(mirror, MIRROR("module"), module);
    }
}

void module_define(Ref module, Symbol name, const Symbol *packages, size_t package_count) {
    Ref loader = get_reference(module, OFFSET("java/lang/Module", "loader"));
    LoaderId id = loader_id(loader);
    for (size_t i = 0; i < package_count; i++) box_set(package_box(id, symbol_hash(packages[i])), module);
    if (!phase_is_boot()) return;
    for (size_t i = 0; !program_module_named(name) && i < package_count; i++)
        *map_slot(&jdk_packages, handle_of(packages[i])) = 1;
    box_set(module_box(name), module);
    box_set(loader_box(id), loader);
    if (name == SYMBOL("java.base")) adopt_early_classes(module);
}

void module_set_boot_unnamed(Ref module) { box_set(boot_unnamed_box(), module); }

void built_in_loader_set(Ref loader) { box_set(loader_box(loader_id(loader)), loader); }

bool module_loader(Symbol name, LoaderId *loader) {
    *loader = LOADER_BOOT;
    if (name == SYMBOL("java.base")) return true;
    Ref module = box_get(module_box(name));
    if (module) *loader = loader_id(get_reference(module, OFFSET("java/lang/Module", "loader")));
    return module != 0;
}

Ref module_of_package(LoaderId loader, Symbol package) { return box_get(package_box(loader, symbol_hash(package))); }
bool package_is_in_jdk(Symbol package) { return map_get(&jdk_packages, handle_of(package)); }
