// Whole files, folders and paths on the host.
#include "base/files.h"

#include "base/spared.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_read(const char *path, size_t limit, Bytes *content, Error *error) {
    FILE *file = fopen(path, "rbe");
    if (!file) return error_set(error, "cannot read %s: %s", path, strerror(errno));
    spare_descriptor(fileno(file));
    size_t start = content->count;
    while (!feof(file) && !ferror(file) && content->count - start <= limit) {
        VECTOR_RESERVE(*content, (size_t)BUFSIZ + 1);
        content->count += fread(content->items + content->count, 1, BUFSIZ, file);
        content->items[content->count] = 0;
    }
    int failure = ferror(file) ? errno : 0;
    (void)fclose(file);
    if (failure) return error_set(error, "cannot read %s: %s", path, strerror(failure));
    if (content->count - start > limit) return error_set(error, "%s is larger than %zu bytes", path, limit);
    return true;
}

FILE *file_create(const char *path, bool is_private) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, is_private ? S_IRUSR | S_IWUSR : DEFFILEMODE);
    if (descriptor < 0) return NULL;
    struct stat status;
    // The file may be older than this call. A file system without permissions refuses, and is written all the same.
    if (is_private && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode))
        (void)fchmod(descriptor, S_IRUSR | S_IWUSR);
    FILE *file = fdopen(descriptor, "wb");
    if (!file) fatal_out_of_memory("more memory");
    return file;
}

static bool write_in_place(const char *path, const void *data, size_t size, bool is_private) {
    FILE *file = file_create(path, is_private);
    if (!file) return false;
    bool written = size == 0 || fwrite(data, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

static bool replace(const char *path, const void *data, size_t size, bool is_private, Error *error) {
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return write_in_place(path, data, size, is_private) ||
               error_set(error, "cannot write %s: %s", path, strerror(errno));
    }
    char *draft = format_text("%s.%d.part", path, getpid());
    bool written = write_in_place(draft, data, size, is_private) && rename(draft, path) == 0;
    if (!written) {
        error_set(error, "cannot write %s: %s", path, strerror(errno));
        unlink(draft);
    }
    free(draft);
    return written;
}

bool file_write(const char *path, const void *data, size_t size, Error *error) {
    return replace(path, data, size, false, error);
}

bool file_write_private(const char *path, const void *data, size_t size, Error *error) {
    return replace(path, data, size, true, error);
}

bool file_is_free_or_signed(const char *path, const char *signature, Error *error) {
    enum { LARGEST_OWN_FILE = 64 << 20 };
    struct stat status;
    if (lstat(path, &status) != 0) return true;
    Bytes earlier = {0};
    bool is_own = (!is_file(path) || file_read(path, LARGEST_OWN_FILE, &earlier, error)) &&
                  ((earlier.items && strstr((const char *)earlier.items, signature)) ||
                   error_set(error, "%s is not cupper's own, so it was left as it is", path));
    VECTOR_FREE(earlier);
    return is_own;
}

int scratch_open(const char *name) {
    int file = memfd_create(name, MFD_CLOEXEC);
    if (file < 0 || fcntl(file, F_SETFL, O_APPEND) < 0) fatal_out_of_memory("a file in memory");
    return file;
}

void scratch_append(int file, const void *data, size_t size) {
    if (size && write(file, data, size) != (ssize_t)size) fatal_out_of_memory("room for a file in memory");
}

void scratch_read(int file, Bytes *content) {
    off_t size = lseek(file, 0, SEEK_END);
    VECTOR_RESERVE(*content, (size_t)size + 1);
    if (pread(file, content->items + content->count, (size_t)size, 0) != size) fatal("cannot read a file in memory");
    content->count += (size_t)size;
    content->items[content->count] = 0;
}

bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool folder_create(const char *path, Error *error) {
    if (is_folder(path)) return true;
    char *parent = path_parent(path);
    bool has_parent = strcmp(parent, path) == 0 || folder_create(parent, error);
    free(parent);
    if (!has_parent) return false;
    if (mkdir(path, 0777) == 0) return true;
    int failure = errno;
    return is_folder(path) || error_set(error, "cannot create the folder %s: %s", path, strerror(failure));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position) {
    (void)status, (void)kind, (void)position;
    (void)remove(path);
    return 0;
}

void folder_remove(const char *path) { nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS); }

char *path_parent(const char *path) {
    char *copy = format_text("%s", path);
    char *parent = format_text("%s", dirname(copy));
    free(copy);
    return parent;
}

char *path_join(const char *folder, const char *name) {
    if (name[0] == '/' || strcmp(folder, ".") == 0) return format_text("%s", name);
    return format_text(text_ends_with(folder, "/") ? "%s%s" : "%s/%s", folder, name);
}

char *path_absolute(const char *path) {
    char *resolved = realpath(path, NULL);
    if (resolved) return resolved;
    char *current = getcwd(NULL, 0);
    char *joined = path_join(current ? current : ".", path);
    free(current);
    return joined;
}

void path_list_split(const char *list, Strings *paths) {
    for (const char *rest = list; rest;) {
        int length = (int)strcspn(rest, ":");
        VECTOR_PUSH(*paths, length ? format_text("%.*s", length, rest) : format_text("."));
        rest = rest[length] ? rest + length + 1 : NULL;
    }
}

char *path_list_absolute(const char *list) {
    Strings written = {0}, absolute = {0};
    path_list_split(list, &written);
    VECTOR_EACH (path, written) VECTOR_PUSH(absolute, path_absolute(*path));
    char *text = text_join(&absolute, ":");
    strings_free(&written);
    strings_free(&absolute);
    return text;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool text_starts_with(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

bool text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}
