#include "base/spared.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/shared_memory.h"

#include <sys/stat.h>

enum { MOST_FILES = 1 << 26 };

static struct {
    atomic_size_t count;
    uint64_t identities[MOST_FILES];
} * spared;

static Map noted_here;

void spared_open(void) { spared = reserve_shared_pages(sizeof *spared); }

// With the time, since a new file may get the inode of one that was deleted.
static uint64_t identity_of(const struct stat *status) {
    uint64_t parts[] = {status->st_dev, status->st_ino, status->st_mtim.tv_sec, status->st_mtim.tv_nsec};
    return hash_bytes(parts, sizeof parts) | 1;
}

static void spare(const struct stat *status) {
    if (!S_ISREG(status->st_mode) || (*map_slot(&noted_here, identity_of(status)))++) return;
    size_t index = spared->count++;
    if (index >= MOST_FILES) fatal_out_of_memory("room to list the files that were read");
    spared->identities[index] = identity_of(status);
}

void spare_descriptor(int descriptor) {
    struct stat status;
    if (spared && fstat(descriptor, &status) == 0) spare(&status);
}

void spare_path(const char *path) {
    struct stat status;
    if (spared && stat(path, &status) == 0) spare(&status);
}

bool spared_may_replace(const char *path, Error *error) {
    struct stat status;
    if (!spared || stat(path, &status) != 0) return true;
    uint64_t identity = identity_of(&status);
    for (size_t i = 0; i < spared->count && i < MOST_FILES; i++) {
        if (spared->identities[i] == identity)
            return error_set(error, "%s is an input of this run, and is not overwritten; name another file", path);
    }
    return true;
}

bool file_write_output(const char *path, const void *data, size_t size, Error *error) {
    return spared_may_replace(path, error) && file_write(path, data, size, error);
}
