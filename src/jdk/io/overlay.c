// The overlay's open files: their descriptors, positions and content.
#include "jdk/io/overlay.h"

#include "base/hash.h"
#include "jdk/fixed_random.h"
#include "jdk/io/nodes.h"
#include "runtime/classes/application.h"
#include "runtime/premises.h"
#include "runtime/threads/clock.h"

enum { DESCRIPTORS = 'd', LARGEST_FILE = 256 << 20, SMALLEST_CAPACITY = 16 };

typedef struct {
    int64_t position, flags;
} OpenFile;

typedef struct {
    Ref record, node;
    const OpenFile *state;
} Opened;

static Ref open_file_new(Ref node, int flags) {
    Ref record = record_new(&(OpenFile){0, flags}, sizeof(OpenFile), 1);
    record_set(record, 0, node);
    return record;
}

static Ref open_file(int descriptor) {
    if (descriptor >= 0 && descriptor <= STDERR_FILENO && !slot_get(DESCRIPTORS, descriptor)) {
        slot_set(DESCRIPTORS, descriptor,
                 open_file_new(node_of_device((Device)descriptor), descriptor ? O_WRONLY : O_RDONLY));
    }
    return slot_get(DESCRIPTORS, descriptor);
}

Ref node_of_descriptor(int descriptor) { return open_file(descriptor) ? record_get(open_file(descriptor), 0) : 0; }

int overlay_descriptor_count(void) {
    Ref slots = box_get(box_named(DESCRIPTORS));
    int count = STDERR_FILENO + 1;
    for (int32_t i = count; slots && i < array_length(slots); i++) count += array_reference(slots, i) != 0;
    return count;
}

// The scheduling point for a use of the descriptor's position, and of its file.
static int begin(int descriptor, unsigned position_mode, unsigned file_mode, Opened *opened) {
    Ref record = open_file(descriptor);
    if (!record) return -EBADF;
    *opened = (Opened){record, record_get(record, 0), record_data(record)};
    Device device = node_of(opened->node)->device;
    if (device != DEVICE_NONE && device != DEVICE_INPUT) return 0;
    // Which thread made the record of standard input depends on the path, so the device stands for it.
    if (device == DEVICE_INPUT) return node_begin(opened->node, position_mode) ? 0 : FILE_PENDING;
    bool began = access_begin(vm.current, array_reference(record, 0), ARRAY_DATA, CELL_SIZE,
                              position_mode | ACCESS_SYNCHRONISING) &&
                 node_begin(opened->node, file_mode);
    return began ? 0 : FILE_PENDING;
}

static void set_position(const Opened *opened, int64_t position) {
    RECORD_UPDATE(opened->record, OpenFile, position, position);
}

int64_t (*overlay_measure)(Ref content, int64_t wanted);

static int64_t measure(Ref node, int64_t wanted) {
    Ref content = overlay_measure ? record_get(node, NODE_CONTENT) : 0;
    return content ? overlay_measure(content, wanted) : -1;
}

int64_t node_size_up_to(Ref node, int64_t wanted) {
    int64_t measured = measure(node, wanted), size = node_of(node)->size;
    return measured >= 0 ? measured : size < wanted ? size : wanted;
}

static int64_t size_of(Ref node) {
    struct stat status = {.st_size = node_size_up_to(node, INT64_MAX)};
    if (status.st_size == AS_ON_HOST) node_status(node, &status);
    return vm.stop ? FILE_PENDING : status.st_size;
}

// Not array_data, which would pin symbolic bytes that are only copied.
static const uint8_t *content_of(Ref node) { return heap + record_get(node, NODE_CONTENT) + ARRAY_DATA; }

// The last file stays open, since reads come in runs.
static int64_t read_host(const char *path, void *bytes, size_t size, int64_t position) {
    static Symbol open_path;
    static int descriptor = -1;
    if (!open_path || strcmp(path, open_path) != 0) {
        if (descriptor >= 0) close(descriptor);
        premise_note(PREMISE_CONTENT, path);
        descriptor = host_files.open(place_of_path(path), O_RDONLY, 0);
        open_path = symbol_of(path);
    }
    if (descriptor < 0) return descriptor;
    ssize_t count = pread(descriptor, bytes, size, position);
    return count < 0 ? -errno : count;
}

// Brings the content into the heap, `size` bytes long.
static int resize(Ref node, int64_t size) {
    const Node *own = node_of(node);
    if (own->is_frozen) return vm_unsupported("writing to a file that is mapped into memory"), FILE_PENDING;
    if (size > LARGEST_FILE) {
        return vm_unsupported("writing to a file of more than %d MiB", LARGEST_FILE >> 20), FILE_PENDING;
    }
    Ref content = record_get(node, NODE_CONTENT);
    int64_t kept = node_size_up_to(node, size);
    bool has_open_length = measure(node, 0) == 0;
    if (!content || size > array_length(content) || size < own->size || has_open_length) {
        int32_t capacity = size ? SMALLEST_CAPACITY : 0;
        while (capacity < size) capacity *= 2;
        if (!array_fits(vm.current, CLASS("[B"), capacity)) return FILE_PENDING;
        Ref fresh = primitive_array_new('B', NULL, capacity);
        if (content) set_bytes(fresh, ARRAY_DATA, content_of(node), (size_t)kept);
        if (own->size == AS_ON_HOST && size) {
            int64_t count = read_host(node_origin(node), array_data(fresh), (size_t)size, 0);
            if (count < 0) return (int)count;
        }
        if (own->size == AS_ON_HOST && own->links > 1) {
            vm_note_incomplete("the program writes to %s, which has other hard links", node_origin(node));
        }
        record_set(node, NODE_CONTENT, fresh);
    }
    NODE_SET(node, size, size);
    node_note_modified(node);
    return 0;
}

static int check_openable(Ref node, int flags) {
    const Node *own = node_of(node);
    int access = flags & O_ACCMODE;
    if (flags & O_CREAT && flags & O_EXCL) return -EEXIST;
    if (own->device != DEVICE_NONE) return 0;
    if (!node_begin(node, flags & O_TRUNC ? ACCESS_WRITE : ACCESS_READ)) return FILE_PENDING;
    if (S_ISLNK(own->mode)) return -ELOOP;
    if (S_ISDIR(own->mode) && (access != O_RDONLY || flags & O_CREAT)) return -EISDIR;
    if (!S_ISDIR(own->mode) && flags & O_DIRECTORY) return -ENOTDIR;
    if (!node_permits(node, (access != O_WRONLY ? R_OK : 0) | (access != O_RDONLY ? W_OK : 0))) return -EACCES;
    if (S_ISDIR(own->mode)) return 0;
    if (!S_ISREG(own->mode)) return vm_unsupported("the device or pipe %s", node_origin(node)), FILE_PENDING;
    return flags & O_TRUNC ? resize(node, 0) : 0;
}

static int overlay_open(Place place, int flags, mode_t mode) {
    Found found;
    place.keeps_link = flags & O_NOFOLLOW || (flags & O_CREAT && flags & O_EXCL);
    int failure = node_find(place, &found);
    if (failure) return failure;
    failure = found.node        ? check_openable(found.node, flags)
              : flags & O_CREAT ? node_begin_entry_change(&found)
                                : -ENOENT;
    if (failure) return failure;
    Ref node = found.node ? found.node : node_create(&found, S_IFREG | (mode & ALLPERMS));
    return slot_add(DESCRIPTORS, STDERR_FILENO + 1, open_file_new(node, flags & (O_ACCMODE | O_APPEND)));
}

static int overlay_duplicate(int descriptor) {
    return open_file(descriptor) ? slot_add(DESCRIPTORS, STDERR_FILENO + 1, open_file(descriptor)) : -EBADF;
}

static void overlay_discard(int descriptor) {
    if (descriptor > STDERR_FILENO) slot_set(DESCRIPTORS, descriptor, 0);
}

static int overlay_close(int descriptor) {
    Opened opened;
    int failure = begin(descriptor, ACCESS_WRITE, ACCESS_READ, &opened);
    if (!failure) overlay_discard(descriptor);
    return failure;
}

static int64_t copy_out(const uint8_t *content, int64_t size, int64_t position, Span into) {
    int64_t count = position >= size ? 0 : size - position < into.size ? size - position : into.size;
    if (count) set_bytes(into.object, into.offset, content + position, (size_t)count);
    return count;
}

static uint64_t draw_from_device(const Thread *thread) {
    const Frame *reader = thread_top(thread);
    while (reader > thread->frames && reader->method->owner->in_jdk) reader--;
    if (libraries_draw_fixed_values() && class_is_of_library(reader->method->owner)) return fixed_random_next(thread);
    vm_note_bound("the program draws from the system's source of randomness, and one outcome was tried");
    return hash_pair(thread->state.name, counter_next(hash_pair('R', thread->state.name)));
}

static int64_t read_node(Ref node, Span into, int64_t position) {
    const Node *own = node_of(node);
    if (S_ISDIR(own->mode)) return -EISDIR;
    if (own->size != AS_ON_HOST && own->device != DEVICE_ZERO && own->device != DEVICE_RANDOM) {
        if (position >= own->size) return 0;
        return copy_out(content_of(node), node_size_up_to(node, position + into.size), position, into);
    }
    if (own->device == DEVICE_INPUT) {
        size_t size = 0;
        const uint8_t *input = node_standard_input(&size);
        return input ? copy_out(input, (int64_t)size, position, into) : FILE_PENDING;
    }
    uint8_t *bytes = allocate(into.size + 1);
    int64_t count = own->device == DEVICE_NONE ? read_host(node_origin(node), bytes, into.size, position) : into.size;
    if (own->device == DEVICE_RANDOM) {
        uint64_t draw = draw_from_device(vm.current);
        for (uint32_t i = 0; i < into.size; i++) bytes[i] = (uint8_t)hash_pair(draw, i);
    }
    if (count > 0) copy_out(bytes, count, 0, into);
    free(bytes);
    return count;
}

static int64_t overlay_read(int descriptor, Span into, int64_t position) {
    Opened opened;
    bool moves = position == AT_CURRENT_POSITION;
    int failure = begin(descriptor, moves ? ACCESS_WRITE : ACCESS_READ, ACCESS_READ, &opened);
    if (failure) return failure;
    if ((opened.state->flags & O_ACCMODE) == O_WRONLY) return -EBADF;
    int64_t count = read_node(opened.node, into, moves ? opened.state->position : position);
    if (count > 0 && moves && S_ISREG(node_of(opened.node)->mode))
        set_position(&opened, opened.state->position + count);
    return count;
}

static int64_t overlay_write(int descriptor, Span from, int64_t position) {
    Opened opened;
    bool moves = position == AT_CURRENT_POSITION;
    int failure = begin(descriptor, moves ? ACCESS_WRITE : ACCESS_READ, ACCESS_WRITE, &opened);
    if (failure) return failure;
    if ((opened.state->flags & O_ACCMODE) == O_RDONLY) return -EBADF;
    Device device = node_of(opened.node)->device;
    if (device == DEVICE_OUTPUT || device == DEVICE_ERROR) vm.output((int)device, from.bytes, from.size);
    if (device != DEVICE_NONE || !from.size) return from.size;
    int64_t size = size_of(opened.node);
    position = opened.state->flags & O_APPEND ? size : moves ? opened.state->position : position;
    int64_t end = position > LARGEST_FILE ? position : position + from.size;
    failure = resize(opened.node, end > size ? end : size);
    if (failure) return failure;
    set_bytes(record_get(opened.node, NODE_CONTENT), ARRAY_DATA + (uint32_t)position, from.bytes, from.size);
    if (moves) set_position(&opened, end);
    return from.size;
}

static int64_t overlay_seek(int descriptor, int64_t offset, int whence) {
    Opened opened;
    int failure = begin(descriptor, offset || whence != SEEK_CUR ? ACCESS_WRITE : ACCESS_READ, ACCESS_READ, &opened);
    if (failure) return failure;
    if (S_ISFIFO(node_of(opened.node)->mode)) return -ESPIPE;
    if (S_ISCHR(node_of(opened.node)->mode)) return 0;
    int64_t position = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? opened.state->position : size_of(opened.node);
    if (position < 0) return position;
    if (__builtin_add_overflow(position, offset, &position) || position < 0) return -EINVAL;
    set_position(&opened, position);
    return position;
}

static int64_t overlay_available(int descriptor) {
    Opened opened;
    int failure = begin(descriptor, ACCESS_READ, ACCESS_READ, &opened);
    int64_t size = failure ? failure : size_of(opened.node);
    return size < 0 ? size : size > opened.state->position ? size - opened.state->position : 0;
}

static int overlay_truncate(int descriptor, int64_t size) {
    Opened opened;
    int failure = begin(descriptor, ACCESS_READ, ACCESS_WRITE, &opened);
    if (failure) return failure;
    bool is_writable = (opened.state->flags & O_ACCMODE) != O_RDONLY && node_of(opened.node)->device == DEVICE_NONE;
    return is_writable && size >= 0 ? resize(opened.node, size) : -EINVAL;
}

static int overlay_sync(int descriptor) { return open_file(descriptor) ? 0 : -EBADF; }

// Locks exclude other processes, and there are none. The JDK tracks this one's locks itself.
static int overlay_lock(int descriptor, struct flock *range, bool waits) {
    (void)range, (void)waits;
    return overlay_sync(descriptor);
}

// The copy stays right because the file can no longer be written.
static int overlay_map(int descriptor, uint64_t address, int64_t position, uint32_t size) {
    (void)address, (void)position, (void)size;
    Opened opened;
    int failure = begin(descriptor, ACCESS_READ, ACCESS_WRITE, &opened);
    if (!failure) NODE_SET(opened.node, is_frozen, true);
    return failure;
}

bool overlay_provide(const char *path, Ref content) {
    Found found = {0};
    if (path && (node_find(place_of_link(path), &found) || !found.folder)) return false;
    // The program may have opened an earlier one, and read nothing yet.
    bool was_provided = found.node && !node_origin(found.node) && S_ISREG(node_of(found.node)->mode);
    Ref node = !path          ? node_of_device(DEVICE_INPUT)
               : was_provided ? found.node
                              : node_create(&found, S_IFREG | DEFFILEMODE);
    if (!path && slot_get(DESCRIPTORS, STDIN_FILENO)) slot_set(DESCRIPTORS, STDIN_FILENO, 0);
    record_set(node, NODE_CONTENT, content);
    NODE_SET(node, size, array_length(content));
    return true;
}

const FileSystem overlay_files = {
    .open = overlay_open,
    .duplicate = overlay_duplicate,
    .close = overlay_close,
    .discard = overlay_discard,
    .read = overlay_read,
    .write = overlay_write,
    .seek = overlay_seek,
    .available = overlay_available,
    .truncate = overlay_truncate,
    .sync = overlay_sync,
    .lock = overlay_lock,
    .map = overlay_map,
    .volume = overlay_volume,
    .list = overlay_list,
    .status = overlay_status,
    .access = overlay_access,
    .set_mode = overlay_set_mode,
    .set_owner = overlay_set_owner,
    .set_times = overlay_set_times,
    .make_folder = overlay_make_folder,
    .make_link = overlay_make_link,
    .make_symbolic_link = overlay_make_symbolic_link,
    .remove = overlay_remove,
    .rename = overlay_rename,
    .read_link = overlay_read_link,
    .real_path = overlay_real_path,
};
