#include "runtime/threads/action.h"

#include "runtime/assumptions.h"
#include "runtime/observers.h"
#include "runtime/ordering/edges.h"
#include "runtime/ordering/pruning.h"
#include "runtime/reduction/commuting.h"
#include "runtime/reduction/facts.h"
#include "runtime/reduction/kin.h"
#include "runtime/reduction/races.h"
#include "runtime/reduction/retries.h"
#include "runtime/reduction/rivals.h"
#include "runtime/reduction/task_threads.h"
#include "runtime/reduction/visibility.h"
#include "runtime/reduction/weak_places.h"
#include "runtime/threads/action_access.h"
#include "runtime/threads/action_survey.h"
#include "runtime/threads/clock.h"
#include "runtime/threads/family.h"
#include "runtime/threads/guard.h"
#include "runtime/threads/history.h"
#include "runtime/threads/loops.h"

Gate gate;
uint64_t access_memo[MEMO_SIZE];

static uint64_t round_number;

void action_begin_round(void) {
    if (!round_number) populate_pages(access_memo, sizeof access_memo);
    round_number++;
}

// An observer must hear of every access, so then nothing is entered, and under this salt nothing is found.
static bool uses_memo(void) { return !observers.want_points && !observers.want_synchronisation; }

void action_open_turn(Thread *thread, Turn turn) {
    ThreadState *state = &thread->state;
    INVARIANT(state->is_alive);
    // Until its first visible action, a new thread touches nothing that others see.
    bool is_new = thread_is_new(thread);
    // A thread that leaves a wait set by itself changes what a notification does.
    bool is_global = turn.times_out || state->guard.kind == GUARD_WAIT_SET;
    gate =
        (Gate){is_global ? FOOTPRINT_ALL : (Footprint){0, 0}, .first_instruction = vm.instructions + 1, .turn = turn};
    gate.began_with_choice = turn.choice >= 0;
    gate.is_first_step = is_new;
    gate.memo_salt =
        hash_word(((round_number * 2 + uses_memo()) << 32 | state->name) * 0x9e3779b97f4a7c15U + thread->index);
    bool arrives = turn.is_reduced && vm.reductions & REDUCTIONS_WITH_ARRIVALS && !state->is_virtual;
    // It may drop the last reference to something, though.
    if (is_new && vm.reducing && !(vm.facts & FACT_REFERENCES) && !arrives) action_join_next();
    if (state->pending.kind == ACTION_ACCESS && !state->pending.is_write && turn.is_reduced)
        gate.may_be_retry = vm.reductions & REDUCE_RETRY_LOOPS && retries_note_read(thread);
    state->pending = (Pending){state->pending.kind};
}

void action_close_turn(Thread *thread) {
    if (memory_is_weak()) ledger_prune();
    if (UNLIKELY(gate.soft_lock | thread->state.commuting_depth)) commuting_end_step(thread);
    if (UNLIKELY(vm.state.has_task_threads) && thread->state.is_alive) task_threads_watch_rest(thread);
}

// The short cuts that hold only as long as the thread does nothing unusual.
static void watch_short_cuts(Thread *thread, ActionKind kind, Survey survey) {
    const ThreadState *state = &thread->state;
    bool shows = survey.is_visible || survey.is_contended;
    if (UNLIKELY(gate.soft_lock | state->commuting_depth)) commuting_watch(thread, kind, shows);
    if (UNLIKELY(state->kin | state->has_half_joined)) kin_watch(thread, kind, shows);
}

static void make_global(const Thread *thread) {
    gate.footprint = FOOTPRINT_ALL;
    rivals_note_global(thread);
}

// What only ends a path takes nothing from a step that is made before it.
static void note_global_action(const Thread *thread, ActionKind kind) {
    gate.footprint = FOOTPRINT_ALL;
    if (kind == ACTION_CLOCK)
        rivals_note_reading(thread);
    else if (kind != ACTION_EXIT && kind != ACTION_DISCARD)
        rivals_note_global(thread);
}

// It commutes with all but what moves the clock. Enough of them do that too, unless the pool has no task for later.
static void note_glance(const Thread *thread) {
    gate.has_deadline = true;
    if (!(thread_top(thread)->flags & FRAME_IS_PROMPT)) rivals_note_reading(thread);
}

static bool ends_transition(Thread *thread, bool is_visible) {
    if (!phase_switches_threads() || thread->state.atomic_depth || vm.state.live_threads == 1) {
        gate.has_free_point &= !is_visible;
        return false;
    }
    if (is_visible && gate.has_free_point) gate.first_instruction = vm.instructions;
    gate.has_free_point &= !is_visible;
    bool ends = is_visible && !action_opens_transition();
    return UNLIKELY(observers.want_points) ? observers_end_at_point(thread, ends) : ends;
}

static Awaited rest_before(Thread *thread, const Action *action, bool is_contended) {
    Touch first = action->touch_count ? action->touches[0] : (Touch){0};
    thread->state.pending =
        (Pending){action->kind,        first.mode & ACCESS_WRITE,     is_contended, false, first.object, first.offset,
                  (uint8_t)first.size, access_is_volatile(first.mode)};
    vm.stop = STOP_SWITCH;
    if (action->kind == ACTION_ACCESS && vm.races) races_note_rest(thread, first);
    return AWAIT_PENDING;
}

// False if the transition ends here.
static bool pass_point(Thread *thread, const Action *action, Survey survey) {
    watch_short_cuts(thread, action->kind, survey);
    bool is_access = action->kind == ACTION_ACCESS || action->kind == ACTION_BULK_ACCESS;
    bool may_race = is_access && survey.is_contended && vm.follows_java_model;
    if (may_race && weak_needs_rest(thread, action->touches[0])) gate.has_free_point = false;
    if (ends_transition(thread, survey.is_visible)) return false;
    if (may_race) weak_note_access(thread, action->touches[0]);
    footprint_add(&gate.footprint, survey.footprint);
    gate.is_opaque |= survey.is_opaque;
    bool may_show = survey.is_visible || action->visibility != VISIBLE_IF_CONTENDED;
    bool is_global =
        action_traits(action->kind)->is_global || (action->kind != ACTION_ACCESS && vm.facts & FACTS_BEYOND_CELLS);
    if (may_show && is_global) note_global_action(thread, action->kind);
    if (UNLIKELY(action->kind == ACTION_GLANCE)) note_glance(thread);
    // The new thread must get a turn before this one's next action.
    if (action->kind == ACTION_START) gate.has_free_point = false;
    return true;
}

static Awaited settle(const Thread *thread, const Guard *guard) {
    bool is_interrupted = guard->interruptible && thread_is_interrupted(thread), times_out = gate.turn.times_out;
    gate.turn.times_out = false;
    // Synchronizers look at the interrupt flag before they try; join and park look after.
    if (is_interrupted && (guard->kind == GUARD_ZERO || guard->kind == GUARD_POSITIVE)) return AWAIT_INTERRUPTED;
    if (guard_holds(thread, guard)) return AWAIT_READY;
    if (is_interrupted) return AWAIT_INTERRUPTED;
    // With nobody else to wait for, time just passes.
    if (vm.state.live_threads == 1 && vm.phase != PHASE_RUN && guard_can_expire(guard) &&
        clock_hurries_lone_wait(thread))
        return AWAIT_TIMED_OUT;
    return times_out ? AWAIT_TIMED_OUT : AWAIT_PENDING;
}

// An action's guard has a duration, and a thread's has the deadline that was set when it first asked.
static Guard with_deadline(ThreadState *state, Guard guard) {
    if (!guard.timed) {
        guard.nanoseconds = 0;
    } else if (state->guard.kind == guard.kind && (state->has_attempted || clock_is_early())) {
        guard.nanoseconds = state->guard.nanoseconds;
    } else {
        guard.nanoseconds = clock_deadline(guard.nanoseconds);
        state->drift_at_wait = vm.state.drift;
        state->work_at_wait = vm.state.work.total;
    }
    return guard;
}

static Awaited await_guard(Thread *thread, const Action *action, Survey survey) {
    ThreadState *state = &thread->state;
    Guard guard = with_deadline(state, action->guard);
    // Having to wait lets the others into an atomic section, so it matters whether a release has happened yet.
    if (UNLIKELY(state->atomic_depth) && phase_switches_threads() && family_may_have_company(thread))
        facts_learn(FACT_THREAD_STATES | FACT_LOCK_QUEUES | FACT_THREAD_MONITORS);
    // Trying and having to wait is a step of its own if the program asks about thread states, or may be stalled first.
    bool is_watched = vm.facts & FACT_THREAD_STATES ||
                      (action_may_wait_late() && guard_can_expire(&guard) && guard.kind != GUARD_WAIT_SET);
    survey.is_visible |= is_watched;
    bool is_patient = clock_outlasts_stalls(action->guard.nanoseconds);
    gate.has_deadline |= guard.timed;
    if (UNLIKELY(guard.timed) && guard_can_expire(&guard) && !is_patient)
        rivals_note_global(thread), gate.is_opaque = true;
    // A reduced search may never see it wait, though it relies on the wait being long.
    if (UNLIKELY(is_patient && guard.timed) && vm.reductions && guard_can_expire(&guard) &&
        family_may_have_company(thread))
        assumption_note(ASSUMES_STALL);
    if (!pass_point(thread, action, survey)) {
        history_pause(&state->history);
        state->guard = guard;
        state->has_attempted = !is_watched || guard.kind == GUARD_WAIT_SET;
        if (!state->has_attempted && guard.timed && !clock_is_early()) state->guard.nanoseconds = INT64_MAX;
        return rest_before(thread, action, survey.is_visible);
    }
    Awaited outcome = settle(thread, &guard);
    if (outcome != AWAIT_READY) {
        history_pause(&state->history);
        if (!state->has_attempted) history_count(&state->history, guard.kind);
    }
    if (outcome == AWAIT_PENDING) {
        // A release is in no footprint, and one that came first would have let this fused step go further.
        bool is_cut_short = !survey.is_visible && survey.footprint.reads | survey.footprint.writes;
        if (is_cut_short) make_global(thread);
        if (state->has_attempted && thread_would_lose_permit(thread)) state->has_permit = false;
        state->guard = guard;
        state->has_attempted = true;
        return rest_before(thread, action, survey.is_visible);
    }
    // It goes on though its guard may be false, so a release is more to it than something that enables it.
    if (outcome == AWAIT_INTERRUPTED) make_global(thread);
    for (unsigned i = 0; action->kind == ACTION_LOCK && outcome == AWAIT_READY && i < action->touch_count; i++) {
        if (action->touches[i].mode & ACCESS_TAKES_LOCK)
            commuting_note_lock(thread, action->touches[i], survey.is_visible);
    }
    state->guard = (Guard){0};
    state->has_attempted = false;
    bool goes_on = clock_end_wait(thread, &guard, action->guard.nanoseconds, outcome == AWAIT_TIMED_OUT);
    if (state->history.is_waiting) history_resume(&state->history);
    return goes_on ? outcome : AWAIT_PENDING;
}

// Only the running thread acts, and never once the machine has stopped or while an exception is on its way.
static bool may_act(const Thread *thread) {
    return !phase_switches_threads() || (thread == vm.current && !vm.stop && !thread->state.exception);
}

__attribute__((noinline)) Awaited action_begin(Thread *thread, const Action *action) {
    INVARIANT(may_act(thread));
    INVARIANT(!action->guard.timed || action->guard.kind != GUARD_NONE);
    Survey survey = survey_action(thread, action);
    gate.may_be_retry &= action->kind == ACTION_ACCESS;
    if (UNLIKELY(vm.state.has_task_threads) && (action->guard.kind != GUARD_NONE || action->kind == ACTION_CLOCK))
        task_threads_watch_wait(thread, action);
    Awaited outcome = action->guard.kind != GUARD_NONE     ? await_guard(thread, action, survey)
                      : pass_point(thread, action, survey) ? AWAIT_READY
                                                           : rest_before(thread, action, true);
    if (memory_is_weak() && outcome && action->kind != ACTION_ACCESS && action->kind != ACTION_BULK_ACCESS)
        edge_of_action(thread, action, outcome);
    if (UNLIKELY(observers.want_instructions) && outcome) OBSERVERS_TELL(acts, thread, action);
    return outcome;
}

// Enters the access in the memo if one promotion holds for all its cells.
static __attribute__((noinline)) bool memorise(const Thread *thread, Touch touch, bool is_cache, uint64_t hash) {
    if (!uses_memo()) return false;
    Promotion promotion = PROMOTED_NOT;
    for (uint32_t at = touch.offset - touch.offset % CELL_SIZE; !is_cache && at < touch.offset + touch.size;
         at += CELL_SIZE) {
        promotion = visibility_of_cell(thread, touch.object, at, touch.mode);
        if (promotion && touch.offset % CELL_SIZE + touch.size > CELL_SIZE) return false;
    }
    *access_memo_entry(hash) = hash | promotion;
    return true;
}

__attribute__((flatten)) bool action_begin_unsure_access(Thread *thread, Ref object, uint32_t offset, unsigned size,
                                                         unsigned mode, uint64_t hash) {
    INVARIANT(may_act(thread) && action_has_threads() && action_may_be_seen(object));
    INVARIANT(!(mode & (ACCESS_RELAXED - 1) & ~(unsigned)(ACCESS_WRITE | ACCESS_SYNCHRONISING)));
    if (UNLIKELY(is_being_initialised(object)) && vm.reducing && uses_memo()) return true;
    const uint64_t *entry = access_memo_entry(hash);
    if (UNLIKELY((*entry ^ hash) > MEMO_ANSWER)) {
        Touch touch = {object, offset, mode, size};
        bool is_cache = (object_cell_kind(object, offset) & (CELL_CACHE | CELL_SCHEDULED)) == CELL_CACHE;
        // The memo does not know instructions, so an addition stays out of it.
        if (gate.soft_lock && !is_cache && commuting_adds_in_place(thread)) touch.mode |= ACCESS_ADDS_IN_PLACE;
        if (touch.mode != mode || !memorise(thread, touch, is_cache, hash))
            return is_cache || action_begin(thread, &(Action){ACTION_ACCESS, TOUCHING(touch)});
    }
    Promotion promotion = (Promotion)(*entry & MEMO_ANSWER);
    if (promotion == PROMOTED_NOT) return true;
    Action access = {ACTION_ACCESS, TOUCHING({object, offset, mode, size})};
    Survey survey = {0};
    survey_contended(thread, access.touches[0], offset / CELL_SIZE, promotion, &survey);
    return pass_point(thread, &access, survey) || rest_before(thread, &access, true);
}

bool action_begin_at_once(Thread *thread, const Action *action) {
    INVARIANT(action->guard.kind == GUARD_NONE);
    Survey survey = survey_action(thread, action);
    watch_short_cuts(thread, action->kind, survey);
    if (survey.is_visible)
        action_end_fused_step();
    else
        footprint_add(&gate.footprint, survey.footprint);
    // A replay must meet the same points whatever was learned.
    return !survey.is_visible && !(phase_switches_threads() && observers.want_points);
}

void action_extend(Thread *thread, Touch touch) {
    Survey survey = survey_action(thread, &(Action){TOUCHING(touch)});
    watch_short_cuts(thread, ACTION_ACCESS, survey);
    footprint_add(&gate.footprint, survey.footprint);
}

bool action_would_show(Thread *thread, Touch touch) {
    if (!action_has_threads() || !action_may_be_seen(touch.object)) return false;
    const Frame *fused_step = gate.fused_step;
    Promotion promotion = visibility_of_cell(thread, touch.object, touch.offset, touch.mode);
    return promotion != PROMOTED_NOT && claim_switch_point(thread, promotion, &fused_step);
}

bool action_reach_origin(void) { return vm.phase != PHASE_PRELUDE || vm_stop(STOP_ORIGIN); }

// No other thread runs between a choice and its value, so a loop from choice to choice must let them in.
static bool would_keep_turn_for_ever(const Thread *thread) {
    return gate.began_with_choice && vm.state.live_threads > 1 && phase_switches_threads() &&
           !thread->state.atomic_depth && vm.revision >= REVISION_FAITHFUL && thread_loops(thread) & LOOP_MAY_RECUR;
}

int32_t action_choose(Thread *thread, uint32_t count, const char *name) {
    INVARIANT(count > 0);
    if (!phase_is_analysis() || count == 1) return 0;
    if (!action_reach_origin()) return -1;
    int32_t choice = gate.turn.choice;
    gate.turn.choice = -1;
    if (choice >= 0) return choice;
    if (would_keep_turn_for_ever(thread)) return rest_before(thread, &(Action){ACTION_CHOICE}, true), -1;
    vm.state.choice_count = count;
    vm.state.choice_name = name;
    vm.state.choice_is_unforced = false;
    thread->state.pending = (Pending){ACTION_CHOICE};
    vm.stop = STOP_CHOICE;
    return -1;
}

int32_t action_choose_unforced_of(Thread *thread, uint32_t count, const char *name) {
    int32_t choice = action_choose(thread, count, name);
    vm.state.choice_is_unforced = choice < 0;
    return choice;
}

bool action_give_way(Thread *thread, ActionKind kind) {
    Stage *stage = &thread->state.midway.stage;
    INVARIANT(*stage == STAGE_NONE || *stage == STAGE_GAVE_WAY);
    *stage = *stage == STAGE_NONE ? STAGE_GAVE_WAY : STAGE_NONE;
    return *stage == STAGE_NONE || rest_before(thread, &(Action){kind}, true);
}

bool action_learn_fact(uint32_t fact) { return facts_learn(fact); }
