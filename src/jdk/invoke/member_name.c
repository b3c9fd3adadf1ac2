// Resolves the members that method handles and VarHandles refer to.
#include "jdk/invoke/member_name.h"

#include "jdk/reflect/members.h"
#include "jdk/unsafe.h"
#include "runtime/classes/resolve.h"

#define NATIVES "java/lang/invoke/MethodHandleNatives"
#define MEMBER(name) OFFSET("java/lang/invoke/MemberName", name)

// MemberName.flags, above the modifiers.
enum {
    IS_METHOD = 0x10000,
    IS_CONSTRUCTOR = 0x20000,
    IS_FIELD = 0x40000,
    CALLER_SENSITIVE = 0x100000,
    TRUSTED_FINAL = 0x200000,
    KIND_SHIFT = 24,
};

static void *target_of(Ref member_name) { return handle_target(get_int(member_name, MEMBER("vm$member"))); }
Method *member_name_method(Ref member_name) { return target_of(member_name); }

static void bind(Ref member_name, Class *owner, const void *target, unsigned flags, ReferenceKind kind) {
    set_reference(member_name, MEMBER("clazz"), class_mirror(owner));
    set_int(member_name, MEMBER("vm$member"), handle_of(target));
    set_int(member_name, MEMBER("flags"), flags | (unsigned)kind << KIND_SHIFT);
}

static void bind_field(Ref member_name, const Field *field, bool is_put) {
    ReferenceKind kind = field->access & ACC_STATIC ? REF_GET_STATIC : REF_GET_FIELD;
    bind(member_name, field->owner, field,
         IS_FIELD | field->access | (field_is_trusted_final(field) ? TRUSTED_FINAL : 0),
         kind + (is_put ? REF_PUT_FIELD - REF_GET_FIELD : 0));
}

// A call that needs no selection counts as special, as the JDK expects. `named` is the class that it was looked up in.
static void bind_method(Ref member_name, Class *named, const Method *method, bool is_special) {
    Class *owner = method->owner;
    bool is_constructor = method->name[0] == '<';
    ReferenceKind kind = REF_INVOKE_VIRTUAL;
    if (method->access & ACC_STATIC) {
        kind = REF_INVOKE_STATIC;
    } else if (is_special || is_constructor || method->access & (ACC_PRIVATE | ACC_FINAL) ||
               owner->access & ACC_FINAL) {
        kind = REF_INVOKE_SPECIAL;
    } else if (class_is_interface(owner) && class_is_interface(named)) {
        kind = REF_INVOKE_INTERFACE;
    } else if (class_is_interface(owner)) {
        owner = named;
    }
    bool is_sensitive = owner->in_jdk && attributes_have_annotation(method->owner->file, method->member->attributes,
                                                                    SYMBOL("Ljdk/internal/reflect/CallerSensitive;"));
    bind(member_name, owner, method,
         (is_constructor ? IS_CONSTRUCTOR : IS_METHOD) | method->access | (is_sensitive ? CALLER_SENSITIVE : 0), kind);
}

static NativeStatus init(Call *call) {
    Ref member_name = argument_reference(call, 0), reflected = argument_reference(call, 1);
    if (class_of(reflected) == CLASS("java/lang/reflect/Field")) {
        bind_field(member_name, field_of_reflected(reflected), false);
        return NATIVE_DONE;
    }
    const Method *method = method_of_reflected(reflected);
    if (!method_is_polymorphic(method)) bind_method(member_name, method->owner, method, false);
    return NATIVE_DONE;
}

static NativeStatus expand(Call *call) {
    Ref member_name = argument_reference(call, 0);
    const Field *field = target_of(member_name);
    const Method *method = target_of(member_name);
    if (!method) return NATIVE_DONE;
    bool is_field = get_int(member_name, MEMBER("flags")) & IS_FIELD;
    set_reference(member_name, MEMBER("name"), string_intern(is_field ? field->name : method->name));
    set_reference(member_name, MEMBER("type"), string_new(is_field ? field->descriptor : method->descriptor));
    return NATIVE_DONE;
}

static void append_descriptor(Bytes *text, Ref mirror) {
    Symbol descriptor = class_descriptor(class_of_mirror(mirror));
    bytes_append(text, descriptor, symbol_length(descriptor));
}

// `type` is a Class, a MethodType or a descriptor.
static Symbol descriptor_of(Ref type) {
    if (class_of(type) == CLASS("java/lang/String")) return string_to_symbol(type);
    if (class_of(type) == CLASS("java/lang/Class")) return class_descriptor(class_of_mirror(type));
    Ref parameters = get_reference(type, OFFSET("java/lang/invoke/MethodType", "ptypes"));
    Bytes text = {0};
    VECTOR_PUSH(text, '(');
    for (int32_t i = 0; i < array_length(parameters); i++) append_descriptor(&text, array_reference(parameters, i));
    VECTOR_PUSH(text, ')');
    append_descriptor(&text, get_reference(type, OFFSET("java/lang/invoke/MethodType", "rtype")));
    Symbol descriptor = symbol_of_bytes(text.items, text.count);
    VECTOR_FREE(text);
    return descriptor;
}

typedef struct {
    Ref object;
    Class *named;
    Symbol name, descriptor;
    ReferenceKind kind;
} Request;

// Each gives the class of the error, or NULL. The JDK's Lookup checks access itself, afterwards.
static const char *resolve_field_request(const Request *request) {
    const Field *field = class_find_field(request->named, request->name, request->descriptor);
    if (!field || !field->member) return "java/lang/NoSuchFieldError";
    bind_field(request->object, field, request->kind >= REF_PUT_FIELD);
    return NULL;
}

static const char *resolve_method_request(const Request *request) {
    Class *named = request->named;
    const Method *method = resolve_polymorphic(named, named, request->name, request->descriptor);
    if (!method) method = class_find_method(named, request->name, request->descriptor);
    if (!method || (request->name[0] == '<' && (method->owner != named || request->name != SYMBOL("<init>")))) {
        return "java/lang/NoSuchMethodError";
    }
    bool is_virtual = request->kind == REF_INVOKE_VIRTUAL || request->kind == REF_INVOKE_INTERFACE;
    if ((request->kind == REF_INVOKE_STATIC) != !!(method->access & ACC_STATIC) ||
        (is_virtual && class_is_interface(named) != (request->kind == REF_INVOKE_INTERFACE))) {
        return "java/lang/IncompatibleClassChangeError";
    }
    if (!is_virtual && method->access & ACC_ABSTRACT) return "java/lang/AbstractMethodError";
    bind_method(request->object, named, method, !is_virtual);
    return NULL;
}

static NativeStatus resolve(Call *call) {
    Ref object = argument_reference(call, 0);
    if (target_of(object)) return return_reference(call, object);
    uint32_t flags = get_int(object, MEMBER("flags"));
    Request request = {object, class_of_mirror(get_reference(object, MEMBER("clazz"))),
                       string_to_symbol(get_reference(object, MEMBER("name"))),
                       descriptor_of(get_reference(object, MEMBER("type"))), flags >> KIND_SHIFT};
    const char *error = flags & IS_FIELD ? resolve_field_request(&request) : resolve_method_request(&request);
    bool is_speculative = argument_int(call, 3);
    if (!error || is_speculative) return return_reference(call, error ? 0 : object);
    if (flags & IS_FIELD)
        return completed(throw_missing_field(call->thread, request.named, request.name, request.descriptor));
    return completed(
        throw_new(call->thread, error, "'%s'", method_source_name(request.named, request.name, request.descriptor)));
}

static const Field *field_argument(const Call *call) { return target_of(argument_reference(call, 0)); }
static NativeStatus field_offset(Call *call) { return return_long(call, unsafe_field_offset(field_argument(call))); }
static NativeStatus field_base(Call *call) { return return_reference(call, class_mirror(field_argument(call)->owner)); }

const NativeEntry member_name_natives[] = {
    {NATIVES, "init", init},
    {NATIVES, "expand", expand},
    {NATIVES, "resolve", resolve},
    {NATIVES, "objectFieldOffset", field_offset},
    {NATIVES, "staticFieldOffset", field_offset},
    {NATIVES, "staticFieldBase", field_base},
    // Under -esa the JDK compares its constants and members with HotSpot's tables, of which this machine has none.
    {NATIVES, "getNamedCon", native_zero},
    {"java/lang/invoke/MemberName", "vminfoIsConsistent", native_one},
    {0},
};
