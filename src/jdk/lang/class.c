// The natives of java.lang.Class that need nothing but the linked class.
#include "runtime/classes/initialise.h"
#include "runtime/classes/resolve.h"
#include "runtime/native.h"

#define CLASS_NAME "java/lang/Class"

static Class *subject(const Call *call) { return class_of_mirror(argument_reference(call, 0)); }
static NativeStatus return_class(Call *call, Class *class) {
    return return_reference(call, class ? class_mirror(class) : 0);
}

static NativeStatus is_instance(Call *call) {
    return return_int(call, object_is_instance(argument_reference(call, 1), subject(call)));
}
static NativeStatus is_interface(Call *call) { return return_int(call, class_is_interface(subject(call))); }
static NativeStatus is_array(Call *call) { return return_int(call, class_is_array(subject(call))); }
static NativeStatus is_primitive(Call *call) { return return_int(call, class_is_primitive(subject(call))); }
static NativeStatus is_hidden(Call *call) { return return_int(call, subject(call)->is_hidden); }
static NativeStatus modifiers(Call *call) { return return_int(call, class_modifiers(subject(call))); }
static NativeStatus superclass(Call *call) {
    return return_class(call, class_is_interface(subject(call)) ? NULL : subject(call)->super);
}

static NativeStatus is_assignable_from(Call *call) {
    if (!argument_reference(call, 1)) return completed(throw_plain(call->thread, "java/lang/NullPointerException"));
    return return_int(call, class_is_subtype(class_of_mirror(argument_reference(call, 1)), subject(call)));
}

static NativeStatus init_name(Call *call) {
    Ref name = string_intern(class_java_name(subject(call)));
    set_reference(argument_reference(call, 0), OFFSET(CLASS_NAME, "name"), name);
    return return_reference(call, name);
}

static NativeStatus interfaces(Call *call) {
    const Class *class = subject(call);
    Ref mirrors = array_new(CLASS("[Ljava/lang/Class;"), class->interface_count);
    for (int32_t i = 0; i < class->interface_count; i++) set_element(mirrors, i, class_mirror(class->interfaces[i]));
    return return_reference(call, mirrors);
}

static NativeStatus primitive_class(Call *call) {
    Symbol name = string_to_symbol(argument_reference(call, 0));
    for (const char *type = "ZBCSIJFDV"; *type; type++) {
        if (loader_primitive(*type)->name == name) return return_class(call, loader_primitive(*type));
    }
    return completed(throw_new(call->thread, "java/lang/ClassNotFoundException", "%s", name));
}

static NativeStatus nest_host(Call *call) {
    Class *host = resolve_nest_host(call->thread, subject(call));
    return host ? return_class(call, host) : NATIVE_PENDING;
}

static NativeStatus new_array(Call *call) {
    if (!argument_reference(call, 0)) return completed(throw_plain(call->thread, "java/lang/NullPointerException"));
    if (subject(call)->type == 'V' || strspn(subject(call)->name, "[") >= UINT8_MAX) {
        return completed(throw_plain(call->thread, "java/lang/IllegalArgumentException"));
    }
    Class *class = loader_array_of(subject(call));
    if (!array_fits(call->thread, class, argument_int(call, 1))) return NATIVE_PENDING;
    return return_reference(call, array_new(class, argument_int(call, 1)));
}

const NativeEntry class_natives[] = {
    {CLASS_NAME, "isInstance", is_instance},
    {CLASS_NAME, "isAssignableFrom", is_assignable_from},
    {CLASS_NAME, "isInterface", is_interface},
    {CLASS_NAME, "isArray", is_array},
    {CLASS_NAME, "isPrimitive", is_primitive},
    {CLASS_NAME, "isHidden", is_hidden},
    {CLASS_NAME, "getModifiers", modifiers},
    {CLASS_NAME, "getSuperclass", superclass},
    {CLASS_NAME, "getInterfaces0", interfaces},
    {CLASS_NAME, "initClassName", init_name},
    {CLASS_NAME, "getPrimitiveClass", primitive_class},
    {CLASS_NAME, "getNestHost0", nest_host},
    {"java/lang/reflect/Array", "newArray", new_array},
    {0},
};
