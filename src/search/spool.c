#include "search/spool.h"

#include "base/files.h"
#include "base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static uint8_t chunk[1 << 16];

int spool_open(void) {
    const char *folder = getenv("TMPDIR");
    int flags = O_TMPFILE | O_RDWR | O_APPEND | O_CLOEXEC;
    int file = open(folder && *folder ? folder : "/tmp", flags, S_IRUSR | S_IWUSR);
    return file >= 0 ? file : scratch_open("cupper-spool");
}

FileSpan span_of_file(int file) {
    struct stat status;
    return (FileSpan){file, 0, fstat(file, &status) == 0 ? status.st_size : 0};
}

// Moves the span's beginning into `chunk`, and gives its size. 0 at the end, or for a failure.
static size_t take_chunk(FileSpan *span) {
    size_t wanted = (size_t)span->size < sizeof chunk ? (size_t)span->size : sizeof chunk;
    ssize_t size = TEMP_FAILURE_RETRY(pread(span->file, chunk, wanted, span->start));
    if (size <= 0) return 0;
    span->start += size;
    span->size -= size;
    return (size_t)size;
}

FileSpan span_first_line(FileSpan span) {
    FileSpan rest = span;
    for (size_t size = 0; (size = take_chunk(&rest));) {
        const uint8_t *end = memchr(chunk, '\n', size);
        if (end) return (FileSpan){span.file, span.start, rest.start - span.start - (chunk + size - (end + 1))};
    }
    return (FileSpan){span.file, span.start, 0};
}

bool span_copy(FileSpan span, int target) {
    for (size_t size = 0; (size = take_chunk(&span));) {
        for (size_t done = 0; done < size;) {
            ssize_t written = TEMP_FAILURE_RETRY(write(target, chunk + done, size - done));
            if (written <= 0) return false;
            done += (size_t)written;
        }
    }
    return !span.size;
}

uint64_t span_hash(FileSpan span) {
    uint64_t hash = 0;
    for (size_t size = 0; (size = take_chunk(&span));) hash = hash_pair(hash, hash_bytes(chunk, size));
    return span.size ? 0 : hash | 1;
}
