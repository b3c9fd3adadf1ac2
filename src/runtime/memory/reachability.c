#include "runtime/memory/reachability.h"

#include "runtime/classes/loader.h"
#include "runtime/classes/scopes.h"
#include "runtime/memory/finalizers.h"
#include "runtime/ordering/ledger.h"

#define REFERENT OFFSET("java/lang/ref/Reference", "referent")

enum { SMALLEST_OBJECT = HEADER_SIZE, LONGEST_WAY = 1 << 12 };

// How the latest walk that came to an address got there. After backtracking or a collection it is only a hint.
typedef struct {
    Ref object, holder; // 0 for a thread
    uint32_t offset, walk;
    uint8_t hold;
    bool is_doomed;
} Visit;

static struct {
    Visit *visits;
    uint32_t number;
    Hold hold; // of what is found now
    Refs found, groups, references;
    size_t scanned;
    Ref goal;
} walk;

static Refs listed;

static Visit *visit_of(Ref object) { return &walk.visits[(object - MOVABLE_START) / SMALLEST_OBJECT]; }

static Hold hold_found(Ref object) {
    if (is_permanent(object)) return HELD_NEARBY;
    const Visit *visit = visit_of(object);
    return visit->walk == walk.number && visit->object == object ? (Hold)visit->hold : HELD_NOT;
}

static bool is_referent_cell(Ref holder, uint32_t offset) {
    return class_of(holder)->reference_strength && offset == REFERENT && !is_permanent(holder);
}

// A group leads to the other threads, and its list changes unseen as they end.
static bool is_group(Ref object) { return object_is_instance(object, CLASS("java/lang/ThreadGroup")); }

static void reach(Ref object, Ref holder, uint32_t offset) {
    if (hold_found(object) != HELD_NOT) return;
    *visit_of(object) = (Visit){object, holder, offset, walk.number, (uint8_t)walk.hold};
    VECTOR_PUSH(walk.found, object);
    if (class_of(object)->reference_strength) VECTOR_PUSH(walk.references, object);
}

static void scan(Ref holder) {
    FOR_EACH_REFERENCE(holder, address, {
        if (!is_referent_cell(holder, address - holder)) reach(*cell_at(address), holder, address - holder);
    });
}

static bool has_met_goal(void) { return walk.goal && hold_found(walk.goal) != HELD_NOT; }

static void follow_strong_cells(void) {
    while (walk.scanned < walk.found.count && !has_met_goal()) {
        Ref object = walk.found.items[walk.scanned++];
        if (walk.hold == HELD_NEARBY && is_group(object))
            VECTOR_PUSH(walk.groups, object);
        else
            scan(object);
    }
}

static void reach_register(Slot *slot) { reach((Ref)*slot, 0, 0); } // NOLINT(readability-non-const-parameter)

static void reach_from_thread(const Thread *thread) {
    const ThreadState *state = &thread->state;
    if (!state->is_alive) return;
    for (uint32_t i = state->depth; i-- > 0;) frame_each_root(thread, &thread->frames[i], reach_register);
    for (uint32_t i = 0; i < state->lock_count; i++) reach(thread->locks[i].object, 0, 0);
    Ref others[] = {state->object, state->exception, state->guard.object, state->carried_reference};
    for (size_t i = 0; i < COUNT_OF(others); i++) reach(others[i], 0, 0);
}

static void open_visits(void) {
    if (!walk.visits) walk.visits = reserve_pages(NULL, (HEAP_END - MOVABLE_START) / SMALLEST_OBJECT * sizeof(Visit));
}

// Stops early once it has come to the `goal`, if there is one.
static void walk_strongly(const Thread *thread, Ref goal) {
    open_visits();
    walk.number++;
    walk.found.count = walk.groups.count = walk.references.count = walk.scanned = 0;
    walk.goal = goal;
    walk.hold = HELD_NEARBY;
    reach_from_thread(thread);
    follow_strong_cells();
    for (Ref at = PERMANENT_START; at < heap_tops.permanent_top && !has_met_goal(); at += object_size(at)) {
        if (at != finalizers_box() && at != ledger_references()) scan(at);
    }
    follow_strong_cells();
    if (has_met_goal()) return;
    walk.hold = HELD_ELSEWHERE;
    VECTOR_EACH (group, walk.groups) scan(*group);
    for (uint32_t i = 0; i < vm.state.thread_count; i++) reach_from_thread(vm.threads[i]);
    follow_strong_cells();
}

static void walk_on_through(bool (*is_passed)(Ref reference), Hold hold) {
    walk.hold = hold;
    for (size_t i = 0; i < walk.references.count && !has_met_goal(); i++) {
        Ref reference = walk.references.items[i];
        if (is_passed(reference)) reach(get_reference(reference, REFERENT), reference, REFERENT);
        follow_strong_cells();
    }
}

static bool is_soft(Ref reference) { return class_of(reference)->reference_strength == 'S'; }
static bool is_phantom(Ref reference) { return class_of(reference)->reference_strength == 'P'; }
static bool is_kept_by_jdk(Ref reference) { return !object_is_of_program(reference) && !is_phantom(reference); }
static bool may_be_followed(Ref reference) { return object_is_of_program(reference) || !is_phantom(reference); }

static void walk_on_from_finalizers(void) {
    if (finalizers_box()) scan(finalizers_box());
    follow_strong_cells();
}

static void walk_all(const Thread *thread, Ref goal) {
    walk_strongly(thread, goal);
    walk.hold = HELD_BY_JDK;
    walk_on_from_finalizers();
    walk_on_through(is_kept_by_jdk, HELD_BY_JDK);
    walk_on_through(may_be_followed, HELD_WEAKLY);
}

static Ref wanted;
static void compare_register(Slot *slot) { // NOLINT(readability-non-const-parameter)
    if ((Ref)*slot == wanted) wanted = 0;
}

bool thread_holds(const Thread *thread, Ref object) {
    wanted = object;
    for (uint32_t i = thread->state.depth; wanted && i-- > 0;)
        frame_each_root(thread, &thread->frames[i], compare_register);
    return !wanted || object == thread->state.object;
}

static bool any_thread_holds(Ref object) {
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        if (vm.threads[i]->state.is_alive && thread_holds(vm.threads[i], object)) return true;
    }
    return false;
}

static bool leads_to(Ref holder, uint32_t offset, Ref object) {
    return holder != finalizers_box() && offset < object_size(holder) &&
           object_cell_kind(holder, offset) & CELL_REFERENCE && get_reference(holder, offset) == object &&
           !is_referent_cell(holder, offset);
}

// What holds the object by the way that a walk once came, or HELD_NOT if that is gone. The way is tested from its root,
// so each address is an object.
static Hold hold_of_old_way(const Thread *thread, Ref object) {
    static Refs way;
    Ref root = object;
    for (way.count = 0; !is_permanent(root) && visit_of(root)->holder; root = visit_of(root)->holder) {
        if (way.count == LONGEST_WAY) return HELD_NOT;
        VECTOR_PUSH(way, root);
    }
    Hold hold = is_permanent(root) || thread_holds(thread, root) ? HELD_NEARBY : HELD_ELSEWHERE;
    if (hold == HELD_ELSEWHERE && !any_thread_holds(root)) return HELD_NOT;
    for (size_t i = way.count; i-- > 0;) {
        const Visit *visit = visit_of(way.items[i]);
        if (!leads_to(visit->holder, visit->offset, way.items[i])) return HELD_NOT;
        if (!is_permanent(visit->holder) && is_group(visit->holder)) hold = HELD_ELSEWHERE;
    }
    return hold;
}

Hold object_hold(const Thread *thread, Ref object, void (*see)(Ref holder, uint32_t offset)) {
    open_visits();
    Hold hold = hold_of_old_way(thread, object);
    if (hold == HELD_NOT || (hold == HELD_ELSEWHERE && see)) {
        walk_all(thread, object);
        hold = hold_found(object);
    }
    if (hold != HELD_NEARBY) return hold;
    for (Ref at = object; see && !is_permanent(at) && visit_of(at)->holder; at = visit_of(at)->holder)
        see(visit_of(at)->holder, visit_of(at)->offset);
    return HELD_NEARBY;
}

// A finalizer may yet revive an object, after its weak references are cleared and before its phantom ones are.
const Refs *references_due(const Thread *thread) {
    walk_strongly(thread, 0);
    walk_on_through(is_soft, HELD_BY_JDK);
    walk.hold = HELD_WEAKLY;
    walk_on_from_finalizers();
    listed.count = 0;
    VECTOR_EACH (reference, walk.references) {
        Hold hold = hold_found(get_reference(*reference, REFERENT));
        if (may_be_followed(*reference) && hold >= (is_phantom(*reference) ? HELD_NOT : HELD_WEAKLY))
            VECTOR_PUSH(listed, *reference);
    }
    return &listed;
}

bool object_survives(Ref object) { return hold_found(object) < HELD_WEAKLY; }

static bool is_doomed(Ref object) { return hold_found(object) == HELD_WEAKLY && visit_of(object)->is_doomed; }

static bool doom_if_it_leads_there(Ref object) {
    if (hold_found(object) != HELD_WEAKLY || is_doomed(object)) return false;
    FOR_EACH_REFERENCE(object, address, {
        bool is_passed = !is_referent_cell(object, address - object) || is_kept_by_jdk(object);
        visit_of(object)->is_doomed |= is_passed && is_doomed(*cell_at(address));
    });
    return is_doomed(object);
}

// Both directions in turn, so that a list takes two passes whichever way it points.
static void doom_all_that_lead_to(Ref victim) {
    visit_of(victim)->is_doomed = true;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = walk.found.count; i-- > 0;) has_grown |= doom_if_it_leads_there(walk.found.items[i]);
        VECTOR_EACH (object, walk.found) has_grown |= doom_if_it_leads_there(*object);
    }
}

const Refs *references_loose(const Thread *thread, Ref victim) {
    walk_all(thread, 0);
    if (victim) doom_all_that_lead_to(victim);
    listed.count = 0;
    VECTOR_EACH (reference, walk.references) {
        Ref referent = get_reference(*reference, REFERENT);
        if (object_is_of_program(*reference) && (victim ? is_doomed(referent) : !object_survives(referent)))
            VECTOR_PUSH(listed, *reference);
    }
    return &listed;
}
