// The natives by which java.lang.Module keeps the machine informed.
#include "runtime/classes/modules.h"
#include "base/files.h"
#include "base/text.h"
#include "classfile/manifest.h"
#include "runtime/native.h"

#define MODULE "java/lang/Module"

static Symbol text_or_null(Ref string) { return string ? string_to_symbol(string) : NULL; }

static Symbol package_name(Ref string) {
    char *text = format_text("%s", string_to_symbol(string));
    text_replace(text, '.', '/');
    Symbol name = symbol_of(text);
    free(text);
    return name;
}

// NULL unless the URI names a file.
static Symbol path_at(Ref uri) {
    char *text = uri ? string_to_utf8(uri, NULL) : NULL, *path = text ? manifest_url_path(text, "/") : NULL;
    char *absolute = path ? path_absolute(path) : NULL;
    Symbol symbol = absolute ? symbol_of(absolute) : NULL;
    free(absolute);
    free(path);
    free(text);
    return symbol;
}

static NativeStatus define_module(Call *call) {
    Ref module = argument_reference(call, 0), names = argument_reference(call, 4);
    Symbol name = string_to_symbol(get_reference(module, OFFSET(MODULE, "name")));
    VECTOR(Symbol) packages = {0};
    for (int32_t i = 0; names && i < array_length(names); i++)
        VECTOR_PUSH(packages, package_name(array_reference(names, i)));
    Symbol location = phase_is_boot() ? path_at(argument_reference(call, 3)) : NULL;
    if (location) {
        Ref descriptor = get_reference(module, OFFSET(MODULE, "descriptor"));
        Ref main_class = get_reference(descriptor, OFFSET("java/lang/module/ModuleDescriptor", "mainClass"));
        program_module_add(
            (ProgramModule){name, location, text_or_null(argument_reference(call, 2)), text_or_null(main_class)},
            packages.items, packages.count);
    }
    module_define(module, name, packages.items, packages.count);
    if (argument_int(call, 1)) module_add_exports(module, NULL, TO_EVERYONE);
    VECTOR_FREE(packages);
    return NATIVE_DONE;
}

static NativeStatus add_reads(Call *call) {
    Ref other = argument_reference(call, 1);
    module_add_reads(argument_reference(call, 0), other ? other : TO_ALL_UNNAMED);
    return NATIVE_DONE;
}

static NativeStatus export_to(Call *call, Ref other) {
    module_add_exports(argument_reference(call, 0), package_name(argument_reference(call, 1)), other);
    return NATIVE_DONE;
}

static NativeStatus export_to_one(Call *call) { return export_to(call, argument_reference(call, 2)); }
static NativeStatus export_to_all(Call *call) { return export_to(call, TO_EVERYONE); }
static NativeStatus export_to_unnamed(Call *call) { return export_to(call, TO_ALL_UNNAMED); }

const NativeEntry modules_natives[] = {
    {MODULE, "defineModule0", define_module},
    {MODULE, "addReads0", add_reads},
    {MODULE, "addExports0", export_to_one},
    {MODULE, "addExportsToAll0", export_to_all},
    {MODULE, "addExportsToAllUnnamed0", export_to_unnamed},
    {0},
};
