#include "runtime/classes/mocking.h"

#include "base/files.h"
#include "runtime/assumptions.h"
#include "runtime/classes/application.h"
#include "runtime/threads/action.h"

static bool is_of_mocking(const Class *class) {
    bool is_named = text_starts_with(class->name, "org/mockito/") || text_starts_with(class->name, "net/bytebuddy/") ||
                    text_starts_with(class->name, "org/objenesis/");
    return class->source ? is_named && class_is_of_library(class) : is_named || strstr(class->name, "$MockitoMock$");
}

// A trace asks at each instruction.
bool class_is_of_mocking(const Class *class) {
    static const Class *latest;
    static bool answer;
    if (class->in_jdk || vm.revision < REVISION_PLATFORM) return false;
    if (class != latest) answer = is_of_mocking(class);
    latest = class;
    return answer;
}

// The code that the inline maker adds to a class asks much, and has a call handled only if it is a mock's.
bool call_uses_mock(const Method *callee, Ref receiver) {
    if (!class_is_of_mocking(receiver ? class_of(receiver) : callee->owner)) return false;
    return !text_ends_with(callee->owner->name, "/MockMethodDispatcher") || text_starts_with(callee->name, "handle");
}

// The table of mocks is not here: a constructor may hand its object to a thread before that is a mock.
static bool starts_section(const Method *method) {
    static const struct {
        const char *owner, *name;
    } starts[] = {
        {"/MockitoCore", "mock"},
        {"/MockitoCore", "mockStatic"},
        {"/MockitoCore", "mockConstruction"},
        {"/MockMethodAdvice", "isOverridden"},
        {"/MockMethodDispatcher", "get"},
        {"/Primitives", "defaultValue"},
        {"/Primitives", "isPrimitiveOrWrapper"},
        {"/Primitives", "primitiveTypeOf"},
    };
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (text_ends_with(method->owner->name, starts[i].owner) && strcmp(method->name, starts[i].name) == 0)
            return true;
    }
    return method->name == SYMBOL("<clinit>");
}

void mocking_bind(Method *method) {
    if (!class_is_of_mocking(method->owner)) return;
    method->inherited_sections = SECTION_QUIET;
    if (starts_section(method)) method->section = SECTION_QUIET;
}

static bool is_trusted(void) {
    if (!vm.policies || !action_has_threads()) return false;
    assumption_note(ASSUMES_MOCKING);
    return true;
}

void mocking_enter_section(const Method *method) {
    if (class_is_of_mocking(method->owner)) (void)is_trusted();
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
