// Policy: what a program prints is no part of its state, so prints commute, and need not pass through the buffers.
#include "jdk/lang/print.h"

#include "base/files.h"
#include "base/hash.h"
#include "jdk/concurrent/guarded.h"
#include "runtime/native.h"
#include "runtime/threads/monitor.h"

#define STREAM "java/io/PrintStream"

static Ref stream_box(int descriptor) { return box_named(hash_pair('O', (uint64_t)descriptor)); }

void print_note_standard_streams(void) {
    VECTOR_EACH (pair, vm.properties) {
        if (strstr(*pair, "encoding=") || text_starts_with(*pair, "line.separator=")) return;
    }
    Ref statics = CLASS("java/lang/System")->statics;
    box_set(stream_box(1), get_reference(statics, OFFSET("java/lang/System", "out")));
    box_set(stream_box(2), get_reference(statics, OFFSET("java/lang/System", "err")));
}

bool print_is_standard(Ref stream) {
    return stream && (stream == box_get(stream_box(1)) || stream == box_get(stream_box(2)));
}

// 0 unless the stream is a standard one, open, and with nothing buffered that must come first.
static int descriptor_of(Ref stream) {
    int descriptor = stream == box_get(stream_box(1)) ? 1 : stream == box_get(stream_box(2)) ? 2 : 0;
    Ref buffer = descriptor ? get_reference(stream, OFFSET(STREAM, "out")) : 0;
    return buffer && !get_int(buffer, OFFSET("java/io/BufferedOutputStream", "count")) ? descriptor : 0;
}

static bool await_monitor(Thread *thread, Ref stream) {
    Action lock = {ACTION_LOCK,
                   TOUCHING({stream, MONITOR_OFFSET, ACCESS_WRITE | ACCESS_UNPROTECTED | ACCESS_QUIET}),
                   {GUARD_MONITOR, .object = stream}};
    return monitor_is_held(thread, stream) || action_begin(thread, &lock) == AWAIT_READY;
}

// It must conflict with whoever takes the lock for longer. A modelled lock is taken at its queue's head.
static bool await_lock(Thread *thread, Ref sync) {
    Touch head = {sync, OFFSET(SYNCHRONIZER, "head"), ACCESS_WRITE | ACCESS_UNPROTECTED | ACCESS_QUIET};
    Touch state = {sync, STATE, ACCESS_UNPROTECTED};
    Action lock = {ACTION_LOCK,
                   TOUCHING(is_modelled_lock(sync) ? head : state),
                   {GUARD_ZERO, .offset = (uint8_t)STATE, .object = sync}};
    return get_reference(sync, OWNER) == thread->state.object || action_begin(thread, &lock) == AWAIT_READY;
}

// Of the releases that cupper runs on, only 21 has a lock in place of the stream's monitor.
static bool await_stream(Thread *thread, Ref stream) {
    bool may_have_lock = vm.jdk.release == 21 && vm.revision >= REVISION_FAITHFUL;
    Ref internal = may_have_lock ? get_reference(stream, OFFSET(STREAM, "lock")) : 0;
    if (!internal) return await_monitor(thread, stream);
    Ref lock = get_reference(internal, OFFSET("jdk/internal/misc/InternalLock", "lock"));
    return await_lock(thread, get_reference(lock, OFFSET(CONCURRENT "locks/ReentrantLock", "sync")));
}

static NativeStatus print(Call *call, Ref string, bool ends_line) {
    Ref stream = argument_reference(call, 0);
    Thread *thread = call->thread;
    if (!vm.policies || vm.facts & FACT_SUSPENSION || (!descriptor_of(stream) && !thread->state.guard.kind))
        return NATIVE_DECLINED;
    if (!await_stream(thread, stream)) return NATIVE_PENDING;
    int descriptor = descriptor_of(stream);
    if (!descriptor) return NATIVE_DECLINED;
    edge_acquire(thread, stream, MONITOR_OFFSET);
    size_t size = 0;
    char *text = string ? string_to_utf8(string, &size) : allocate(1);
    if (ends_line) text[size++] = '\n';
    vm.output(descriptor, (const uint8_t *)text, size);
    free(text);
    if (vm.output_errors[descriptor] && !phase_is_analysis()) set_primitive(stream, OFFSET(STREAM, "trouble"), 1, true);
    return NATIVE_DONE;
}

// A surrogate pair may be split between two calls, and only the real encoder remembers half of one.
static NativeStatus print_string(Call *call, bool ends_line) {
    Ref string = argument_reference(call, 1);
    int32_t length = string ? string_length(string) : 0;
    bool is_split = length && ((string_char_at(string, length - 1) & 0xfc00) == 0xd800 ||
                               (string_char_at(string, 0) & 0xfc00) == 0xdc00);
    return string && !is_split ? print(call, string, ends_line) : NATIVE_DECLINED;
}

static NativeStatus write_string(Call *call) { return print_string(call, false); }
static NativeStatus write_line(Call *call) { return print_string(call, true); }
static NativeStatus new_line(Call *call) { return print(call, 0, true); }

const NativeEntry print_natives[] = {
    {STREAM, "write(Ljava/lang/String;)", write_string},
    {STREAM, "writeln(Ljava/lang/String;)", write_line},
    {STREAM, "newLine", new_line},
    {0},
};
