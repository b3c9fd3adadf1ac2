#include "runtime/ordering/trust.h"

#include "runtime/traits.h"

Trust trust_of_thread(const Thread *thread) {
    const Frame *frame = thread_top(thread);
    // What handles and reflection keep in fields of their own is theirs.
    unsigned acts_for_caller = TRAIT_IS_ATOMIC | TRAIT_STANDS_IN;
    if (opcode_has(frame->at->op, IS_CALL)) acts_for_caller |= TRAIT_RELAYS | TRAIT_RELAYS_ACCESS;
    for (; frame > thread->frames && frame->method->traits & acts_for_caller; frame--)
        acts_for_caller |= TRAIT_RELAYS | TRAIT_RELAYS_ACCESS;
    if (frame->flags & SECTION_QUIET) return TRUST_CURRENT;
    if (frame->method->traits & TRAIT_HANDS_OVER) return TRUST_HANDS_OVER;
    return frame->flags & FRAME_SECTION || frame->method->traits & TRAIT_RACES_BY_DESIGN ? TRUST_CURRENT : TRUST_NONE;
}
