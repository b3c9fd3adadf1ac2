// Finds and unpacks the entries of a jimage file.
//
// After the header come a perfect hash (redirects, then offsets), the locations, their strings, and the content.
// A location is a list of tagged numbers. Those are big-endian; all else is in the byte order of the JDK's machine.
#include "classfile/jimage.h"

#include <string.h>
#include <zlib.h>

enum { HEADER_SIZE = 28, SUPPORTED_VERSION = 0x10000, HASH_MULTIPLIER = 0x01000193, PACKED_HEADER_SIZE = 29 };

typedef enum { END, MODULE, PARENT, BASE, EXTENSION, OFFSET, PACKED_SIZE, SIZE, TAG_COUNT } LocationTag;

typedef struct {
    uint64_t at[TAG_COUNT];
} Location;

static uint32_t native_u32(const uint8_t *at) {
    uint32_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

bool jimage_open(Jimage *image, const uint8_t *bytes, size_t size, Error *error) {
    if (size < HEADER_SIZE || native_u32(bytes) != 0xCAFEDADA) return error_set(error, "it is not a jimage file");
    uint32_t version = native_u32(bytes + 4);
    if (version != SUPPORTED_VERSION)
        return error_set(error, "jimage version %u.%u is not supported", version >> 16, version & 0xFFFF);
    *image = (Jimage){.table_length = native_u32(bytes + 16),
                      .locations_size = native_u32(bytes + 20),
                      .strings_size = native_u32(bytes + 24)};
    uint64_t table_size = (uint64_t)image->table_length * sizeof(uint32_t);
    uint64_t index_size = HEADER_SIZE + 2 * table_size + image->locations_size + image->strings_size;
    if (index_size > size) return error_set(error, "it is truncated");
    if (!image->table_length || !image->strings_size || bytes[index_size - 1])
        return error_set(error, "its index is damaged");
    image->redirects = bytes + HEADER_SIZE;
    image->offsets = image->redirects + table_size;
    image->locations = image->offsets + table_size;
    image->strings = image->locations + image->locations_size;
    image->content = bytes + index_size;
    image->content_size = size - index_size;
    return true;
}

static const char *string_at(const Jimage *image, uint64_t offset) {
    return offset < image->strings_size ? (const char *)image->strings + offset : "";
}

static bool decode_location(const Jimage *image, uint32_t index, Location *location) {
    *location = (Location){0};
    if (index >= image->table_length) return false;
    for (size_t at = native_u32(image->offsets + index * sizeof(uint32_t)); at < image->locations_size;) {
        unsigned tag = image->locations[at] >> 3;
        unsigned length = (image->locations[at++] & 7U) + 1;
        if (tag == END) return true;
        if (tag >= TAG_COUNT || length > image->locations_size - at) return false;
        while (length--) location->at[tag] = location->at[tag] << 8 | image->locations[at++];
    }
    return false;
}

static uint32_t hash_slot(const Jimage *image, const char *path, uint32_t seed) {
    for (; *path; path++) seed = seed * HASH_MULTIPLIER ^ (uint8_t)*path;
    return (seed & INT32_MAX) % image->table_length;
}

static bool skip_text(const char **path, const char *text) {
    size_t length = strlen(text);
    if (strncmp(*path, text, length) != 0) return false;
    *path += length;
    return true;
}

// A path is /module/parent/base.extension, and an empty part goes without its punctuation.
static bool skip_part(const char **path, const char *before, const char *part, const char *after) {
    return !*part || (skip_text(path, before) && skip_text(path, part) && skip_text(path, after));
}

static bool find_location(const Jimage *image, const char *path, Location *location) {
    int32_t redirect =
        (int32_t)native_u32(image->redirects + hash_slot(image, path, HASH_MULTIPLIER) * sizeof(uint32_t));
    if (!redirect) return false;
    uint32_t index = redirect < 0 ? (uint32_t)(-1 - redirect) : hash_slot(image, path, (uint32_t)redirect);
    return decode_location(image, index, location) &&
           skip_part(&path, "/", string_at(image, location->at[MODULE]), "/") &&
           skip_part(&path, "", string_at(image, location->at[PARENT]), "/") &&
           skip_part(&path, "", string_at(image, location->at[BASE]), "") &&
           skip_part(&path, ".", string_at(image, location->at[EXTENSION]), "") && !*path;
}

// NULL when the file is too short for them.
static const uint8_t *stored_bytes(const Jimage *image, const Location *location, uint64_t size) {
    uint64_t offset = location->at[OFFSET];
    return offset <= image->content_size && size <= image->content_size - offset ? image->content + offset : NULL;
}

static bool append_entry(const Jimage *image, const Location *location, Bytes *content, Error *error) {
    uint64_t size = location->at[SIZE];
    uint64_t packed_size = location->at[PACKED_SIZE];
    const uint8_t *stored = stored_bytes(image, location, packed_size ? packed_size : size);
    if (!stored) return error_set(error, "it is truncated");
    if (size > MAX_ENTRY_SIZE) return error_set(error, "an entry is over the limit of %d MiB", MAX_ENTRY_SIZE >> 20);
    if (!packed_size) {
        bytes_append(content, stored, size);
        return true;
    }
    if (packed_size < PACKED_HEADER_SIZE || native_u32(stored) != 0xCAFEFAFA) return error_set(error, "it is damaged");
    const char *method = string_at(image, native_u32(stored + 20));
    if (strcmp(method, "zip") != 0) {
        return error_set(
            error, "it was made by jlink with string sharing (\"%.40s\"), and cupper reads only plain or zip entries",
            method);
    }
    VECTOR_RESERVE(*content, size + 1);
    uLongf unpacked = size;
    int status = uncompress(content->items + content->count, &unpacked, stored + PACKED_HEADER_SIZE,
                            packed_size - PACKED_HEADER_SIZE);
    if (status != Z_OK || unpacked != size) return error_set(error, "it is damaged");
    content->count += size;
    return true;
}

static bool find_class_in(const Jimage *image, const char *module, const char *name, Location *location) {
    char *path = format_text("/%s/%s.class", module, name);
    bool is_found = find_location(image, path, location);
    free(path);
    return is_found;
}

// The entry /packages/a.b holds a pair of numbers for each module with that package: "is empty", and the module's name.
static bool find_class(const Jimage *image, const char *name, Location *location) {
    const char *last_slash = strrchr(name, '/');
    if (!last_slash) return false;
    if (find_class_in(image, "java.base", name, location)) return true;
    char *path = format_text("/packages/%.*s", (int)(last_slash - name), name);
    for (char *slash = path + strlen("/packages/"); (slash = strchr(slash, '/'));) *slash = '.';
    Location package;
    const uint8_t *pairs =
        find_location(image, path, &package) ? stored_bytes(image, &package, package.at[SIZE]) : NULL;
    free(path);
    for (uint64_t at = 0; pairs && at + 8 <= package.at[SIZE]; at += 8) {
        if (find_class_in(image, string_at(image, native_u32(pairs + at + 4)), name, location)) return true;
    }
    return false;
}

Lookup jimage_read_class(const Jimage *image, const char *name, Bytes *content, const char **module, Error *error) {
    Location location;
    if (!find_class(image, name, &location)) return LOOKUP_MISSING;
    *module = string_at(image, location.at[MODULE]);
    return append_entry(image, &location, content, error) ? LOOKUP_FOUND : LOOKUP_FAILED;
}

void jimage_list_classes(const Jimage *image, void (*visit)(const char *name, void *context), void *context) {
    for (uint32_t i = 0; i < image->table_length; i++) {
        Location location;
        if (!decode_location(image, i, &location)) continue;
        const char *package = string_at(image, location.at[PARENT]);
        if (!*package || strcmp(string_at(image, location.at[EXTENSION]), "class") != 0) continue;
        char *name = format_text("%s/%s", package, string_at(image, location.at[BASE]));
        visit(name, context);
        free(name);
    }
}
