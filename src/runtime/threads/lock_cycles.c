#include "runtime/threads/lock_cycles.h"

#include "runtime/classes/initialise.h"
#include "runtime/classes/loader.h"
#include "runtime/memory/object.h"

#define LOCKS "java/util/concurrent/locks/"
#define READ_WRITE LOCKS "ReentrantReadWriteLock"

// A writer waits for every reader. The lock itself knows two of them, the first and the latest.
enum { MOST_HOLDERS = 3 };

typedef struct {
    const Thread *threads[MOST_HOLDERS];
} Holders;

static const Thread *thread_in_field(Ref object, uint32_t offset) {
    return get_reference(object, offset) ? thread_of_object(get_reference(object, offset)) : NULL;
}

static const Thread *owner_of(Ref sync) {
    return thread_in_field(sync, OFFSET(LOCKS "AbstractOwnableSynchronizer", "exclusiveOwnerThread"));
}

// Only these locks can be released by nobody but their holder.
static bool is_of_family(Ref sync, Symbol family) {
    return sync && class_of(sync)->super && class_of(sync)->super->name == family;
}

static const Thread *latest_reader(Ref sync) {
    Ref counter = get_reference(sync, OFFSET(READ_WRITE "$Sync", "cachedHoldCounter"));
    if (!counter || !get_int(counter, OFFSET(READ_WRITE "$Sync$HoldCounter", "count"))) return NULL;
    uint64_t id = get_long(counter, OFFSET(READ_WRITE "$Sync$HoldCounter", "tid"));
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        const ThreadState *state = &vm.threads[i]->state;
        if (state->is_alive && get_long(state->object, OFFSET("java/lang/Thread", "tid")) == id) return vm.threads[i];
    }
    return NULL;
}

// The real code parks in `acquire(node, arg, shared, interruptible, timed, time)` of the lock's synchronizer.
static Holders holders_behind_park(const Thread *thread) {
    enum { SHARED = 3, INTERRUPTIBLE = 4, ARGUMENT_SLOTS = 8, PARKING_FRAMES = 5 };
    Ref sync = get_reference(thread->state.object, OFFSET("java/lang/Thread", "parkBlocker"));
    bool has_readers = is_of_family(sync, SYMBOL(READ_WRITE "$Sync"));
    if (!has_readers && !is_of_family(sync, SYMBOL(LOCKS "ReentrantLock$Sync"))) return (Holders){0};
    for (uint32_t back = 0; back < PARKING_FRAMES && back < thread->state.depth; back++) {
        const Frame *frame = thread_top(thread) - back;
        if (frame->method->name != SYMBOL("acquire") || frame->method->argument_slots < ARGUMENT_SLOTS) continue;
        unsigned wider = frame->method->argument_slots - ARGUMENT_SLOTS; // `arg` may be a long
        if (frame->registers[INTERRUPTIBLE + wider]) break;
        if (!has_readers || frame->registers[SHARED + wider]) return (Holders){{owner_of(sync)}};
        return (Holders){
            {owner_of(sync), thread_in_field(sync, OFFSET(READ_WRITE "$Sync", "firstReader")), latest_reader(sync)}};
    }
    return (Holders){0};
}

static Holders holders_awaited_by(const Thread *thread) {
    const Guard *guard = &thread->state.guard;
    if (guard->timed) return (Holders){0};
    switch ((GuardKind)guard->kind) {
    case GUARD_MONITOR:
        return (Holders){{header_of(guard->object)->owner ? vm.threads[header_of(guard->object)->owner - 1] : NULL}};
    case GUARD_CLASS: return (Holders){{class_initialiser(guard->object)}};
    case GUARD_ZERO:
        if (guard->interruptible || !is_of_family(guard->object, SYMBOL(LOCKS "ReentrantLock$Sync"))) break;
        return (Holders){{owner_of(guard->object)}};
    case GUARD_PERMIT: return holders_behind_park(thread);
    default: break;
    }
    return (Holders){0};
}

bool thread_is_in_lock_cycle(const Thread *thread) {
    static VECTOR(const Thread *) open;
    static uint64_t search_number, met_in[MAX_THREADS];
    search_number++;
    open.count = 0;
    for (VECTOR_PUSH(open, thread); open.count;) {
        Holders holders = holders_awaited_by(VECTOR_POP(open));
        for (unsigned i = 0; i < MOST_HOLDERS; i++) {
            const Thread *holder = holders.threads[i];
            if (holder == thread) return true;
            if (!holder || met_in[holder->index] == search_number) continue;
            met_in[holder->index] = search_number;
            VECTOR_PUSH(open, holder);
        }
    }
    return false;
}
