#include "runtime/ordering/edges.h"

#include "runtime/ordering/ledger.h"
#include "runtime/ordering/pruning.h"
#include "runtime/ordering/trust.h"
#include "runtime/ordering/volatile_order.h"
#include "runtime/reduction/weak_places.h"
#include "runtime/threads/action_hints.h"
#include "runtime/traits.h"

static View cell_view(Ref object, uint32_t offset) { return (View){VIEW_CELL, offset, object}; }

static bool is_quiet(const Thread *thread) { return thread_top(thread)->flags & SECTION_QUIET; }
static bool has_relics(void) { return ledger_count() && ledger_make_room(); }

// Quiet code learns there what the program has released, since all orders of those two are searched. So that it learns
// nothing from other quiet code, it releases nothing there.
static bool holds_setting(Ref object) {
    return header_of(object)->flags & OBJECT_STATICS && class_of(object)->traits & TRAIT_HOLDS_SETTING &&
           vm.revision >= REVISION_THOROUGH;
}

void edge_acquire_weakly(Thread *thread, Ref object, uint32_t offset) {
    thread->state.clinging = CLINGS_NOT;
    if (!has_relics() || (is_quiet(thread) && !holds_setting(object))) return;
    if (view_would_learn(own_view(thread), cell_view(object, offset)) && !action_skips_edge(thread, object)) {
        view_merge(own_view(thread), cell_view(object, offset));
        action_note_edge(thread, object);
    }
    if (object_is_shared(object)) volatile_order_read(thread, (Variable){object, offset});
}

static bool is_building_weak_object(void) {
    for (uint32_t i = 0; i < ledger_count(); i++) {
        if (!object_is_shared(ledger_object(i))) return true;
    }
    return false;
}

// Whoever gets a private object later gets all that was released on it along with it, unless that is through a race.
void edge_release_weakly(Thread *thread, Ref object, uint32_t offset) {
    thread->state.clinging = CLINGS_NOT;
    if (!has_relics() || !(object_is_shared(object) || weak_from_birth(object) || is_building_weak_object())) return;
    if (is_quiet(thread) && holds_setting(object)) return;
    if (!is_quiet(thread) && volatile_order_write(thread, (Variable){object, offset})) action_note_edge(thread, object);
    view_merge(cell_view(object, offset), own_view(thread));
}

bool edge_has_knowledge(const Thread *thread) { return memory_is_weak() && view_levels(own_view(thread)); }

static bool orders_by_touches(ActionKind kind) {
    return kind == ACTION_FILE || kind == ACTION_INSPECT || kind == ACTION_PARK || kind == ACTION_UNPARK ||
           kind == ACTION_JOIN || kind == ACTION_END || kind == ACTION_INTERRUPT;
}

void edge_of_action(Thread *thread, const Action *action, Awaited outcome) {
    const Guard *guard = &action->guard;
    // Reading the clock keeps no compiler from hoisting.
    if (action->kind == ACTION_CLOCK || action->kind == ACTION_GLANCE) return;
    thread->state.clinging = CLINGS_NOT;
    if (action->kind != ACTION_UNLOCK && action->kind != ACTION_START)
        thread->state.last_volatile = 0, thread->state.has_raced = false;
    if (outcome == AWAIT_TIMED_OUT && guard->nanoseconds > 0 && !action_woke_spuriously()) edge_catch_up(thread);
    if (outcome != AWAIT_READY) return;
    if (guard->kind >= GUARD_ZERO) edge_acquire_weakly(thread, guard->object, guard->offset);
    for (unsigned i = 0; orders_by_touches(action->kind) && i < action->touch_count; i++) {
        Touch touch = action->touches[i];
        edge_acquire_weakly(thread, touch.object, touch.offset);
        if (touch.mode & ACCESS_WRITE) edge_release_weakly(thread, touch.object, touch.offset);
    }
}

bool edge_fence(Thread *thread, MemoryOrder order) {
    if (!memory_is_weak()) return true;
    thread->state.clinging = CLINGS_NOT;
    if (trust_of_thread(thread) != TRUST_NONE) return true;
    if (order == ORDER_VOLATILE && !action_begin(thread, &(Action){ACTION_FENCE, VISIBLE_ALWAYS})) return false;
    thread->state.has_raced &= !order_acquires(order);
    if (!has_relics()) return true;
    View own = own_view(thread), pending = view_of_thread(thread, VIEW_PENDING), fences = {VIEW_FENCES};
    if (order_acquires(order)) {
        view_merge(own, pending);
        view_forget(pending);
        view_confirm(own);
    }
    if (order == ORDER_VOLATILE)
        view_merge(own, fences), view_merge(own, (View){VIEW_WRITTEN}), view_merge(fences, own);
    if (order_releases(order)) view_merge(view_of_thread(thread, VIEW_FENCED), own);
    return true;
}

void edge_start(Thread *parent, const Thread *child) {
    if (!memory_is_weak()) return;
    weak_note_start(child);
    if (has_relics()) view_merge(own_view(child), own_view(parent));
    ledger_note_change();
}

void edge_end(const Thread *thread) {
    if (!memory_is_weak()) return;
    for (ViewKind kind = VIEW_THREAD; kind <= VIEW_PENDING; kind++) view_forget(view_of_thread(thread, kind));
    ledger_note_change();
}

static void learn_of_initialiser(const Thread *thread, const Class *class) {
    if (!class->in_jdk && has_relics()) view_merge(own_view(thread), cell_view(class->statics, STATICS_READY));
}

// Of its interfaces, those that it does not initialise have as a rule nothing to tell.
void edge_use_class(Thread *thread, const Class *class) {
    if (class->in_jdk || !ledger_count() || !memory_is_weak()) return;
    for (unsigned i = 0; i < class->all_interface_count; i++) learn_of_initialiser(thread, class->all_interfaces[i]);
    for (; class; class = class->super) learn_of_initialiser(thread, class);
}

void edge_atomic_section(Thread *thread, bool begins) {
    if (!memory_is_weak() || !has_relics()) return;
    View sections = {VIEW_ATOMIC};
    for (uint32_t i = 0; !thread->state.atomic_depth && i < ledger_count(); i++) ledger_set_atomic(i, false);
    view_merge(begins ? own_view(thread) : sections, begins ? sections : own_view(thread));
}

void edge_look_at_thread(Thread *thread, const Thread *target) {
    if (memory_is_weak() && has_relics()) view_merge(own_view(thread), own_view(target));
}

void edge_catch_up(Thread *thread) {
    if (memory_is_weak() && has_relics()) view_learn(own_view(thread), (Relics){0, ledger_count()}, LEVEL_KNOWN);
}

void edge_catch_all_up(void) {
    if (!memory_is_weak()) return;
    FOR_EACH_LIVE (i) {
        if (!vm.threads[i]->state.clinging) edge_catch_up(vm.threads[i]);
    }
    ledger_prune();
}
