#include "runtime/premises.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/shared_memory.h"
#include "runtime/classes/modules.h"
#include "runtime/standard_input.h"
#include "runtime/vm.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#define NOTES_SPACE ((size_t)1 << 32)

enum { BLOCK_SIZE = 1 << 16, LONGEST_NUMBER = 24 };

typedef struct {
    uint64_t kind, digest;
    const char *name;
} Premise;

// The packed premises, in the order of their noting.
static struct {
    atomic_flag lock;
    size_t size;
    uint8_t bytes[NOTES_SPACE];
} * notes;

// This process's index of them.
static Map digests;
static size_t indexed_size;

static char *checkpoint_folder, *checkpoint_name;

void premises_hide_checkpoint(const char *path) {
    char *parent = path_parent(path);
    checkpoint_folder = path_absolute(parent);
    checkpoint_name = format_text("%s", path_name(path));
    free(parent);
}

bool premises_hide(const char *folder, const char *name) {
    if (!checkpoint_name || !text_starts_with(name, checkpoint_name) || strcmp(folder, checkpoint_folder) != 0)
        return false;
    const char *rest = name + strlen(checkpoint_name);
    return !*rest || strcmp(rest, ".part") == 0 || text_starts_with(rest, ".old-");
}

static uint64_t key_of(uint64_t kind, const char *name) { return hash_pair(kind, hash_text(name)) | 1; }

static uint64_t digest_environment(void) {
    uint64_t digest = 0;
    for (char **pair = environ; *pair; pair++) digest += hash_text(*pair);
    return digest;
}

static uint64_t digest_standard_input(void) {
    size_t size = 0;
    const uint8_t *bytes = standard_input(&size);
    return bytes ? hash_bytes(bytes, size) : 0;
}

static uint64_t digest_status(PremiseKind kind, const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0) return 0;
    if (kind == PREMISE_SIZE) return hash_pair('S', (uint64_t)status.st_size);
    if (kind == PREMISE_TIME) return hash_pair((uint64_t)status.st_mtim.tv_sec, (uint64_t)status.st_mtim.tv_nsec);
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    uint64_t parts[] = {status.st_mode, status.st_uid, status.st_gid, S_ISDIR(status.st_mode) ? 1 : status.st_nlink,
                        length > 0 ? hash_bytes(target, (size_t)length) : 0};
    return hash_bytes(parts, sizeof parts);
}

static uint64_t digest_content(const char *path) {
    static uint8_t block[BLOCK_SIZE];
    FILE *file = is_file(path) ? fopen(path, "rbe") : NULL;
    if (!file) return 0;
    uint64_t digest = 'C';
    for (size_t size; (size = fread(block, 1, sizeof block, file));)
        digest = hash_pair(digest, hash_bytes(block, size));
    (void)fclose(file);
    return digest;
}

static uint64_t digest_listing(const char *path) {
    DIR *listing = opendir(path);
    if (!listing) return 0;
    uint64_t digest = 0;
    for (const struct dirent *entry; (entry = readdir(listing));)
        digest += premises_hide(path, entry->d_name) ? 0 : hash_text(entry->d_name);
    closedir(listing);
    return digest;
}

static uint64_t digest_class_file(const char *name) {
    Bytes content = {0};
    Lookup lookup = program_read_class(name, &content, NULL, &(Error){0});
    VECTOR_FREE(content);
    return hash_pair('L', lookup);
}

// Never 0, which the index keeps for what it lacks.
static uint64_t digest_now(PremiseKind kind, const char *name) {
    const char *value = NULL;
    switch (kind) {
    case PREMISE_VARIABLE: return ((value = getenv(name)) ? hash_text(value) : 0) | 1;
    case PREMISE_ENVIRONMENT: return digest_environment() | 1;
    case PREMISE_STANDARD_INPUT: return digest_standard_input() | 1;
    case PREMISE_ENTRY:
    case PREMISE_SIZE:
    case PREMISE_TIME: return digest_status(kind, name) | 1;
    case PREMISE_CONTENT: return digest_content(name) | 1;
    case PREMISE_LISTING: return digest_listing(name) | 1;
    case PREMISE_CLASS_FILE: return digest_class_file(name) | 1;
    default: return 1;
    }
}

static bool unpack_premise(Packed *packed, Premise *premise) {
    Packed name;
    if (!UNPACK(packed, premise->kind) || !UNPACK(packed, premise->digest) || !unpack_part(packed, &name)) return false;
    premise->name = (const char *)name.at;
    return premise->kind < PREMISE_KINDS && name.size && !name.at[name.size - 1];
}

static void index_premises(Packed packed, Map *index) {
    for (Premise premise; unpack_premise(&packed, &premise);)
        *map_slot(index, key_of(premise.kind, premise.name)) = premise.digest;
}

// The digest as it was first noted, by any worker, or 0.
static uint64_t noted_digest(uint64_t key) {
    if (map_get(&digests, key)) return map_get(&digests, key);
    spin_lock(&notes->lock);
    size_t size = notes->size;
    spin_unlock(&notes->lock);
    index_premises((Packed){notes->bytes + indexed_size, size - indexed_size}, &digests);
    indexed_size = size;
    return map_get(&digests, key);
}

static void add(Premise premise) {
    Bytes bytes = {0};
    PACK(&bytes, premise.kind);
    PACK(&bytes, premise.digest);
    pack_part(&bytes, (Packed){(const uint8_t *)premise.name, strlen(premise.name) + 1});
    spin_lock(&notes->lock);
    if (notes->size + bytes.count > NOTES_SPACE) fatal_out_of_memory("room to list what the program has read");
    memcpy(notes->bytes + notes->size, bytes.items, bytes.count);
    notes->size += bytes.count;
    spin_unlock(&notes->lock);
    VECTOR_FREE(bytes);
}

void premises_open(void) { notes = reserve_shared_pages(sizeof *notes); }

void premise_note(PremiseKind kind, const char *name) {
    if (notes && !noted_digest(key_of(kind, name))) add((Premise){kind, digest_now(kind, name), name});
}

uint64_t premise_file_number(const char *path) { return hash_text(path); }

static const char *number_as_name(uint64_t number) {
    static char name[LONGEST_NUMBER];
    (void)snprintf(name, sizeof name, "%" PRIx64, number);
    return name;
}

void premise_note_time_is_read(uint64_t file_number) {
    premise_note(PREMISE_TIME_IS_READ, number_as_name(file_number));
}

void premises_pack(Bytes *bytes) { pack_part(bytes, notes ? (Packed){notes->bytes, notes->size} : (Packed){0}); }

static Comparison differ(Premise premise, Error *difference) {
    static const char *const words[PREMISE_KINDS] = {
        [PREMISE_VARIABLE] = "the variable ",
        [PREMISE_ENVIRONMENT] = "the environment",
        [PREMISE_STANDARD_INPUT] = "standard input",
        [PREMISE_ENTRY] = "the file ",
        [PREMISE_SIZE] = "the file ",
        [PREMISE_TIME] = "the time of the file ",
        [PREMISE_TIME_IS_READ] = "the file number ",
        [PREMISE_CONTENT] = "the file ",
        [PREMISE_LISTING] = "the folder ",
        [PREMISE_CLASS_FILE] = "the class path's ",
    };
    error_set(difference, "%s%s", words[premise.kind], premise.name);
    return PREMISES_DIFFER;
}

static bool was_read(Premise premise, const Map *all) {
    return premise.kind != PREMISE_TIME ||
           map_get(all, key_of(PREMISE_TIME_IS_READ, number_as_name(premise_file_number(premise.name))));
}

Comparison premises_verify(Packed packed, Error *difference) {
    Map all = {0};
    index_premises(packed, &all);
    Comparison outcome = PREMISES_HOLD;
    for (Premise premise; outcome == PREMISES_HOLD && packed.size;) {
        if (!unpack_premise(&packed, &premise))
            outcome = PREMISES_DAMAGED;
        else if (was_read(premise, &all) && premise.digest != digest_now((PremiseKind)premise.kind, premise.name))
            outcome = differ(premise, difference);
    }
    map_free(&all);
    return outcome;
}

// Times, and the listing of the folder that gets cupper's own files, change while a search runs.
static bool is_steady(uint64_t kind) {
    return kind != PREMISE_TIME && kind != PREMISE_LISTING && kind != PREMISE_ENTRY;
}

Comparison premises_merge(Packed packed, Error *difference) {
    Comparison outcome = PREMISES_HOLD;
    for (Premise premise; notes && packed.size;) {
        if (!unpack_premise(&packed, &premise)) return PREMISES_DAMAGED;
        uint64_t own = noted_digest(key_of(premise.kind, premise.name));
        if (!own) add(premise);
        if (own && own != premise.digest && is_steady(premise.kind)) outcome = differ(premise, difference);
    }
    return outcome;
}
