#include "jdk/net/transfer.h"

#include "jdk/native_memory.h"
#include "jdk/net/connections.h"
#include "jdk/net/endpoint.h"
#include "jdk/net/options.h"
#include "jdk/net/seams.h"
#include "runtime/assumptions.h"
#include "runtime/classes/initialise.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>

#define UTIL "sun/nio/ch/IOUtil"
#define DISPATCHER "sun/nio/ch/SocketDispatcher"
#define CHANNEL "sun/nio/ch/SocketChannelImpl"
#define BUFFER_ARGUMENTS "(Ljava/io/FileDescriptor;Ljava/nio/ByteBuffer;JZZI"

// The most that the first packet of a connection carries on Linux's loopback device.
enum { PACKET_SIZE = 32741 };

// So few unread bytes are kept in an array of their own size, where the state does not show how they came.
enum { FEW_BYTES = 512 };

// The program's memory that an operation reads or fills.
typedef struct {
    const Touch *parts;
    unsigned count;
    int64_t size;
} Memory;

static int64_t least(int64_t first, int64_t second) { return first < second ? first : second; }

// Not through array_data, which would pin symbolic bytes that are only copied.
static void copy(Ref to, uint32_t to_offset, Ref from, uint32_t from_offset, int64_t size) {
    if (size) set_bytes(to, to_offset, heap + from + from_offset, (size_t)size);
}

static uint32_t unread_offset(Ref endpoint) { return ARRAY_DATA + (uint32_t)GET(endpoint, start); }

static void repack(Ref endpoint, int32_t capacity) {
    Ref bytes = capacity ? primitive_array_new('B', NULL, capacity) : 0;
    copy(bytes, ARRAY_DATA, LINK(endpoint, bytes), unread_offset(endpoint), GET(endpoint, count));
    SET_LINK(endpoint, bytes, bytes);
    SET(endpoint, start, 0);
}

// Appends `size` bytes of the memory, from `skip` on.
static void deliver(Ref endpoint, Memory from, int64_t skip, int32_t size) {
    int32_t count = GET(endpoint, count), total = count + size;
    if (GET(endpoint, start) + total > list_length(LINK(endpoint, bytes)))
        repack(endpoint, total <= FEW_BYTES || !count ? total : 2 * total);
    for (const Touch *part = from.parts; part < from.parts + from.count; part++) {
        int64_t skipped = least(skip, part->size), taken = least(part->size - skipped, total - count);
        copy(LINK(endpoint, bytes), unread_offset(endpoint) + (uint32_t)count, part->object,
             part->offset + (uint32_t)skipped, taken);
        skip -= skipped;
        count += (int32_t)taken;
    }
    SET(endpoint, count, total);
    endpoint_refresh(endpoint);
}

static void consume(Ref endpoint, int32_t size) {
    seams_move_on(endpoint, size);
    SET(endpoint, start, GET(endpoint, start) + size);
    SET(endpoint, count, GET(endpoint, count) - size);
    if (GET(endpoint, count) <= FEW_BYTES) repack(endpoint, GET(endpoint, count));
    endpoint_refresh(endpoint);
}

static void touch_memory(Memory memory, int64_t size, unsigned mode) {
    for (const Touch *part = memory.parts; part < memory.parts + memory.count && size > 0; size -= part++->size) {
        if (part->size) touch_cell((Touch){part->object, part->offset, mode, (uint32_t)least(part->size, size)});
    }
}

static NativeStatus return_count(Call *call, int64_t count) {
    bool is_long = *descriptor_result(call->method->descriptor) == 'J';
    return is_long ? return_long(call, count) : return_int(call, (int32_t)count);
}

static NativeStatus throw_transfer_error(Thread *thread, int error) {
    return completed(throw_new(thread, "java/io/IOException", "%s", strerror(error)));
}

static NativeStatus receive_nothing(Call *call, Ref endpoint) {
    EndpointState state = (EndpointState)GET(endpoint, state);
    if (state == ENDPOINT_CLOSED) return return_count(call, STATUS_INTERRUPTED);
    if (GET(endpoint, inputHasEnded)) {
        operation_tell(endpoint, "comes to the end of the stream from");
        return return_count(call, STATUS_END);
    }
    int error = state <= ENDPOINT_LISTENING ? ENOTCONN : endpoint_take_error(endpoint);
    if (error == ECONNRESET)
        return completed(throw_new(call->thread, "sun/net/ConnectionResetException", "Connection reset"));
    if (error) return throw_transfer_error(call->thread, error);
    operation_tell(endpoint, "receives nothing from");
    return return_count(call, state == ENDPOINT_BROKEN || GET(endpoint, inputIsShut) ? STATUS_END : STATUS_UNAVAILABLE);
}

static NativeStatus receive(Call *call, Ref endpoint, Memory into) {
    int32_t size = (int32_t)least(into.size, GET(endpoint, count));
    if (GET(endpoint, error)) touch_both_ends(endpoint);
    touch_input(endpoint, size ? ACCESS_WRITE : ACCESS_READ);
    touch_memory(into, size, ACCESS_WRITE);
    if (!operation_begin(call->thread, endpoint_blocking_guard(call->thread, endpoint, POLLIN))) return NATIVE_PENDING;
    if (!size) return into.size ? receive_nothing(call, endpoint) : return_count(call, 0);
    size = seams_choose_arrived(call->thread, endpoint, size);
    if (size < 0) return NATIVE_PENDING;
    uint32_t done = 0;
    for (const Touch *part = into.parts; part < into.parts + into.count; part++) {
        uint32_t taken = (uint32_t)least(part->size, (uint32_t)size - done);
        copy(part->object, part->offset, LINK(endpoint, bytes), unread_offset(endpoint) + done, taken);
        done += taken;
    }
    operation_tell(endpoint, "receives %d byte%s from", size, size == 1 ? "" : "s");
    consume(endpoint, size);
    return return_count(call, size);
}

static bool has_reader(Ref endpoint) {
    return GET(endpoint, state) == ENDPOINT_CONNECTED && GET(LINK(endpoint, peer), state) == ENDPOINT_CONNECTED;
}

static bool can_send(Ref endpoint) {
    return GET(endpoint, state) == ENDPOINT_CONNECTED && !GET(endpoint, outputIsShut) &&
           (endpoint_is_socket(endpoint) || has_reader(endpoint));
}

// A longer write arrives in two parts. No packet fills more than half of the receiver's window.
static int64_t packet_size(Ref socket) {
    return least(PACKET_SIZE, option_of(LINK(socket, peer), OPTION_RECEIVE_BUFFER) / 2);
}

// Gives how many bytes were taken. A peer that has closed answers the first with a reset.
static int32_t send_part(Ref endpoint, Memory from, uint32_t done) {
    bool is_socket = endpoint_is_socket(endpoint);
    int64_t left = from.size - done;
    int32_t size =
        (int32_t)least(endpoint_room(endpoint), is_socket && !done ? least(left, packet_size(endpoint)) : left);
    if (is_socket) assumption_note(ASSUMES_PROMPT_DELIVERY);
    if (!size) return 0;
    operation_tell(endpoint, "sends %d byte%s to", size, size == 1 ? "" : "s");
    if (has_reader(endpoint)) {
        seams_note_send(endpoint, size, done);
        deliver(LINK(endpoint, peer), from, done, size);
    } else {
        connection_reset(endpoint);
    }
    return size;
}

// A blocking write returns when it has sent all, so it may be several actions. The thread's state counts the bytes.
static NativeStatus send_all(Call *call, Ref endpoint, Memory from) {
    Thread *thread = call->thread;
    uint32_t *progress = &thread->state.midway.count;
    for (;;) {
        if (!has_reader(endpoint)) touch_input(endpoint, ACCESS_WRITE);
        touch_input(LINK(endpoint, peer), ACCESS_WRITE);
        touch_memory(from, from.size, ACCESS_READ);
        if (!operation_begin(thread, endpoint_blocking_guard(thread, endpoint, POLLOUT))) return NATIVE_PENDING;
        if (!can_send(endpoint)) break;
        *progress += (uint32_t)send_part(endpoint, from, *progress);
        if (*progress == from.size || (GET(endpoint, isNonBlocking) && !GET(endpoint, canWrite))) break;
        action_separate();
        action_end_fused_step();
    }
    uint32_t done = *progress;
    *progress = 0;
    if (done || !from.size) return return_count(call, done);
    if (GET(endpoint, state) == ENDPOINT_CLOSED) return return_count(call, STATUS_INTERRUPTED);
    if (can_send(endpoint) || GET(endpoint, state) == ENDPOINT_CONNECTING)
        return return_count(call, STATUS_UNAVAILABLE);
    int error = endpoint_take_error(endpoint);
    return throw_transfer_error(thread, error ? error : EPIPE);
}

static NativeStatus transfer(Call *call, Ref endpoint, Memory memory) {
    if (!endpoint) return NATIVE_PENDING;
    return (strcasestr(call->method->name, "read") ? receive : send_all)(call, endpoint, memory);
}

static bool locate(Thread *thread, uint64_t address, uint64_t size, Touch *part) {
    *part = (Touch){.size = (uint32_t)size};
    return !size || native_memory_locate(thread, address, size, &part->object, &part->offset);
}

NativeStatus transfer_by_dispatcher(Call *call) {
    static Touch parts[IOV_MAX];
    Memory memory = {parts, 1, (uint32_t)argument_int(call, 3)};
    if (!strchr(call->method->name, 'v')) {
        if (!locate(call->thread, call->arguments[1], (uint64_t)memory.size, parts)) return NATIVE_PENDING;
        return transfer(call, endpoint_argument(call, 0), memory);
    }
    memory = (Memory){parts, (unsigned)memory.size};
    Touch vector;
    uint64_t entry[2];
    if (memory.count > IOV_MAX) return throw_transfer_error(call->thread, EINVAL);
    if (!locate(call->thread, call->arguments[1], memory.count * sizeof entry, &vector)) return NATIVE_PENDING;
    for (unsigned i = 0; i < memory.count; memory.size += parts[i++].size) {
        memcpy(entry, heap + vector.object + vector.offset + i * sizeof entry, sizeof entry);
        if (!locate(call->thread, entry[0], least((int64_t)entry[1], INT32_MAX - memory.size), &parts[i]))
            return NATIVE_PENDING;
    }
    return transfer(call, endpoint_argument(call, 0), memory);
}

// The JDK would copy an array through a cached direct buffer, whose address and old content tell equal states apart.
// The last three arguments are the array, an offset and a size.
static NativeStatus transfer_array(Call *call, Ref endpoint) {
    unsigned slot = call->method->argument_slots - 3U;
    Ref array = argument_reference(call, slot);
    int32_t offset = argument_int(call, slot + 1), size = argument_int(call, slot + 2);
    if (endpoint && (!array || offset < 0 || size < 0 || size > array_length(array) - offset))
        return completed(throw_plain(call->thread, "java/lang/IndexOutOfBoundsException"));
    Touch part = {array, ARRAY_DATA + (uint32_t)offset, .size = (uint32_t)size};
    return transfer(call, endpoint, (Memory){&part, 1, size});
}

static NativeStatus transfer_for_descriptor(Call *call) {
    return transfer_array(call, endpoint_argument(call, call->method->argument_slots - 4U));
}

static NativeStatus transfer_for_channel(Call *call) {
    Ref descriptor = get_reference(argument_reference(call, 0), OFFSET(CHANNEL, "fd"));
    Ref endpoint = endpoint_numbered(descriptor_in(descriptor));
    return endpoint ? transfer_array(call, endpoint) : NATIVE_DECLINED;
}

static NativeStatus transfer_buffer(Call *call) {
    Ref buffer = argument_reference(call, 1);
    if (!descriptor_is_of_network(descriptor_in(argument_reference(call, 0))) || !buffer ||
        class_of(buffer) != CLASS("java/nio/HeapByteBuffer"))
        return NATIVE_DECLINED;
    bool reads = call->method->name == SYMBOL("read");
    return call_helper_instead(call, reads ? METHOD(SOCKETS, "readInto") : METHOD(SOCKETS, "writeFrom"));
}

static NativeStatus available(Call *call) {
    Ref endpoint = endpoint_argument(call, 0);
    if (!endpoint) return NATIVE_PENDING;
    touch_input(endpoint, LINK(endpoint, seams) ? ACCESS_WRITE : ACCESS_READ);
    if (!operation_begin(call->thread, (Guard){0})) return NATIVE_PENDING;
    int32_t count = seams_choose_arrived(call->thread, endpoint, GET(endpoint, count));
    return count < 0 ? NATIVE_PENDING : return_int(call, count);
}

// These three wake those who wait for a selector or a group of asynchronous channels, by bytes that mean nothing.
static NativeStatus send_signal(Call *call) {
    Ref endpoint = endpoint_argument(call, 0);
    if (!endpoint) return NATIVE_PENDING;
    return send_all(call, endpoint, (Memory){&(Touch){primitive_array_new('B', NULL, 1), ARRAY_DATA, .size = 1}, 1, 1});
}

static NativeStatus drain(Call *call, int32_t most) {
    Ref endpoint = endpoint_argument(call, 0);
    if (!endpoint) return NATIVE_PENDING;
    touch_input(endpoint, ACCESS_WRITE);
    if (!operation_begin(call->thread, endpoint_blocking_guard(call->thread, endpoint, POLLIN))) return NATIVE_PENDING;
    int32_t size = (int32_t)least(most, GET(endpoint, count));
    consume(endpoint, size);
    return return_int(call, size > 0);
}

static NativeStatus drain_one(Call *call) { return drain(call, 1); }
static NativeStatus drain_all(Call *call) { return drain(call, INT32_MAX); }

const NativeEntry transfer_natives[] = {
    {DISPATCHER, "read0", transfer_by_dispatcher},
    {DISPATCHER, "readv0", transfer_by_dispatcher},
    {DISPATCHER, "write0", transfer_by_dispatcher},
    {DISPATCHER, "writev0", transfer_by_dispatcher},
    {SOCKETS, "read", transfer_for_descriptor},
    {SOCKETS, "write", transfer_for_descriptor},
    {"sun/nio/ch/NioSocketImpl", "tryRead(Ljava/io/FileDescriptor;[BII)", transfer_for_descriptor},
    {"sun/nio/ch/NioSocketImpl", "tryWrite(Ljava/io/FileDescriptor;[BII)", transfer_for_descriptor},
    {CHANNEL, "tryRead([BII)", transfer_for_channel},
    {CHANNEL, "tryWrite([BII)", transfer_for_channel},
    {UTIL, "read" BUFFER_ARGUMENTS, transfer_buffer},
    {UTIL, "write" BUFFER_ARGUMENTS, transfer_buffer},
    {"sun/nio/ch/Net", "available", available},
    {"sun/nio/ch/EventFD", "set0", send_signal},
    {UTIL, "write1", send_signal},
    {UTIL, "drain", drain_all},
    {UTIL, "drain1", drain_one},
    {0},
};
