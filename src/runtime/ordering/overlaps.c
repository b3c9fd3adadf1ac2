#include "runtime/ordering/overlaps.h"

#include "runtime/assumptions.h"

static bool overlaps(uint32_t index, Variable start, size_t size) {
    const Relic *relic = ledger_relic(index);
    return ledger_object(index) == start.object && relic->offset < start.offset + size &&
           start.offset < relic->offset + type_size(relic->type);
}

static bool is_of_other_size(uint32_t index, Access access) {
    const Relic *relic = ledger_relic(index);
    return overlaps(index, access.variable, type_size(access.type)) &&
           (relic->offset != access.variable.offset || type_size(relic->type) != type_size(access.type));
}

static bool is_unknown(const Thread *thread, uint32_t index) {
    const uint8_t *levels = view_levels(own_view(thread));
    return !levels || (levels[index] & LEVEL_KNOWN) != LEVEL_KNOWN;
}

static void doubt(const Thread *thread, const char *what) {
    vm.state.has_been_stale = true; // so that the search asks whether it has left out an edge
    const Frame *frame = thread_top(thread);
    while (frame > thread->frames && frame->method->owner->in_jdk) frame--;
    vm_note_incomplete("%s, in %s.%s, and stale values are not tried for it", what,
                       class_java_name(frame->method->owner), frame->method->name);
}

void overlaps_doubt_other_sizes(const Thread *thread, Access access) {
    for (uint32_t i = 0; i < ledger_count(); i++) {
        if (is_of_other_size(i, access) && is_unknown(thread, i))
            doubt(thread, "an access races with a write of another size");
    }
}

void overlaps_doubt_range(const Thread *thread, Variable start, size_t size, Trust trust) {
    for (uint32_t i = 0; size && i < ledger_count(); i++) {
        if (!overlaps(i, start, size) || !is_unknown(thread, i)) continue;
        if (trust == TRUST_NONE)
            doubt(thread, "native code's use of an array races with a write");
        else
            assumption_note(ASSUMES_HARMLESS_JDK_RACES);
        return;
    }
}

void overlaps_overwrite(const Thread *thread, Access access) {
    for (uint32_t i = ledger_count(); i-- > 0;) {
        if (!is_of_other_size(i, access)) continue;
        if (vm.revision < REVISION_THOROUGH)
            ledger_remove(i);
        else
            view_learn(own_view(thread), (Relics){i, i + 1}, LEVEL_KNOWN);
    }
}

void overlaps_forget(Variable start, size_t size) {
    for (uint32_t i = ledger_count(); i-- > 0;)
        if (overlaps(i, start, size)) ledger_remove(i);
}
