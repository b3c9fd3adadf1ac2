#include "jdk/lang/planned.h"

#include "base/text.h"
#include "code/bytecodes.h"
#include "runtime/native.h"

#define THROWABLE(name) OFFSET("java/lang/Throwable", name)

static Ref test_box(void) { return box_named(symbol_hash(SYMBOL("the test's class"))); }

static NativeStatus begin_test(Call *call) {
    if (phase_is_analysis() && vm.revision >= REVISION_FAITHFUL &&
        !strings_contain(&vm.settings, "cupper.plans_exceptions=false")) {
        box_set(test_box(), argument_reference(call, 1));
    }
    return NATIVE_DECLINED;
}

bool test_may_plan_exceptions(void) { return box_get(test_box()); }

// By name, since class files older than Java 11 have no nests.
static bool share_top_level_class(Symbol first, Symbol second) {
    size_t length = strcspn(first, "$");
    return length == strcspn(second, "$") && strncmp(first, second, length) == 0;
}

// A test's methods may be inherited, and its tasks are nested classes.
static bool is_part_of_test(const Class *class) {
    for (const Class *test = class_of_mirror(box_get(test_box())); !test->in_jdk; test = test->super) {
        if (share_top_level_class(test->name, class->name)) return true;
    }
    return false;
}

static bool is_construction(TraceEntry entry, const Class *class) {
    const Method *method = handle_target(entry.method);
    if (entry.position < 0 || !is_part_of_test(method->owner)) return false;
    Operation operation = operation_at(method->member->code, (uint32_t)entry.position);
    if (operation.opcode != BC_INVOKESPECIAL) return false;
    MemberReference called = class_file_member(method->owner->file, operation.index);
    return called.name == SYMBOL("<init>") && called.class_name == class->name;
}

static bool has_cause(Ref throwable) {
    Ref cause = get_reference(throwable, THROWABLE("cause"));
    return (cause && cause != throwable) ||
           class_of(throwable)->name == SYMBOL("java/lang/reflect/InvocationTargetException");
}

bool exception_is_planned(Ref throwable) {
    Ref backtrace = get_reference(throwable, THROWABLE("backtrace"));
    if (!test_may_plan_exceptions() || !backtrace || !array_length(backtrace) || has_cause(throwable)) return false;
    // VmThreads takes a ThreadDeath for handled, with or without a handler.
    return !object_is_instance(throwable, CLASS("java/lang/AssertionError")) &&
           !object_is_instance(throwable, CLASS("java/lang/ThreadDeath")) &&
           is_construction(*(const TraceEntry *)array_data(backtrace), class_of(throwable));
}

static NativeStatus is_planned(Call *call) {
    return return_int(call, exception_is_planned(argument_reference(call, 0)));
}

const NativeEntry planned_natives[] = {
    {"cupper/junit/OneTest", "<init>", begin_test},
    {"java/lang/VmThreads", "isPlanned", is_planned},
    {0},
};
