// java.io.File's questions and changes, which UnixFileSystem makes. They report failure by their result.
#include "base/text.h"
#include "jdk/io/file_system.h"
#include "runtime/premises.h"

#include <limits.h>
#include <sys/statvfs.h>

#define SYSTEM "java/io/UnixFileSystem"

// The constants of java.io.FileSystem.
enum { EXISTS = 1, REGULAR = 2, DIRECTORY = 4 };
enum { SPACE_TOTAL, SPACE_FREE };

// Valid until the same slot is next asked for.
static const char *path_argument(const Call *call, unsigned slot) {
    static char *texts[3];
    Ref path = argument_reference(call, slot);
    if (class_of(path) != CLASS("java/lang/String")) path = get_reference(path, OFFSET("java/io/File", "path"));
    free(texts[slot]);
    texts[slot] = string_to_utf8(path, NULL);
    // From release 25, the empty path is the working directory.
    return *texts[slot] || vm.jdk.release < 25 ? texts[slot] : ".";
}

static Place place_argument(const Call *call) { return place_of_path(path_argument(call, 1)); }

static NativeStatus return_unless_failed(Call *call, int failure, int64_t value) {
    return failure == FILE_PENDING ? NATIVE_PENDING : return_long(call, failure ? 0 : value);
}

static NativeStatus return_success(Call *call, int failure) { return return_unless_failed(call, failure, true); }

static NativeStatus attributes(Call *call) {
    struct stat status = {0};
    int failure = files()->status(place_argument(call), &status);
    return return_unless_failed(
        call, failure, EXISTS | (S_ISREG(status.st_mode) ? REGULAR : 0) | (S_ISDIR(status.st_mode) ? DIRECTORY : 0));
}

static NativeStatus modification_time(Call *call) {
    struct stat status = {0};
    Place place = place_argument(call);
    place.wants_times = true;
    int failure = files()->status(place, &status);
    if (!failure) premise_note_time_is_read(status.st_ino);
    return return_unless_failed(call, failure, status.st_mtim.tv_sec * 1000 + status.st_mtim.tv_nsec / 1000000);
}

static NativeStatus length(Call *call) {
    struct stat status = {0};
    int failure = files()->status(place_argument(call), &status);
    return return_unless_failed(call, failure, status.st_size);
}

// Java's three bits are those of POSIX.
static NativeStatus check_access(Call *call) {
    return return_success(call, files()->access(path_argument(call, 1), argument_int(call, 2)));
}

static NativeStatus change_mode(Call *call, mode_t bits, bool enables) {
    struct stat status;
    int failure = files()->status(place_argument(call), &status);
    if (!failure)
        failure = files()->set_mode(place_argument(call), enables ? status.st_mode | bits : status.st_mode & ~bits);
    return return_success(call, failure);
}

static NativeStatus set_permission(Call *call) {
    return change_mode(call, (mode_t)argument_int(call, 2) * (argument_int(call, 4) ? 0100 : 0111),
                       argument_int(call, 3));
}

static NativeStatus set_read_only(Call *call) { return change_mode(call, S_IWUSR | S_IWGRP | S_IWOTH, false); }

static NativeStatus set_modification_time(Call *call) {
    int64_t time = argument_long(call, 2);
    struct timespec times[] = {{0, UTIME_OMIT}, {time / 1000, time % 1000 * 1000000}};
    return return_success(call, files()->set_times(place_argument(call), times));
}

static NativeStatus create_file(Call *call) {
    int descriptor = files()->open(place_argument(call), O_RDWR | O_CREAT | O_EXCL, DEFFILEMODE);
    if (descriptor >= 0) files()->discard(descriptor);
    return descriptor == -EEXIST ? return_int(call, false)
                                 : return_or_throw_io(call, descriptor < 0 ? descriptor : true);
}

static NativeStatus create_folder(Call *call) {
    return return_success(call, files()->make_folder(path_argument(call, 1), ACCESSPERMS));
}

static NativeStatus delete_file(Call *call) {
    int failure = files()->remove(place_argument(call), false);
    return return_success(call, failure == -EISDIR ? files()->remove(place_argument(call), true) : failure);
}

static NativeStatus rename_file(Call *call) {
    return return_success(call, files()->rename(place_argument(call), place_of_path(path_argument(call, 2))));
}

static NativeStatus list(Call *call) {
    Strings names = {0};
    int failure = files()->list(place_argument(call), &names);
    Ref array = failure ? 0 : array_new(CLASS("[Ljava/lang/String;"), (int32_t)names.count);
    for (size_t i = 0; i < names.count; i++) set_element(array, (int32_t)i, string_new(names.items[i]));
    strings_free(&names);
    return return_unless_failed(call, failure, array);
}

// Appends names, with "." and ".." taken as mere text.
static char *with_names(const char *folder, const char *names) {
    char *path = allocate(strlen(folder) + strlen(names) + 2), *end = stpcpy(path, folder[1] ? folder : "");
    for (size_t length = 0; *(names += length + strspn(names + length, "/"));) {
        length = strcspn(names, "/");
        if (length == 2 && !strncmp(names, "..", 2)) {
            while (end > path && *--end != '/') {
            }
        } else if (length != 1 || *names != '.') {
            *end++ = '/';
            end = mempcpy(end, names, length);
        }
    }
    if (end == path) *end++ = '/';
    *end = 0;
    return path;
}

// The longest part that exists is resolved, and the rest is tidied.
static NativeStatus canonicalize(Call *call) {
    const char *path = path_argument(call, 1);
    char *head = format_text("%s", path), real[PATH_MAX] = "/";
    int failure = 0;
    while (*head && (failure = files()->real_path(head, real))) {
        char *slash = strrchr(head, '/');
        if (!slash || (failure != -ENOENT && failure != -ENOTDIR && failure != -EACCES)) break;
        *slash = 0;
        failure = 0;
    }
    char *whole = failure ? NULL : with_names(*head ? real : "/", path + strlen(head));
    Ref string = string_new(whole);
    free(whole);
    free(head);
    return return_or_throw_io(call, failure ? failure : (int64_t)string);
}

static NativeStatus space(Call *call) {
    struct statvfs volume = {0};
    int kind = argument_int(call, 2), failure = files()->volume(path_argument(call, 1), &volume);
    uint64_t blocks = kind == SPACE_TOTAL ? volume.f_blocks : kind == SPACE_FREE ? volume.f_bfree : volume.f_bavail;
    return return_unless_failed(call, failure, (int64_t)(blocks * volume.f_frsize));
}

static NativeStatus longest_name(Call *call) { return return_long(call, NAME_MAX); }

// Releases after 17 wrap some of these in Java methods of the same name, and the natives stand in for those.
const NativeEntry file_natives[] = {
    {SYSTEM, "canonicalize0", canonicalize},
    {SYSTEM, "getBooleanAttributes0", attributes},
    {SYSTEM, "delete0", delete_file},
    {SYSTEM, "rename0", rename_file},
    {SYSTEM, "getNameMax0", longest_name},
    {SYSTEM, "checkAccess", check_access},
    {SYSTEM, "getLastModifiedTime", modification_time},
    {SYSTEM, "getLength", length},
    {SYSTEM, "setPermission", set_permission},
    {SYSTEM, "createFileExclusively", create_file},
    {SYSTEM, "list", list},
    {SYSTEM, "createDirectory", create_folder},
    {SYSTEM, "setLastModifiedTime", set_modification_time},
    {SYSTEM, "setReadOnly", set_read_only},
    {SYSTEM, "getSpace", space},
    {0},
};
