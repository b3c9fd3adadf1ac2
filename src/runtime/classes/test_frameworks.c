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
