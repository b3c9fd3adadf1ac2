#include "machine/image.h"

#include "base/cache_folder.h"
#include "base/files.h"
#include "base/hash.h"
#include "machine/boot.h"
#include "runtime/vm.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker names the bounds of a section so
extern char __start_cupper_image[], __stop_cupper_image[];

enum { ALIGNMENT = 1 << 16, MOST_IMAGES = 16 };
enum { PART_GLOBALS, PART_ARENA, PART_PERMANENT, PART_MOVABLE, PART_COUNT };

typedef struct {
    uint64_t key, checksum;
    uint64_t sizes[PART_COUNT];
    uint64_t checksums[PART_COUNT];
    VmState state;
    Ref main_thread;
} Header;

static size_t aligned(size_t size) { return (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1); }

static void *part_address(int part) {
    void *const addresses[] = {__start_cupper_image, handle_target(ARENA_BASE), heap, heap + MOVABLE_START};
    return addresses[part];
}

static off_t part_offset(const Header *header, int part) {
    size_t offset = aligned(sizeof *header);
    for (int i = 0; i < part; i++) offset += aligned(header->sizes[i]);
    return (off_t)offset;
}

static uint64_t header_checksum(Header header) {
    header.checksum = 0;
    return hash_bytes(&header, sizeof header);
}

// A finished image gets a modification time that follows from its checksum. Any later write changes that time, so a
// run need not read the whole file to know that it is intact.
static struct timespec seal_of(const Header *header) {
    return (struct timespec){1600000000 + (time_t)(header->checksum % 100000000) / 2 * 2, 0};
}

static bool write_all(int file, const void *data, size_t size, off_t offset) {
    for (ssize_t written = 0; size; data = (const char *)data + written, size -= (size_t)written, offset += written) {
        if ((written = pwrite(file, data, size, offset)) <= 0) return false;
    }
    return true;
}

static bool save(int file, uint64_t key) {
    Header header;
    memset(&header, 0, sizeof header);
    header.key = key;
    header.state.identity_count = vm.state.identity_count;
    header.main_thread = vm.threads[0]->state.object;
    header.sizes[PART_GLOBALS] = (size_t)(__stop_cupper_image - __start_cupper_image);
    header.sizes[PART_ARENA] = arena_used();
    header.sizes[PART_PERMANENT] = heap_tops.permanent_top;
    header.sizes[PART_MOVABLE] = heap_tops.top - MOVABLE_START;
    for (int part = 0; part < PART_COUNT; part++) {
        header.checksums[part] = hash_bytes(part_address(part), header.sizes[part]);
        if (!write_all(file, part_address(part), header.sizes[part], part_offset(&header, part))) return false;
    }
    header.checksum = header_checksum(header);
    struct timespec times[] = {seal_of(&header), seal_of(&header)};
    return !ftruncate(file, part_offset(&header, PART_COUNT)) && write_all(file, &header, sizeof header, 0) &&
           !futimens(file, times);
}

static bool content_matches(int file, const Header *header) {
    size_t size = (size_t)part_offset(header, PART_COUNT);
    uint8_t *content = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    bool matches = content != MAP_FAILED;
    for (int part = 0; matches && part < PART_COUNT; part++) {
        matches = hash_bytes(content + part_offset(header, part), header->sizes[part]) == header->checksums[part];
    }
    if (content != MAP_FAILED) munmap(content, size);
    return matches;
}

static bool map(int file, uint64_t key) {
    Header header;
    struct stat status;
    if (file < 0 || pread(file, &header, sizeof header, 0) != sizeof header || header.key != key ||
        header.checksum != header_checksum(header) || fstat(file, &status) ||
        status.st_size != part_offset(&header, PART_COUNT) ||
        (status.st_mtim.tv_sec != seal_of(&header).tv_sec && !content_matches(file, &header))) {
        return false;
    }
    for (int part = PART_ARENA; part < PART_COUNT; part++) {
        if (mmap(part_address(part), aligned(header.sizes[part]), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED, file,
                 part_offset(&header, part)) == MAP_FAILED) {
            fatal_out_of_memory("to map the boot image");
        }
    }
    ssize_t size = (ssize_t)header.sizes[PART_GLOBALS];
    if (pread(file, part_address(PART_GLOBALS), (size_t)size, part_offset(&header, PART_GLOBALS)) != size) {
        fatal_out_of_memory("to read the boot image");
    }
    vm.state = header.state;
    vm.current = thread_create(NULL, 0);
    vm.current->state.object = header.main_thread;
    return true;
}

// In a child, so that this process starts from the image whether or not it had to be built.
static bool build(int file, uint64_t key, Error *error) {
    Error *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) fatal_out_of_memory("address space");
    error_set(shared, "the JDK did not start");
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        if (chdir("/") || !boot_jdk(shared)) _exit(1);
        _exit(save(file, key) ? 0 : 1 + error_set(shared, "cannot write the boot image: %s", strerror(errno)));
    }
    int status = 1;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    *error = *shared;
    munmap(shared, sizeof *shared);
    return status == 0;
}

// Each JDK, build and set of boot properties has an image of its own, so only the latest few are kept.
static void drop_oldest_images(const char *folder) {
    for (size_t count = MOST_IMAGES + 1; count > MOST_IMAGES;) {
        DIR *listing = opendir(folder);
        if (!listing) return;
        char oldest[NAME_MAX + 1] = "";
        double oldest_time = 0;
        count = 0;
        for (const struct dirent *entry = NULL; (entry = readdir(listing));) {
            struct stat status;
            if (fnmatch("boot-*.image*", entry->d_name, 0) || fstatat(dirfd(listing), entry->d_name, &status, 0))
                continue;
            double time = (double)status.st_ctim.tv_sec + (double)status.st_ctim.tv_nsec / 1e9;
            if (count++ && time >= oldest_time) continue;
            oldest_time = time;
            strcpy(oldest, entry->d_name); // NOLINT(clang-analyzer-security.insecureAPI.strcpy): both hold NAME_MAX
        }
        count = count > MOST_IMAGES && !unlinkat(dirfd(listing), oldest, 0) ? count - 1 : 0;
        closedir(listing);
    }
}

// Written aside and renamed, so that another run never sees half an image.
static void keep(int image, const char *path) {
    struct stat status;
    Error error = {{0}};
    void *content =
        fstat(image, &status) ? MAP_FAILED : mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_SHARED, image, 0);
    if (content == MAP_FAILED) return;
    if (file_write_private(path, content, (size_t)status.st_size, &error)) {
        // Sealed only once it is on the disk, or a power cut could leave a sealed file with holes.
        int kept = open(path, O_RDONLY | O_CLOEXEC);
        if (kept >= 0 && !fdatasync(kept)) futimens(kept, (struct timespec[]){status.st_mtim, status.st_mtim});
        if (kept >= 0) close(kept);
    } else {
        fprintf(stderr, "cupper: warning: the boot image is not kept, so each run will build it: %s\n", error.text);
    }
    munmap(content, (size_t)status.st_size);
}

bool image_load(uint64_t flags, uint64_t files, Error *error) {
    if (arena_used()) fatal("the arena was used before the boot image was loaded");
    arena_reserve();
    heap_reserve();
    // The name tells apart what may be in use side by side. The key also has what replaces an image.
    char program[4096] = {0};
    struct stat build_status;
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0 || stat("/proc/self/exe", &build_status)) {
        return error_set(error, "cannot find cupper's own program file: %s", strerror(errno));
    }
    uint64_t name = hash_pair(hash_pair(hash_text(program), hash_text(vm.jdk.home)), flags);
    VECTOR_EACH (pair, vm.properties) name = hash_pair(name, hash_bytes(*pair, strlen(*pair)));
    uint64_t key = hash_pair(hash_pair(name, vm.jdk.identity), (uint64_t)build_status.st_size);
    key = hash_pair(hash_pair(key, files), hash_bytes(&build_status.st_ctim, sizeof build_status.st_ctim));

    Error no_folder;
    char *folder = cache_folder(&no_folder);
    char *path =
        folder ? format_text("%s/boot-%d-%016llx.image", folder, vm.jdk.release, (unsigned long long)name) : NULL;
    int file = path ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    bool loaded = map(file, key);
    if (!loaded) {
        if (file >= 0) close(file);
        file = memfd_create("cupper-image", MFD_CLOEXEC);
        loaded = build(file, key, error) && map(file, key);
        if (loaded && path) {
            keep(file, path);
            drop_oldest_images(folder);
        } else if (loaded) {
            fprintf(stderr, "cupper: warning: the boot image is not kept: %s\n", no_folder.text);
        }
    }
    if (file >= 0) close(file);
    free(path);
    free(folder);
    return loaded;
}
