// Reflective calls, fields and arrays. The guest's Vm classes check and convert; these make the call itself.
//
// An accessor is made afresh for each use and never stored, so that using a Method or Field changes no state.
#include "jdk/reflect/members.h"
#include "jdk/unsafe.h"
#include "runtime/classes/initialise.h"
#include "runtime/classes/resolve.h"

#define REFLECTION "jdk/internal/reflect/VmReflection"
#define CALLS "jdk/internal/reflect/VmCallAccessor"
#define FIELDS "jdk/internal/reflect/VmFieldAccessor"
#define ARRAYS "jdk/internal/reflect/VmArrays"
#define ARRAY "java/lang/reflect/Array"

// The arguments are the Method or Constructor, the receiver, and an Object[] and a long[] with a place for each
// parameter.
static NativeStatus call_reflected(Call *call) {
    Method *method = method_of_reflected(argument_reference(call, 0));
    Ref receiver = argument_reference(call, 1), references = argument_reference(call, 2),
        bits = argument_reference(call, 3);
    Slot *slot = call->arguments;
    if (!(method->access & ACC_STATIC)) {
        if (method_is_polymorphic(method)) {
            return completed(throw_new(call->thread, "java/lang/UnsupportedOperationException",
                                       "cannot reflectively invoke %s", strrchr(method->owner->name, '/') + 1));
        }
        if (method->name[0] != '<') method = resolve_virtual(call->thread, class_of(receiver), method);
        if (!method) return NATIVE_PENDING;
        *slot++ = receiver;
    }
    uint32_t index = 0;
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type), index++) {
        if (type_is_reference(*type))
            *slot = array_reference(references, (int32_t)index);
        else
            *slot = heap_read(bits + ARRAY_DATA + 8 * index, 4 * type_slots(*type));
        slot += type_slots(*type);
    }
    return call_instead(call, method);
}

static NativeStatus parameter_types(Call *call) {
    Ref executable = argument_reference(call, 0);
    bool is_method = class_of(executable) == CLASS("java/lang/reflect/Method");
    return return_reference(
        call, get_reference(executable, is_method ? OFFSET("java/lang/reflect/Method", "parameterTypes")
                                                  : OFFSET("java/lang/reflect/Constructor", "parameterTypes")));
}

static NativeStatus with_accessor(Call *call) {
    const char *name = "java/lang/reflect/Constructor";
    Ref copy = reflect_method(call->thread, method_of_reflected(argument_reference(call, 0)));
    if (!copy) return NATIVE_PENDING;
    set_reference(copy, OFFSET(name, "constructorAccessor"), argument_reference(call, 1));
    set_primitive(copy, OFFSET(name, "override"), 1, true);
    return return_reference(call, copy);
}

static NativeStatus field_offset(Call *call) {
    return return_long(call, unsafe_field_offset(field_of_reflected(argument_reference(call, 0))));
}

static NativeStatus type_letter(Call *call) {
    char type = argument_class(call, 0)->type;
    return return_int(call, type_is_reference(type) ? 'L' : type);
}

static NativeStatus initialise(Call *call) {
    return completed(class_initialise(call->thread, argument_class(call, 0)));
}
static NativeStatus release(Call *call) { return return_int(call, vm.jdk.release); }

static NativeStatus length(Call *call) {
    Ref array = argument_reference(call, 0);
    if (!array) return completed(throw_plain(call->thread, "java/lang/NullPointerException"));
    if (class_is_array(class_of(array))) return return_int(call, array_length(array));
    return completed(throw_new(call->thread, "java/lang/IllegalArgumentException", "Argument is not an array"));
}

#define ELEMENT_ACCESS(type) \
    {ARRAY, "get" type, .redirect = ARRAYS ".get" type}, { ARRAY, "set" type, .redirect = ARRAYS ".set" type }

const NativeEntry accessors_natives[] = {
    {"java/lang/reflect/Method", "acquireMethodAccessor", .redirect = CALLS ".forMethod"},
    {"java/lang/reflect/Constructor", "acquireConstructorAccessor", .redirect = CALLS ".forConstructor"},
    {"jdk/internal/reflect/ReflectionFactory", "generateConstructor", .redirect = CALLS ".forSerialization"},
    {"jdk/internal/reflect/UnsafeFieldAccessorFactory", "newFieldAccessor", .redirect = FIELDS ".forField"},
    {"jdk/internal/reflect/MethodHandleAccessorFactory", "newFieldAccessor", .redirect = FIELDS ".forField"},
    {"java/lang/reflect/Field", "setFieldAccessor", native_nothing},
    {"java/lang/reflect/Field", "setOverrideFieldAccessor", native_nothing},
    {CALLS, "callForReference", call_reflected},
    {CALLS, "callForVoid", call_reflected},
    {CALLS, "callForInt", call_reflected},
    {CALLS, "callForLong", call_reflected},
    {CALLS, "callForFloat", call_reflected},
    {CALLS, "callForDouble", call_reflected},
    {CALLS, "parameterTypes", parameter_types},
    {CALLS, "withAccessor", with_accessor},
    {FIELDS, "offsetOf", field_offset},
    {REFLECTION, "letter", type_letter},
    {REFLECTION, "initialise", initialise},
    {REFLECTION, "release", release},
    {ARRAY, "getLength", length},
    {ARRAY, "multiNewArray", .redirect = ARRAYS ".newNested"},
    ELEMENT_ACCESS(""),
    ELEMENT_ACCESS("Boolean"),
    ELEMENT_ACCESS("Byte"),
    ELEMENT_ACCESS("Char"),
    ELEMENT_ACCESS("Short"),
    ELEMENT_ACCESS("Int"),
    ELEMENT_ACCESS("Long"),
    ELEMENT_ACCESS("Float"),
    ELEMENT_ACCESS("Double"),
    {0},
};
