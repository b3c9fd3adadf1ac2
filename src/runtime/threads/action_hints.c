#include "runtime/threads/action_hints.h"

#include "runtime/memory/access.h"
#include "runtime/ordering/order.h"
#include "runtime/reduction/commuting.h"
#include "runtime/reduction/discipline.h"
#include "runtime/reduction/facts.h"
#include "runtime/reduction/kin.h"
#include "runtime/reduction/lessons.h"
#include "runtime/reduction/retries.h"
#include "runtime/reduction/task_threads.h"
#include "runtime/reduction/visibility.h"
#include "runtime/reduction/weak_places.h"
#include "runtime/threads/family.h"

bool action_drops_result(const Thread *thread) { return commuting_drops_result(thread); }

static uint64_t orders_threads(Ref object) { return lesson_about(LESSON_ADDITIONS_ORDER, object_lumped_name(object)); }

bool action_begin_addition(Thread *thread, Ref object, uint32_t offset, char type, unsigned mode) {
    unsigned size = type_size(type);
    bool commutes = vm.reductions & REDUCE_COMMUTING && (type == 'I' || type == 'J') && offset % size == 0 &&
                    access_needs_gate(object) && commuting_drops_result(thread);
    if (commutes && memory_is_weak())
        commutes = access_is_volatile(mode) && !weak_object(object) && !lesson_is_in_force(orders_threads(object));
    if (!commutes) return access_begin(thread, object, offset, size, mode);
    mode |= type == 'I' ? ACCESS_ADDS_INT : ACCESS_ADDS_LONG;
    gate.addition = vm.instructions;
    return action_begin(thread, &(Action){ACTION_ACCESS, TOUCHING({object, offset, mode, size})});
}

bool action_skips_edge(const Thread *thread, Ref object) {
    bool commutes = (gate.addition == vm.instructions && !action_opens_transition()) || gate.soft_lock == object ||
                    thread_top(thread)->flags & FRAME_COMMUTES;
    if (!commutes || !weak_may_skip_edges()) return false;
    return vm.state.has_skipped_edge = true;
}

void action_note_edge(Thread *thread, Ref object) {
    if (gate.addition == vm.instructions) lesson_note(orders_threads(object), true);
    commuting_watch(thread, ACTION_ACCESS, true);
}

void action_offer_retry(Thread *thread, Ref object, uint32_t offset, unsigned mode) {
    if (!(vm.reductions & REDUCE_RETRY_LOOPS) || !gate.turn.is_reduced || action_opens_transition()) return;
    // A later read could learn more than a weaker compare-and-set does. And the race test needs a rest before that.
    gate.may_be_retry &= access_is_volatile(mode) || !vm.follows_java_model;
    if (gate.may_be_retry && retries_round_is_idle(thread, object, offset))
        gate.first_instruction = vm.instructions;
    else
        retries_note_busy_round(thread, object, offset);
    gate.may_be_retry = false;
}

static uint64_t doubt_of(Ref collection) {
    return lesson_about(LESSON_NO_COMMUTING_CALLS, object_lumped_name(collection));
}

bool action_calls_may_commute(const Thread *thread, Ref collection) {
    // A function that changes its own map can see how the keys are chained.
    if (is_in_commuting_call(thread) && thread->state.commuting_subject == object_lumped_name(collection) &&
        !(thread_top(thread)->flags & FRAME_COMMUTES))
        lesson_note(doubt_of(collection), true);
    return vm.reductions & REDUCE_COMMUTING && has_sections() && access_needs_gate(collection) &&
           !(thread_top(thread)->flags & FRAME_SECTION) && !is_in_commuting_call(thread) &&
           !lesson_is_in_force(doubt_of(collection));
}

bool action_begin_keyed(Thread *thread, Ref collection, uint32_t key, unsigned mode, bool is_for_point) {
    Touch touch = {collection, key, mode | ACCESS_KEYED};
    return action_begin(thread, &(Action){ACTION_BULK_ACCESS, .touches = &touch, .touch_count = !is_for_point});
}

bool action_shares_key(Thread *thread, Ref collection, uint32_t key) {
    bool is_shared =
        discipline_note_location(thread, collection, FIRST_KEY_CELL + key, ACCESS_WRITE | ACCESS_UNPROTECTED);
    if (is_shared) lesson_note(doubt_of(collection), true);
    return is_shared;
}

void action_enter_commuting_call(Thread *thread, Ref collection) {
    thread_top(thread)->flags |= SECTION_FUSED | FRAME_COMMUTES;
    thread->state.commuting_depth = thread->state.depth;
    thread->state.commuting_subject = object_lumped_name(collection);
    action_end_fused_step();
}

// Each event matters beside one other.
static const struct {
    LessonKind own, other;
} map_lessons[] = {[MAP_FILLED] = {LESSON_MAP_FILLED, LESSON_CHAIN_TRAVERSED},
                   [MAP_GROWN] = {LESSON_MAP_GROWN, LESSON_MAP_TRAVERSED},
                   [MAP_TRAVERSED] = {LESSON_MAP_TRAVERSED, LESSON_MAP_GROWN},
                   [MAP_CHAIN_TRAVERSED] = {LESSON_CHAIN_TRAVERSED, LESSON_MAP_FILLED}};

void action_note_map_event(MapEvent event) {
    LessonKind own = map_lessons[event].own;
    if (lesson_note_beside(own, map_lessons[event].other)) lesson_note(lesson_about(own, 0), true);
}

static bool knows_both(MapEvent event) {
    return lesson_is_in_force(lesson_about(map_lessons[event].other, 0)) &&
           lesson_is_in_force(lesson_about(map_lessons[event].own, 0));
}

bool action_maps_may_commute(void) { return !knows_both(MAP_FILLED) && !knows_both(MAP_GROWN); }

void action_note_placed_key(const Thread *thread, Ref object) {
    bool runs_ahead = vm.reductions & (REDUCTIONS_WITH_ARRIVALS | REDUCE_TASK_THREADS);
    if (!runs_ahead || !access_needs_gate(object) || !family_may_have_company(thread)) return;
    lesson_note(lesson_about(LESSON_SHARED_KEY_PLACED, 0), true);
    if (vm.state.has_kin || vm.state.has_task_threads) discipline_forget_soon();
}

void action_note_loose_latch(Ref sync) {
    if (vm.reductions & REDUCE_COMMUTING && action_has_threads())
        lesson_note(lesson_about(LESSON_LOOSE_LATCH, object_lumped_name(sync)), true);
}

bool action_latch_is_tight(Ref sync) {
    return !lesson_is_in_force(lesson_about(LESSON_LOOSE_LATCH, object_lumped_name(sync)));
}

void action_single_out(const Thread *thread) {
    if (!thread) return;
    kin_tell_apart(thread);
    if (thread->state.is_task) facts_learn(FACT_REAL_POOLS);
}

void action_single_out_all(void) {
    kin_tell_all_apart();
    if (vm.state.has_task_threads) facts_learn(FACT_REAL_POOLS);
}

void action_note_release(const Thread *thread) {
    if (thread->state.has_half_joined) kin_note_release(thread);
}

void action_note_timed_join(void) { kin_note_timed_join(); }

void action_note_join(Thread *parent, Thread *child) {
    family_note_join(parent, child);
    kin_note_join(parent, child);
}

void action_note_task(bool lacks_worker, uint32_t workers) { task_threads_note_start(lacks_worker, workers); }
void action_note_stage(void) { task_threads_note_stage(); }

void action_note_real_stages(void) { task_threads_note_real_stages(); }

void action_note_common_pool(bool is_by_stage) { task_threads_note_common_pool(is_by_stage); }

void action_note_trace(const Thread *thread, bool is_taken, bool is_read) {
    if (vm.state.has_task_threads && !(thread_top(thread)->flags & SECTION_QUIET))
        task_threads_note_trace(thread, is_taken, is_read);
}

void action_note_failed_cast(void) {
    if (gate.may_be_retry) lesson_note(lesson_about(LESSON_CAST_FAILS_IN_RETRY, 0), true);
}
