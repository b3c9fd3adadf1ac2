// Decides whether a touch makes its action a scheduling point. Inline, since every shared access comes through here.
//
// A library policy puts a JDK method in a section, which covers the JDK code that it calls. Quiet sections are taken
// to commute with each other, and a fused section to take effect at one point. Both hold only between sections: a
// cell on which a section conflicts with ordinary code is scheduled everywhere, so the policy cannot hide anything.
#pragma once

#include "runtime/reduction/discipline.h"

static inline bool has_sections(void) { return vm.policies && !(vm.facts & (FACT_SUSPENSION | FACT_DAEMON_GROUPS)); }

static inline unsigned mode_in_section(const Thread *thread, unsigned mode) {
    unsigned flags = thread_top(thread)->flags;
    mode &= ACCESS_LEARNED_BITS;
    if (flags & FRAME_SECTION || !(vm.reductions & REDUCE_COMMUTING)) mode &= ~(unsigned)ACCESS_TAKES_LOCK;
    if (!has_sections()) return mode & ~(unsigned)FRAME_SECTION;
    if (flags & SECTION_QUIET) return mode | SECTION_QUIET;
    return flags & SECTION_FUSED ? mode | (flags & (SECTION_FUSED | FRAME_COMMUTES)) : mode;
}

// Until its class is ready, only the thread that initialises it can reach a static field.
static inline bool is_being_initialised(Ref object) {
    return header_of(object)->flags & OBJECT_STATICS && !*cell_at(object + STATICS_READY);
}

// Lets the search learn from a touch of one cell, and gives what it has learned of it so far.
static inline Promotion visibility_of_cell(const Thread *thread, Ref object, uint32_t offset, unsigned mode) {
    if (UNLIKELY(!vm.reducing)) return PROMOTED_FULLY;
    return is_being_initialised(object) ? PROMOTED_NOT
                                        : discipline_note(thread, object, offset, mode_in_section(thread, mode));
}

// Whether such a touch is invisible at every cell from TAIL_OFFSET on.
static inline bool tail_is_invisible(const Thread *thread, Ref object, unsigned mode) {
    return vm.reducing &&
           discipline_note_location(thread, object, WHOLE_TAIL, mode_in_section(thread, mode)) == PROMOTED_NOT;
}

// The outermost frame of the fused section that the thread is in, or NULL if what it does now is not fused.
static inline const Frame *fused_section_of(const Thread *thread) {
    const Frame *frame = thread_top(thread);
    if (!has_sections() || (frame->flags & FRAME_SECTION) != SECTION_FUSED || frame->method->is_stepwise) return NULL;
    while (frame > thread->frames && frame[-1].flags & FRAME_SECTION) frame--;
    return frame;
}

// A fused section may switch threads only before its first contended touch; `*fused_step` is the one that has done so.
// A touch that ordinary code sees is a step by itself, though: after a section has read the interrupt flag, another
// thread may set it and then run a section of its own.
static inline bool claim_switch_point(const Thread *thread, Promotion promotion, const Frame **fused_step) {
    const Frame *section = promotion == PROMOTED_FULLY ? NULL : fused_section_of(thread);
    if (section && section == *fused_step) return false;
    *fused_step = section;
    return true;
}
