// Fuzzes the class-file parser, the queries on its result, and the verifier.
#include "classfile/class_file.h"
#include "code/code.h"

#include <string.h>

static bool describe(void *context, Symbol name, Symbol *super_name, bool *is_interface) {
    (void)context;
    *super_name = strcmp(name, "java/lang/Object") == 0 ? NULL : symbol_of("java/lang/Object");
    *is_interface = false;
    return strncmp(name, "java/lang/", strlen("java/lang/")) == 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Error error;
    const ClassFile *file = class_file_parse(bytes, size, &error);
    if (!file) return 0;
    const ClassHierarchy hierarchy = {.describe = describe};
    for (const Member *method = file->methods; method < file->methods + file->method_count; method++) {
        attributes_have_annotation(file, method->attributes, SYMBOL("Lorg/junit/Test;"));
        if (!method->code) continue;
        bytecode_line(method->code, method->code->length / 2);
        bytecode_local_name(file, method->code, 1, method->code->length / 2);
        if (code_decode(file, method, &hierarchy, &error)) code_decode_keeping_locals(file, method, &error);
    }
    return 0;
}
