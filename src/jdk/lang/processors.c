// The number of processors, and where a verdict depends on it.
#include "base/files.h"
#include "jdk/callers.h"
#include "runtime/assumptions.h"
#include "runtime/native.h"

#define CONCURRENT "java/util/concurrent/"
#define POOL CONCURRENT "ForkJoinPool"

static const Method *caller_of(const Call *call) { return thread_top(call->thread)->method; }

static bool is_initialising_pool(const Thread *thread) {
    for (const Frame *frame = thread_top(thread); frame > thread->frames && frame->method->owner->in_jdk; frame--) {
        if (frame->method->name == SYMBOL("<clinit>")) return frame->method->owner->name == SYMBOL(POOL);
    }
    return false;
}

// The common pool's size matters only once the pool is used, and the number of an adder's cells never does.
static bool can_matter(const Call *call) {
    const Class *caller = caller_of(call)->owner;
    if (!caller->in_jdk) return class_is_of_program(caller);
    return caller->name != SYMBOL(CONCURRENT "atomic/Striped64") && !is_initialising_pool(call->thread);
}

// The JDK spins before it blocks when it sees several processors, which adds states and changes no outcome.
static NativeStatus processors(Call *call) {
    static const char *const spinners[] = {CONCURRENT "Phaser", CONCURRENT "SynchronousQueue",
                                           CONCURRENT "LinkedTransferQueue", CONCURRENT "Exchanger",
                                           CONCURRENT "ConcurrentHashMap"};
    for (size_t i = 0; i < COUNT_OF(spinners); i++) {
        if (text_starts_with(caller_of(call)->owner->name, spinners[i])) return return_int(call, 1);
    }
    if (can_matter(call)) assumption_note(ASSUMES_PROCESSORS);
    return return_int(call, vm.processors);
}

static void note_if_common(Ref pool) {
    if (pool == get_reference(CLASS(POOL)->statics, OFFSET(POOL, "common"))) assumption_note(ASSUMES_PROCESSORS);
}

static NativeStatus construct_worker(Call *call) {
    note_if_common(argument_reference(call, 2));
    return NATIVE_DECLINED;
}

static NativeStatus ask_pool(Call *call) {
    note_if_common(argument_reference(call, 0));
    return NATIVE_DECLINED;
}

// CompletableFuture asks when it is initialised, whether or not a stage will be asynchronous.
static NativeStatus ask_common_pool(Call *call) {
    if (caller_of(call)->owner->name != SYMBOL(CONCURRENT "CompletableFuture")) assumption_note(ASSUMES_PROCESSORS);
    return NATIVE_DECLINED;
}

// It stands in for a common pool that is too small.
static NativeStatus run_without_pool(Call *call) {
    (void)call;
    assumption_note(ASSUMES_PROCESSORS);
    return NATIVE_DECLINED;
}

const NativeEntry processors_natives[] = {
    {"java/lang/Runtime", "availableProcessors", processors},
    {"sun/management/VMManagementImpl", "getAvailableProcessors", processors},
    {CONCURRENT "ForkJoinWorkerThread", "<init>(Ljava/lang/ThreadGroup;L", construct_worker},
    {POOL, "getParallelism", ask_pool},
    {POOL, "getCommonPoolParallelism", ask_common_pool},
    {CONCURRENT "CompletableFuture$ThreadPerTaskExecutor", "execute", run_without_pool, .releases = UNTIL_21},
    {0},
};
