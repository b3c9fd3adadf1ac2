// Recognises the JDK's own bootstrap methods, and hands each call site to its generator.
#include "code/call_site.h"

#include <string.h>

static const struct {
    const char *class_name, *name;
    BootstrapKind (*generate)(const CallSite *site);
} generators[] = {
    {"java/lang/invoke/LambdaMetafactory", "metafactory", generate_lambda},
    {"java/lang/invoke/LambdaMetafactory", "altMetafactory", generate_flagged_lambda},
    {"java/lang/invoke/StringConcatFactory", "makeConcat", generate_plain_concatenation},
    {"java/lang/invoke/StringConcatFactory", "makeConcatWithConstants", generate_recipe_concatenation},
    {"java/lang/runtime/ObjectMethods", "bootstrap", generate_record_method},
    {"java/lang/runtime/SwitchBootstraps", "typeSwitch", generate_type_switch},
    {"java/lang/runtime/SwitchBootstraps", "enumSwitch", generate_enum_switch},
};

const Constant *bootstrap_argument(const ClassFile *host, const Bootstrap *bootstrap, uint32_t index, ConstantTag tag) {
    if (index >= bootstrap->argument_count) return NULL;
    const Constant *constant = &host->constants[bootstrap->arguments[index]];
    return constant->tag == tag ? constant : NULL;
}

bool handle_is_static_method(const ClassFile *host, const Constant *handle, const char *class_name, const char *name) {
    if (!handle || handle->reference_kind != REF_INVOKE_STATIC) return false;
    MemberReference method = class_file_member(host, handle->first);
    return strcmp(method.name, name) == 0 && strcmp(method.class_name, class_name) == 0;
}

void site_begin_entry(const CallSite *site) {
    assembler_begin_method(site->assembler, ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC, BOOTSTRAP_ENTRY,
                           site->descriptor);
}

BootstrapKind bootstrap_generate(const ClassFile *host, uint16_t index, Symbol name, Bytes *class_bytes) {
    const Bootstrap *bootstrap = &host->bootstraps[host->constants[index].first];
    const Constant *handle = &host->constants[bootstrap->method_handle];
    MemberReference member = class_file_member(host, index);
    for (size_t i = 0; i < COUNT_OF(generators); i++) {
        if (!handle_is_static_method(host, handle, generators[i].class_name, generators[i].name)) continue;
        Assembler assembler;
        assembler_begin(&assembler, ACC_SUPER | ACC_FINAL | ACC_SYNTHETIC, name, "java/lang/Object");
        CallSite site = {host, bootstrap, member.name, member.descriptor, name, &assembler};
        BootstrapKind kind = generators[i].generate(&site);
        if (kind != BOOTSTRAP_UNKNOWN) return assembler_finish(&assembler, class_bytes) ? kind : BOOTSTRAP_UNKNOWN;
        assembler_discard(&assembler);
    }
    return BOOTSTRAP_UNKNOWN;
}
