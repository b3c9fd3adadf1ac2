// Checks what --method names before anything runs, so that a mistake gets a plain message.
#include "explore/method/method.h"

#include "base/files.h"
#include "base/text.h"
#include "explore/method/plan.h"
#include "explore/method/script.h"
#include "runtime/classes/modules.h"

// "parse(java.lang.String,int[])"
static char *source_signature(const Member *method) {
    Strings types = {0};
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type))
        VECTOR_PUSH(types, descriptor_source_name(type));
    char *list = text_join(&types, ",");
    char *signature = format_text("%s(%s)", method->name, list);
    free(list);
    VECTOR_FREE(types);
    return signature;
}

// Spaces and "java.lang." make no difference.
static Symbol plain(const char *signature) {
    Bytes kept = {0};
    while (*signature) {
        if (text_starts_with(signature, "java.lang."))
            signature += strlen("java.lang.");
        else if (*signature++ != ' ')
            VECTOR_PUSH(kept, (uint8_t)signature[-1]);
    }
    VECTOR_PUSH(kept, 0);
    Symbol symbol = symbol_of((const char *)kept.items);
    VECTOR_FREE(kept);
    return symbol;
}

static const Member *select_method(const ClassFile *file, const char *wanted, Error *error) {
    const Member *found = NULL;
    Strings candidates = {0};
    for (const Member *method = file->methods; method < file->methods + file->method_count; method++) {
        char *signature = source_signature(method);
        if (method->code && !(method->access & ACC_BRIDGE) && *method->name != '<' &&
            (plain(wanted) == method->name || plain(wanted) == plain(signature))) {
            VECTOR_PUSH(candidates, signature);
            found = method;
        } else {
            free(signature);
        }
    }
    char *list = text_join(&candidates, " or ");
    bool is_usable = candidates.count == 1;
    if (!found)
        error_set(error, "%s declares no method %s with code", findings.method_class, wanted);
    else if (!is_usable)
        error_set(error, "%s is overloaded; name one of %s", wanted, list);
    free(list);
    strings_free(&candidates);
    return is_usable ? found : NULL;
}

static const ClassFile *read_class(Error *error) {
    char *name = format_text("%s", findings.method_class);
    text_replace(name, '.', '/');
    Bytes content = {0};
    const char *origin = NULL;
    Lookup lookup = program_read_class(symbol_format("%s.class", name), &content, &origin, error);
    if (lookup == LOOKUP_MISSING) program_lacks_class(findings.method_class, error);
    const ClassFile *file = lookup == LOOKUP_FOUND ? class_file_parse(content.items, content.count, error) : NULL;
    VECTOR_FREE(content);
    free(name);
    return file;
}

void method_use_driver(Launch *launch) {
    findings.method_class = launch->main_class;
    launch->main_class = "cupper.api.MethodDriver";
    launch->arguments = (Strings){0};
}

bool method_select(const char *specification, Error *error) {
    const char *mark = strrchr(specification, '#');
    if (!mark || !mark[1]) return error_set(error, "--method needs Class#name, not '%s'", specification);
    const ClassFile *file = read_class(error);
    const Member *method = file ? select_method(file, mark + 1, error) : NULL;
    if (!method) return false;
    findings.method_name = method->name;
    findings.method_descriptor = method->descriptor;
    script_open();
    return method_plan_call(file, method, error);
}

char *method_input_space(void) { return format_text("%s", method_plan.input_space); }

void method_check_verdict(Result *result) {
    if (result->verdict != VERDICT_OK || script_was_ever_entered()) return;
    result->verdict = VERDICT_INCOMPLETE;
    result->assumptions = 0;
    result->reason =
        format_text("%s was never called, since no arguments for it could be built", findings.options->method);
}
