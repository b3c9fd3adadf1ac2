#include "runtime/threads/family.h"

#include "base/hash.h"
#include "runtime/vm.h"

#define LATE_CHILDREN thread_child_bit(UINT32_MAX)

// The parent's masks say what it knows of the first children, and late ones must say it themselves.
static bool is_late(const Thread *child) { return thread_child_bit(child->state.ordinal) == LATE_CHILDREN; }

void family_restate(Thread *thread) {
    ThreadState *state = &thread->state;
    uint64_t own = (uint64_t)state->kin << 32 | (state->kin && state->is_ending) << 16 |
                   (is_late(thread) ? state->seasons_known : 0U) << 8 | state->season;
    state->standing = own ? hash_word(own) : 0;
    for (unsigned season = 0; state->child_count && season < SEASONS; season++)
        state->standing = hash_pair(state->standing + state->child_count, state->busy_children[season]);
    state->birthmark = state->library_birthmark = state->initialising ? state->initialising : state->name;
    // What a loop makes for each of its threads is then told apart, at next to no cost in matches.
    if (vm.revision >= REVISION_REDUCING && !state->initialising) state->birthmark += state->child_count * 0x9e3779b1U;
}

void family_adopt(Thread *parent, Thread *child) {
    child->state.parent_name = parent->state.name;
    child->state.ordinal = parent->state.child_count++;
    child->state.name = (uint32_t)hash_pair(parent->state.name, child->state.ordinal);
    for (unsigned season = 0; season < SEASONS; season++) {
        parent->state.busy_children[season] |= thread_child_bit(child->state.ordinal);
        parent->state.late_children[season] += is_late(child);
    }
    family_restate(parent);
    family_restate(child);
}

static void learn_of_seasons(Thread *parent, Thread *child, unsigned over) {
    ThreadState *state = &parent->state;
    thread_log(child);
    for (uint8_t *known = &child->state.seasons_known; *known < over; ++*known) {
        if (!is_late(child) || !--state->late_children[*known])
            state->busy_children[*known] &= ~thread_child_bit(child->state.ordinal);
    }
    child->state.signalled = 0;
    family_restate(parent);
    family_restate(child);
}

void family_note_signal(Thread *thread, Ref object) {
    if (!(vm.reductions & REDUCE_COMMUTING) || !thread->index || thread->state.season == SEASONS - 1) return;
    thread->state.season++;
    thread->state.signalled = object;
    family_restate(thread);
}

void family_hear_child(Thread *parent, Thread *child) { learn_of_seasons(parent, child, child->state.season); }

void family_hear_signals(Thread *parent, Ref object) {
    if (!(vm.reductions & REDUCE_COMMUTING)) return;
    // Only children that have a signal left to be heard; as a rule they are the latest.
    const ThreadState *state = &parent->state;
    int left =
        __builtin_popcountll(state->busy_children[SEASONS - 2] & ~LATE_CHILDREN) + state->late_children[SEASONS - 2];
    for (uint32_t i = vm.state.thread_count; left && --i > parent->index;) {
        Thread *child = vm.threads[i];
        if (!family_is_child(parent, child) || child->state.seasons_known >= SEASONS - 1) continue;
        left--;
        if (child->state.signalled == object) family_hear_child(parent, child);
    }
}

void family_note_join(Thread *parent, Thread *child) { learn_of_seasons(parent, child, SEASONS); }

bool family_may_have_company(const Thread *thread) {
    const ThreadState *state = &thread->state;
    bool has_joined_all = !state->busy_children[SEASONS - 1] && state->child_count + 1 == vm.state.thread_count;
    return vm.state.live_threads > 1 || (vm.reductions && !has_joined_all);
}

void family_note_initialiser(Thread *thread, const Class *class) {
    for (uint32_t i = thread->state.depth; !class && i-- > 0;) {
        if (thread->frames[i].method->name == SYMBOL("<clinit>")) class = thread->frames[i].method->owner;
    }
    thread->state.initialising = class && vm.revision >= REVISION_REDUCING ? (uint32_t) class->id : 0;
    family_restate(thread);
}
