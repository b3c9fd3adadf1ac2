// Stands in for ObjectMethods: a record's toString, hashCode and equals.
#include "classfile/descriptor.h"
#include "code/call_site.h"

#include <string.h>

// The bootstrap's arguments are the class, the names, and then a getter for each component.
enum { FIRST_GETTER = 2 };

static MemberReference component(const CallSite *site, uint32_t argument) {
    return class_file_member(site->host, site_argument(site, argument, CONSTANT_METHOD_HANDLE)->first);
}

static void load_component(const CallSite *site, unsigned local, MemberReference field) {
    assemble_load(site->assembler, "L", local);
    assemble_reference(site->assembler, BC_GETFIELD, CONSTANT_FIELD, field);
}

// As Class.getSimpleName, which would fill a cache in the guest's heap.
static const char *simple_name(const ClassFile *file) {
    const Attribute *inner_classes = attribute_find(file->attributes, SYMBOL("InnerClasses"));
    for (uint32_t at = 2; inner_classes && at + 8 <= inner_classes->length; at += 8) {
        const uint8_t *entry = inner_classes->data + at;
        if (file->constants[read_u16(entry)].text != file->name) continue;
        return read_u16(entry + 4) ? file->constants[read_u16(entry + 4)].text : "";
    }
    const char *slash = strrchr(file->name, '/');
    return slash ? slash + 1 : file->name;
}

static BootstrapKind generate_to_string(const CallSite *site, const char *names) {
    Assembler *assembler = site->assembler;
    const char *class_name = simple_name(site->host);
    text_begin(assembler, strlen(class_name) + strlen(names) + (size_t)8 * site->bootstrap->argument_count);
    text_append_literal(assembler, symbol_format("%s[", class_name));
    for (uint32_t i = FIRST_GETTER; i < site->bootstrap->argument_count; i++) {
        int length = (int)strcspn(names, ";");
        if (!length) return BOOTSTRAP_UNKNOWN;
        text_append_literal(assembler, symbol_format("%s%.*s=", i > FIRST_GETTER ? ", " : "", length, names));
        names += length + (names[length] == ';');
        load_component(site, 0, component(site, i));
        text_append_value(assembler, component(site, i).descriptor);
    }
    text_append_literal(assembler, "]");
    text_return(assembler);
    return *names ? BOOTSTRAP_UNKNOWN : BOOTSTRAP_CALL;
}

static BootstrapKind generate_hash_code(const CallSite *site) {
    Assembler *assembler = site->assembler;
    if (site->bootstrap->argument_count == FIRST_GETTER) assemble_int(assembler, 0);
    for (uint32_t i = FIRST_GETTER; i < site->bootstrap->argument_count; i++) {
        MemberReference field = component(site, i);
        char type = field.descriptor[0];
        if (i > FIRST_GETTER) {
            assemble_int(assembler, 31);
            assemble(assembler, BC_IMUL);
        }
        load_component(site, 0, field);
        if (type_is_reference(type)) {
            assemble_member(assembler, BC_INVOKESTATIC, "java/util/Objects", "hashCode", "(Ljava/lang/Object;)I");
        } else if (strchr("ZJFD", type)) { // the others are their own hash
            assemble_member(assembler, BC_INVOKESTATIC, wrapper_class(type), "hashCode", symbol_format("(%c)I", type));
        }
        if (i > FIRST_GETTER) assemble(assembler, BC_IADD);
    }
    assemble(assembler, BC_IRETURN);
    assembler_end_method(assembler, 3);
    return BOOTSTRAP_CALL;
}

static void jump_if_different(Assembler *assembler, char type, Label different) {
    uint8_t jump = BC_IFNE;
    if (type_is_reference(type)) {
        assemble_member(assembler, BC_INVOKESTATIC, "java/util/Objects", "equals",
                        "(Ljava/lang/Object;Ljava/lang/Object;)Z");
        jump = BC_IFEQ;
    } else if (type == 'F' || type == 'D') {
        assemble_member(assembler, BC_INVOKESTATIC, wrapper_class(type), "compare", type == 'F' ? "(FF)I" : "(DD)I");
    } else if (type == 'J') {
        assemble(assembler, BC_LCMP);
    } else {
        jump = BC_IF_ICMPNE;
    }
    assemble_jump(assembler, jump, different);
}

static BootstrapKind generate_equals(const CallSite *site) {
    Assembler *assembler = site->assembler;
    Label equal = assembler_label(assembler), different = assembler_label(assembler);
    assemble(assembler, BC_ALOAD_0);
    assemble(assembler, BC_ALOAD_1);
    assemble_jump(assembler, BC_IF_ACMPEQ, equal);
    assemble(assembler, BC_ALOAD_1);
    assemble_class(assembler, BC_INSTANCEOF, site->host->name);
    assemble_jump(assembler, BC_IFEQ, different);
    // The JDK compares the last component first.
    for (uint32_t i = site->bootstrap->argument_count; i-- > FIRST_GETTER;) {
        MemberReference field = component(site, i);
        load_component(site, 0, field);
        load_component(site, 1, field);
        jump_if_different(assembler, field.descriptor[0], different);
    }
    assembler_bind(assembler, equal);
    assemble(assembler, BC_ICONST_1);
    assemble(assembler, BC_IRETURN);
    assembler_bind(assembler, different);
    assemble(assembler, BC_ICONST_0);
    assemble(assembler, BC_IRETURN);
    assembler_end_method(assembler, 4);
    return BOOTSTRAP_CALL;
}

static bool site_is(const CallSite *site, const char *name, const char *rest_of_descriptor) {
    return strcmp(site->name, name) == 0 &&
           site->descriptor == symbol_format("(L%s;%s", site->host->name, rest_of_descriptor);
}

BootstrapKind generate_record_method(const CallSite *site) {
    const Constant *record = site_argument(site, 0, CONSTANT_CLASS), *names = site_argument(site, 1, CONSTANT_STRING);
    if (!record || !names || record->text != site->host->name) return BOOTSTRAP_UNKNOWN;
    for (uint32_t i = FIRST_GETTER; i < site->bootstrap->argument_count; i++) {
        const Constant *getter = site_argument(site, i, CONSTANT_METHOD_HANDLE);
        if (!getter || getter->reference_kind != REF_GET_FIELD) return BOOTSTRAP_UNKNOWN;
        if (component(site, i).class_name != record->text) return BOOTSTRAP_UNKNOWN;
    }
    site_begin_entry(site);
    if (site_is(site, "toString", ")Ljava/lang/String;")) return generate_to_string(site, names->text);
    if (site_is(site, "hashCode", ")I")) return generate_hash_code(site);
    if (site_is(site, "equals", "Ljava/lang/Object;)Z")) return generate_equals(site);
    return BOOTSTRAP_UNKNOWN;
}
