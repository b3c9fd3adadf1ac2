// Describes a class's fields, methods, constructors and record components to java.lang.reflect.
#include "jdk/reflect/members.h"

#include "code/bootstraps.h"
#include "runtime/classes/verification.h"

#define FIELD(name) OFFSET("java/lang/reflect/Field", name)
#define REFLECTED_METHOD(name) OFFSET("java/lang/reflect/Method", name)
#define CONSTRUCTOR(name) OFFSET("java/lang/reflect/Constructor", name)
#define EXECUTABLE(is_constructor, name) ((is_constructor) ? CONSTRUCTOR(name) : REFLECTED_METHOD(name))
#define COMPONENT(name) OFFSET("java/lang/reflect/RecordComponent", name)
#define PARAMETER(name) OFFSET("java/lang/reflect/Parameter", name)

// The flags that the JVM specification defines.
enum { FIELD_MODIFIERS = 0x50df, METHOD_MODIFIERS = 0x1dff };

Ref attribute_bytes(Attributes attributes, Symbol name) {
    const Attribute *attribute = attribute_find(attributes, name);
    return attribute ? primitive_array_new('B', attribute->data, (int32_t)attribute->length) : 0;
}

// NULL for index 0.
static Symbol text_at(const Class *class, const uint8_t *at) {
    return read_u16(at) ? class->file->constants[read_u16(at)].text : NULL;
}

Ref generic_signature(const Class *class, Attributes attributes) {
    const Attribute *signature = attribute_find(attributes, SYMBOL("Signature"));
    return signature ? string_new(text_at(class, signature->data)) : 0;
}

bool class_is_record(const Class *class) {
    return class->file && class->access & ACC_FINAL && class->super &&
           class->super->name == SYMBOL("java/lang/Record") &&
           attribute_find(class->file->attributes, SYMBOL("Record"));
}

bool field_is_trusted_final(const Field *field) {
    return field->access & ACC_FINAL &&
           (field->access & ACC_STATIC || field->owner->is_hidden || class_is_record(field->owner));
}

Ref reflect_field(Thread *thread, const Field *field) {
    Class *owner = field->owner, *type = loader_resolve_type(thread, owner, field->descriptor);
    if (!type) return 0;
    Attributes attributes = field->member->attributes;
    Ref object = object_new(CLASS("java/lang/reflect/Field"));
    set_reference(object, FIELD("clazz"), class_mirror(owner));
    set_int(object, FIELD("slot"), (uint32_t)(field - owner->fields));
    set_reference(object, FIELD("name"), string_intern(field->name));
    set_reference(object, FIELD("type"), class_mirror(type));
    set_int(object, FIELD("modifiers"), field->access & FIELD_MODIFIERS);
    set_primitive(object, FIELD("trustedFinal"), 1, field_is_trusted_final(field));
    set_reference(object, FIELD("signature"), generic_signature(owner, attributes));
    set_reference(object, FIELD("annotations"), attribute_bytes(attributes, SYMBOL("RuntimeVisibleAnnotations")));
    return object;
}

Ref reflect_parameter_types(Thread *thread, const Class *context, Symbol descriptor) {
    int32_t count = 0;
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_skip(type)) count++;
    Ref mirrors = array_new(CLASS("[Ljava/lang/Class;"), count);
    const char *type = descriptor + 1;
    for (int32_t i = 0; i < count; i++, type = descriptor_skip(type)) {
        Class *class = loader_resolve_type(thread, context, type);
        if (!class) return 0;
        set_element(mirrors, i, class_mirror(class));
    }
    return mirrors;
}

static Ref exception_types(Thread *thread, const Method *method) {
    const Attribute *thrown = attribute_find(method->member->attributes, SYMBOL("Exceptions"));
    Ref mirrors = array_new(CLASS("[Ljava/lang/Class;"), thrown ? read_u16(thrown->data) : 0);
    for (int32_t i = 0; thrown && i < array_length(mirrors); i++) {
        Symbol name = method->owner->file->constants[read_u16(thrown->data + 2 + 2 * (size_t)i)].text;
        Class *class = loader_resolve(thread, method->owner, name);
        if (!class) return 0;
        set_element(mirrors, i, class_mirror(class));
    }
    return mirrors;
}

Ref reflect_method(Thread *thread, const Method *method) {
    Class *owner = method->owner;
    Ref parameters = reflect_parameter_types(thread, owner, method->descriptor);
    Class *result = parameters ? loader_resolve_type(thread, owner, descriptor_result(method->descriptor)) : NULL;
    Ref exceptions = result ? exception_types(thread, method) : 0;
    if (!exceptions) return 0;
    bool is_constructor = method->name[0] == '<';
    Attributes attributes = method->member->attributes;
    Ref object =
        object_new(is_constructor ? CLASS("java/lang/reflect/Constructor") : CLASS("java/lang/reflect/Method"));
    set_reference(object, EXECUTABLE(is_constructor, "clazz"), class_mirror(owner));
    set_int(object, EXECUTABLE(is_constructor, "slot"), (uint32_t)(method->member - owner->file->methods));
    set_reference(object, EXECUTABLE(is_constructor, "parameterTypes"), parameters);
    set_reference(object, EXECUTABLE(is_constructor, "exceptionTypes"), exceptions);
    set_int(object, EXECUTABLE(is_constructor, "modifiers"), method->access & METHOD_MODIFIERS);
    set_reference(object, EXECUTABLE(is_constructor, "signature"), generic_signature(owner, attributes));
    set_reference(object, EXECUTABLE(is_constructor, "annotations"),
                  attribute_bytes(attributes, SYMBOL("RuntimeVisibleAnnotations")));
    set_reference(object, EXECUTABLE(is_constructor, "parameterAnnotations"),
                  attribute_bytes(attributes, SYMBOL("RuntimeVisibleParameterAnnotations")));
    if (is_constructor) return object;
    set_reference(object, REFLECTED_METHOD("name"), string_intern(method->name));
    set_reference(object, REFLECTED_METHOD("returnType"), class_mirror(result));
    set_reference(object, REFLECTED_METHOD("annotationDefault"),
                  attribute_bytes(attributes, SYMBOL("AnnotationDefault")));
    return object;
}

Field *field_of_reflected(Ref field) {
    return &class_of_mirror(get_reference(field, FIELD("clazz")))->fields[get_int(field, FIELD("slot"))];
}

Method *method_of_reflected(Ref method_or_constructor) {
    bool is_constructor = class_of(method_or_constructor) != CLASS("java/lang/reflect/Method");
    const Class *owner = class_of_mirror(get_reference(method_or_constructor, EXECUTABLE(is_constructor, "clazz")));
    return &owner->methods[get_int(method_or_constructor, EXECUTABLE(is_constructor, "slot"))];
}

// The second argument says whether only public members are wanted.
static bool is_wanted(const Call *call, unsigned access) { return !argument_int(call, 1) || access & ACC_PUBLIC; }

static NativeStatus declared_fields(Call *call) {
    Class *class = argument_class(call, 0);
    if (!class_verify(call->thread, class)) return NATIVE_PENDING;
    const Field *end = class->fields + (class->file ? class->file->field_count : 0);
    int32_t count = 0;
    for (const Field *field = class->fields; field < end; field++) count += is_wanted(call, field->access);
    Ref objects = array_new(CLASS("[Ljava/lang/reflect/Field;"), count);
    count = 0;
    for (const Field *field = class->fields; field < end; field++) {
        if (!is_wanted(call, field->access)) continue;
        Ref object = reflect_field(call->thread, field);
        if (!object) return NATIVE_PENDING;
        set_element(objects, count++, object);
    }
    return return_reference(call, objects);
}

static bool is_listed(const Call *call, const Method *method, bool constructors) {
    if (method->owner->is_hidden && method->name == SYMBOL(BOOTSTRAP_ENTRY)) return false;
    return is_wanted(call, method->access) &&
           (constructors ? method->name == SYMBOL("<init>") : method->name[0] != '<');
}

static NativeStatus declared_executables(Call *call, Class *array_class, bool constructors) {
    Class *class = argument_class(call, 0);
    if (!class_verify(call->thread, class)) return NATIVE_PENDING;
    int32_t count = 0;
    for (unsigned i = 0; i < class->method_count; i++) count += is_listed(call, &class->methods[i], constructors);
    Ref objects = array_new(array_class, count);
    count = 0;
    for (unsigned i = 0; i < class->method_count; i++) {
        if (!is_listed(call, &class->methods[i], constructors)) continue;
        Ref object = reflect_method(call->thread, &class->methods[i]);
        if (!object) return NATIVE_PENDING;
        set_element(objects, count++, object);
    }
    return return_reference(call, objects);
}

static NativeStatus declared_methods(Call *call) {
    return declared_executables(call, CLASS("[Ljava/lang/reflect/Method;"), false);
}

static NativeStatus declared_constructors(Call *call) {
    return declared_executables(call, CLASS("[Ljava/lang/reflect/Constructor;"), true);
}

// Reads the attributes of a record component, and steps past them.
static void describe_component(const Class *class, Ref component, const uint8_t **at) {
    unsigned count = read_u16(*at);
    for (*at += 2; count--;) {
        Attribute attribute = {text_at(class, *at), *at + 6, read_u32(*at + 2)};
        Attributes alone = {&attribute, 1};
        *at = attribute.data + attribute.length;
        if (attribute.name == SYMBOL("Signature")) {
            set_reference(component, COMPONENT("signature"), generic_signature(class, alone));
        } else if (attribute.name == SYMBOL("RuntimeVisibleAnnotations")) {
            set_reference(component, COMPONENT("annotations"), attribute_bytes(alone, attribute.name));
        } else if (attribute.name == SYMBOL("RuntimeVisibleTypeAnnotations")) {
            set_reference(component, COMPONENT("typeAnnotations"), attribute_bytes(alone, attribute.name));
        }
    }
}

static NativeStatus record_components(Call *call) {
    Class *class = argument_class(call, 0);
    if (!class_is_record(class)) return return_reference(call, 0);
    const uint8_t *at = attribute_find(class->file->attributes, SYMBOL("Record"))->data;
    Ref components = array_new(CLASS("[Ljava/lang/reflect/RecordComponent;"), read_u16(at));
    at += 2;
    for (int32_t i = 0; i < array_length(components); i++) {
        Symbol name = text_at(class, at), descriptor = text_at(class, at + 2);
        Class *type = loader_resolve_type(call->thread, class, descriptor);
        if (!type) return NATIVE_PENDING;
        const Method *method = class_declared_method(class, name, symbol_format("()%s", descriptor));
        Ref accessor = method ? reflect_method(call->thread, method) : 0;
        if (method && !accessor) return NATIVE_PENDING;
        Ref component = object_new(CLASS("java/lang/reflect/RecordComponent"));
        set_reference(component, COMPONENT("clazz"), class_mirror(class));
        set_reference(component, COMPONENT("name"), string_intern(name));
        set_reference(component, COMPONENT("type"), class_mirror(type));
        set_reference(component, COMPONENT("accessor"), accessor);
        at += 4;
        describe_component(class, component, &at);
        set_element(components, i, component);
    }
    return return_reference(call, components);
}

static NativeStatus is_record(Call *call) { return return_int(call, class_is_record(argument_class(call, 0))); }

static NativeStatus parameters(Call *call) {
    const Method *method = method_of_reflected(argument_reference(call, 0));
    const Attribute *names = attribute_find(method->member->attributes, SYMBOL("MethodParameters"));
    if (!names) return return_reference(call, 0);
    Ref objects = array_new(CLASS("[Ljava/lang/reflect/Parameter;"), names->data[0]);
    for (int32_t i = 0; i < array_length(objects); i++) {
        const uint8_t *entry = names->data + 1 + 4 * (size_t)i;
        Ref object = object_new(CLASS("java/lang/reflect/Parameter"));
        set_reference(object, PARAMETER("name"), string_new(text_at(method->owner, entry)));
        set_int(object, PARAMETER("modifiers"), read_u16(entry + 2));
        set_reference(object, PARAMETER("executable"), argument_reference(call, 0));
        set_int(object, PARAMETER("index"), (uint32_t)i);
        set_element(objects, i, object);
    }
    return return_reference(call, objects);
}

static NativeStatus type_annotations(Call *call, const Member *member) {
    return return_reference(call, attribute_bytes(member->attributes, SYMBOL("RuntimeVisibleTypeAnnotations")));
}

static NativeStatus method_type_annotations(Call *call) {
    return type_annotations(call, method_of_reflected(argument_reference(call, 0))->member);
}

static NativeStatus field_type_annotations(Call *call) {
    return type_annotations(call, field_of_reflected(argument_reference(call, 0))->member);
}

const NativeEntry members_natives[] = {
    {"java/lang/Class", "getDeclaredFields0", declared_fields},
    {"java/lang/Class", "getDeclaredMethods0", declared_methods},
    {"java/lang/Class", "getDeclaredConstructors0", declared_constructors},
    {"java/lang/Class", "getRecordComponents0", record_components},
    {"java/lang/Class", "isRecord0", is_record},
    {"java/lang/reflect/Executable", "getParameters0", parameters},
    {"java/lang/reflect/Executable", "getTypeAnnotationBytes0", method_type_annotations},
    {"java/lang/reflect/Field", "getTypeAnnotationBytes0", field_type_annotations},
    {0},
};
