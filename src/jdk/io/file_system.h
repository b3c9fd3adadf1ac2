// The file system as the natives see it: an overlay in the guest's heap, or under `run` the host's.
//
// Operations follow POSIX, but give a failure as a negated errno. In the overlay each is a scheduling point and may
// give FILE_PENDING, so a native makes at most one that has an effect, and makes it last.
#pragma once

#include "jdk/span.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { FILE_PENDING = -4096, AT_CURRENT_POSITION = -1 };

// `path` is relative to the folder that is open as `at`. Without a path, the place is the open file itself.
typedef struct {
    int at;
    const char *path;
    bool keeps_link;   // a symbolic link at the end is not followed
    bool wants_times;  // of a status
    bool ignores_size; // of a status
} Place;

static inline Place place_of_path(const char *path) { return (Place){AT_FDCWD, path, false}; }
static inline Place place_of_link(const char *path) { return (Place){AT_FDCWD, path, true}; }
static inline Place place_of_descriptor(int descriptor) { return (Place){descriptor, NULL, false}; }

typedef struct {
    int (*open)(Place place, int flags, mode_t mode);
    int (*duplicate)(int descriptor);
    int (*close)(int descriptor);
    void (*discard)(int descriptor); // closes one that no other thread knows, so it is never pending
    int64_t (*read)(int descriptor, Span into, int64_t position);
    int64_t (*write)(int descriptor, Span from, int64_t position);
    int64_t (*seek)(int descriptor, int64_t offset, int whence);
    int64_t (*available)(int descriptor);
    int (*truncate)(int descriptor, int64_t size);
    int (*sync)(int descriptor);
    int (*lock)(int descriptor, struct flock *range, bool waits);
    // The native memory at `address` is about to get a copy of this part of the file, which stands for a mapping.
    int (*map)(int descriptor, uint64_t address, int64_t position, uint32_t size);

    int (*list)(Place folder, Strings *names);
    int (*volume)(const char *path, struct statvfs *sizes);
    int (*status)(Place place, struct stat *status);
    int (*access)(const char *path, int mode);
    int (*set_mode)(Place place, mode_t mode);
    int (*set_owner)(Place place, uid_t user, gid_t group);
    int (*set_times)(Place place, const struct timespec *times); // of access and of modification

    int (*make_folder)(const char *path, mode_t mode);
    int (*make_link)(const char *existing, const char *path);
    int (*make_symbolic_link)(const char *target, const char *path);
    int (*remove)(Place place, bool is_folder);
    int (*rename)(Place from, Place to);
    // Each fills a buffer of PATH_MAX bytes with a C string.
    int (*read_link)(const char *path, char *target);
    int (*real_path)(const char *path, char *real);
} FileSystem;

extern const FileSystem host_files, overlay_files;

void host_forget_mapping(uint64_t address);

static inline const FileSystem *files(void) { return vm.changes_real_files ? &host_files : &overlay_files; }

// The number in a FileDescriptor, -1 once it is closed, or FILE_PENDING.
int descriptor_number(Thread *thread, Ref descriptor);

// Gives a result that is no failure; otherwise throws an IOException in the system's words.
NativeStatus return_or_throw_io(Call *call, int64_t result);
