// The host's own file system, which `run` and booting use. The guest's descriptors are the process's.
#include "base/spared.h"
#include "jdk/io/file_system.h"
#include "jdk/native_memory.h"
#include "runtime/standard_input.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <sys/ioctl.h>

static int64_t long_result(int64_t result) { return result < 0 ? -errno : result; }
static int result_of(int result) { return result < 0 ? -errno : result; }
static int link_flag(Place place) { return place.keeps_link ? AT_SYMLINK_NOFOLLOW : 0; }

static int host_open(Place place, int flags, mode_t mode) {
    int descriptor = result_of(openat(place.at, place.path, flags | O_CLOEXEC, mode));
    if (descriptor >= 0 && (flags & O_ACCMODE) != O_WRONLY) spare_descriptor(descriptor);
    return descriptor;
}

static int host_duplicate(int descriptor) { return result_of(fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)); }

// cupper may still have something to say on the standard streams.
static int host_close(int descriptor) {
    return descriptor >= 0 && descriptor <= STDERR_FILENO ? 0 : result_of(close(descriptor));
}

static void host_discard(int descriptor) { host_close(descriptor); }

static int64_t host_read(int descriptor, Span into, int64_t position) {
    if (!thread_await_input(descriptor)) return FILE_PENDING;
    undo_log_range(into.object, into.object + into.offset, into.size);
    uint8_t *bytes = heap + into.object + into.offset;
    return long_result(TEMP_FAILURE_RETRY(position == AT_CURRENT_POSITION
                                              ? read(descriptor, bytes, into.size)
                                              : pread(descriptor, bytes, into.size, position)));
}

typedef struct {
    dev_t device;
    ino_t inode;
    uint64_t address;
    int64_t start, end;
} Mapping;

static VECTOR(Mapping) mappings;

static int host_map(int descriptor, uint64_t address, int64_t position, uint32_t size) {
    struct stat status;
    if (fstat(descriptor, &status)) return -errno;
    VECTOR_PUSH(mappings, (Mapping){status.st_dev, status.st_ino, address, position, position + size});
    return 0;
}

void host_forget_mapping(uint64_t address) {
    VECTOR_EACH (mapping, mappings) {
        if (mapping->address == address) *mapping = VECTOR_POP(mappings);
    }
}

// A mapping shows what the program writes to its file.
static void update_mappings(int descriptor, const uint8_t *bytes, int64_t count, int64_t position) {
    struct stat status;
    if (fstat(descriptor, &status)) return;
    if (position == AT_CURRENT_POSITION) position = lseek(descriptor, 0, SEEK_CUR) - count;
    VECTOR_EACH (mapping, mappings) {
        int64_t start = position > mapping->start ? position : mapping->start;
        int64_t size = (position + count < mapping->end ? position + count : mapping->end) - start;
        uint64_t address = mapping->address + (uint64_t)(start - mapping->start);
        Span copy;
        if (mapping->device == status.st_dev && mapping->inode == status.st_ino && size > 0 &&
            native_memory_locate(vm.current, address, (size_t)size, &copy.object, &copy.offset)) {
            set_bytes(copy.object, copy.offset, bytes + (start - position), (size_t)size);
        }
    }
}

static int64_t host_write(int descriptor, Span from, int64_t position) {
    if (position != AT_CURRENT_POSITION || (descriptor != STDOUT_FILENO && descriptor != STDERR_FILENO)) {
        int64_t count = long_result(TEMP_FAILURE_RETRY(position == AT_CURRENT_POSITION
                                                           ? write(descriptor, from.bytes, from.size)
                                                           : pwrite(descriptor, from.bytes, from.size, position)));
        if (count > 0 && mappings.count) update_mappings(descriptor, from.bytes, count, position);
        return count;
    }
    vm.output(descriptor, from.bytes, from.size);
    return vm.output_errors[descriptor] ? -vm.output_errors[descriptor] : (int64_t)from.size;
}

static int64_t host_seek(int descriptor, int64_t offset, int whence) {
    return long_result(lseek(descriptor, offset, whence));
}

static int64_t host_available(int descriptor) {
    struct stat status;
    int count = 0;
    if (fstat(descriptor, &status)) return -errno;
    if (!S_ISREG(status.st_mode) && !ioctl(descriptor, FIONREAD, &count)) return count;
    int64_t position = host_seek(descriptor, 0, SEEK_CUR);
    return position < 0 ? position : status.st_size > position ? status.st_size - position : 0;
}

static int host_truncate(int descriptor, int64_t size) { return result_of(ftruncate(descriptor, size)); }
static int host_sync(int descriptor) { return result_of(fsync(descriptor)); }

static int host_lock(int descriptor, struct flock *range, bool waits) {
    return result_of(fcntl(descriptor, waits ? F_SETLKW : F_SETLK, range));
}

static int host_list(Place folder, Strings *names) {
    struct dirent **entries = NULL;
    int count = scandirat(folder.at, folder.path ? folder.path : ".", &entries, NULL, NULL);
    if (count < 0) return -errno;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) VECTOR_PUSH(*names, format_text("%s", name));
        free(entries[i]);
    }
    free(entries);
    return 0;
}

static int host_status(Place place, struct stat *status) {
    return result_of(place.path ? fstatat(place.at, place.path, status, link_flag(place)) : fstat(place.at, status));
}

static int host_volume(const char *path, struct statvfs *sizes) { return result_of(statvfs(path, sizes)); }
static int host_access(const char *path, int mode) { return result_of(access(path, mode)); }

static int host_set_mode(Place place, mode_t mode) {
    return result_of(place.path ? fchmodat(place.at, place.path, mode, link_flag(place)) : fchmod(place.at, mode));
}

static int host_set_owner(Place place, uid_t user, gid_t group) {
    return result_of(place.path ? fchownat(place.at, place.path, user, group, link_flag(place))
                                : fchown(place.at, user, group));
}

static int host_set_times(Place place, const struct timespec *times) {
    return result_of(place.path ? utimensat(place.at, place.path, times, link_flag(place)) : futimens(place.at, times));
}

static int host_make_folder(const char *path, mode_t mode) { return result_of(mkdir(path, mode)); }
static int host_make_link(const char *existing, const char *path) { return result_of(link(existing, path)); }
static int host_make_symbolic_link(const char *target, const char *path) { return result_of(symlink(target, path)); }

static int host_remove(Place place, bool is_folder) {
    return result_of(unlinkat(place.at, place.path, is_folder ? AT_REMOVEDIR : 0));
}

static int host_rename(Place from, Place to) { return result_of(renameat(from.at, from.path, to.at, to.path)); }

static int host_read_link(const char *path, char *target) {
    ssize_t length = readlink(path, target, PATH_MAX - 1);
    if (length < 0) return -errno;
    target[length] = 0;
    return 0;
}

static int host_real_path(const char *path, char *real) { return realpath(path, real) ? 0 : -errno; }

const FileSystem host_files = {
    .open = host_open,
    .duplicate = host_duplicate,
    .close = host_close,
    .discard = host_discard,
    .read = host_read,
    .write = host_write,
    .seek = host_seek,
    .available = host_available,
    .truncate = host_truncate,
    .sync = host_sync,
    .lock = host_lock,
    .map = host_map,
    .volume = host_volume,
    .list = host_list,
    .status = host_status,
    .access = host_access,
    .set_mode = host_set_mode,
    .set_owner = host_set_owner,
    .set_times = host_set_times,
    .make_folder = host_make_folder,
    .make_link = host_make_link,
    .make_symbolic_link = host_make_symbolic_link,
    .remove = host_remove,
    .rename = host_rename,
    .read_link = host_read_link,
    .real_path = host_real_path,
};
