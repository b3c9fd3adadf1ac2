// Stands in for SwitchBootstraps. Given a selector in local 0 and a restart index in local 1, the entry method gives
// the first label from that index on which matches, their count if none does, and -1 for null.
#include "classfile/descriptor.h"
#include "code/call_site.h"

#include <string.h>

static void require_instance(Assembler *assembler, const char *class_name, Label otherwise) {
    assemble(assembler, BC_ALOAD_0);
    assemble_class(assembler, BC_INSTANCEOF, class_name);
    assemble_jump(assembler, BC_IFEQ, otherwise);
}

static void call_on_selector(Assembler *assembler, const char *class_name, const char *name, const char *descriptor) {
    assemble(assembler, BC_ALOAD_0);
    assemble_member(assembler, BC_INVOKEVIRTUAL, class_name, name, descriptor);
}

static void require_equal_strings(Assembler *assembler, Label otherwise) {
    assemble_member(assembler, BC_INVOKEVIRTUAL, "java/lang/String", "equals", "(Ljava/lang/Object;)Z");
    assemble_jump(assembler, BC_IFEQ, otherwise);
}

// By name, since a label whose constant has been removed from the enum must simply not match.
static void match_enum_constant(Assembler *assembler, Symbol enum_name, Symbol constant, Label otherwise) {
    require_instance(assembler, enum_name, otherwise);
    assemble(assembler, BC_ALOAD_0);
    assemble_class(assembler, BC_CHECKCAST, "java/lang/Enum");
    assemble_member(assembler, BC_INVOKEVIRTUAL, "java/lang/Enum", "name", "()Ljava/lang/String;");
    assemble_string(assembler, constant);
    require_equal_strings(assembler, otherwise);
}

static void match_integer(Assembler *assembler, int32_t value, Label otherwise) {
    Label not_number = assembler_label(assembler), compare = assembler_label(assembler);
    require_instance(assembler, "java/lang/Number", not_number);
    call_on_selector(assembler, "java/lang/Number", "intValue", "()I");
    assemble_jump(assembler, BC_GOTO, compare);
    assembler_bind(assembler, not_number);
    require_instance(assembler, "java/lang/Character", otherwise);
    call_on_selector(assembler, "java/lang/Character", "charValue", "()C");
    assembler_bind(assembler, compare);
    assemble_int(assembler, value);
    assemble_jump(assembler, BC_IF_ICMPNE, otherwise);
}

// The bootstrap of a dynamic constant that is `class_name.of(...)`; its argument 1 is the first of that call.
static const Bootstrap *factory_call(const ClassFile *host, const Constant *dynamic, const char *class_name,
                                     unsigned arity) {
    if (!dynamic) return NULL;
    const Bootstrap *bootstrap = &host->bootstraps[dynamic->first];
    const Constant *invoker = &host->constants[bootstrap->method_handle];
    const Constant *factory = bootstrap_argument(host, bootstrap, 0, CONSTANT_METHOD_HANDLE);
    bool matches = bootstrap->argument_count == arity + 1 &&
                   handle_is_static_method(host, invoker, "java/lang/invoke/ConstantBootstraps", "invoke") &&
                   handle_is_static_method(host, factory, class_name, "of");
    return matches ? bootstrap : NULL;
}

// javac writes a qualified enum constant as EnumDesc.of(ClassDesc.of("a.Colour"), "RED").
static bool match_enum_description(const CallSite *site, const Constant *label, Label otherwise) {
    const ClassFile *host = site->host;
    const Bootstrap *constant = factory_call(host, label, "java/lang/Enum$EnumDesc", 2);
    if (!constant) return false;
    const Bootstrap *type =
        factory_call(host, bootstrap_argument(host, constant, 1, CONSTANT_DYNAMIC), "java/lang/constant/ClassDesc", 1);
    const Constant *name = bootstrap_argument(host, constant, 2, CONSTANT_STRING);
    const Constant *dotted = type ? bootstrap_argument(host, type, 1, CONSTANT_STRING) : NULL;
    if (!name || !dotted) return false;
    char *class_name = format_text("%s", dotted->text);
    for (char *dot = strchr(class_name, '.'); dot; dot = strchr(dot, '.')) *dot = '/';
    match_enum_constant(site->assembler, symbol_of(class_name), name->text, otherwise);
    free(class_name);
    return true;
}

// `enum_name` is NULL in a type switch.
static bool match_label(const CallSite *site, Symbol enum_name, const Constant *label, Label otherwise) {
    Assembler *assembler = site->assembler;
    if (label->tag == CONSTANT_CLASS && (!enum_name || label->text == enum_name)) {
        require_instance(assembler, label->text, otherwise);
    } else if (label->tag == CONSTANT_STRING && enum_name) {
        match_enum_constant(assembler, enum_name, label->text, otherwise);
    } else if (label->tag == CONSTANT_STRING) {
        assemble_string(assembler, label->text);
        assemble(assembler, BC_ALOAD_0);
        require_equal_strings(assembler, otherwise);
    } else if (label->tag == CONSTANT_INTEGER && !enum_name) {
        match_integer(assembler, (int32_t)label->bits, otherwise);
    } else {
        return label->tag == CONSTANT_DYNAMIC && !enum_name && match_enum_description(site, label, otherwise);
    }
    return true;
}

static void return_index(Assembler *assembler, int32_t index) {
    assemble_int(assembler, index);
    assemble(assembler, BC_IRETURN);
}

static void check_arguments(Assembler *assembler, uint32_t label_count) {
    Label in_range = assembler_label(assembler), not_null = assembler_label(assembler);
    assemble(assembler, BC_ILOAD_1);
    assemble_jump(assembler, BC_IFEQ, in_range);
    assemble(assembler, BC_ILOAD_1);
    assemble_int(assembler, (int32_t)label_count + 1);
    assemble_member(assembler, BC_INVOKESTATIC, "java/util/Objects", "checkIndex", "(II)I");
    assemble(assembler, BC_POP);
    assembler_bind(assembler, in_range);
    assemble(assembler, BC_ALOAD_0);
    assemble_jump(assembler, BC_IFNONNULL, not_null);
    return_index(assembler, -1);
    assembler_bind(assembler, not_null);
}

static BootstrapKind generate_switch(const CallSite *site, Symbol enum_name) {
    Assembler *assembler = site->assembler;
    if (strcmp(descriptor_skip(site->descriptor + 1), "I)I") != 0) return BOOTSTRAP_UNKNOWN;
    uint32_t count = site->bootstrap->argument_count;
    site_begin_entry(site);
    check_arguments(assembler, count);
    Label *tests = allocate((count + 1) * sizeof *tests);
    for (uint32_t i = 0; i <= count; i++) tests[i] = assembler_label(assembler);
    assemble(assembler, BC_ILOAD_1);
    assemble_table_switch(assembler, tests, count + 1, tests[count]);
    bool is_known = true;
    for (uint32_t i = 0; i <= count && is_known; i++) {
        assembler_bind(assembler, tests[i]);
        if (i < count) {
            is_known =
                match_label(site, enum_name, &site->host->constants[site->bootstrap->arguments[i]], tests[i + 1]);
        }
        return_index(assembler, (int32_t)i);
    }
    free(tests);
    assembler_end_method(assembler, 2);
    return is_known ? BOOTSTRAP_CALL : BOOTSTRAP_UNKNOWN;
}

// Primitive selectors and labels, a preview feature, are left to the JDK.
BootstrapKind generate_type_switch(const CallSite *site) {
    return type_is_reference(site->descriptor[1]) ? generate_switch(site, NULL) : BOOTSTRAP_UNKNOWN;
}

BootstrapKind generate_enum_switch(const CallSite *site) {
    if (site->descriptor[1] != 'L') return BOOTSTRAP_UNKNOWN;
    return generate_switch(site, descriptor_class_name(site->descriptor + 1));
}
