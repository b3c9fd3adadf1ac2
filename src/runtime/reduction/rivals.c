#include "runtime/reduction/rivals.h"

#include "runtime/classes/loader.h"
#include "runtime/reduction/use_table.h"

enum { REMEMBERED_NAMES = 1 << 14, FEW_THREADS = 32 };

typedef struct {
    Location *location;
    uint16_t version;
} Answer;

Contacts contacts;

static VECTOR(Answer) answers;

// Such steps are quiet writes to these cells of one object, so that they are no conflict with each other.
enum { GLOBAL_STEPS, READINGS };

static Ref everything(void) {
    static Ref box;
    return box ? box : (box = CLASS("java/lang/Object")->statics);
}

void rivals_note_contact(const Thread *thread, Ref object, uint32_t cell, unsigned mode, Footprint footprint) {
    VECTOR_PUSH(contacts.all, (Contact){location_key(object, cell), object, mode_in_section(thread, mode), footprint});
}

static void note_step(const Thread *thread, uint32_t cell) {
    if (vm.reductions & REDUCE_PERSISTENT_SETS && phase_switches_threads())
        discipline_note_location(thread, everything(), cell, ACCESS_WRITE | ACCESS_QUIET | ACCESS_UNPROTECTED);
}

void rivals_note_global(const Thread *thread) { note_step(thread, GLOBAL_STEPS); }
void rivals_note_reading(const Thread *thread) { note_step(thread, READINGS); }

void rivals_begin(void) { answers.count = 0; }

// NULL if it has not been started on this path.
static const Thread *thread_named(uint32_t name) {
    static uint16_t indexes[REMEMBERED_NAMES];
    uint16_t *index =
        &indexes[name % (vm.state.thread_count < FEW_THREADS ? REMEMBERED_NAMES / FEW_THREADS : REMEMBERED_NAMES)];
    if (*index < vm.state.thread_count && vm.threads[*index]->state.name == name) return vm.threads[*index];
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        if (vm.threads[i]->state.name == name) return vm.threads[*index = (uint16_t)i];
    }
    return NULL;
}

static void add_if_alive(const Thread *thread, ThreadIndexes *rivals) {
    if (thread->state.is_alive) VECTOR_PUSH(*rivals, thread->index);
}

// Neither a thread's season nor the number of its children ever goes back.
static bool may_come_to(const Thread *thread, const Use *use) {
    return thread->state.season <= use_season(use->mode) && thread->state.child_count <= use->most_children;
}

static bool add_users(const Use *use, ThreadIndexes *rivals) {
    const Thread *user = use->is_group ? NULL : thread_named(use->thread);
    if (user && may_come_to(user, use)) add_if_alive(user, rivals);
    if (user) return true;
    const Thread *parent = use->ordinals ? thread_named(use->parent) : NULL;
    if (!parent) return false;
    add_if_alive(parent, rivals);
    if (!use->is_group) return true;
    FOR_EACH_LIVE (i) {
        const ThreadState *state = &vm.threads[i]->state;
        bool is_member = !use->is_kin || state->kin == use->thread || thread_is_new(vm.threads[i]);
        if (is_member && state->parent_name == use->parent && may_come_to(vm.threads[i], use))
            add_if_alive(vm.threads[i], rivals);
    }
    return true;
}

// The thread's locks are left aside, and it is taken to run beside all its children.
static bool add_interfering(const Thread *thread, uint64_t key, unsigned mode, ThreadIndexes *rivals) {
    Use own = use_by(thread, mode);
    memset(own.busy_children, UINT8_MAX, sizeof own.busy_children);
    own.most_children = UINT32_MAX;
    spin_lock(&use_table->lock);
    Location *location = location_for(key);
    VECTOR_PUSH(answers, (Answer){location, location->version});
    bool is_known = !location->will_be_crowded;
    FOR_EACH_USE (use, location) {
        if (is_known && uses_interfere(location, &own, use) && uses_may_meet(&own, use))
            is_known = add_users(use, rivals);
    }
    spin_unlock(&use_table->lock);
    return is_known;
}

bool rivals_of_contact(const Thread *thread, Contact contact, ThreadIndexes *rivals) {
    return add_interfering(thread, contact.key, contact.mode & ~(unsigned)ON_OWN_THREAD, rivals);
}

bool rivals_that_are_global(const Thread *thread, ThreadIndexes *rivals) {
    return add_interfering(thread, location_key(everything(), GLOBAL_STEPS), ACCESS_READ, rivals);
}

bool rivals_that_read_clock(const Thread *thread, ThreadIndexes *rivals) {
    return add_interfering(thread, location_key(everything(), READINGS), ACCESS_READ, rivals);
}

bool rivals_that_write(const Thread *thread, Ref object, uint32_t offset, ThreadIndexes *rivals) {
    return offset < TAIL_OFFSET &&
           add_interfering(thread, location_key(object, offset / CELL_SIZE), ACCESS_READ, rivals);
}

bool rivals_rely_on_answers(void) {
    bool are_current = true;
    spin_lock(&use_table->lock);
    VECTOR_EACH (answer, answers) are_current &= answer->location->version == answer->version;
    VECTOR_EACH (answer, answers) {
        if (are_current) answer->location->is_relied_on = answer->location->was_relied_on = true;
    }
    spin_unlock(&use_table->lock);
    return are_current;
}
