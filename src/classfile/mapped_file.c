// Maps files into memory.
#include "classfile/mapped_file.h"

#include "base/hash.h"
#include "base/spared.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool map_descriptor(int descriptor, MappedFile *file) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) return false;
    void *bytes = status.st_size ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0) : NULL;
    if (bytes == MAP_FAILED) return false;
    spare_descriptor(descriptor);
    // The change time, unlike the modification time, cannot be set back by a tool that copies files.
    int64_t facts[] = {(int64_t)status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    *file = (MappedFile){bytes, (size_t)status.st_size, hash_bytes(facts, sizeof facts)};
    return true;
}

bool file_map(const char *path, MappedFile *file, Error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    bool is_mapped = descriptor >= 0 && map_descriptor(descriptor, file);
    if (!is_mapped) error_set(error, "cannot read %s: %s", path, strerror(errno));
    if (descriptor >= 0) close(descriptor);
    return is_mapped;
}

void file_unmap(const uint8_t *bytes, size_t size) {
    if (bytes) munmap((void *)bytes, size);
}
