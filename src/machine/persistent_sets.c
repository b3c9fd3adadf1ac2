// Persistent sets (Godefroid, Valmari): from a state, only some threads need move, if nothing that the others can do
// without them depends on their next steps.
//
// The set grows from one thread. A member that can run has its step tried, and brings in each thread that has ever been
// seen to use what that step touches, or to make a global step. A member that waits brings in those who could let it
// go. So every path from the state either has a member's step that can be moved to its front, or commutes with all of
// them and is still possible after any one. Errors, deadlocks and sinks stay what they are under further steps, so none
// is lost, unless the others are put off for ever; check/engines/depth_first.c sees to that.
//
// What the threads "have ever been seen to use" is all that they can: take a shortest execution with a use that is not
// known. Up to there the sets were right, so the search comes to that use too, and it is news (rivals.h). A step that
// could keep another thread from ever showing such a use is opaque, and is in no set.
//
// Young objects from one origin share their uses, but one that no other thread can reach has no rivals.
//
// There is no set where a wait could expire. A thread that begins a short wait is global, and a long wait cannot expire
// while a member could run. Readings move the clock a little, which matters only to members that have a deadline: what
// they take from a long wait is time in which a member stood still, and so belongs to the stall that is assumed away.
#include "machine/machine.h"
#include "machine/trial.h"
#include "runtime/classes/initialise.h"
#include "runtime/classes/loader.h"
#include "runtime/reduction/rivals.h"
#include "runtime/threads/guard.h"

#define SYNCHRONIZER "java/util/concurrent/locks/AbstractQueuedSynchronizer"

enum { MOST_SEEDS = 4 };

// Where sets are seldom found, the search seldom looks for one.
enum { PLACES = 1 << 12, PLACE_DEPTH = 3, PATIENCE = 8, REWARD = 6, MOST_CREDIT = 100, TRIES_WITHOUT_CREDIT = 64 };

enum { DRY_SPELL = 256, STATES_PER_DRY_LOOK = 16 };

static int8_t credits[PLACES];
static uint64_t states_without_set;

// What is known of each thread in the present state, and in the present set.
typedef struct {
    uint64_t movable_in, examined_in, member_of;
    uint32_t first_rival, rival_end;
    bool is_bounded; // false if any thread may be its rival
} Standing;

static Standing standings[MAX_THREADS];
static uint64_t state_number, set_number;
static ThreadIndexes rivals, members;

void machine_forget_sets(void) {
    memset(credits, 0, sizeof credits);
    states_without_set = 0;
}

bool machine_arrival(Move *move) {
    if (!(vm.reductions & REDUCTIONS_WITH_ARRIVALS) || vm.state.exclusive || vm.state.has_lock_cycle) return false;
    for (uint32_t *index = &vm.state.arrived_threads; *index < vm.state.thread_count; ++*index) {
        const Thread *thread = vm.threads[*index];
        if (!thread_is_new(thread) || thread->state.is_virtual) continue;
        *move = (Move){(uint16_t)*index, .is_reduced = true, .is_partial = true, .is_arrival = true, .choice = -1};
        return true;
    }
    return false;
}

// Leaves in `contacts` its contended touches of objects that others can reach now. False if they do not tell what it
// depends on.
static bool try_step(const Thread *thread, bool *has_deadline) {
    Trial trial;
    trial_begin(&trial);
    contacts.all.count = 0;
    contacts.is_on = true;
    machine_step((Move){(uint16_t)thread->index, .is_reduced = true, .choice = -1});
    contacts.is_on = false;
    Footprint made = machine_last_step();
    bool is_plain = !footprint_is_all(made) && !gate.is_opaque && !vm.incomplete.text[0] && vm.stop != STOP_BUDGET &&
                    !vm.state.has_lock_cycle;
    *has_deadline = gate.has_deadline;
    trial_end(&trial);
    size_t kept = 0;
    VECTOR_EACH (contact, contacts.all) {
        bool was_made = contact->footprint.reads & made.reads || contact->footprint.writes & made.writes;
        if (was_made && contact->object < heap_tops.top && !young_is_private(contact->object, thread))
            contacts.all.items[kept++] = *contact;
    }
    contacts.all.count = kept;
    return is_plain;
}

static bool add_rivals_of_step(const Thread *thread) {
    bool has_deadline = false;
    if (thread->state.is_virtual || !try_step(thread, &has_deadline)) return false;
    if (has_deadline && !rivals_that_read_clock(thread, &rivals)) return false;
    VECTOR_EACH (contact, contacts.all) {
        if (!rivals_of_contact(thread, *contact, &rivals)) return false;
    }
    return rivals_that_are_global(thread, &rivals);
}

static bool add_one(const Thread *thread) {
    if (thread) VECTOR_PUSH(rivals, thread->index);
    return true;
}

// They must have the lock. Whoever holds an explicit one has yet to write its state.
static bool add_notifiers(const Thread *thread) {
    Ref object = thread->state.guard.object;
    if (thread->state.rank) {
        Ref sync = get_reference(object, OFFSET(SYNCHRONIZER "$ConditionObject", "this$0"));
        return rivals_that_write(thread, sync, OFFSET(SYNCHRONIZER, "state"), &rivals);
    }
    if (header_of(object)->owner) add_one(vm.threads[header_of(object)->owner - 1]);
    return rivals_that_write(thread, object, MONITOR_OFFSET, &rivals);
}

static bool add_enablers(const Thread *thread) {
    const Guard *guard = &thread->state.guard;
    Touch flag = interrupt_flag_of(thread, ACCESS_READ);
    if (guard->interruptible && !rivals_that_write(thread, flag.object, flag.offset, &rivals)) return false;
    if (guard->timed && !rivals_that_read_clock(thread, &rivals)) return false;
    switch ((GuardKind)guard->kind) {
    case GUARD_MONITOR: return add_one(vm.threads[header_of(guard->object)->owner - 1]);
    case GUARD_CLASS: return add_one(class_initialiser(guard->object));
    case GUARD_JOIN: return add_one(thread_of_object(guard->object));
    case GUARD_ZERO:
    case GUARD_POSITIVE:
    case GUARD_NOT_NULL: return rivals_that_write(thread, guard->object, guard->offset, &rivals);
    case GUARD_WAIT_SET: return add_notifiers(thread);
    case GUARD_SLEEP: return true;
    default: return false;
    }
}

static const Standing *examine(uint32_t index) {
    Standing *standing = &standings[index];
    if (standing->examined_in == state_number) return standing;
    standing->examined_in = state_number;
    standing->first_rival = (uint32_t)rivals.count;
    const Thread *thread = vm.threads[index];
    standing->is_bounded = standing->movable_in == state_number ? add_rivals_of_step(thread) : add_enablers(thread);
    standing->rival_end = (uint32_t)rivals.count;
    return standing;
}

// Gives whether it is a new member that can move.
static bool admit(uint32_t index) {
    if (standings[index].member_of == set_number) return false;
    standings[index].member_of = set_number;
    VECTOR_PUSH(members, index);
    return standings[index].movable_in == state_number;
}

// Gives how many of its members can move, or at least `limit` if it gives up.
static size_t grow_set(uint32_t seed, size_t limit) {
    set_number++;
    members.count = 0;
    size_t taken = admit(seed);
    for (size_t next = 0; next < members.count && taken < limit; next++) {
        const Standing *standing = examine(members.items[next]);
        if (!standing->is_bounded) return limit;
        for (uint32_t i = standing->first_rival; i < standing->rival_end; i++) taken += admit(rivals.items[i]);
    }
    return taken;
}

// A thread that only waited for something that nobody contends for is as a rule a set by itself. Otherwise the lowest
// go first, whoever ran last, so that paths finish one group before they begin the next and so meet again. One that has
// given way could keep the turn for a long time.
static size_t choose_seeds(const Moves *moves, uint32_t *seeds) {
    size_t count = 0;
    for (int is_contended = 0; is_contended <= 1; is_contended++) {
        VECTOR_EACH (move, *moves) {
            uint32_t i = move->thread;
            if (count == (is_contended ? MOST_SEEDS : MOST_SEEDS / 2)) break;
            if (!machine_gave_way(i) && machine_pending(i)->is_contended == is_contended) seeds[count++] = i;
        }
    }
    return count;
}

// A place is the code at which the seed rests, with its callers, and roughly how many can move.
static int8_t *credit_of(const Thread *seed, size_t movable) {
    uint64_t place = movable < MOST_SEEDS ? movable : MOST_SEEDS;
    for (uint32_t i = 0; i < PLACE_DEPTH && i < seed->state.depth; i++)
        place = place << 20 ^ handle_of(thread_top(seed)[-(int)i].at);
    return &credits[hash_word(place) % PLACES];
}

// A thread that is left over from earlier is a set by itself. It must go before a larger set branches, or each branch
// would have it to deal with. False if every set has all who can move; otherwise the smallest is the present one.
static bool find_smallest_set(const Moves *moves) {
    static unsigned tries;
    uint32_t seeds[MOST_SEEDS], best = 0;
    size_t seed_count = choose_seeds(moves, seeds), smallest = moves->count;
    for (size_t i = 0; i < seed_count && smallest > 1; i++) {
        int8_t *credit = credit_of(vm.threads[seeds[i]], moves->count);
        if (*credit <= -PATIENCE && ++tries % TRIES_WITHOUT_CREDIT) continue;
        size_t size = grow_set(seeds[i], smallest);
        if (size < smallest && *credit < MOST_CREDIT) *credit += REWARD;
        if (size >= smallest && smallest == moves->count && *credit > -PATIENCE) --*credit;
        if (size < smallest) smallest = size, best = seeds[i];
    }
    return smallest < moves->count && grow_set(best, moves->count) == smallest;
}

bool machine_keep_persistent_set(Moves *moves) {
    if (!(vm.reductions & REDUCE_PERSISTENT_SETS) || moves->count < 2) return false;

    if (++states_without_set > DRY_SPELL && states_without_set % STATES_PER_DRY_LOOK) return false;
    state_number++;
    VECTOR_EACH (move, *moves) {
        if (move->times_out || move->passage) return false;
        standings[move->thread].movable_in = state_number;
    }
    if (machine_neglected_thread() >= 0) return false;
    rivals.count = 0;
    rivals_begin();
    if (!find_smallest_set(moves) || !rivals_rely_on_answers()) return false;
    states_without_set = 0;
    size_t kept = 0;
    VECTOR_EACH (move, *moves) {
        if (standings[move->thread].member_of == set_number) moves->items[kept++] = *move;
    }
    moves->count = kept;
    return true;
}
