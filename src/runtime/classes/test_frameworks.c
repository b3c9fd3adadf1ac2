#include "runtime/classes/test_frameworks.h"

static bool has_any_part(const char *text, const char *const *parts) {
    while (*parts && !strstr(text, *parts)) parts++;
    return *parts;
}

bool class_keeps_testng_books(const Class *class) {
    static const char *const for_tests[] = {"Assert", "/asserts/", NULL};
    static const char *const for_threads[] = {"Executor", "Future", "Latch", "CompletionService", NULL};
    if (!class_is_of_testng(class) || !class->file || has_any_part(class->name, for_tests)) return false;
    for (uint16_t i = 1; i < class->file->constant_count; i++) {
        const Constant *constant = &class->file->constants[i];
        if (constant->tag == CONSTANT_CLASS && text_starts_with(constant->text, "java/util/concurrent/") &&
            has_any_part(constant->text, for_threads)) {
            return false;
        }
    }
    return true;
}

static bool marks_test(const ClassFile *file, Attributes attributes) {
    static const char *const annotations[] = {
        "Lorg/junit/Test;",
        "Lorg/junit/experimental/theories/Theory;",
        "Lorg/junit/jupiter/api/Test;",
        "Lorg/junit/jupiter/api/RepeatedTest;",
        "Lorg/junit/jupiter/api/TestFactory;",
        "Lorg/junit/jupiter/api/TestTemplate;",
        "Lorg/junit/jupiter/params/ParameterizedTest;",
        "Lorg/testng/annotations/Test;",
    };
    if (!attribute_find(attributes, SYMBOL("RuntimeVisibleAnnotations"))) return false;
    for (size_t i = 0; i < COUNT_OF(annotations); i++)
        if (attributes_have_annotation(file, attributes, symbol_of(annotations[i]))) return true;
    return false;
}

bool class_declares_tests(const Class *class) {
    const ClassFile *file = class->file;
    if (!file || class_is_of_test_framework(class) || text_starts_with(class->name, "junit/")) return false;
    for (const Class *super = class->super; super; super = super->super)
        if (super->name == SYMBOL("junit/framework/TestCase")) return true;
    for (unsigned i = 0; i < file->method_count; i++)
        if (marks_test(file, file->methods[i].attributes)) return true;
    return marks_test(file, file->attributes);
}
