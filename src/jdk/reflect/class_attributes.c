// What a class file's own attributes and constant pool tell reflection: nesting, sealing, signatures and annotations.
#include "jdk/reflect/members.h"
#include "runtime/classes/initialise.h"
#include "runtime/classes/resolve.h"

#define CLASS_NAME "java/lang/Class"
#define POOL "jdk/internal/reflect/ConstantPool"

// An entry of InnerClasses.
enum { INNER_CLASS = 0, OUTER_CLASS = 2, INNER_NAME = 4, INNER_ENTRY_SIZE = 8 };

static Class *subject(const Call *call) { return argument_class(call, 0); }
static Attributes attributes_of(const Class *class) { return class->file ? class->file->attributes : (Attributes){0}; }

// NULL for index 0.
static Symbol text_at(const Class *class, const uint8_t *at) {
    return read_u16(at) ? class->file->constants[read_u16(at)].text : NULL;
}

static const uint8_t *inner_class_entry(const Class *class, Symbol name) {
    const Attribute *inner = attribute_find(attributes_of(class), SYMBOL("InnerClasses"));
    for (size_t i = 0; inner && i < read_u16(inner->data); i++) {
        const uint8_t *entry = inner->data + 2 + INNER_ENTRY_SIZE * i;
        if (text_at(class, entry + INNER_CLASS) == name) return entry;
    }
    return NULL;
}

static const uint8_t *own_entry(const Class *class) {
    return class->file ? inner_class_entry(class, class->file->name) : NULL;
}

static NativeStatus declaring_class(Call *call) {
    const Class *class = subject(call);
    const uint8_t *entry = own_entry(class);
    Symbol name = entry ? text_at(class, entry + OUTER_CLASS) : NULL;
    if (!name) return return_reference(call, 0);
    Class *outer = loader_resolve(call->thread, class, name);
    if (!outer || inner_class_entry(outer, class->name)) return return_loaded(call, outer);
    return completed(throw_new(call->thread, "java/lang/IncompatibleClassChangeError",
                               "%s and %s disagree on InnerClasses attribute", class_java_name(outer),
                               class_java_name(class)));
}

static NativeStatus simple_binary_name(Call *call) {
    const uint8_t *entry = own_entry(subject(call));
    Symbol name = entry ? text_at(subject(call), entry + INNER_NAME) : NULL;
    return return_reference(call, name ? string_intern(name) : 0);
}

static NativeStatus declared_classes(Call *call) {
    const Class *class = subject(call);
    const Attribute *inner = attribute_find(attributes_of(class), SYMBOL("InnerClasses"));
    const uint8_t *first = inner ? inner->data + 2 : NULL;
    const uint8_t *end = inner ? first + (size_t)INNER_ENTRY_SIZE * read_u16(inner->data) : NULL;
    int32_t count = 0;
    for (const uint8_t *at = first; at != end; at += INNER_ENTRY_SIZE)
        count += text_at(class, at + OUTER_CLASS) == class->name;
    Ref mirrors = array_new(CLASS("[Ljava/lang/Class;"), count);
    count = 0;
    for (const uint8_t *at = first; at != end; at += INNER_ENTRY_SIZE) {
        if (text_at(class, at + OUTER_CLASS) != class->name) continue;
        Class *member = loader_resolve(call->thread, class, text_at(class, at + INNER_CLASS));
        if (!member) return NATIVE_PENDING;
        set_element(mirrors, count++, class_mirror(member));
    }
    return return_reference(call, mirrors);
}

static NativeStatus enclosing_method(Call *call) {
    const Class *class = subject(call);
    const Attribute *enclosing = attribute_find(attributes_of(class), SYMBOL("EnclosingMethod"));
    if (!enclosing) return return_reference(call, 0);
    Class *outer = loader_resolve(call->thread, class, text_at(class, enclosing->data));
    if (!outer) return NATIVE_PENDING;
    Ref parts = array_new(CLASS("[Ljava/lang/Object;"), 3);
    set_element(parts, 0, class_mirror(outer));
    if (read_u16(enclosing->data + 2)) {
        const Constant *constants = class->file->constants, *method = &constants[read_u16(enclosing->data + 2)];
        set_element(parts, 1, string_intern(constants[method->first].text));
        set_element(parts, 2, string_intern(constants[method->second].text));
    }
    return return_reference(call, parts);
}

// The names in an attribute that lists classes, or null. VmReflection loads them, and leaves out those that fail.
static NativeStatus listed_names(Call *call) {
    const Class *class = subject(call);
    const Attribute *list = attribute_find(attributes_of(class), string_to_symbol(argument_reference(call, 1)));
    if (!list) return return_reference(call, 0);
    Ref names = array_new(CLASS("[Ljava/lang/String;"), read_u16(list->data));
    for (int32_t i = 0; i < array_length(names); i++) {
        set_element(names, i, string_new(class_name_dotted(text_at(class, list->data + 2 + 2 * (size_t)i))));
    }
    return return_reference(call, names);
}

static NativeStatus are_nestmates(Call *call) {
    const Class *first = resolve_nest_host(call->thread, subject(call));
    const Class *second = first ? resolve_nest_host(call->thread, argument_class(call, 1)) : NULL;
    return second ? return_int(call, first == second) : NATIVE_PENDING;
}

static NativeStatus signature(Call *call) {
    return return_reference(call, generic_signature(subject(call), attributes_of(subject(call))));
}

static NativeStatus annotations(Call *call) {
    return return_reference(call, attribute_bytes(attributes_of(subject(call)), SYMBOL("RuntimeVisibleAnnotations")));
}

static NativeStatus type_annotations(Call *call) {
    return return_reference(call,
                            attribute_bytes(attributes_of(subject(call)), SYMBOL("RuntimeVisibleTypeAnnotations")));
}

static NativeStatus access_flags(Call *call) { return return_int(call, subject(call)->access); }

static NativeStatus file_version(Call *call) {
    const Class *class = subject(call);
    while (class->element) class = class->element;
    const ClassFile *file = class->file ? class->file : CLASS("java/lang/Object")->file;
    return return_int(call, (int32_t)((uint32_t)file->minor_version << 16 | file->major_version));
}

// The JDK asks through JNI, which initialises the class.
static NativeStatus has_initialiser(Call *call) {
    if (!class_initialise(call->thread, subject(call))) return NATIVE_PENDING;
    return return_int(call, class_declared_method(subject(call), SYMBOL("<clinit>"), SYMBOL("()V")) != NULL);
}

static NativeStatus signers(Call *call) {
    Ref kept = get_reference(argument_reference(call, 0), OFFSET(CLASS_NAME, "signers"));
    if (!kept) return return_reference(call, 0);
    Ref copy = array_new(class_of(kept), array_length(kept));
    for (int32_t i = 0; i < array_length(kept); i++) set_element(copy, i, array_reference(kept, i));
    return return_reference(call, copy);
}

static NativeStatus set_signers(Call *call) {
    if (subject(call)->file)
        set_reference(argument_reference(call, 0), OFFSET(CLASS_NAME, "signers"), argument_reference(call, 1));
    return NATIVE_DONE;
}

static NativeStatus constant_pool(Call *call) {
    if (!subject(call)->file) return return_reference(call, 0);
    Ref pool = object_new(CLASS(POOL));
    set_reference(pool, OFFSET(POOL, "constantPoolOop"), argument_reference(call, 0));
    return return_reference(call, pool);
}

// The pool's natives get the class's mirror, and then an index.
static const Constant *pool_constant(Call *call, ConstantTag tag) {
    const ClassFile *file = argument_class(call, 1)->file;
    uint32_t index = (uint32_t)argument_int(call, 2);
    bool exists = index && index < file->constant_count;
    if (exists && (!tag || file->constants[index].tag == tag)) return &file->constants[index];
    throw_new(call->thread, "java/lang/IllegalArgumentException", "%s",
              exists ? "Wrong type at constant pool index" : "Constant pool index out of bounds");
    return NULL;
}

static NativeStatus pool_number(Call *call, ConstantTag tag) {
    const Constant *constant = pool_constant(call, tag);
    return constant ? return_long(call, (int64_t)constant->bits) : NATIVE_PENDING;
}

static NativeStatus pool_text(Call *call, ConstantTag tag) {
    const Constant *constant = pool_constant(call, tag);
    return constant ? return_reference(call, string_intern(constant->text)) : NATIVE_PENDING;
}

static NativeStatus pool_size(Call *call) { return return_int(call, argument_class(call, 1)->file->constant_count); }
static NativeStatus pool_int(Call *call) { return pool_number(call, CONSTANT_INTEGER); }
static NativeStatus pool_long(Call *call) { return pool_number(call, CONSTANT_LONG); }
static NativeStatus pool_float(Call *call) { return pool_number(call, CONSTANT_FLOAT); }
static NativeStatus pool_double(Call *call) { return pool_number(call, CONSTANT_DOUBLE); }
static NativeStatus pool_utf8(Call *call) { return pool_text(call, CONSTANT_UTF8); }
static NativeStatus pool_string(Call *call) { return pool_text(call, CONSTANT_STRING); }

static NativeStatus pool_tag(Call *call) {
    const Constant *constant = pool_constant(call, CONSTANT_NONE);
    return constant ? return_int(call, constant->tag) : NATIVE_PENDING;
}

static NativeStatus pool_class(Call *call) {
    if (!pool_constant(call, CONSTANT_CLASS)) return NATIVE_PENDING;
    return return_loaded(call, resolve_class(call->thread, argument_class(call, 1), (uint16_t)argument_int(call, 2)));
}

const NativeEntry class_attributes_natives[] = {
    {CLASS_NAME, "getDeclaringClass0", declaring_class},
    {CLASS_NAME, "getSimpleBinaryName0", simple_binary_name},
    {CLASS_NAME, "getDeclaredClasses0", declared_classes},
    {CLASS_NAME, "getEnclosingMethod0", enclosing_method},
    {CLASS_NAME, "getNestMembers0", .redirect = "jdk/internal/reflect/VmReflection.nestMembers"},
    {CLASS_NAME, "getPermittedSubclasses0", .redirect = "jdk/internal/reflect/VmReflection.permittedSubclasses"},
    {"jdk/internal/reflect/VmReflection", "listedNames", listed_names},
    {CLASS_NAME, "getGenericSignature0", signature},
    {CLASS_NAME, "getRawAnnotations", annotations},
    {CLASS_NAME, "getRawTypeAnnotations", type_annotations},
    {CLASS_NAME, "getClassFileVersion0", file_version},
    {CLASS_NAME, "getClassAccessFlagsRaw0", access_flags},
    {CLASS_NAME, "getSigners", signers},
    {CLASS_NAME, "setSigners", set_signers},
    {CLASS_NAME, "getConstantPool", constant_pool},
    {"jdk/internal/reflect/Reflection", "getClassAccessFlags", access_flags},
    {"jdk/internal/reflect/Reflection", "areNestMates", are_nestmates},
    {"java/io/ObjectStreamClass", "hasStaticInitializer", has_initialiser},
    {POOL, "getSize0", pool_size},
    {POOL, "getTagAt0", pool_tag},
    {POOL, "getIntAt0", pool_int},
    {POOL, "getLongAt0", pool_long},
    {POOL, "getFloatAt0", pool_float},
    {POOL, "getDoubleAt0", pool_double},
    {POOL, "getUTF8At0", pool_utf8},
    {POOL, "getStringAt0", pool_string},
    {POOL, "getClassAt0", pool_class},
    {0},
};
