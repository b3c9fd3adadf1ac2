// The commands about classes, their loaders and their modules.
#include "debug/commands.h"
#include "debug/type_ids.h"
#include "debug/values.h"
#include "runtime/native.h"

#define SYNTHETIC_BITS 0xf0000000U

static Attributes attributes_of(const Class *class) { return class->file ? class->file->attributes : (Attributes){0}; }

static void signature(Query *query, Bytes *out) { give_signature(out, take_class(query)); }

static void signature_with_generics(Query *query, Bytes *out) {
    const Class *class = take_class(query);
    give_signature(out, class);
    give_generic_signature(out, class, attributes_of(class));
}

static void loader(Query *query, Bytes *out) { give_object(out, class_loader_object(take_class(query))); }
static void status(Query *query, Bytes *out) { give_status(out, take_class(query)); }
static void class_object(Query *query, Bytes *out) { give_object(out, class_mirror(take_class(query))); }
static void module(Query *query, Bytes *out) {
    give_object(out, field_named(class_mirror(take_class(query)), "module"));
}

static void modifiers(Query *query, Bytes *out) {
    const Class *class = take_class(query);
    give_int(out, class_modifiers(class) | (class->file ? class->file->access & ACC_SUPER : 0));
}

static void give_member(Bytes *out, const Class *class, uint64_t id, const Member *member, bool with_generics) {
    bool is_synthetic = member->access & ACC_SYNTHETIC || attribute_find(member->attributes, SYMBOL("Synthetic"));
    give_id(out, id);
    give_text(out, member->name);
    give_text(out, member->descriptor);
    if (with_generics) give_generic_signature(out, class, member->attributes);
    give_int(out, member->access | (is_synthetic ? SYNTHETIC_BITS : 0));
}

static void give_fields(Bytes *out, const Class *class, bool with_generics) {
    size_t list = give_list(out);
    for (unsigned i = 0; i < class->field_count; i++) {
        if (!class->fields[i].member) continue; // the machine's own
        list_grow(out, list);
        give_member(out, class, field_id(&class->fields[i]), class->fields[i].member, with_generics);
    }
}

static void give_methods(Bytes *out, const Class *class, bool with_generics) {
    give_int(out, class->method_count);
    for (unsigned i = 0; i < class->method_count; i++)
        give_member(out, class, method_id(&class->methods[i]), class->methods[i].member, with_generics);
}

static void fields(Query *query, Bytes *out) { give_fields(out, take_class(query), false); }
static void fields_with_generics(Query *query, Bytes *out) { give_fields(out, take_class(query), true); }
static void methods(Query *query, Bytes *out) { give_methods(out, take_class(query), false); }
static void methods_with_generics(Query *query, Bytes *out) { give_methods(out, take_class(query), true); }

static void source_file(Query *query, Bytes *out) {
    const Class *class = take_class(query);
    if (!class->file || !class->file->source_file) query_refuse(query, JDWP_ABSENT_INFORMATION);
    give_text(out, class->file->source_file);
}

static void debug_extension(Query *query, Bytes *out) {
    const Attribute *extension = attribute_find(attributes_of(take_class(query)), SYMBOL("SourceDebugExtension"));
    if (!extension) query_refuse(query, JDWP_ABSENT_INFORMATION);
    give_bytes(out, extension->data, extension->length);
}

// By name, as HotSpot does: Outer$Inner and Outer$1Local, but not the anonymous Outer$1.
static bool is_nested_in(const Class *inner, const Class *outer) {
    size_t length = symbol_length(outer->name);
    if (inner->is_hidden || inner->loader != outer->loader || strncmp(inner->name, outer->name, length) != 0 ||
        inner->name[length] != '$')
        return false;
    const char *own = inner->name + length + 1;
    return own[strspn(own, "0123456789")] && !strchr(own, '$');
}

static void nested_types(Query *query, Bytes *out) {
    const Class *outer = take_class(query);
    size_t list = give_list(out);
    for (size_t i = 0; i < loader_class_count(); i++) {
        if (!is_nested_in(loader_class_at(i), outer)) continue;
        list_grow(out, list);
        give_class(out, loader_class_at(i));
    }
}

static void interfaces(Query *query, Bytes *out) {
    const Class *class = take_class(query);
    unsigned count = class->file ? class->interface_count : 0;
    give_int(out, count);
    for (unsigned i = 0; i < count; i++) give_id(out, class_id(class->interfaces[i]));
}

static void class_file_version(Query *query, Bytes *out) {
    const Class *class = take_class(query);
    if (!class->file) query_refuse(query, JDWP_ABSENT_INFORMATION);
    give_int(out, class->file->major_version);
    give_int(out, class->file->minor_version);
}

static void superclass(Query *query, Bytes *out) {
    const Class *class = take_class(query);
    give_id(out, class->super && !class_is_interface(class) ? class_id(class->super) : 0);
}

static bool is_visible_to(const Class *class, Ref loader) {
    while (class->element) class = class->element;
    if (class->is_hidden) return false;
    Ref definer = class_loader_object(class);
    while (loader && loader != definer) loader = field_named(loader, "parent");
    return loader == definer;
}

// All that the loader's parents have defined count too: the machine does not note for whom a built-in one has loaded.
static void visible_classes(Query *query, Bytes *out) {
    Ref asked = take_instance(query, CLASS("java/lang/ClassLoader"), JDWP_INVALID_CLASS_LOADER);
    LoaderId id = loader_id(asked);
    size_t list = give_list(out);
    for (size_t i = 0; i < loader_class_count(); i++) {
        const Class *class = loader_class_at(i), *bound = loader_find_loaded(id, class->name);
        if (class_is_primitive(class) || (bound ? bound != class : !is_visible_to(class, asked))) continue;
        list_grow(out, list);
        give_class(out, class);
    }
}

static void reflected_type(Query *query, Bytes *out) {
    give_class(out, class_of_mirror(take_instance(query, CLASS("java/lang/Class"), JDWP_INVALID_OBJECT)));
}

static Ref take_module(Query *query) { return take_instance(query, CLASS("java/lang/Module"), JDWP_INVALID_MODULE); }
static void module_name(Query *query, Bytes *out) { give_characters(out, field_named(take_module(query), "name")); }
static void loader_of_module(Query *query, Bytes *out) { give_object(out, field_named(take_module(query), "loader")); }

const DebugCommand type_commands[] = {
    {SET_TYPE, 1, signature},
    {SET_TYPE, 2, loader},
    {SET_TYPE, 3, modifiers},
    {SET_TYPE, 4, fields},
    {SET_TYPE, 5, methods},
    {SET_TYPE, 7, source_file},
    {SET_TYPE, 8, nested_types},
    {SET_TYPE, 9, status},
    {SET_TYPE, 10, interfaces},
    {SET_TYPE, 11, class_object},
    {SET_TYPE, 12, debug_extension},
    {SET_TYPE, 13, signature_with_generics},
    {SET_TYPE, 14, fields_with_generics},
    {SET_TYPE, 15, methods_with_generics},
    {SET_TYPE, 17, class_file_version},
    {SET_TYPE, 19, module},
    {SET_CLASS, 1, superclass},
    {SET_CLASS_LOADER, 1, visible_classes},
    {SET_CLASS_OBJECT, 1, reflected_type},
    {SET_MODULE, 1, module_name},
    {SET_MODULE, 2, loader_of_module},
    {0},
};
