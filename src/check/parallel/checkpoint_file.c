#include "check/parallel/checkpoint_file.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static const char MAGIC[] = "cupper checkpoint\n";

enum { FORMAT = 1, STATES_IN_A_WRITE = 1 << 12 };

typedef struct {
    FILE *stream;
    XXH3_state_t checksum;
} Writer;

// A failure stays in the stream.
static void put(Writer *writer, const void *data, size_t size) {
    XXH3_64bits_update(&writer->checksum, data, size);
    if (size) (void)fwrite(data, 1, size, writer->stream);
}

static void put_part(Writer *writer, const void *data, uint64_t size) {
    put(writer, &size, sizeof size);
    put(writer, data, size);
}

static void put_states(Writer *writer, const Visited *visited) {
    static VisitedState states[STATES_IN_A_WRITE];
    uint64_t position = 0;
    for (size_t count = STATES_IN_A_WRITE; count == STATES_IN_A_WRITE && !ferror(writer->stream);) {
        count = visited_read(visited, &position, states, STATES_IN_A_WRITE);
        put(writer, states, count * sizeof *states);
    }
}

static bool write_draft(const char *draft, const char *head, const Bytes *body, const Visited *visited) {
    Writer writer = {file_create(draft, true)};
    if (!writer.stream) return false;
    XXH3_64bits_reset(&writer.checksum);
    put(&writer, MAGIC, strlen(MAGIC));
    put(&writer, &(uint64_t){FORMAT}, sizeof(uint64_t));
    put_part(&writer, head, strlen(head));
    put_part(&writer, body->items, body->count);
    if (visited) put_states(&writer, visited);
    put(&writer, &(uint64_t){XXH3_64bits_digest(&writer.checksum)}, sizeof(uint64_t));
    bool is_written = !fflush(writer.stream) && !ferror(writer.stream) && !fsync(fileno(writer.stream));
    return !fclose(writer.stream) && is_written;
}

// The draft has one name, so runs that are killed leave no more than one behind.
bool checkpoint_file_write(const char *path, const json_t *head, const Bytes *body, const Visited *visited,
                           Error *error) {
    char *target = path_absolute(path), *draft = format_text("%s.part", target), *text = json_dumps(head, JSON_COMPACT);
    if (!text) fatal_out_of_memory("more memory");
    bool is_written = write_draft(draft, text, body, visited) && !rename(draft, target);
    if (!is_written) {
        error_set(error, "cannot write %s: %s", path, strerror(errno));
        unlink(draft);
    }
    free(text);
    free(draft);
    free(target);
    return is_written;
}

bool checkpoint_file_parse(const char *name, Packed content, CheckpointFile *file, Error *error) {
    Packed rest = content, magic, head;
    uint64_t format = 0, checksum = 0;
    *file = (CheckpointFile){.content = content};
    if (!unpack_span(&rest, strlen(MAGIC), &magic) || memcmp(magic.at, MAGIC, magic.size) != 0)
        return error_set(error, "%s is not a checkpoint", name);
    if (UNPACK(&rest, format) && format != FORMAT) {
        return error_set(error, "%s has format %llu; this cupper reads format %d", name, (unsigned long long)format,
                         FORMAT);
    }
    if (unpack_part(&rest, &head) && unpack_part(&rest, &file->body) &&
        unpack_span(&rest, rest.size - sizeof checksum, &file->states) && UNPACK(&rest, checksum) &&
        checksum == XXH3_64bits(content.at, content.size - sizeof checksum)) {
        file->head = json_loadb((const char *)head.at, head.size, 0, NULL);
    }
    return file->head || error_set(error, "%s is damaged or cut short", name);
}

bool checkpoint_file_open(const char *path, CheckpointFile *file, Error *error) {
    struct stat status;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    void *content = descriptor < 0 || fstat(descriptor, &status)
                        ? MAP_FAILED
                        : mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (content == MAP_FAILED) error_set(error, "cannot read %s: %s", path, strerror(errno));
    if (descriptor >= 0) close(descriptor);
    if (content == MAP_FAILED) return false;
    if (checkpoint_file_parse(path, (Packed){content, (size_t)status.st_size}, file, error)) return true;
    checkpoint_file_close(file);
    return false;
}

void checkpoint_file_close(CheckpointFile *file) {
    if (file->content.size) munmap((void *)file->content.at, file->content.size);
    json_decref(file->head);
    *file = (CheckpointFile){0};
}
