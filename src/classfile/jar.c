// Reads a jar through minizip, with an index of its names because minizip would search them one by one.
#include "classfile/jar.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "classfile/manifest.h"
#include "classfile/mapped_file.h"

#include <minizip/unzip.h>
#include <string.h>

enum { FIRST_VERSIONED_RELEASE = 8, EMPTY_ZIP_SIZE = 22, FLAG_ENCRYPTED = 1, READ_STEP = 1 << 20 };

typedef struct {
    unz64_file_pos position;
    size_t name; // an offset into `names`
} Entry;

struct Jar {
    char *path;
    MappedFile file;
    size_t cursor; // minizip's position in the file
    unzFile zip;
    VECTOR(Entry) entries;
    Bytes names;
    Map by_name; // from a name's hash to one more than the entry's index
    Bytes manifest;
    bool is_multi_release;
};

static voidpf stream_open(voidpf jar, const void *path, int mode) {
    (void)path, (void)mode;
    return jar;
}

static uLong stream_read(voidpf opaque, voidpf stream, void *buffer, uLong size) {
    (void)opaque;
    Jar *jar = stream;
    if (size > jar->file.size - jar->cursor) size = jar->file.size - jar->cursor;
    if (size == 1) { // how minizip reads every header
        *(uint8_t *)buffer = jar->file.bytes[jar->cursor];
    } else if (size) {
        memcpy(buffer, jar->file.bytes + jar->cursor, size);
    }
    jar->cursor += size;
    return size;
}

static ZPOS64_T stream_tell(voidpf opaque, voidpf stream) {
    (void)opaque;
    return ((Jar *)stream)->cursor;
}

static long stream_seek(voidpf opaque, voidpf stream, ZPOS64_T offset, int origin) {
    (void)opaque;
    Jar *jar = stream;
    if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset += jar->cursor;
    if (origin == ZLIB_FILEFUNC_SEEK_END) offset += jar->file.size;
    if (offset > jar->file.size) return -1;
    jar->cursor = offset;
    return 0;
}

static int stream_close(voidpf opaque, voidpf stream) {
    (void)opaque, (void)stream;
    return 0;
}

// Asked after a short read. Without an error, minizip would take the missing bytes for zeroes.
static int stream_error(voidpf opaque, voidpf stream) {
    (void)opaque, (void)stream;
    return 1;
}

static uint64_t name_key(const char *name) { return hash_text(name) | 1; }

size_t jar_entry_count(const Jar *jar) { return jar->entries.count; }
const char *jar_entry_name(const Jar *jar, size_t index) {
    return (const char *)jar->names.items + jar->entries.items[index].name;
}

static bool index_current_entry(Jar *jar) {
    Entry entry = {.name = jar->names.count};
    VECTOR_RESERVE(jar->names, UINT16_MAX + 1);
    char *name = (char *)jar->names.items + entry.name;
    if (unzGetCurrentFileInfo64(jar->zip, NULL, name, UINT16_MAX + 1, NULL, 0, NULL, 0) != UNZ_OK) return false;
    if (unzGetFilePos64(jar->zip, &entry.position) != UNZ_OK) return false;
    if (strcasecmp(name, "META-INF/MANIFEST.MF") == 0)
        memcpy(name, "META-INF/MANIFEST.MF", sizeof "META-INF/MANIFEST.MF");
    jar->names.count += strlen(name) + 1;
    VECTOR_PUSH(jar->entries, entry);
    *map_slot(&jar->by_name, name_key(name)) = jar->entries.count;
    return true;
}

// Without a zip64 record, the count has 16 bits. Tools write its low bits, or the highest value.
static bool count_fits(uint64_t found, uint64_t stated) {
    return found >= stated && (stated == UINT16_MAX || (found - stated) % (UINT16_MAX + 1) == 0);
}

static bool index_entries(Jar *jar) {
    // minizip takes a directory at offset 0 for a missing one.
    if (jar->file.size == EMPTY_ZIP_SIZE && memcmp(jar->file.bytes, "PK\5\6", 4) == 0) return true;
    zlib_filefunc64_def stream = {stream_open, stream_read,  NULL,         stream_tell,
                                  stream_seek, stream_close, stream_error, jar};
    jar->zip = unzOpen2_64(jar->path, &stream);
    unz_global_info64 summary;
    if (!jar->zip || unzGetGlobalInfo64(jar->zip, &summary) != UNZ_OK) return false;
    // minizip stops at the stated count, so it is told each time that it is at an entry past that.
    for (int status = unzGoToFirstFile(jar->zip); status == UNZ_OK; status = unzGoToNextFile(jar->zip)) {
        if (!index_current_entry(jar)) return false;
        unz64_file_pos position = {VECTOR_LAST(jar->entries).position.pos_in_zip_directory, summary.number_entry};
        if (jar->entries.count >= summary.number_entry && unzGoToFilePos64(jar->zip, &position) != UNZ_OK) return false;
    }
    return count_fits(jar->entries.count, summary.number_entry);
}

// Memory is taken as the data arrives, since the stated size may be a lie.
static bool unpack_current_entry(Jar *jar, size_t size, Bytes *content) {
    if (unzOpenCurrentFile(jar->zip) != UNZ_OK) return false;
    while (size) {
        unsigned step = size < READ_STEP ? (unsigned)size : READ_STEP;
        VECTOR_RESERVE(*content, step);
        int got = unzReadCurrentFile(jar->zip, content->items + content->count, step);
        if (got <= 0) break;
        content->count += (size_t)got;
        size -= (size_t)got;
    }
    return unzCloseCurrentFile(jar->zip) == UNZ_OK && !size;
}

static Lookup read_entry(Jar *jar, const char *name, Bytes *content, Error *error) {
    uint64_t number = map_get(&jar->by_name, name_key(name));
    if (!number || strcmp(jar_entry_name(jar, number - 1), name) != 0) return LOOKUP_MISSING;
    unz_file_info64 info;
    bool is_listed = unzGoToFilePos64(jar->zip, &jar->entries.items[number - 1].position) == UNZ_OK &&
                     unzGetCurrentFileInfo64(jar->zip, &info, NULL, 0, NULL, 0, NULL, 0) == UNZ_OK;
    size_t start = content->count;
    size_t limit = entry_size_limit(name);
    if (is_listed && info.uncompressed_size > limit) {
        error_set(error, "%s in %s is over the limit of %zu MiB", name, jar->path, limit >> 20);
    } else if (is_listed && (info.flag & FLAG_ENCRYPTED)) {
        error_set(error, "%s in %s is encrypted", name, jar->path);
    } else if (is_listed && unpack_current_entry(jar, info.uncompressed_size, content)) {
        return LOOKUP_FOUND;
    } else {
        error_set(error, "%s in %s is damaged", name, jar->path);
    }
    content->count = start;
    return LOOKUP_FAILED;
}

Lookup jar_read(Jar *jar, const char *name, int release, Bytes *content, Error *error) {
    if (jar->is_multi_release && !text_starts_with(name, "META-INF/")) {
        for (int version = release; version >= FIRST_VERSIONED_RELEASE; version--) {
            char *versioned = format_text("META-INF/versions/%d/%s", version, name);
            Lookup lookup = read_entry(jar, versioned, content, error);
            free(versioned);
            if (lookup != LOOKUP_MISSING) return lookup;
        }
    }
    return read_entry(jar, name, content, error);
}

char *jar_attribute(const Jar *jar, const char *key) { return manifest_attribute(&jar->manifest, key); }

static bool load(Jar *jar, Error *error) {
    if (!file_map(jar->path, &jar->file, error)) return false;
    if (!index_entries(jar)) return error_set(error, "%s is not a jar, or is truncated or damaged", jar->path);
    if (read_entry(jar, "META-INF/MANIFEST.MF", &jar->manifest, error) == LOOKUP_FAILED) return false;
    char *multi_release = jar_attribute(jar, "Multi-Release");
    jar->is_multi_release = multi_release && strcasecmp(multi_release, "true") == 0;
    free(multi_release);
    return true;
}

Jar *jar_open(const char *path, Error *error) {
    Jar *jar = allocate(sizeof *jar);
    jar->path = format_text("%s", path);
    if (load(jar, error)) return jar;
    jar_close(jar);
    return NULL;
}

void jar_close(Jar *jar) {
    if (!jar) return;
    if (jar->zip) unzClose(jar->zip);
    file_unmap(jar->file.bytes, jar->file.size);
    VECTOR_FREE(jar->entries);
    VECTOR_FREE(jar->names);
    VECTOR_FREE(jar->manifest);
    map_free(&jar->by_name);
    free(jar->path);
    free(jar);
}
