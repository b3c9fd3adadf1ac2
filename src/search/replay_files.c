#include "search/replay_files.h"

#include "base/files.h"
#include "base/spared.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *path_of(const char *folder, size_t number) { return format_text("%s/error-%zu.replay", folder, number); }

static int create_private(const char *path) {
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
}

static bool write_draft(const char *draft, FileSpan text) {
    unlink(draft);
    int file = create_private(draft);
    if (file < 0) return false;
    bool is_written = span_copy(text, file);
    return close(file) == 0 && is_written;
}

// The name is claimed with an empty file, so that two runs in one folder never take the same.
static bool give_free_name(const char *draft, const char *folder, size_t *number) {
    for (;; ++*number) {
        char *path = path_of(folder, *number);
        int claim = create_private(path);
        bool is_named = claim >= 0 && close(claim) == 0 && rename(draft, path) == 0;
        int failure = errno;
        if (claim >= 0 && !is_named) unlink(path);
        free(path);
        errno = failure;
        if (claim >= 0 || failure != EEXIST) return is_named;
    }
}

// The draft comes first, so that a process that is killed leaves no partial file under a replay's name.
char *replay_file_add(const char *folder, FileSpan text, size_t *number, Error *error) {
    if (!folder_create(folder, error)) return NULL;
    char *draft = format_text("%s/replay.%d.part", folder, getpid());
    bool is_saved = write_draft(draft, text) && give_free_name(draft, folder, number);
    int failure = errno;
    char *path = path_of(folder, *number);
    if (is_saved) {
        spare_path(path);
    } else {
        error_set(error, "cannot write %s: %s", path, strerror(failure));
        unlink(draft);
        free(path);
    }
    free(draft);
    return is_saved ? path : NULL;
}

typedef struct {
    size_t number;
    off_t size;
    uint64_t hash; // or 0, until a text of its size is to be kept
} KnownFile;

// A process saves to one folder, and lists it once.
static VECTOR(KnownFile) known;
static size_t next_number = 1;

static void list_folder(const char *folder) {
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        size_t number =
            text_starts_with(entry->d_name, "error-") ? strtoul(strchr(entry->d_name, '-') + 1, NULL, 10) : 0;
        char *path = path_of(folder, number);
        struct stat status;
        if (number && stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
            spare_path(path);
            VECTOR_PUSH(known, (KnownFile){number, status.st_size});
        }
        free(path);
    }
    if (listing) closedir(listing);
}

static uint64_t hash_of_file(const char *folder, size_t number) {
    char *path = path_of(folder, number);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    free(path);
    if (file < 0) return 0;
    uint64_t hash = span_hash(span_of_file(file));
    close(file);
    return hash;
}

char *replay_file_keep(const char *folder, FileSpan text, Error *error) {
    if (!known.count) list_folder(folder);
    uint64_t hash = span_hash(text);
    VECTOR_EACH (file, known) {
        if (file->size != text.size) continue;
        if (!file->hash) file->hash = hash_of_file(folder, file->number);
        if (hash && file->hash == hash) return path_of(folder, file->number);
    }
    char *path = replay_file_add(folder, text, &next_number, error);
    if (path) VECTOR_PUSH(known, (KnownFile){next_number, text.size, hash});
    return path;
}
