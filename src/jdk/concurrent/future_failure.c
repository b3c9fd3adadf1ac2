#include "jdk/concurrent/future_failure.h"

#include "base/files.h"

enum { FORKED_THROWN = 1 << 17 }; // a bit of ForkJoinTask.status

// Its name depends on the release of Guava.
static const Field *guava_result_field(const Class *class) {
    const Field *field = class_find_field(class, SYMBOL("value"), SYMBOL("Ljava/lang/Object;"));
    return field ? field : class_find_field(class, SYMBOL("valueField"), SYMBOL("Ljava/lang/Object;"));
}

bool is_guava_future(const Class *class) {
    return text_ends_with(class->name, "/AbstractFuture") && guava_result_field(class) &&
           class_declared_method(class, SYMBOL("getDoneValue"), NULL);
}

Ref result_failure(Ref result) {
    if (!result) return 0;
    const Class *class = class_of(result);
    if (class->name == SYMBOL(STAGE "$AltResult")) return get_reference(result, OFFSET(STAGE "$AltResult", "ex"));
    const Field *field = text_ends_with(class->name, "/AbstractFuture$Failure")
                             ? class_declared_field(class, SYMBOL("exception"), SYMBOL("Ljava/lang/Throwable;"))
                             : NULL;
    return field ? get_reference(result, field->offset) : 0;
}

Ref future_failure(Ref future) {
    for (const Class *class = class_of(future); class; class = class->super) {
        if (class->name == SYMBOL(STAGE)) return result_failure(get_reference(future, OFFSET(STAGE, "result")));
        if (is_guava_future(class)) return result_failure(get_reference(future, guava_result_field(class)->offset));
        if (class->name == SYMBOL(TASK)) {
            Ref outcome = get_reference(future, OFFSET(TASK, "outcome"));
            return object_is_instance(outcome, CLASS("java/lang/Throwable")) ? outcome : 0;
        }
        if (class->name == SYMBOL(FORKED)) {
            Ref waiters = get_reference(future, OFFSET(FORKED, "aux"));
            bool has_thrown = get_int(future, OFFSET(FORKED, "status")) & FORKED_THROWN;
            return has_thrown && waiters ? get_reference(waiters, OFFSET(FORKED "$Aux", "ex")) : 0;
        }
    }
    return 0;
}
