#include "search/replay_files.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/spared.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *path_of(const char *folder, size_t number) { return format_text("%s/error-%zu.replay", folder, number); }

// The name is claimed with an empty file, so that two runs in one folder never take the same.
char *replay_file_add(const char *folder, const char *text, size_t *number, Error *error) {
    if (!folder_create(folder, error)) return NULL;
    for (;; ++*number) {
        char *path = path_of(folder, *number);
        int claim = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
        bool is_taken = claim < 0 && errno == EEXIST;
        if (claim >= 0) {
            close(claim);
            if (file_write_private(path, text, strlen(text), error)) return spare_path(path), path;
            unlink(path);
        } else if (!is_taken) {
            error_set(error, "cannot write %s: %s", path, strerror(errno));
        }
        free(path);
        if (!is_taken) return NULL;
    }
}

// A process saves to one folder, and reads each file there once.
static Map numbers; // by the hash of the text
static size_t next_number = 1;

static void read_folder(const char *folder) {
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        size_t number =
            text_starts_with(entry->d_name, "error-") ? strtoul(strchr(entry->d_name, '-') + 1, NULL, 10) : 0;
        char *path = path_of(folder, number);
        Bytes text = {0};
        if (number && is_file(path) && file_read(path, LARGEST_REPLAY, &text, &(Error){0}))
            *map_slot(&numbers, hash_bytes(text.items, text.count) | 1) = number;
        VECTOR_FREE(text);
        free(path);
    }
    if (listing) closedir(listing);
}

char *replay_file_keep(const char *folder, const char *text, Error *error) {
    if (!numbers.count) read_folder(folder);
    uint64_t *known = map_slot(&numbers, hash_text(text) | 1);
    if (*known) return path_of(folder, *known);
    char *path = replay_file_add(folder, text, &next_number, error);
    if (path) *known = next_number;
    return path;
}
