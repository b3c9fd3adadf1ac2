#include "runtime/threads/lock_cycles.h"

#include "runtime/classes/initialise.h"
#include "runtime/classes/loader.h"
#include "runtime/memory/object.h"

#define LOCKS "java/util/concurrent/locks/"
#define LOCAL_MAP "java/lang/ThreadLocal$ThreadLocalMap"
#define READ_WRITE LOCKS "ReentrantReadWriteLock"

// The threads that the one asked about waits for, directly or not, and that are still to be followed.
static VECTOR(const Thread *) awaited;

static void await_thread(const Thread *thread) {
    if (thread) VECTOR_PUSH(awaited, thread);
}

static void await_thread_object(Ref object) { await_thread(object ? thread_of_object(object) : NULL); }

static void await_owner(Ref sync) {
    await_thread_object(get_reference(sync, OFFSET(LOCKS "AbstractOwnableSynchronizer", "exclusiveOwnerThread")));
}

// Only these locks can be released by nobody but their holder.
static bool is_of_family(Ref sync, Symbol family) {
    return sync && class_of(sync)->super && class_of(sync)->super->name == family;
}

// All readers but the first count their holds in a thread-local variable.
static bool counts_read_holds(const Thread *thread, Ref sync) {
    Ref variable = get_reference(sync, OFFSET(READ_WRITE "$Sync", "readHolds"));
    Ref map = get_reference(thread->state.object, OFFSET("java/lang/Thread", "threadLocals"));
    Ref table = map ? get_reference(map, OFFSET(LOCAL_MAP, "table")) : 0;
    for (int32_t i = 0; table && i < array_length(table); i++) {
        Ref entry = array_reference(table, i);
        if (!entry || get_reference(entry, OFFSET("java/lang/ref/Reference", "referent")) != variable) continue;
        Ref counter = get_reference(entry, OFFSET(LOCAL_MAP "$Entry", "value"));
        return counter && get_int(counter, OFFSET(READ_WRITE "$Sync$HoldCounter", "count"));
    }
    return false;
}

static void await_readers(Ref sync) {
    await_thread_object(get_reference(sync, OFFSET(READ_WRITE "$Sync", "firstReader")));
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        if (vm.threads[i]->state.is_alive && counts_read_holds(vm.threads[i], sync)) await_thread(vm.threads[i]);
    }
}

// A thread in the queue tries again only once it is the first, so a reader waits for a writer ahead of it.
static void await_those_ahead(Ref node) {
    const Class *class = class_of(node)->super;
    uint32_t before = class_declared_field(class, SYMBOL("prev"), NULL)->offset;
    uint32_t waiter = class_declared_field(class, SYMBOL("waiter"), NULL)->offset;
    while ((node = get_reference(node, before)) && get_reference(node, before))
        await_thread_object(get_reference(node, waiter));
}

// The real code parks in `acquire(node, arg, shared, interruptible, timed, time)` of the lock's synchronizer.
static void await_behind_park(const Thread *thread) {
    enum { NODE = 1, SHARED = 3, INTERRUPTIBLE = 4, ARGUMENT_SLOTS = 8, PARKING_FRAMES = 5 };
    Ref sync = get_reference(thread->state.object, OFFSET("java/lang/Thread", "parkBlocker"));
    bool has_readers = is_of_family(sync, SYMBOL(READ_WRITE "$Sync"));
    if (!has_readers && !is_of_family(sync, SYMBOL(LOCKS "ReentrantLock$Sync"))) return;
    for (uint32_t back = 0; back < PARKING_FRAMES && back < thread->state.depth; back++) {
        const Frame *frame = thread_top(thread) - back;
        if (frame->method->name != SYMBOL("acquire") || frame->method->argument_slots < ARGUMENT_SLOTS) continue;
        unsigned wider = frame->method->argument_slots - ARGUMENT_SLOTS; // `arg` may be a long
        if (frame->registers[INTERRUPTIBLE + wider]) return;
        await_owner(sync);
        if (has_readers && frame->registers[SHARED + wider]) await_those_ahead((Ref)frame->registers[NODE]);
        if (has_readers && !frame->registers[SHARED + wider]) await_readers(sync);
        return;
    }
}

static void follow(const Thread *thread) {
    const Guard *guard = &thread->state.guard;
    if (guard->timed) return;
    if (guard->kind == GUARD_MONITOR && header_of(guard->object)->owner)
        await_thread(vm.threads[header_of(guard->object)->owner - 1]);
    else if (guard->kind == GUARD_CLASS)
        await_thread(class_initialiser(guard->object));
    else if (guard->kind == GUARD_PERMIT)
        await_behind_park(thread);
    else if (guard->kind == GUARD_ZERO && !guard->interruptible &&
             is_of_family(guard->object, SYMBOL(LOCKS "ReentrantLock$Sync")))
        await_owner(guard->object);
}

bool thread_is_in_lock_cycle(const Thread *thread) {
    static uint64_t search_number, met_in[MAX_THREADS];
    search_number++;
    awaited.count = 0;
    for (follow(thread); awaited.count;) {
        const Thread *next = VECTOR_POP(awaited);
        if (next == thread) return true;
        if (met_in[next->index] != search_number) follow(next);
        met_in[next->index] = search_number;
    }
    return false;
}
