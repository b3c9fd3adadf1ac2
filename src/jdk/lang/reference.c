// java.lang.ref.
#include "jdk/lang/clearing.h"
#include "runtime/memory/collector.h"
#include "runtime/native.h"

#define REFERENCE "java/lang/ref/Reference"
#define REFERENT OFFSET(REFERENCE, "referent")

static NativeStatus refers_to(Call *call) {
    Ref reference = argument_reference(call, 0);
    // Any other object is held by the caller, or is not the referent either way.
    if (!argument_reference(call, 1) && clearing_before_look(call) == NATIVE_PENDING) return NATIVE_PENDING;
    if (!access_begin(call->thread, reference, REFERENT, CELL_SIZE, ACCESS_SYNCHRONISING)) return NATIVE_PENDING;
    return return_int(call, get_reference(reference, REFERENT) == argument_reference(call, 1));
}

static NativeStatus clear(Call *call) {
    Ref reference = argument_reference(call, 0);
    if (!access_begin(call->thread, reference, REFERENT, CELL_SIZE, ACCESS_SYNCHRONISING | ACCESS_WRITE))
        return NATIVE_PENDING;
    set_reference(reference, REFERENT, 0);
    return NATIVE_DONE;
}

static NativeStatus has_pending(Call *call) { return return_int(call, box_get(pending_references_box()) != 0); }

static NativeStatus take_pending(Call *call) {
    return_reference(call, box_get(pending_references_box()));
    box_set(pending_references_box(), 0);
    return NATIVE_DONE;
}

static NativeStatus await_pending(Call *call) {
    Guard filled = {GUARD_NOT_NULL, .object = pending_references_box(), .offset = ARRAY_DATA};
    return completed(action_begin(call->thread, &(Action){ACTION_WAIT, .guard = filled}) == AWAIT_READY);
}

const NativeEntry reference_natives[] = {
    {REFERENCE, "refersTo0", refers_to},
    {REFERENCE, "clear0", clear},
    {"java/lang/ref/PhantomReference", "refersTo0", refers_to},
    {"java/lang/ref/PhantomReference", "clear0", clear},
    {REFERENCE, "hasReferencePendingList", has_pending},
    {REFERENCE, "getAndClearReferencePendingList", take_pending},
    {REFERENCE, "waitForReferencePendingList", await_pending},
    {"java/lang/ref/Finalizer", "isFinalizationEnabled", native_zero},
    {0},
};
