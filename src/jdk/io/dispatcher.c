// java.nio.file's system calls, which UnixNativeDispatcher makes. Paths are addresses in native memory.
#include "jdk/io/dispatcher.h"
#include "base/files.h"
#include "base/text.h"
#include "jdk/slots.h"
#include "runtime/premises.h"

#include <limits.h>

#define ATTRIBUTES "sun/nio/fs/UnixFileAttributes"
#define STORE "sun/nio/fs/UnixFileStoreAttributes"

enum { FOLDER_STREAMS = 'L', NANOSECOND = 1, MICROSECOND = 1000, SECOND = 1000000000 };

// UnixNativeDispatcher's capabilities. Release 25 has only the first.
enum { SUPPORTS_OPENAT = 2, SUPPORTS_TIMES = 4 | 8 | 16 };

NativeStatus return_or_throw_unix(Call *call, int64_t result) {
    if (result >= 0) return return_long(call, result);
    if (result == FILE_PENDING) return NATIVE_PENDING;
    Ref exception = throwable_new(call->thread, "sun/nio/fs/UnixException", NULL);
    set_int(exception, OFFSET("sun/nio/fs/UnixException", "errno"), (uint32_t)-result);
    return completed(throw_object(call->thread, exception));
}

NativeStatus return_text_bytes(Call *call, const char *text) {
    return return_reference(call, primitive_array_new('B', text, (int32_t)strlen(text)));
}

// A method starts with a descriptor (I), a path (J), or a folder's descriptor and a path in it (IJ, named "...at0").
// This takes them, and leaves `slot` at the next argument. False if it did not complete.
static bool take_place(const Call *call, unsigned *slot, Place *place) {
    Symbol name = call->method->name;
    bool is_relative = text_ends_with(name, "at0");
    *place = (Place){AT_FDCWD, NULL, name[0] == 'l'};
    if (call->method->descriptor[1] == 'I') place->at = argument_int(call, (*slot)++);
    if (call->method->descriptor[1] == 'I' && !is_relative) return true;
    place->path = text_at_address(call->thread, call->arguments[*slot]);
    *slot += 2;
    return place->path;
}

// Declares `place` and `slot`, or returns.
#define TAKE_PLACE()   \
    Place place;       \
    unsigned slot = 0; \
    if (!take_place(call, &slot, &place)) return NATIVE_PENDING

static NativeStatus capabilities(Call *call) {
    return return_int(call, SUPPORTS_OPENAT | (vm.jdk.release < 25 ? SUPPORTS_TIMES : 0));
}

static NativeStatus working_directory(Call *call) {
    char path[PATH_MAX];
    return getcwd(path, sizeof path) ? return_text_bytes(call, path) : return_or_throw_unix(call, -errno);
}

static NativeStatus error_text(Call *call) { return return_text_bytes(call, strerror(argument_int(call, 0))); }
static NativeStatus duplicate(Call *call) {
    return return_or_throw_unix(call, files()->duplicate(argument_int(call, 0)));
}
static NativeStatus close_file(Call *call) { return return_or_throw_unix(call, files()->close(argument_int(call, 0))); }

static NativeStatus open_file(Call *call) {
    TAKE_PLACE();
    return return_or_throw_unix(call,
                                files()->open(place, argument_int(call, slot), (mode_t)argument_int(call, slot + 1)));
}

static NativeStatus transfer(Call *call) {
    bool reads = call->method->name[0] == 'r';
    Span span;
    if (!span_of_address(call->thread, call->arguments[1], (uint32_t)argument_int(call, 3),
                         reads ? ACCESS_WRITE : ACCESS_READ, &span)) {
        return NATIVE_PENDING;
    }
    return return_or_throw_unix(
        call, (reads ? files()->read : files()->write)(argument_int(call, 0), span, AT_CURRENT_POSITION));
}

static void fill_attributes(Ref object, const struct stat *status) {
#define FILL(field, value) set_primitive(object, OFFSET(ATTRIBUTES, field), sizeof(value), (Slot)(value))
    FILL("st_mode", status->st_mode);
    FILL("st_ino", status->st_ino);
    FILL("st_dev", status->st_dev);
    FILL("st_rdev", status->st_rdev);
    FILL("st_nlink", (uint32_t)status->st_nlink);
    FILL("st_uid", status->st_uid);
    FILL("st_gid", status->st_gid);
    FILL("st_size", status->st_size);
    FILL("st_atime_sec", status->st_atim.tv_sec);
    FILL("st_atime_nsec", status->st_atim.tv_nsec);
    FILL("st_mtime_sec", status->st_mtim.tv_sec);
    FILL("st_mtime_nsec", status->st_mtim.tv_nsec);
    FILL("st_ctime_sec", status->st_ctim.tv_sec);
    FILL("st_ctime_nsec", status->st_ctim.tv_nsec);
}

// Some releases have the error's number returned rather than thrown.
static NativeStatus return_error(Call *call, int failure) {
    bool is_returned = *descriptor_result(call->method->descriptor) == 'I' && failure != FILE_PENDING;
    return is_returned ? return_int(call, -failure) : return_or_throw_unix(call, failure);
}

static NativeStatus status_of(Call *call) {
    TAKE_PLACE();
    if (call->method->name == SYMBOL("fstatat0")) place.keeps_link = argument_int(call, slot++) & AT_SYMLINK_NOFOLLOW;
    place.wants_times = true;
    struct stat status;
    int failure = files()->status(place, &status);
    if (!failure) fill_attributes(argument_reference(call, slot), &status);
    return return_error(call, failure);
}

static NativeStatus mode_or_zero(Call *call) {
    TAKE_PLACE();
    struct stat status;
    int failure = files()->status(place, &status);
    return failure == FILE_PENDING ? NATIVE_PENDING : return_int(call, failure ? 0 : (int32_t)status.st_mode);
}

static NativeStatus exists(Call *call) {
    return mode_or_zero(call) ? return_int(call, call->result != 0) : NATIVE_PENDING;
}

static NativeStatus check_access(Call *call) {
    TAKE_PLACE();
    return return_error(call, files()->access(place.path, argument_int(call, slot)));
}

static NativeStatus set_mode(Call *call) {
    TAKE_PLACE();
    if (call->method->name == SYMBOL("fchmodat0"))
        place.keeps_link = argument_int(call, slot + 1) & AT_SYMLINK_NOFOLLOW;
    return return_or_throw_unix(call, files()->set_mode(place, (mode_t)argument_int(call, slot)));
}

static NativeStatus set_owner(Call *call) {
    TAKE_PLACE();
    return return_or_throw_unix(
        call, files()->set_owner(place, (uid_t)argument_int(call, slot), (gid_t)argument_int(call, slot + 1)));
}

static struct timespec time_of(int64_t count, int64_t unit) {
    int64_t per_second = SECOND / unit, fraction = (count % per_second + per_second) % per_second;
    return (struct timespec){count / per_second - (count % per_second < 0), fraction * unit};
}

static NativeStatus set_times(Call *call) {
    TAKE_PLACE();
    int64_t unit = strstr(call->method->name, "timens") ? NANOSECOND : MICROSECOND;
    if (call->method->name == SYMBOL("utimensat0"))
        place.keeps_link = argument_int(call, slot + 4) & AT_SYMLINK_NOFOLLOW;
    struct timespec times[] = {time_of(argument_long(call, slot), unit), time_of(argument_long(call, slot + 2), unit)};
    return return_or_throw_unix(call, files()->set_times(place, times));
}

static NativeStatus make_folder(Call *call) {
    TAKE_PLACE();
    return return_or_throw_unix(call, files()->make_folder(place.path, (mode_t)argument_int(call, slot)));
}

static NativeStatus make_link(Call *call) {
    TAKE_PLACE();
    const char *path = text_at_address(call->thread, call->arguments[slot]);
    if (!path) return NATIVE_PENDING;
    bool is_hard = call->method->name == SYMBOL("link0");
    return return_or_throw_unix(call, (is_hard ? files()->make_link : files()->make_symbolic_link)(place.path, path));
}

static NativeStatus remove_entry(Call *call) {
    TAKE_PLACE();
    bool is_folder = call->method->name == SYMBOL("unlinkat0") ? argument_int(call, slot) & AT_REMOVEDIR
                                                               : call->method->name == SYMBOL("rmdir0");
    return return_or_throw_unix(call, files()->remove(place, is_folder));
}

static NativeStatus rename_entry(Call *call) {
    TAKE_PLACE();
    Place to;
    return take_place(call, &slot, &to) ? return_or_throw_unix(call, files()->rename(place, to)) : NATIVE_PENDING;
}

static NativeStatus resolve_path(Call *call) {
    TAKE_PLACE();
    char path[PATH_MAX];
    int failure =
        (call->method->name == SYMBOL("readlink0") ? files()->read_link : files()->real_path)(place.path, path);
    return failure ? return_or_throw_unix(call, failure) : return_text_bytes(call, path);
}

static NativeStatus volume(Call *call) {
    TAKE_PLACE();
    struct statvfs sizes;
    int failure = files()->volume(place.path, &sizes);
    if (failure) return return_or_throw_unix(call, failure);
    Ref object = argument_reference(call, slot);
    set_primitive(object, OFFSET(STORE, "f_frsize"), 8, sizes.f_frsize);
    set_primitive(object, OFFSET(STORE, "f_blocks"), 8, sizes.f_blocks);
    set_primitive(object, OFFSET(STORE, "f_bfree"), 8, sizes.f_bfree);
    set_primitive(object, OFFSET(STORE, "f_bavail"), 8, sizes.f_bavail);
    return NATIVE_DONE;
}

// The record's references are the names that the folder had when the stream was opened.
typedef struct {
    int32_t descriptor, next;
} FolderStream;

static NativeStatus open_folder(Call *call) {
    TAKE_PLACE();
    Strings names = {0};
    int64_t result = files()->list(place, &names);
    if (!result) {
        Ref stream =
            record_new(&(FolderStream){place.path ? -1 : place.at, 0}, sizeof(FolderStream), (int32_t)names.count);
        for (size_t i = 0; i < names.count; i++) {
            record_set(stream, (int32_t)i, primitive_array_new('B', names.items[i], (int32_t)strlen(names.items[i])));
        }
        result = slot_add(FOLDER_STREAMS, 1, stream);
    }
    strings_free(&names);
    return return_or_throw_unix(call, result);
}

static NativeStatus next_name(Call *call) {
    Ref stream = slot_get(FOLDER_STREAMS, argument_long(call, 0));
    if (!stream) return return_or_throw_unix(call, -EBADF);
    int32_t next = ((const FolderStream *)record_data(stream))->next;
    if (next + 1 == array_length(stream)) return return_reference(call, 0);
    RECORD_UPDATE(stream, FolderStream, next, next + 1);
    return return_reference(call, record_get(stream, next));
}

static NativeStatus close_folder(Call *call) {
    Ref stream = slot_get(FOLDER_STREAMS, argument_long(call, 0));
    if (!stream) return return_or_throw_unix(call, -EBADF);
    files()->discard(((const FolderStream *)record_data(stream))->descriptor);
    slot_set(FOLDER_STREAMS, argument_int(call, 0), 0);
    return NATIVE_DONE;
}

// Every file is taken to have no extended attributes.
static NativeStatus no_such_attribute(Call *call) { return return_or_throw_unix(call, -ENODATA); }
static NativeStatus set_attribute(Call *call) {
    return completed(vm_unsupported("writing an extended attribute (%s)", call->method->name));
}

// A zip file's key only compares the time with itself. It asks through a wrapper.
static NativeStatus read_time(Call *call) {
    const Frame *asker = native_caller(call->thread, 1);
    if (!asker || asker->method->owner->name != SYMBOL("java/util/zip/ZipFile$Source$Key"))
        premise_note_time_is_read(get_long(argument_reference(call, 0), OFFSET(ATTRIBUTES, "st_ino")));
    return NATIVE_DECLINED;
}

// Releases after 17 wrap some of these in Java methods of the same name, and the natives stand in for those.
const NativeEntry dispatcher_natives[] = {
    {ATTRIBUTES, "lastModifiedTime", read_time, .is_essential = true},
    {ATTRIBUTES, "lastAccessTime", read_time, .is_essential = true},
    {ATTRIBUTES, "creationTime", read_time, .is_essential = true},
    {ATTRIBUTES, "ctime", read_time, .is_essential = true},
    {DISPATCHER, "init", capabilities},
    {DISPATCHER, "getcwd", working_directory},
    {DISPATCHER, "strerror", error_text},
    {DISPATCHER, "dup", duplicate},
    {DISPATCHER, "open0", open_file},
    {DISPATCHER, "openat0", open_file},
    {DISPATCHER, "close0", close_file},
    {DISPATCHER, "read", transfer},
    {DISPATCHER, "write", transfer},
    {DISPATCHER, "stat0", status_of},
    {DISPATCHER, "lstat0", status_of},
    {DISPATCHER, "fstat", status_of},
    {DISPATCHER, "fstatat0", status_of},
    {DISPATCHER, "stat1", mode_or_zero},
    {DISPATCHER, "exists0", exists},
    {DISPATCHER, "access0", check_access},
    {DISPATCHER, "chmod0", set_mode},
    {DISPATCHER, "fchmod", set_mode},
    {DISPATCHER, "fchmodat0", set_mode},
    {DISPATCHER, "fchmodatNoFollowSupported0", native_zero},
    {DISPATCHER, "chown0", set_owner},
    {DISPATCHER, "lchown0", set_owner},
    {DISPATCHER, "fchown", set_owner},
    {DISPATCHER, "utimes0", set_times},
    {DISPATCHER, "lutimes0", set_times},
    {DISPATCHER, "futimes", set_times},
    {DISPATCHER, "futimens", set_times},
    {DISPATCHER, "utimensat0", set_times},
    {DISPATCHER, "mkdir0", make_folder},
    {DISPATCHER, "link0", make_link},
    {DISPATCHER, "symlink0", make_link},
    {DISPATCHER, "unlink0", remove_entry},
    {DISPATCHER, "unlinkat0", remove_entry},
    {DISPATCHER, "rmdir0", remove_entry},
    {DISPATCHER, "rename0", rename_entry},
    {DISPATCHER, "renameat0", rename_entry},
    {DISPATCHER, "readlink0", resolve_path},
    {DISPATCHER, "realpath0", resolve_path},
    {DISPATCHER, "statvfs0", volume},
    {DISPATCHER, "opendir0", open_folder},
    {DISPATCHER, "fdopendir", open_folder},
    {DISPATCHER, "readdir", next_name},
    {DISPATCHER, "closedir", close_folder},
    {DISPATCHER, "fgetxattr0", no_such_attribute},
    {DISPATCHER, "fsetxattr0", set_attribute},
    {DISPATCHER, "fremovexattr0", no_such_attribute},
    {DISPATCHER, "flistxattr", native_zero},
    {"sun/nio/fs/UnixCopyFile", "transfer", .redirect = "sun/nio/fs/VmFileSystem.copy"},
    {"sun/nio/fs/LinuxNativeDispatcher", "directCopy0", .redirect = "sun/nio/fs/VmFileSystem.copy"},
    {"sun/nio/fs/UnixFileSystem", "bufferedCopy0", .redirect = "sun/nio/fs/VmFileSystem.copyThrough"},
    {"sun/nio/fs/LinuxNativeDispatcher", "posix_fadvise", native_zero},
    {"sun/nio/fs/LinuxNativeDispatcher", "init", native_nothing},
    {"sun/nio/fs/LinuxFileSystem", "getMountEntries(Ljava/lang/String;)", .redirect = "sun/nio/fs/VmFileSystem.mounts"},
    {0},
};
