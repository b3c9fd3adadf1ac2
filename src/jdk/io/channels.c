// FileChannel's system calls. A mapping is a copy of the file in native memory.
#include "jdk/io/file_system.h"
#include "jdk/native_memory.h"
#include "jdk/net/connections.h"
#include "jdk/net/endpoint.h"
#include "jdk/net/transfer.h"

#include <limits.h>

#define CHANNEL "sun/nio/ch/FileChannelImpl"
#define UTIL "sun/nio/ch/IOUtil"
#define NATIVE_THREAD "sun/nio/ch/NativeThread"
#define MAPPED "java/nio/MappedMemoryUtils"

// The constants of IOStatus, FileDispatcher and FileChannelImpl.
enum { END_OF_FILE = -1, NOT_SUPPORTED = -4, NO_LOCK = -1, MAP_READ_WRITE = 1 };
enum { PAGE_SIZE = 4096, MOST_DESCRIPTORS = 1 << 20 };

// Declares `descriptor` from the first argument, or returns.
#define TAKE_DESCRIPTOR()                                                          \
    int descriptor = descriptor_number(call->thread, argument_reference(call, 0)); \
    if (descriptor == FILE_PENDING) return NATIVE_PENDING

static NativeStatus return_status(Call *call, int32_t status) {
    return *descriptor_result(call->method->descriptor) == 'J' ? return_long(call, status) : return_int(call, status);
}

// Some releases use these natives for sockets and pipes too.
static bool is_for_network(const Call *call) { return descriptor_is_of_network(descriptor_argument(call, 0)); }

static NativeStatus transfer(Call *call, uint64_t address, size_t size, int64_t position) {
    TAKE_DESCRIPTOR();
    bool reads = strstr(call->method->name, "read");
    Span span;
    if (!span_of_address(call->thread, address, size, reads ? ACCESS_WRITE : ACCESS_READ, &span)) return NATIVE_PENDING;
    int64_t count = (reads ? files()->read : files()->write)(descriptor, span, position);
    return reads && !count ? return_status(call, END_OF_FILE) : return_or_throw_io(call, count);
}

static NativeStatus transfer_in_turn(Call *call) {
    if (is_for_network(call)) return transfer_by_dispatcher(call);
    return transfer(call, call->arguments[1], (uint32_t)argument_int(call, 3), AT_CURRENT_POSITION);
}

static NativeStatus transfer_at(Call *call) {
    return transfer(call, call->arguments[1], (uint32_t)argument_int(call, 3), argument_long(call, 4));
}

// The pieces go through one block, so that the file sees one operation.
static NativeStatus transfer_pieces(Call *call) {
    if (is_for_network(call)) return transfer_by_dispatcher(call);
    TAKE_DESCRIPTOR();
    bool reads = strstr(call->method->name, "read");
    uint32_t count = (uint32_t)argument_int(call, 3);
    Span vector, pieces[IOV_MAX];
    uint64_t total = 0, piece[2];
    if (count > IOV_MAX) return return_or_throw_io(call, -EINVAL);
    if (!span_of_address(call->thread, call->arguments[1], count * sizeof piece, ACCESS_READ, &vector))
        return NATIVE_PENDING;
    for (uint32_t i = 0; i < count; total += pieces[i++].size) {
        memcpy(piece, vector.bytes + i * sizeof piece, sizeof piece);
        if (!span_of_address(call->thread, piece[0], piece[1], reads ? ACCESS_WRITE : ACCESS_READ, &pieces[i]))
            return NATIVE_PENDING;
    }
    if (!array_fits(call->thread, CLASS("[B"), (int64_t)total)) return NATIVE_PENDING;
    Ref block = primitive_array_new('B', NULL, (int32_t)total);
    Span whole = {block, ARRAY_DATA, (uint32_t)total, array_data(block)};
    for (uint32_t i = 0, at = 0; !reads && i < count; at += pieces[i++].size) {
        set_bytes(block, ARRAY_DATA + at, pieces[i].bytes, pieces[i].size);
    }
    int64_t done = (reads ? files()->read : files()->write)(descriptor, whole, AT_CURRENT_POSITION);
    for (uint32_t i = 0, at = 0; reads && i < count && at < done; at += pieces[i++].size) {
        size_t size = done - at < pieces[i].size ? (size_t)(done - at) : pieces[i].size;
        set_bytes(pieces[i].object, pieces[i].offset, whole.bytes + at, size);
    }
    return reads && !done ? return_status(call, END_OF_FILE) : return_or_throw_io(call, done);
}

static NativeStatus seek(Call *call) {
    TAKE_DESCRIPTOR();
    int64_t offset = argument_long(call, 1);
    return return_or_throw_io(call,
                              files()->seek(descriptor, offset < 0 ? 0 : offset, offset < 0 ? SEEK_CUR : SEEK_SET));
}

static NativeStatus size(Call *call) {
    TAKE_DESCRIPTOR();
    struct stat status;
    int failure = files()->status(place_of_descriptor(descriptor), &status);
    return return_or_throw_io(call, failure ? failure : status.st_size);
}

static NativeStatus is_other(Call *call) {
    TAKE_DESCRIPTOR();
    struct stat status;
    int failure = files()->status(place_of_descriptor(descriptor), &status);
    return return_or_throw_io(call, failure ? failure : !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

static NativeStatus available(Call *call) {
    TAKE_DESCRIPTOR();
    int64_t count = files()->available(descriptor);
    return return_or_throw_io(call, count > INT32_MAX ? INT32_MAX : count);
}

static NativeStatus truncate_file(Call *call) {
    TAKE_DESCRIPTOR();
    return return_or_throw_io(call, files()->truncate(descriptor, argument_long(call, 1)));
}

static NativeStatus force(Call *call) {
    TAKE_DESCRIPTOR();
    return return_or_throw_io(call, files()->sync(descriptor));
}

static struct flock range_argument(const Call *call, unsigned slot, short type) {
    int64_t length = argument_long(call, slot + 2);
    return (struct flock){
        .l_type = type, .l_start = argument_long(call, slot), .l_len = length == INT64_MAX ? 0 : length};
}

static NativeStatus lock(Call *call) {
    TAKE_DESCRIPTOR();
    struct flock range = range_argument(call, 2, argument_int(call, 6) ? F_RDLCK : F_WRLCK);
    int failure = files()->lock(descriptor, &range, argument_int(call, 1));
    return failure == -EAGAIN || failure == -EACCES ? return_int(call, NO_LOCK) : return_or_throw_io(call, failure);
}

static NativeStatus release(Call *call) {
    TAKE_DESCRIPTOR();
    struct flock range = range_argument(call, 1, F_UNLCK);
    return return_or_throw_io(call, files()->lock(descriptor, &range, false));
}

static NativeStatus close_number(Call *call) {
    if (is_for_network(call)) return connection_close(call);
    return return_or_throw_io(call, files()->close(argument_int(call, 0)));
}

static NativeStatus close_descriptor(Call *call) {
    if (is_for_network(call)) return connection_close(call);
    TAKE_DESCRIPTOR();
    return return_or_throw_io(call, descriptor < 0 ? 0 : files()->close(descriptor));
}

static void drop_mapping(uint64_t address) {
    host_forget_mapping(address);
    native_memory_free(address);
}

static NativeStatus map(Call *call) {
    Ref object = argument_reference(call, 0);
    if (call->method->owner == CLASS(CHANNEL)) object = get_reference(object, OFFSET(CHANNEL, "fd"));
    int descriptor = descriptor_number(call->thread, object);
    if (descriptor == FILE_PENDING) return NATIVE_PENDING;
    if (argument_int(call, 1) == MAP_READ_WRITE) return completed(vm_unsupported("a writable mapping of a file"));
    uint64_t address = native_memory_allocate(call->arguments[4]);
    if (!address) return completed(throw_new(call->thread, "java/lang/OutOfMemoryError", "Map failed"));
    Span span = {.size = (uint32_t)call->arguments[4]};
    native_memory_locate(call->thread, address, span.size, &span.object, &span.offset);
    int64_t result = files()->map(descriptor, address, argument_long(call, 2), span.size);
    if (!result) result = files()->read(descriptor, span, argument_long(call, 2));
    if (result < 0) drop_mapping(address);
    return return_or_throw_io(call, result < 0 ? result : (int64_t)address);
}

static NativeStatus unmap(Call *call) {
    drop_mapping(call->arguments[0]);
    return return_int(call, 0);
}

// Later releases fill an array in place of the receiver.
static NativeStatus file_key(Call *call) {
    bool is_static = call->method->access & ACC_STATIC;
    int descriptor = descriptor_number(call->thread, argument_reference(call, !is_static));
    struct stat status;
    int failure = descriptor == FILE_PENDING ? descriptor : files()->status(place_of_descriptor(descriptor), &status);
    if (failure) return return_or_throw_io(call, failure);
    Ref key = argument_reference(call, is_static);
    set_primitive(key, is_static ? ARRAY_DATA : OFFSET("sun/nio/ch/FileKey", "st_dev"), 8, status.st_dev);
    set_primitive(key, is_static ? ARRAY_DATA + 8 : OFFSET("sun/nio/ch/FileKey", "st_ino"), 8, status.st_ino);
    return NATIVE_DONE;
}

static NativeStatus get_number(Call *call) {
    TAKE_DESCRIPTOR();
    return return_int(call, descriptor);
}

static NativeStatus set_number(Call *call) {
    set_int(argument_reference(call, 0), OFFSET("java/io/FileDescriptor", "fd"), (uint32_t)argument_int(call, 1));
    return NATIVE_DONE;
}

static NativeStatus no_direct_transfer(Call *call) { return return_status(call, NOT_SUPPORTED); }
static NativeStatus page_size(Call *call) { return return_long(call, PAGE_SIZE); }
static NativeStatus most_pieces(Call *call) { return return_int(call, IOV_MAX); }
static NativeStatus most_bytes(Call *call) { return return_int(call, INT32_MAX); }
static NativeStatus most_descriptors(Call *call) { return return_int(call, MOST_DESCRIPTORS); }
static NativeStatus thread_number(Call *call) { return return_long(call, (int64_t)call->thread->state.name + 1); }

// Release 17 has all of these in FileDispatcherImpl or FileChannelImpl.
#define DISPATCHED(signature, function) \
    {"sun/nio/ch/FileDispatcherImpl", signature, function}, { "sun/nio/ch/UnixFileDispatcherImpl", signature, function }

const NativeEntry channels_natives[] = {
    DISPATCHED("read0", transfer_in_turn),
    DISPATCHED("write0", transfer_in_turn),
    DISPATCHED("pread0", transfer_at),
    DISPATCHED("pwrite0", transfer_at),
    DISPATCHED("readv0", transfer_pieces),
    DISPATCHED("writev0", transfer_pieces),
    DISPATCHED("seek0", seek),
    DISPATCHED("size0", size),
    DISPATCHED("isOther0", is_other),
    DISPATCHED("available0", available),
    DISPATCHED("truncate0", truncate_file),
    DISPATCHED("force0", force),
    DISPATCHED("lock0", lock),
    DISPATCHED("release0", release),
    DISPATCHED("close0", close_descriptor),
    DISPATCHED("closeIntFD", close_number),
    DISPATCHED("map0", map),
    DISPATCHED("unmap0", unmap),
    DISPATCHED("allocationGranularity0", page_size),
    DISPATCHED("transferTo0", no_direct_transfer),
    DISPATCHED("transferFrom0", no_direct_transfer),
    DISPATCHED("init", native_nothing),
    DISPATCHED("init0", native_nothing),
    {CHANNEL, "initIDs", page_size},
    {CHANNEL, "map0", map},
    {CHANNEL, "unmap0", unmap},
    {CHANNEL, "transferTo0", no_direct_transfer},
    {CHANNEL, "maxDirectTransferSize0", most_bytes},
    // These would map the file; without them the JDK reads and writes it.
    {CHANNEL, "transferToTrustedChannel", no_direct_transfer},
    {CHANNEL, "transferFromFileChannel", no_direct_transfer},
    {"sun/nio/ch/FileKey", "init", file_key},
    {UTIL, "fdVal", get_number},
    {UTIL, "setfdVal", set_number},
    {UTIL, "iovMax", most_pieces},
    {UTIL, "writevMax", most_bytes},
    {UTIL, "fdLimit", most_descriptors},
    // A signal would end a system call that blocks. Here the close or shutdown that comes with it does that.
    {NATIVE_THREAD, "init", native_nothing},
    {NATIVE_THREAD, "current", thread_number},
    {NATIVE_THREAD, "current0", thread_number},
    {NATIVE_THREAD, "signal", native_nothing},
    {NATIVE_THREAD, "supportPendingSignals0", native_one},
    {MAPPED, "isLoaded0", native_one},
    {MAPPED, "load0", native_nothing},
    {MAPPED, "unload0", native_nothing},
    {MAPPED, "force0", native_nothing},
    {0},
};
