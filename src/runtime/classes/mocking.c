#include "runtime/classes/mocking.h"

#include "base/files.h"
#include "runtime/assumptions.h"
#include "runtime/classes/application.h"
#include "runtime/threads/action.h"

bool class_is_of_mocking(const Class *class) {
    if (class->in_jdk || vm.revision < REVISION_PLATFORM) return false;
    bool is_named = text_starts_with(class->name, "org/mockito/") || text_starts_with(class->name, "net/bytebuddy/") ||
                    text_starts_with(class->name, "org/objenesis/");
    return class->source ? is_named && class_is_of_library(class) : is_named || strstr(class->name, "$MockitoMock$");
}

void mocking_bind(Method *method) {
    if (!class_is_of_mocking(method->owner)) return;
    method->inherited_sections = SECTION_QUIET;
    bool makes_mock =
        method->owner->name == SYMBOL("org/mockito/internal/MockitoCore") &&
        (method->name == SYMBOL("mock") || method->name == SYMBOL("mockStatic") || method->name == SYMBOL("mockConstruction"));
    if (makes_mock || method->name == SYMBOL("<clinit>")) method->section = SECTION_QUIET;
}

static bool is_trusted(void) {
    if (!vm.policies || !action_has_threads()) return false;
    assumption_note(ASSUMES_MOCKING);
    return true;
}

bool mocking_is_quiet(const Thread *thread) {
    for (uint32_t i = thread->state.depth; i-- > 0 && thread->frames[i].flags & SECTION_QUIET;) {
        const Class *owner = thread->frames[i].method->owner;
        if (!owner->in_jdk) return class_is_of_mocking(owner) && is_trusted();
    }
    return false;
}

bool mocking_initialises_quietly(const Thread *thread, const Class *class) {
    return class->in_jdk ? mocking_is_quiet(thread) : class_is_of_mocking(class) && is_trusted();
}
