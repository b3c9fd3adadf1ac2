// What the generators behind bootstrap_generate share.
#pragma once

#include "code/assembler.h"
#include "code/bootstraps.h"

typedef struct {
    const ClassFile *host;
    const Bootstrap *bootstrap;
    Symbol name, descriptor; // of the site
    Symbol class_name;       // of the class being written
    Assembler *assembler;
} CallSite;

static inline const Constant *site_argument(const CallSite *site, uint32_t index, ConstantTag tag) {
    return bootstrap_argument(site->host, site->bootstrap, index, tag);
}

// Whether a METHOD_HANDLE constant stands for that static method.
bool handle_is_static_method(const ClassFile *host, const Constant *handle, const char *class_name, const char *name);

void site_begin_entry(const CallSite *site);

// These build text in a StringBuilder that stays on top of the stack. Between them they need four slots.
void text_begin(Assembler *assembler, size_t expected_length);
void text_append_value(Assembler *assembler, const char *type);
void text_append_literal(Assembler *assembler, const char *text);
void text_return(Assembler *assembler);

// Each may give up, with BOOTSTRAP_UNKNOWN, at any point.
BootstrapKind generate_lambda(const CallSite *site);
BootstrapKind generate_flagged_lambda(const CallSite *site);
BootstrapKind generate_plain_concatenation(const CallSite *site);
BootstrapKind generate_recipe_concatenation(const CallSite *site);
BootstrapKind generate_record_method(const CallSite *site);
BootstrapKind generate_type_switch(const CallSite *site);
BootstrapKind generate_enum_switch(const CallSite *site);
