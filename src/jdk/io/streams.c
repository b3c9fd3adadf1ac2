// java.io's FileInputStream, FileOutputStream, RandomAccessFile and FileDescriptor.
#include "jdk/io/file_system.h"
#include "jdk/net/connections.h"
#include "jdk/net/endpoint.h"

#define INPUT "java/io/FileInputStream"
#define OUTPUT "java/io/FileOutputStream"
#define RANDOM "java/io/RandomAccessFile"
#define DESCRIPTOR "java/io/FileDescriptor"

// A bit of RandomAccessFile's mode.
enum { READ_WRITE = 2 };

int descriptor_number(Thread *thread, Ref descriptor) {
    if (!descriptor) return -1;
    if (!access_begin(thread, descriptor, OFFSET(DESCRIPTOR, "fd"), CELL_SIZE, ACCESS_SYNCHRONISING))
        return FILE_PENDING;
    return (int32_t)get_int(descriptor, OFFSET(DESCRIPTOR, "fd"));
}

NativeStatus return_or_throw_io(Call *call, int64_t result) {
    if (result == FILE_PENDING) return NATIVE_PENDING;
    if (result < 0) return completed(throw_new(call->thread, "java/io/IOException", "%s", strerror((int)-result)));
    return return_long(call, result);
}

static Ref descriptor_object(const Call *call) {
    const Class *owner = call->method->owner;
    uint32_t offset = owner == CLASS(INPUT)    ? OFFSET(INPUT, "fd")
                      : owner == CLASS(OUTPUT) ? OFFSET(OUTPUT, "fd")
                                               : OFFSET(RANDOM, "fd");
    return get_reference(argument_reference(call, 0), offset);
}

// The receiver's descriptor, or a negative number if it did not complete.
static int open_descriptor(const Call *call) {
    int number = descriptor_number(call->thread, descriptor_object(call));
    if (number == -1) throw_new(call->thread, "java/io/IOException", "Stream Closed");
    return number;
}

static NativeStatus open_stream(Call *call, int flags) {
    char *path = string_to_utf8(argument_reference(call, 1), NULL);
    struct stat status = {0};
    Place place = place_of_path(path);
    place.ignores_size = true;
    int number = flags == O_RDONLY ? files()->status(place, &status) : 0;
    if (!number) number = S_ISDIR(status.st_mode) ? -EISDIR : files()->open(place_of_path(path), flags, DEFFILEMODE);
    if (number < 0 && number != FILE_PENDING) {
        throw_new(call->thread, "java/io/FileNotFoundException", "%s (%s)", path, strerror(-number));
    }
    free(path);
    if (number < 0) return NATIVE_PENDING;
    set_int(descriptor_object(call), OFFSET(DESCRIPTOR, "fd"), (uint32_t)number);
    set_primitive(descriptor_object(call), OFFSET(DESCRIPTOR, "append"), 1, !!(flags & O_APPEND));
    return NATIVE_DONE;
}

static NativeStatus open_input(Call *call) { return open_stream(call, O_RDONLY); }

static NativeStatus open_output(Call *call) {
    return open_stream(call, O_WRONLY | O_CREAT | (argument_int(call, 2) ? O_APPEND : O_TRUNC));
}

static NativeStatus open_random(Call *call) {
    return open_stream(call, argument_int(call, 2) & READ_WRITE ? O_RDWR | O_CREAT : O_RDONLY);
}

static bool span_argument(const Call *call, unsigned mode, Span *span) {
    return span_of_array(call->thread, argument_reference(call, 1), argument_int(call, 2), argument_int(call, 3), mode,
                         span);
}

static NativeStatus read_bytes(Call *call) {
    Span span;
    if (!span_argument(call, ACCESS_WRITE, &span)) return NATIVE_PENDING;
    if (!span.size) return return_int(call, 0);
    int number = open_descriptor(call);
    if (number < 0) return NATIVE_PENDING;
    int64_t count = files()->read(number, span, AT_CURRENT_POSITION);
    return count ? return_or_throw_io(call, count) : return_int(call, -1);
}

static NativeStatus write_bytes(Call *call) {
    Span span;
    if (!span_argument(call, ACCESS_READ, &span)) return NATIVE_PENDING;
    int number = span.size ? open_descriptor(call) : 0;
    if (number < 0) return NATIVE_PENDING;
    // Only the host writes less than it was asked to, and the host is never pending.
    while (span.size) {
        int64_t count = files()->write(number, span, AT_CURRENT_POSITION);
        if (count < 0) return return_or_throw_io(call, count);
        span.bytes += count;
        span.size -= (uint32_t)count;
    }
    return NATIVE_DONE;
}

// A single byte goes through an array, so that its shadow goes with it.
static NativeStatus read_array(Call *call) {
    Span span;
    int number = descriptor_number(call->thread, argument_reference(call, 0));
    if (number == -1) throw_new(call->thread, "java/io/IOException", "Stream Closed");
    if (number < 0 || !span_of_array(call->thread, argument_reference(call, 1), 0, 1, ACCESS_WRITE, &span)) {
        return NATIVE_PENDING;
    }
    return return_or_throw_io(call, files()->read(number, span, AT_CURRENT_POSITION));
}

static NativeStatus write_byte(Call *call) {
    uint8_t byte = (uint8_t)argument_int(call, 1);
    int number = open_descriptor(call);
    if (number < 0) return NATIVE_PENDING;
    return return_or_throw_io(call, files()->write(number, (Span){.size = 1, .bytes = &byte}, AT_CURRENT_POSITION));
}

static NativeStatus seek_to(Call *call, int64_t offset, int whence) {
    int number = open_descriptor(call);
    return number < 0 ? NATIVE_PENDING : return_or_throw_io(call, files()->seek(number, offset, whence));
}

static NativeStatus position(Call *call) { return seek_to(call, 0, SEEK_CUR); }
static NativeStatus seek(Call *call) { return seek_to(call, argument_long(call, 1), SEEK_SET); }

static NativeStatus skip(Call *call) {
    return seek_to(call, argument_long(call, 1), SEEK_CUR) ? return_long(call, argument_long(call, 1)) : NATIVE_PENDING;
}

static NativeStatus length(Call *call) {
    struct stat status;
    int number = open_descriptor(call);
    if (number < 0) return NATIVE_PENDING;
    int failure = files()->status(place_of_descriptor(number), &status);
    return return_or_throw_io(call, failure ? failure : status.st_size);
}

static NativeStatus is_regular(Call *call) {
    struct stat status;
    int number = descriptor_number(call->thread, argument_reference(call, 1));
    int failure = number < 0 ? number : files()->status(place_of_descriptor(number), &status);
    return failure == FILE_PENDING ? NATIVE_PENDING : return_int(call, !failure && S_ISREG(status.st_mode));
}

static NativeStatus available(Call *call) {
    int number = open_descriptor(call);
    if (number < 0) return NATIVE_PENDING;
    int64_t count = files()->available(number);
    return return_or_throw_io(call, count > INT32_MAX ? INT32_MAX : count);
}

// Two operations, as in the JDK.
static NativeStatus set_length(Call *call) {
    ThreadState *state = &call->thread->state;
    int64_t size = argument_long(call, 1);
    int number = open_descriptor(call);
    int64_t result = number < 0                               ? FILE_PENDING
                     : state->midway.stage == STAGE_TRUNCATED ? 0
                                                              : files()->truncate(number, size);
    if (!result) state->midway.stage = STAGE_TRUNCATED;
    if (!result) result = files()->seek(number, 0, SEEK_CUR);
    if (result > size) result = files()->seek(number, size, SEEK_SET);
    if (result != FILE_PENDING || state->exception) state->midway.stage = STAGE_NONE;
    return return_or_throw_io(call, result);
}

static NativeStatus close_descriptor(Call *call) {
    Ref descriptor = argument_reference(call, 0);
    uint32_t offset = OFFSET(DESCRIPTOR, "fd");
    if (!access_begin(call->thread, descriptor, offset, CELL_SIZE, ACCESS_WRITE | ACCESS_SYNCHRONISING))
        return NATIVE_PENDING;
    int number = (int32_t)get_int(descriptor, offset);
    if (descriptor_is_of_network(number) && !connection_close(call)) return NATIVE_PENDING;
    int failure = number < 0 || descriptor_is_of_network(number) ? 0 : files()->close(number);
    if (failure != FILE_PENDING) set_int(descriptor, offset, UINT32_MAX);
    return return_or_throw_io(call, failure);
}

static NativeStatus close_number(Call *call) {
    return return_or_throw_io(call, argument_int(call, 0) < 0 ? 0 : files()->close(argument_int(call, 0)));
}

static NativeStatus sync_descriptor(Call *call) {
    int number = descriptor_number(call->thread, argument_reference(call, 0));
    if (number == FILE_PENDING) return NATIVE_PENDING;
    return completed(!files()->sync(number) || throw_new(call->thread, "java/io/SyncFailedException", "sync failed"));
}

static NativeStatus no_handle(Call *call) { return return_long(call, -1); }

// Releases after 17 wrap some of these in Java methods that only trace them, and the natives stand in for those.
const NativeEntry streams_natives[] = {
    {INPUT, "open0", open_input},
    {INPUT, "read0", .redirect = "java/io/VmFiles.readFromStream"},
    {INPUT, "readBytes", read_bytes},
    {INPUT, "length0", length},
    {INPUT, "position0", position},
    {INPUT, "skip0", skip},
    {INPUT, "available0", available},
    {INPUT, "isRegularFile0", is_regular},
    {OUTPUT, "open0", open_output},
    {OUTPUT, "write(IZ)", write_byte},
    {OUTPUT, "writeBytes", write_bytes},
    {RANDOM, "open0", open_random},
    {RANDOM, "read0", .redirect = "java/io/VmFiles.readFromFile"},
    {RANDOM, "readBytes([BII)", read_bytes},
    {RANDOM, "write0", write_byte},
    {RANDOM, "writeBytes([BII)", write_bytes},
    {RANDOM, "getFilePointer", position},
    {RANDOM, "seek0", seek},
    {RANDOM, "length", length},
    {RANDOM, "setLength", set_length},
    {"java/io/VmFiles", "readInto", read_array},
    {DESCRIPTOR, "close0", close_descriptor},
    {DESCRIPTOR, "sync", sync_descriptor},
    {DESCRIPTOR, "getHandle", no_handle},
    {DESCRIPTOR, "getAppend", native_zero},
    {"java/io/FileCleanable", "cleanupClose0", close_number},
    {0},
};
