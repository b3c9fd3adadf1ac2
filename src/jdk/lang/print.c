// Policy: what a program prints is no part of its state, so prints commute, and need not pass through the buffers.
#include "jdk/lang/print.h"

#include "base/files.h"
#include "base/hash.h"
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

static NativeStatus print(Call *call, Ref string, bool ends_line) {
    Ref stream = argument_reference(call, 0);
    Thread *thread = call->thread;
    if (!vm.policies || vm.facts & FACT_SUSPENSION || (!descriptor_of(stream) && !thread->state.guard.kind))
        return NATIVE_DECLINED;
    if (!monitor_is_held(thread, stream)) {
        Action lock = {ACTION_LOCK,
                       TOUCHING({stream, MONITOR_OFFSET, ACCESS_WRITE | ACCESS_UNPROTECTED | ACCESS_QUIET}),
                       {GUARD_MONITOR, .object = stream}};
        if (action_begin(thread, &lock) != AWAIT_READY) return NATIVE_PENDING;
    }
    int descriptor = descriptor_of(stream);
    if (!descriptor) return NATIVE_DECLINED;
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
