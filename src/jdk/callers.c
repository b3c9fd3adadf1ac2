#include "jdk/callers.h"

#include "base/files.h"
#include "base/text.h"
#include "runtime/classes/mocking.h"
#include "runtime/classes/test_frameworks.h"
#include "runtime/vm.h"

bool class_is_of_program(const Class *class) {
    return !class->in_jdk && !class_is_of_test_framework(class) && !text_starts_with(class->name, "junit/") &&
           !class_is_of_mocking(class);
}

static bool is_reflection(const Class *class) {
    return class->name == SYMBOL("java/lang/reflect/Method") || class->name == SYMBOL("java/lang/reflect/Field") ||
           class->name == SYMBOL("java/lang/reflect/Constructor");
}

const Frame *frame_behind(const Thread *thread, bool (*relays)(const Method *method)) {
    const Frame *frame = thread_top(thread);
    for (; frame > thread->frames && frame->method->owner->in_jdk; frame--) {
        if (!frame->method->is_hidden && !is_reflection(frame->method->owner) && !relays(frame->method)) break;
    }
    return frame;
}

bool freedom_is_explored(const char *refusal) {
    return vm.is_checking && phase_is_analysis() && vm.revision >= REVISION_FAITHFUL &&
           !strings_contain(&vm.settings, refusal);
}
