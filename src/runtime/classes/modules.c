#include "runtime/classes/modules.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/text.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/mirror.h"
#include "runtime/memory/guest_string.h"
#include "runtime/memory/object.h"
#include "runtime/threads/exception.h"

static IN_IMAGE Map by_name = {.in_arena = true}, by_package = {.in_arena = true};
static IN_IMAGE Map boot_grants = {.in_arena = true}; // later ones are state

void program_module_add(ProgramModule module, const Symbol *packages, size_t package_count) {
    INVARIANT(phase_is_boot());
    Handle kept = handle_of(arena_copy(&module, sizeof module));
    *map_slot(&by_name, handle_of(module.name)) = kept;
    for (size_t i = 0; i < package_count; i++) *map_slot(&by_package, handle_of(packages[i])) = kept;
}

const ProgramModule *program_module_named(Symbol name) {
    return handle_target((Handle)map_get(&by_name, handle_of(name)));
}

static Symbol package_of(const char *name) {
    const char *slash = strrchr(name, '/');
    return symbol_of_bytes(name, slash ? (size_t)(slash - name) : 0);
}

const ProgramModule *program_module_holding(const char *name) {
    return by_package.count ? handle_target((Handle)map_get(&by_package, handle_of(package_of(name)))) : NULL;
}

// Its folders and jars, joined by ':'.
static Symbol places_of(const ProgramModule *module) {
    VECTOR_EACH (pair, vm.properties) {
        const char *patch = text_starts_with(*pair, "jdk.module.patch.") ? strchr(*pair, '=') : NULL;
        if (patch && text_starts_with(patch, symbol_format("=%s=", module->name)))
            return symbol_format("%s:%s", strchr(patch + 1, '=') + 1, module->location);
    }
    return module->location;
}

static ClassPath *files_of(const ProgramModule *module, Error *error) {
    static VECTOR(ClassPath *) opened;
    static Map numbers; // from 1
    uint64_t number = map_get(&numbers, handle_of(module));
    if (number) return opened.items[number - 1];
    ClassPath *files = class_path_open_module(places_of(module), vm.jdk.release, error);
    if (!files) return NULL;
    VECTOR_PUSH(opened, files);
    *map_slot(&numbers, handle_of(module)) = opened.count;
    return files;
}

Lookup program_read_class(const char *file, Bytes *content, const char **origin, Error *error) {
    const ProgramModule *module = program_module_holding(file);
    ClassPath *files = module ? files_of(module, error) : vm.class_path;
    return files ? class_path_read(files, file, content, origin, error) : LOOKUP_FAILED;
}

void program_read_all_classes(ClassVisitor visit) {
    for (size_t i = 0; i < by_name.capacity; i++) {
        const ProgramModule *module = handle_target((Handle)by_name.entries[i].value);
        ClassPath *files = module ? files_of(module, &(Error){{0}}) : NULL;
        if (files) class_path_read_all(files, visit);
    }
    class_path_read_all(vm.class_path, visit);
}

bool program_lacks_class(const char *name, Error *error) {
    char *path = format_text("%s", name);
    text_replace(path, '.', '/');
    const ProgramModule *module = program_module_holding(path);
    free(path);
    if (module)
        return error_set(error, "class %s is not in the module %s at %s", name, module->name, places_of(module));
    bool has_module_path = false;
    VECTOR_EACH (pair, vm.properties) has_module_path |= text_starts_with(*pair, "jdk.module.path=");
    const char *class_path = class_path_text(vm.class_path);
    return error_set(error, "class %s is not on the class path%s%s%s", name, *class_path ? " " : "", class_path,
                     has_module_path ? ", nor in a module that -m or --add-modules leads to" : "");
}

// A loader has one module of each name, and one without.
typedef struct {
    LoaderId loader;
    Symbol name;
} ModuleId;

static ModuleId id_of_object(Ref module) {
    Ref name = get_reference(module, OFFSET("java/lang/Module", "name"));
    return (ModuleId){loader_id(get_reference(module, OFFSET("java/lang/Module", "loader"))),
                      name ? string_to_symbol(name) : NULL};
}

static ModuleId id_of_class(const Class *class) {
    if (!class->is_dynamic) return (ModuleId){class->loader, class->module};
    return id_of_object(get_reference(class->mirror, OFFSET("java/lang/Class", "module")));
}

static uint64_t key_of(ModuleId module) { return hash_pair(module.loader, module.name ? symbol_hash(module.name) : 0); }

enum { READING = 1, ALL_PACKAGES }; // in place of a package's hash

static uint64_t grant_key(ModuleId module, uint64_t what, uint64_t to) {
    return hash_pair(hash_pair(key_of(module), what), to) | 1;
}

static void grant(Ref module, uint64_t what, Ref other) {
    if (!phase_is_boot() && vm.revision < REVISION_PLATFORM) return;
    uint64_t key = grant_key(id_of_object(module), what, other > TO_ALL_UNNAMED ? key_of(id_of_object(other)) : other);
    if (vm.phase == PHASE_BOOT)
        *map_slot(&boot_grants, key) = 1;
    else
        set_int(named_cell(CLASS("[I"), key), ARRAY_DATA, 1);
}

void module_add_reads(Ref module, Ref other) { grant(module, READING, other); }

void module_add_exports(Ref module, Symbol package, Ref other) {
    grant(module, package ? symbol_hash(package) : ALL_PACKAGES, other);
}

static bool is_granted(ModuleId module, uint64_t what, ModuleId to) {
    uint64_t keys[] = {grant_key(module, what, TO_EVERYONE), grant_key(module, what, key_of(to)),
                       grant_key(module, what, TO_ALL_UNNAMED)};
    size_t count = COUNT_OF(keys) - (to.name != NULL);
    for (size_t i = 0; i < count; i++)
        if (map_get(&boot_grants, keys[i])) return true;
    for (size_t i = 0; i < count; i++)
        if (get_int(named_cell(CLASS("[I"), keys[i]), ARRAY_DATA)) return true;
    return false;
}

static Symbol title_of(ModuleId module) {
    return module.name ? symbol_format("module %s", module.name) : SYMBOL("unnamed module");
}

bool modules_permit(Thread *thread, const Class *context, const Class *class) {
    if (vm.revision < REVISION_PLATFORM || class_is_primitive(class)) return true;
    ModuleId user = id_of_class(context), owner = id_of_class(class);
    if (key_of(user) == key_of(owner)) return true;
    bool reads = !user.name || owner.name == SYMBOL("java.base") || is_granted(user, READING, owner);
    Symbol package = package_of(class->name);
    if (reads &&
        (!owner.name || is_granted(owner, symbol_hash(package), user) || is_granted(owner, ALL_PACKAGES, user)))
        return true;
    Symbol reason = reads ? symbol_format("%s does not export %s to %s", title_of(owner), class_name_dotted(package),
                                          title_of(user))
                          : symbol_format("%s does not read %s", title_of(user), title_of(owner));
    return throw_new(thread, "java/lang/IllegalAccessError",
                     "class %s (in %s) cannot access class %s (in %s) because %s", class_java_name(context),
                     title_of(user), class_java_name(class), title_of(owner), reason);
}
