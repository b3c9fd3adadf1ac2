// Finding and defining classes by name.
#include "base/files.h"
#include "jdk/native_memory.h"
#include "runtime/classes/initialise.h"
#include "runtime/classes/package_access.h"
#include "runtime/classes/transformation.h"
#include "runtime/native.h"

#define AGENTS "java/lang/VmAgents"
#define LOADER "java/lang/ClassLoader"
#define MODULE "java/lang/Module"

// The flags of Lookup.defineClass.
enum { NESTMATE_CLASS = 1, HIDDEN_CLASS = 2 };

static Symbol internal_name(Ref string) {
    if (!string) return NULL;
    char *text = format_text("%s", string_to_symbol(string));
    for (char *dot = text; (dot = strchr(dot, '.'));) *dot = '/';
    Symbol name = symbol_of(text);
    free(text);
    return name;
}

// "a.B" for "[[La.B;", and any other name as it is.
static Symbol element_name(Symbol name) {
    const char *element = name + strspn(name, "[");
    if (element == name || *element != 'L' || !text_ends_with(element, ";")) return name;
    return symbol_of_bytes(element + 1, strlen(element) - 2);
}

static NativeStatus for_name(Call *call) {
    Ref string = argument_reference(call, 0);
    if (!string) return completed(throw_plain(call->thread, "java/lang/NullPointerException"));
    bool missing = strchr(string_to_symbol(string), '/');
    Class *class =
        missing ? NULL : loader_load(call->thread, argument_reference(call, 2), internal_name(string), &missing);
    bool asks_application = argument_reference(call, 2) == built_in_loader_object(LOADER_APPLICATION);
    Ref caller = call->method->argument_slots > 3 ? argument_reference(call, 3) : 0; // given under a security manager
    Class *asker = asks_application && caller ? class_of_mirror(caller) : NULL;
    if (asker && class && !package_access_check(call->thread, asker, class)) return NATIVE_PENDING;
    if (asker && missing && !package_access_check_name(call->thread, asker, element_name(internal_name(string))))
        return NATIVE_PENDING;
    if (missing)
        throw_new(call->thread, "java/lang/ClassNotFoundException", "%s", element_name(string_to_symbol(string)));
    if (!class || (argument_int(call, 1) && !class_initialise(call->thread, class))) return NATIVE_PENDING;
    return return_reference(call, class_mirror(class));
}

static NativeStatus load_or_null(Call *call, Ref loader, Ref name) {
    bool missing = !name || !string_length(name) || string_char_at(name, 0) == '[';
    Class *class = missing ? NULL : loader_load(call->thread, loader, internal_name(name), &missing);
    return class || missing ? return_reference(call, class ? class_mirror(class) : 0) : NATIVE_PENDING;
}

static NativeStatus find_boot_class(Call *call) {
    return load_or_null(call, 0, argument_reference(call, !(call->method->access & ACC_STATIC)));
}

// For the JDK's own loaders, C has the class at hand; asking them for it then changes no guest state.
static NativeStatus find_loaded_class(Call *call) {
    Ref loader = argument_reference(call, 0), name = argument_reference(call, 1);
    if (loader_id(loader) <= LOADER_APPLICATION) return load_or_null(call, loader, name);
    if (name && !loader_begin_access(call->thread, loader_id(loader), internal_name(name), false))
        return NATIVE_PENDING;
    Class *class = name ? loader_find_loaded(loader_id(loader), internal_name(name)) : NULL;
    return return_reference(call, class ? class_mirror(class) : 0);
}

// The boot image has no class path. Java code needs it only for resources, so it is filled in on first use.
static NativeStatus has_class_path(Call *call) {
    Ref loader = argument_reference(call, 0);
    if (!vm.class_path || loader_id(loader) != LOADER_APPLICATION ||
        get_reference(loader, OFFSET("jdk/internal/loader/BuiltinClassLoader", "ucp"))) {
        return NATIVE_DECLINED;
    }
    const char *path = class_path_text(vm.class_path);
    return call_then_retry(call, METHOD("jdk/internal/loader/VmClassPath", "install"),
                           (Slot[]){loader, *path ? string_new(path) : 0});
}

// `slot` is where the array, offset, length and protection domain start.
static Class *define_from_array(Call *call, unsigned slot, Definition definition, Ref domain) {
    Ref bytes = argument_reference(call, slot);
    int32_t offset = argument_int(call, slot + 1), length = argument_int(call, slot + 2);
    if (!bytes) return throw_plain(call->thread, "java/lang/NullPointerException"), NULL;
    if (offset < 0 || length < 0 || length > array_length(bytes) - offset) {
        return throw_plain(call->thread, "java/lang/ArrayIndexOutOfBoundsException"), NULL;
    }
    Class *class = loader_define(call->thread, (const uint8_t *)array_data(bytes) + offset, (size_t)length, definition);
    if (class) set_reference(class_mirror(class), OFFSET("java/lang/Class", "protectionDomain"), domain);
    return class;
}

static NativeStatus return_defined(Call *call, Class *class) {
    return class ? return_reference(call, class_mirror(class)) : NATIVE_PENDING;
}

// The agents' own code calls these natives again, with what the transformers have made.
static bool is_for_transformers(const Thread *thread) {
    return transformation_is_on() && thread_top(thread)->method->owner != CLASS(AGENTS) &&
           !transformation_is_running(thread);
}

static NativeStatus define_class(Call *call) {
    if (is_for_transformers(call->thread)) return call_instead(call, METHOD(AGENTS, "defineFromArray"));
    Definition definition = {.loader = argument_reference(call, 0), .name = internal_name(argument_reference(call, 1))};
    return return_defined(call, define_from_array(call, 2, definition, argument_reference(call, 5)));
}

static NativeStatus define_unsafely(Call *call) {
    if (is_for_transformers(call->thread)) return call_instead(call, METHOD(AGENTS, "defineUnsafely"));
    Definition definition = {.loader = argument_reference(call, 5), .name = internal_name(argument_reference(call, 1))};
    return return_defined(call, define_from_array(call, 2, definition, argument_reference(call, 6)));
}

static NativeStatus define_from_buffer(Call *call) {
    if (is_for_transformers(call->thread)) return call_instead(call, METHOD(AGENTS, "defineFromBuffer"));
    uint64_t address = get_long(argument_reference(call, 2), OFFSET("java/nio/Buffer", "address")) + call->arguments[3];
    size_t size = (uint32_t)argument_int(call, 4);
    const uint8_t *bytes = native_memory_in_modules(address, size);
    Ref block = 0;
    uint32_t offset = 0;
    if (!bytes && !native_memory_locate(call->thread, address, size, &block, &offset)) return NATIVE_PENDING;
    Definition definition = {.loader = argument_reference(call, 0), .name = internal_name(argument_reference(call, 1))};
    Class *class = loader_define(call->thread, bytes ? bytes : heap + block + offset, size, definition);
    if (class)
        set_reference(class_mirror(class), OFFSET("java/lang/Class", "protectionDomain"), argument_reference(call, 5));
    return return_defined(call, class);
}

static NativeStatus define_by_lookup(Call *call) {
    int32_t flags = argument_int(call, 8);
    if (!(flags & HIDDEN_CLASS) && is_for_transformers(call->thread))
        return call_instead(call, METHOD(AGENTS, "defineByLookup"));
    Definition definition = {
        .loader = argument_reference(call, 0),
        .name = internal_name(argument_reference(call, 2)),
        .host = flags & NESTMATE_CLASS ? class_of_mirror(argument_reference(call, 1)) : NULL,
        .is_hidden = flags & HIDDEN_CLASS,
    };
    Class *class = define_from_array(call, 3, definition, argument_reference(call, 6));
    if (!class) return NATIVE_PENDING;
    set_reference(class_mirror(class), OFFSET("java/lang/Class", "classData"), argument_reference(call, 9));
    if (!argument_int(call, 7)) return return_defined(call, class);
    call->arguments[0] = class_mirror(class);
    return call_instead(call, METHOD("java/lang/VmLinker", "initialised"));
}

static NativeStatus set_boot_unnamed_module(Call *call) {
    module_set_boot_unnamed(argument_reference(call, 0));
    return NATIVE_DONE;
}

static NativeStatus package_location(Call *call) {
    Ref module = module_of_package(LOADER_BOOT, internal_name(argument_reference(call, 0)));
    if (!module) return return_reference(call, 0);
    Symbol name = string_to_symbol(get_reference(module, OFFSET(MODULE, "name")));
    // A proxy's module came from nowhere, and is in no layer; java.base is older than its layer.
    if (!get_reference(module, OFFSET(MODULE, "layer")) && name != SYMBOL("java.base"))
        return return_reference(call, 0);
    return return_reference(call, string_new(symbol_format("jrt:/%s", name)));
}

const NativeEntry class_loader_natives[] = {
    {"java/lang/Class", "forName0", for_name},
    {LOADER, "findBootstrapClass", find_boot_class},
    {LOADER, "findLoadedClass0", find_loaded_class},
    {LOADER, "defineClass0", define_by_lookup},
    {LOADER, "defineClass1", define_class},
    {LOADER, "defineClass2", define_from_buffer},
    {"jdk/internal/misc/Unsafe", "defineClass0", define_unsafely},
    {"jdk/internal/loader/BuiltinClassLoader", "hasClassPath", has_class_path},
    {"jdk/internal/loader/BootLoader", "setBootLoaderUnnamedModule0", set_boot_unnamed_module},
    {"jdk/internal/loader/BootLoader", "getSystemPackageLocation", package_location},
    {"jdk/internal/loader/BootLoader", "getSystemPackageNames", .redirect = "java/lang/VmLinker.bootPackages"},
    {0},
};
