#include "runtime/ordering/finals.h"

#include "runtime/memory/reach.h"
#include "runtime/reduction/weak_places.h"

enum { THREAD_SHIFT = 18 };
_Static_assert(MAX_LARGE_FRAMES <= 1 << THREAD_SHIFT && MAX_THREADS <= 1 << (32 - THREAD_SHIFT), "they fit one word");

static uint32_t name_of_constructor(const Thread *thread) {
    return thread->index << THREAD_SHIFT | thread->state.depth;
}

void finals_note_write(const Thread *thread, uint32_t relic) {
    ledger_set_constructor(relic, name_of_constructor(thread));
}

// `to` learns what both of the others know of the objects that `start` reaches.
static void learn_of_reachable(View to, View one, View other, Ref start) {
    if (!view_levels(one) || !view_levels(other)) return;
    Map reached = {0};
    objects_find_reachable(start, 0, &reached);
    for (uint32_t i = 0; i < ledger_count(); i++) {
        uint8_t level = view_levels(one)[i] & view_levels(other)[i] & LEVEL_KNOWN;
        if (level && map_get(&reached, ledger_object(i))) view_learn(to, (Relics){i, i + 1}, level);
    }
    map_free(&reached);
}

void finals_read_published(const Thread *thread, Variable variable, View carried, Ref value) {
    learn_of_reachable(view_of_thread(thread, VIEW_THREAD), view_at(variable, VIEW_PUBLISHED), carried, value);
}

// Whether the constructor has stored `this` where a race can find it, which forfeits the guarantee.
static bool has_escaped(Ref object) {
    for (uint32_t i = 0; object_is_shared(object) && i < ledger_count(); i++) {
        const Relic *relic = ledger_relic(i);
        if (type_is_reference(relic->type) && *cell_at(ledger_object(i) + relic->offset) == object &&
            weak_variable(ledger_object(i), relic->offset))
            return true;
    }
    return false;
}

void finals_freeze(const Thread *thread) {
    for (uint32_t i = ledger_count(); i-- > 0 && ledger_make_room();) {
        // A deeper one has ended by an exception.
        uint32_t constructor = ledger_relic(i)->constructor;
        if (constructor >> THREAD_SHIFT != thread->index || constructor < name_of_constructor(thread)) continue;
        Variable field = {ledger_object(i), ledger_relic(i)->offset};
        if (has_escaped(field.object)) {
            ledger_set_constructor(i, 0);
            continue;
        }
        bool is_reference = type_is_reference(ledger_relic(i)->type);
        ledger_remove(i);
        View own = view_of_thread(thread, VIEW_THREAD);
        if (is_reference)
            learn_of_reachable(view_at(field, VIEW_FROZEN), own, own, *cell_at(field.object + field.offset));
    }
}
