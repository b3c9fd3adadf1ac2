// Models of the natives that move data or ignore it: copies, files, and what only looks at an object's class.
#include "shadow/models.h"

#include "base/files.h"

#define UNSAFE "jdk/internal/misc/Unsafe"

static NativeStatus ignores_contents(Call *call, Expr *result) {
    *result = 0;
    NativeStatus status = run_real_native(call);
    return status == NATIVE_DECLINED ? run_bytecode(call) : status;
}

Unrepeatable shadow_unrepeatable;

// A ThreadLocal that is being asked for its value cannot have been collected.
static void note_collector(const Thread *thread) {
    const Frame *asker = thread_top(thread);
    while (asker > thread->frames && text_starts_with(asker->method->owner->name, "java/lang/ref/Reference")) asker--;
    if (!text_starts_with(asker->method->owner->name, "java/lang/ThreadLocal"))
        shadow_unrepeatable.saw_collector = true;
}

static NativeStatus asks_collector(Call *call, Expr *result) {
    *result = 0;
    note_collector(call->thread);
    return NATIVE_DECLINED;
}

static NativeStatus refers_to(Call *call, Expr *result) {
    note_collector(call->thread);
    NativeStatus status = ignores_contents(call, result);
    if (status == NATIVE_DONE && !call->result)
        doubt_identity(call->thread, argument_reference(call, 1),
                       get_reference(argument_reference(call, 0), OFFSET("java/lang/ref/Reference", "referent")));
    return status;
}

static NativeStatus holds_lock(Call *call, Expr *result) {
    NativeStatus status = ignores_contents(call, result);
    for (uint32_t i = 0; status == NATIVE_DONE && !call->result && i < call->thread->state.lock_count; i++)
        doubt_identity(call->thread, argument_reference(call, 0), call->thread->locks[i].object);
    return status;
}

static NativeStatus identity_hash_code(Call *call, Expr *result) {
    if (stands_for_interned(argument_reference(call, 0)))
        call->arguments[0] = pin_interned(call->thread, argument_reference(call, 0));
    if (argument_reference(call, 0) > shadow_unrepeatable.newest_hashed)
        shadow_unrepeatable.newest_hashed = argument_reference(call, 0);
    if (shadow_stands_for_cached_box(argument_reference(call, 0)))
        shadow_inexact(call->thread, "the identity of a symbolic box was asked for");
    return ignores_contents(call, result);
}

// The terms move with the bytes; see shadow_native_store.
static NativeStatus copy(Call *call, Expr *result) {
    native_accesses.policy = ACCESSES_COPY;
    return model_opaque(call, result);
}

static NativeStatus clone_object(Call *call, Expr *result) {
    pin_length(call->thread, argument_reference(call, 0));
    return copy(call, result);
}

static Expr at_most(Expr left, Expr right) { return expr_relation(EXPR_LESS_EQUAL, left, right); }

static bool check_range(Thread *thread, Ref array, Value start, Value count) {
    Value length = shadow_length(array);
    if (!start.term && !count.term && !length.term) return true;
    Expr first = value_term(start, SORT_INT);
    Expr size = value_term(count, SORT_INT);
    Expr fits = expr_and(expr_and(at_most(expr_int(0), first), at_most(expr_int(0), size)),
                         at_most(size, expr_binary(EXPR_SUBTRACT, value_term(length, SORT_INT), first)));
    bool holds = (int32_t)start.bits >= 0 && (int32_t)count.bits >= 0 && start.bits + count.bits <= length.bits;
    return shadow_branch(thread, fits, holds, BRANCH_CHECK);
}

static bool is_array(Ref object) { return object && class_is_array(class_of(object)); }

static NativeStatus array_copy(Call *call, Expr *result) {
    Thread *thread = call->thread;
    Ref from = argument_reference(call, 0);
    Ref to = argument_reference(call, 2);
    Value numbers[] = {argument_value(call, 1), argument_value(call, 3), argument_value(call, 4)};
    if (!is_array(from) || !is_array(to)) return ignores_contents(call, result);
    bool fits = check_range(thread, from, numbers[0], numbers[2]) && check_range(thread, to, numbers[1], numbers[2]);
    // To copy one array of open length into another just as long, it need not be known.
    bool is_whole =
        numbers[2].term && numbers[2].term == shadow_length(from).term && numbers[2].term == shadow_length(to).term;
    for (size_t i = 0; fits && i < COUNT_OF(numbers) - is_whole; i++) shadow_pin(thread, numbers[i]);
    native_accesses.policy = ACCESSES_COPY;
    NativeStatus status = native_run(call);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) shadow_note_message(thread, numbers[i]);
    return status;
}

static NativeStatus new_array(Call *call, Expr *result) {
    Value length = {call->arguments[1], argument_term(call, 1)};
    if (length.term && !shadow_check_size(call->thread, length, 0)) return NATIVE_PENDING;
    NativeStatus status = ignores_contents(call, result);
    if (status == NATIVE_DONE) shadow_set_length(call->thread, (Ref)call->result, length.term);
    shadow_note_message(call->thread, length);
    return status;
}

static NativeStatus array_length_of(Call *call, Expr *result) {
    NativeStatus status = ignores_contents(call, result);
    if (status == NATIVE_DONE) *result = shadow_length(argument_reference(call, 0)).term;
    return status;
}

// The caller goes on with a plain loop over what this leaves unexamined, which here is everything. The callers
// for longs and doubles have no such loop.
static NativeStatus vectorized_mismatch(Call *call, Expr *result) {
    Ref first = argument_reference(call, 0);
    Ref second = argument_reference(call, 3);
    Value length = argument_value(call, 6);
    if (first && second && !length.term && !has_symbolic_contents(first) && !has_symbolic_contents(second))
        return NATIVE_DECLINED;
    if (1U << argument_int(call, 7) == sizeof(int64_t)) return run_bytecode(call);
    *result = length.term ? expr_binary(EXPR_BIT_XOR, length.term, expr_int(-1)) : 0;
    return return_int(call, ~(int32_t)length.bits);
}

// The machine wrote the message for this run's values, so reading it depends on them.
static NativeStatus message(Call *call, Expr *result) {
    *result = 0;
    Expr condition = shadow_note(argument_reference(call, 0));
    if (condition) shadow_branch(call->thread, condition, true, BRANCH_PIN);
    return NATIVE_DECLINED;
}

#define CHANNEL(name)                                             \
    {"sun/nio/ch/FileDispatcherImpl", name, model_transfer}, {    \
        "sun/nio/ch/UnixFileDispatcherImpl", name, model_transfer \
    }
#define SOCKET(owner, reader, writer) \
    {"sun/nio/ch/" owner, reader, model_transfer}, { "sun/nio/ch/" owner, writer, model_transfer }

const Model memory_models[] = {
    {"java/lang/Object", "getClass", ignores_contents},
    {"java/lang/Object", "hashCode", identity_hash_code},
    {"java/lang/System", "identityHashCode", identity_hash_code},
    {"java/lang/Object", "notify*", ignores_contents},
    {"java/lang/Object", "wait(J)", model_opaque},
    {"java/lang/Object", "clone", clone_object},
    {"java/lang/VmLinker", "fill", copy},
    {"java/lang/VmLinker", "blank", model_opaque},
    {"java/lang/VmThreads", "reportUncaught", ignores_contents},
    {"java/lang/Class", "isInstance", ignores_contents},
    {"java/lang/Thread", "holdsLock", holds_lock},
    {"java/lang/Throwable", "fillInStackTrace(I)", ignores_contents},
    {"java/lang/Throwable", "getMessage", message},
    {"java/lang/StackTraceElement", "initStackTraceElements", ignores_contents},
    {"java/lang/ref/Reference", "refersTo0", refers_to},
    {"java/lang/ref/Reference", "get", asks_collector},
    {"java/lang/ref/ReferenceQueue", "poll", asks_collector},
    {"java/lang/ref/ReferenceQueue", "remove", asks_collector},
    {"java/lang/Runtime", "freeMemory", asks_collector},
    {"java/lang/Shutdown", "halt0", ignores_contents},
    {"java/lang/System", "arraycopy", array_copy},
    {"java/lang/reflect/Array", "newArray", new_array},
    {"java/lang/reflect/Array", "getLength", array_length_of},
    {"jdk/internal/util/ArraysSupport", "vectorizedMismatch", vectorized_mismatch},
    {"java/io/FileInputStream", "readBytes", model_transfer},
    {"java/io/FileOutputStream", "writeBytes", model_transfer},
    {"java/io/RandomAccessFile", "readBytes", model_transfer},
    {"java/io/RandomAccessFile", "writeBytes", model_transfer},
    {"java/io/VmFiles", "readInto", model_transfer},
    {"sun/nio/fs/UnixNativeDispatcher", "read", model_transfer},
    {"sun/nio/fs/UnixNativeDispatcher", "write", model_transfer},
    CHANNEL("read0"),
    CHANNEL("pread0"),
    CHANNEL("write0"),
    CHANNEL("pwrite0"),
    SOCKET("NioSocketImpl", "tryRead", "tryWrite"),
    SOCKET("SocketChannelImpl", "tryRead", "tryWrite"),
    SOCKET("SocketDispatcher", "read0", "write0"),
    SOCKET("VmSockets", "read", "write"),
    {UNSAFE, "copyMemory0", copy},
    {UNSAFE, "setMemory0", model_transfer},
    {UNSAFE, "freeMemory0", model_transfer},
    {UNSAFE, "throwException", ignores_contents},
    {0},
};
