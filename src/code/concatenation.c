// Stands in for StringConcatFactory, with a StringBuilder.
#include "classfile/descriptor.h"
#include "code/call_site.h"

#include <string.h>

#define BUILDER "java/lang/StringBuilder"
#define STRING_TYPE "Ljava/lang/String;"

// A recipe marks arguments and constants with these. Neither can be part of another character in modified UTF-8.
#define ARGUMENT_MARK "\1"
#define CONSTANT_MARK "\2"

enum { MAX_ARGUMENT_SLOTS = 200, EXPECTED_ARGUMENT_LENGTH = 12 };

void text_begin(Assembler *assembler, size_t expected_length) {
    assemble_class(assembler, BC_NEW, BUILDER);
    assemble(assembler, BC_DUP);
    assemble_int(assembler, (int32_t)expected_length);
    assemble_member(assembler, BC_INVOKESPECIAL, BUILDER, "<init>", "(I)V");
}

void text_append_value(Assembler *assembler, const char *type) {
    const char *parameter = strchr("BS", *type) ? "I" : (char[]){*type, 0};
    if (type_is_reference(*type)) {
        parameter = strncmp(type, STRING_TYPE, strlen(STRING_TYPE)) == 0 ? STRING_TYPE : "Ljava/lang/Object;";
    }
    assemble_member(assembler, BC_INVOKEVIRTUAL, BUILDER, "append", symbol_format("(%s)L" BUILDER ";", parameter));
}

void text_append_literal(Assembler *assembler, const char *text) {
    if (text[0] && !text[1]) {
        assemble_int(assembler, (uint8_t)text[0]);
        text_append_value(assembler, "C");
    } else if (text[0]) {
        assemble_string(assembler, text);
        text_append_value(assembler, STRING_TYPE);
    }
}

void text_return(Assembler *assembler) {
    assemble_member(assembler, BC_INVOKEVIRTUAL, BUILDER, "toString", "()" STRING_TYPE);
    assemble(assembler, BC_ARETURN);
    assembler_end_method(assembler, 4);
}

static BootstrapKind concatenate(const CallSite *site, const char *recipe) {
    Assembler *assembler = site->assembler;
    unsigned slots = descriptor_parameter_slots(site->descriptor), local = 0, next_constant = 1;
    if (slots > MAX_ARGUMENT_SLOTS || strcmp(descriptor_result(site->descriptor), STRING_TYPE) != 0) {
        return BOOTSTRAP_UNKNOWN;
    }
    site_begin_entry(site);
    text_begin(assembler, strlen(recipe) + (size_t)slots * EXPECTED_ARGUMENT_LENGTH);
    const char *type = site->descriptor + 1;
    for (size_t length; *recipe; recipe += length ? length : 1) {
        length = strcspn(recipe, ARGUMENT_MARK CONSTANT_MARK);
        if (length) {
            text_append_literal(assembler, symbol_of_bytes(recipe, length));
        } else if (*recipe == *CONSTANT_MARK) {
            const Constant *constant = site_argument(site, next_constant++, CONSTANT_STRING);
            if (!constant) return BOOTSTRAP_UNKNOWN;
            text_append_literal(assembler, constant->text);
        } else {
            if (*type == ')') return BOOTSTRAP_UNKNOWN;
            assemble_load(assembler, type, local);
            text_append_value(assembler, type);
            local += type_slots(*type);
            type = descriptor_skip(type);
        }
    }
    text_return(assembler);
    return *type == ')' && next_constant >= site->bootstrap->argument_count ? BOOTSTRAP_CALL : BOOTSTRAP_UNKNOWN;
}

BootstrapKind generate_plain_concatenation(const CallSite *site) {
    char recipe[UINT8_MAX + 1] = {0};
    size_t count = 0;
    for (const char *type = site->descriptor + 1; *type != ')' && count < UINT8_MAX; type = descriptor_skip(type)) {
        recipe[count++] = *ARGUMENT_MARK;
    }
    return site->bootstrap->argument_count ? BOOTSTRAP_UNKNOWN : concatenate(site, recipe);
}

BootstrapKind generate_recipe_concatenation(const CallSite *site) {
    const Constant *recipe = site_argument(site, 0, CONSTANT_STRING);
    return recipe ? concatenate(site, recipe->text) : BOOTSTRAP_UNKNOWN;
}
