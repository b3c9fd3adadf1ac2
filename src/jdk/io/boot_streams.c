// The little of the outside world that the JDK needs to start: the standard streams, and its own files.
#include "jdk/native_memory.h"
#include "runtime/native.h"

#include <sys/stat.h>

static NativeStatus no_handle(Call *call) { return return_long(call, -1); }

static NativeStatus write_bytes(Call *call) {
    Ref descriptor = get_reference(argument_reference(call, 0), OFFSET("java/io/FileOutputStream", "fd"));
    int number = (int)get_int(descriptor, OFFSET("java/io/FileDescriptor", "fd"));
    if (number != 1 && number != 2) return completed(vm_unsupported("writing to a file"));
    vm.output(number, (const uint8_t *)array_data(argument_reference(call, 1)) + argument_int(call, 2),
              (size_t)argument_int(call, 3));
    return NATIVE_DONE;
}

static NativeStatus same_path(Call *call) { return return_reference(call, argument_reference(call, 1)); }
static NativeStatus root_directory(Call *call) { return return_reference(call, primitive_array_new('B', "/", 1)); }

static NativeStatus file_mode(Call *call) {
    Ref block = 0;
    uint32_t offset = 0;
    struct stat status;
    if (!native_memory_locate(call->thread, call->arguments[0], 1, &block, &offset)) return NATIVE_PENDING;
    return return_int(call, stat((const char *)heap + block + offset, &status) ? 0 : (int32_t)status.st_mode);
}

static NativeStatus stat_path(Call *call) {
    if (!file_mode(call)) return NATIVE_PENDING;
    set_int(argument_reference(call, 2), OFFSET("sun/nio/fs/UnixFileAttributes", "st_mode"), (uint32_t)call->result);
    return return_int(call, call->result ? 0 : 2);
}

static NativeStatus map_modules(Call *call) {
    Class *class = CLASS("java/nio/DirectByteBuffer");
    Ref buffer = object_new(class);
    set_primitive(buffer, OFFSET("java/nio/Buffer", "address"), 8, native_memory_of_modules());
    set_int(buffer, OFFSET("java/nio/Buffer", "capacity"), (uint32_t)vm.jdk.modules_size);
    set_int(buffer, OFFSET("java/nio/Buffer", "limit"), (uint32_t)vm.jdk.modules_size);
    set_int(buffer, OFFSET("java/nio/Buffer", "mark"), (uint32_t)-1);
    return return_reference(call, buffer);
}

const NativeEntry boot_streams_natives[] = {
    {"java/io/FileDescriptor", "getHandle", no_handle},
    {"java/io/FileDescriptor", "getAppend", native_zero},
    {"java/io/FileOutputStream", "writeBytes", write_bytes},
    {"java/io/UnixFileSystem", "canonicalize0", same_path},
    {"sun/nio/fs/UnixNativeDispatcher", "init", native_zero},
    {"sun/nio/fs/UnixNativeDispatcher", "getcwd", root_directory},
    {"sun/nio/fs/UnixNativeDispatcher", "stat1", file_mode},
    {"sun/nio/fs/UnixNativeDispatcher", "stat0", stat_path},
    {"jdk/internal/jimage/NativeImageBuffer", "getNativeMap", map_modules},
    {"jdk/internal/loader/BootLoader", "loadLibrary", native_nothing},
    {0},
};
