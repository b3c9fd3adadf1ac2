#include "jdk/io/nodes.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "runtime/premises.h"
#include "runtime/standard_input.h"
#include "runtime/threads/clock.h"

#include <stdio.h>

enum { MOST_LINKS = 40, CREATION_MASK = 022, BLOCK_SIZE = 4096, NANOSECONDS = 1000000000 };
enum { ENTRY_NODE, ENTRY_NEXT, ENTRY_REFERENCES }; // an entry's data is its name

static const char *const device_paths[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr",
                                           "/dev/null",  "/dev/zero",   "/dev/urandom"};

static Ref text_array(const char *text) { return primitive_array_new('B', text, (int32_t)strlen(text) + 1); }

// The scheduler learns about a cell that stands for the thing, whichever thread made its record.
static bool begin(uint64_t name, unsigned mode) {
    return !action_has_threads() ||
           action_begin(vm.current, &(Action){ACTION_FILE, TOUCHING({box_named(hash_pair('F', name)), ARRAY_DATA,
                                                                     mode | ACCESS_SYNCHRONISING})});
}

static uint64_t entry_id(Ref folder, const char *name) { return hash_pair(node_of(folder)->id, hash_text(name)); }

bool node_begin(Ref node, unsigned mode) { return begin(node_of(node)->id, mode); }

static bool begin_entry(Ref folder, const char *name, unsigned mode) { return begin(~entry_id(folder, name), mode); }

// Changes of different entries commute, and conflict only with a listing.
int node_begin_entry_change(const Found *found) {
    if (!found->folder) return -EBUSY;
    if (!begin_entry(found->folder, found->name, ACCESS_WRITE) ||
        !begin_entry(found->folder, "", ACCESS_WRITE | ACCESS_QUIET)) {
        return FILE_PENDING;
    }
    return !node_of(found->folder)->links ? -ENOENT : node_permits(found->folder, W_OK) ? 0 : -EACCES;
}

static Ref node_new(Node node) { return record_new(&node, sizeof node, NODE_REFERENCES); }

Ref node_of_device(Device device) {
    Ref box = box_named(hash_pair('D', device));
    if (box_get(box)) return box_get(box);
    mode_t type = device == DEVICE_INPUT ? S_IFREG : device <= DEVICE_ERROR ? S_IFIFO : S_IFCHR;
    box_set(box, node_new((Node){.id = hash_pair('D', device),
                                 .size = device == DEVICE_INPUT ? AS_ON_HOST : 0,
                                 .mode = type | DEFFILEMODE,
                                 .links = 1,
                                 .device = device}));
    return box_get(box);
}

static int adopt(const char *path, Ref *node) {
    for (Device device = 0; device < DEVICE_NONE; device++) {
        if (strcmp(strcmp(path, "/dev/random") ? path : "/dev/urandom", device_paths[device]) != 0) continue;
        *node = node_of_device(device);
        return 0;
    }
    struct stat status;
    premise_note(PREMISE_ENTRY, path);
    if (lstat(path, &status)) return errno == ENOENT ? 0 : -errno;
    *node =
        node_new((Node){premise_file_number(path), AS_ON_HOST, AS_ON_HOST, AS_ON_HOST, status.st_mode, status.st_uid,
                        status.st_gid, S_ISDIR(status.st_mode) ? 1 : (uint32_t)status.st_nlink, DEVICE_NONE, false});
    record_set(*node, NODE_ORIGIN, text_array(path));
    char target[PATH_MAX];
    if (S_ISLNK(status.st_mode)) {
        record_set(*node, NODE_CONTENT, text_array(host_files.read_link(path, target) ? "" : target));
    }
    return 0;
}

static Ref root(void) {
    Ref box = box_named('/'), node = box_get(box);
    if (node) return node;
    if (adopt("/", &node) || !node) fatal("the host has no root folder");
    box_set(box, node);
    return node;
}

// The entry with that name or 0, and the reference that does or would lead to it.
static Ref find_entry(Ref folder, const char *name, Ref *holder, int32_t *index) {
    *holder = folder;
    *index = NODE_ENTRIES;
    for (Ref entry = 0; (entry = record_get(*holder, *index)); *holder = entry, *index = ENTRY_NEXT) {
        int order = strcmp(record_data(entry), name);
        if (order >= 0) return order ? 0 : entry;
    }
    return 0;
}

static void put_entry(Ref folder, const char *name, Ref node) {
    Ref holder = 0;
    int32_t index = 0;
    Ref entry = find_entry(folder, name, &holder, &index);
    if (!entry) {
        entry = record_new(name, strlen(name) + 1, ENTRY_REFERENCES);
        record_set(entry, ENTRY_NEXT, record_get(holder, index));
        record_set(holder, index, entry);
    }
    record_set(entry, ENTRY_NODE, node);
    if (node && S_ISDIR(node_of(node)->mode)) record_set(node, NODE_PARENT, folder);
    if (node) return;
    char *hidden = node_origin(folder) ? path_join(node_origin(folder), name) : NULL;
    struct stat status;
    if (!hidden || lstat(hidden, &status)) record_set(holder, index, record_get(entry, ENTRY_NEXT));
    free(hidden);
}

void node_note_modified(Ref node) {
    NODE_SET(node, modified, clock_stamp());
    NODE_SET(node, changed, 0);
    if (node_of(node)->host_time == HOST_TIME_SEEN) NODE_SET(node, host_time, HOST_TIME_FOLLOWED);
}

void node_note_changed(Ref node) {
    if (vm.revision >= REVISION_PLATFORM) NODE_SET(node, changed, clock_stamp());
}

// A folder's times show its entries' changes, as a listing does.
bool node_begin_times(Ref node) {
    if (vm.revision < REVISION_PLATFORM) return true;
    if (S_ISDIR(node_of(node)->mode) && !begin_entry(node, "", ACCESS_READ)) return false;
    if (node_of(node)->modified == AS_ON_HOST) NODE_SET(node, host_time, HOST_TIME_SEEN);
    return true;
}

void node_enter(const Found *found, Ref node) {
    put_entry(found->folder, found->name, node);
    if (vm.revision >= REVISION_PLATFORM) node_note_modified(found->folder);
}

static int look_up(Ref folder, const char *name, Ref *node) {
    if (!begin_entry(folder, name, ACCESS_READ)) return FILE_PENDING;
    Ref holder = 0;
    int32_t index = 0;
    Ref entry = find_entry(folder, name, &holder, &index);
    *node = entry ? record_get(entry, ENTRY_NODE) : 0;
    if (entry || !node_origin(folder)) return 0;
    char *path = path_join(node_origin(folder), name);
    int failure = adopt(path, node);
    free(path);
    if (*node) put_entry(folder, name, *node);
    return failure;
}

// Goes on from `found->node`. Links nest no deeper than MOST_LINKS.
static int walk(const char *path, bool keeps_link, int *links, Found *found) { // NOLINT(misc-no-recursion)
    if (*path == '/') *found = (Found){.node = root()};
    for (path += strspn(path, "/"); *path; path += strspn(path, "/")) {
        size_t length = strcspn(path, "/");
        Ref folder = found->node;
        if (!folder) return -ENOENT;
        if (!S_ISDIR(node_of(folder)->mode)) return -ENOTDIR;
        if (!node_begin(folder, ACCESS_READ)) return FILE_PENDING;
        if (!node_permits(folder, X_OK)) return -EACCES;
        if (length > NAME_MAX) return -ENAMETOOLONG;
        *found = (Found){.node = folder};
        memcpy(found->name, path, length);
        path += length;
        if (!strcmp(found->name, "..") && folder != root()) found->node = record_get(folder, NODE_PARENT);
        if (!strcmp(found->name, ".") || !strcmp(found->name, "..")) continue;
        found->folder = folder;
        int failure = look_up(folder, found->name, &found->node);
        if (failure) return failure;
        if (!found->node || !S_ISLNK(node_of(found->node)->mode) || (keeps_link && !*path)) continue;
        if (++*links > MOST_LINKS) return -ELOOP;
        const char *target = array_data(record_get(found->node, NODE_CONTENT));
        *found = (Found){.node = folder};
        failure = walk(target, false, links, found);
        if (failure) return failure;
    }
    return 0;
}

int node_find(Place place, Found *found) {
    static char *directory;
    int links = 0;
    *found = (Found){0};
    if (place.path && !*place.path) return -ENOENT;
    if (place.path && strlen(place.path) >= PATH_MAX) return -ENAMETOOLONG;
    if (place.at != AT_FDCWD) {
        found->node = node_of_descriptor(place.at);
        if (!found->node) return -EBADF;
    } else if (place.path && *place.path != '/') {
        if (!directory && !(directory = getcwd(NULL, 0))) return -errno;
        int failure = walk(directory, false, &links, found);
        if (failure) return failure;
    }
    return place.path ? walk(place.path, place.keeps_link, &links, found) : 0;
}

int node_find_existing(Place place, unsigned mode, Found *found) {
    int failure = node_find(place, found);
    return failure ? failure : !found->node ? -ENOENT : node_begin(found->node, mode) ? 0 : FILE_PENDING;
}

// An id follows from where the node was made, and is taken for as long as the node has a name.
static Ref id_box(uint64_t id) { return box_named(hash_pair('M', id)); }

void node_drop_link(Ref node) {
    NODE_SET(node, links, node_of(node)->links - 1);
    node_note_changed(node);
    if (!node_of(node)->links && !node_origin(node)) box_set(id_box(node_of(node)->id), 0);
}

Ref node_create(const Found *found, mode_t mode) {
    uint64_t id = entry_id(found->folder, found->name);
    while (box_get(id_box(id))) id++;
    int64_t now = clock_stamp();
    Ref node = node_new((Node){id, 0, now, now, S_ISLNK(mode) ? mode : mode & ~(mode_t)CREATION_MASK, geteuid(),
                               getegid(), 1, DEVICE_NONE, false});
    box_set(id_box(id), node);
    node_enter(found, node);
    return node;
}

static int compare_names(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

int node_list(Ref folder, Strings *names) {
    if (!S_ISDIR(node_of(folder)->mode)) return -ENOTDIR;
    if (!begin_entry(folder, "", ACCESS_READ)) return FILE_PENDING;
    Strings on_host = {0};
    if (node_origin(folder)) {
        premise_note(PREMISE_LISTING, node_origin(folder));
        int failure = host_files.list(place_of_path(node_origin(folder)), &on_host);
        if (failure) return failure;
    }
    VECTOR_EACH (name, on_host) {
        Ref holder = 0;
        int32_t index = 0;
        if (!find_entry(folder, *name, &holder, &index) && !premises_hide(node_origin(folder), *name))
            VECTOR_PUSH(*names, format_text("%s", *name));
    }
    strings_free(&on_host);
    for (Ref entry = record_get(folder, NODE_ENTRIES); entry; entry = record_get(entry, ENTRY_NEXT)) {
        if (record_get(entry, ENTRY_NODE)) VECTOR_PUSH(*names, format_text("%s", (const char *)record_data(entry)));
    }
    if (names->count) qsort(names->items, names->count, sizeof *names->items, compare_names);
    return 0;
}

static struct timespec time_of(int64_t nanoseconds, struct timespec on_host) {
    if (nanoseconds == AS_ON_HOST) return on_host;
    int64_t fraction = (nanoseconds % NANOSECONDS + NANOSECONDS) % NANOSECONDS;
    return (struct timespec){(nanoseconds - fraction) / NANOSECONDS, fraction};
}

const uint8_t *node_standard_input(size_t *size) {
    const uint8_t *bytes = standard_input(size);
    if (bytes) premise_note(PREMISE_STANDARD_INPUT, "");
    return bytes;
}

// Reading a host file changes its time of access, so that is given as its time of modification.
void node_status(Ref node, struct stat *status) {
    const Node *own = node_of(node);
    struct stat host = {0};
    if (node_origin(node)) {
        if (own->size == AS_ON_HOST && !S_ISDIR(own->mode)) premise_note(PREMISE_SIZE, node_origin(node));
        premise_note(PREMISE_TIME, node_origin(node));
        lstat(node_origin(node), &host);
    }
    size_t input_size = 0;
    if (own->device == DEVICE_INPUT && own->size == AS_ON_HOST && node_standard_input(&input_size)) {
        host.st_size = (off_t)input_size;
    }
    int64_t modified = own->modified, on_host = host.st_mtim.tv_sec * NANOSECONDS + host.st_mtim.tv_nsec;
    if (own->host_time == HOST_TIME_FOLLOWED && on_host >= clock_start())
        modified += on_host + NANOSECONDS - clock_start();
    *status = (struct stat){.st_dev = 1,
                            .st_ino = own->id,
                            .st_mode = own->mode,
                            .st_nlink = own->links,
                            .st_uid = own->user,
                            .st_gid = own->group,
                            .st_size = own->size == AS_ON_HOST ? host.st_size : own->size,
                            .st_blksize = BLOCK_SIZE,
                            .st_atim = time_of(own->accessed, host.st_mtim),
                            .st_mtim = time_of(modified, host.st_mtim),
                            .st_ctim = time_of(own->changed ? own->changed : modified, host.st_mtim)};
}

bool node_permits(Ref node, int mode) {
    static int64_t user = -1;
    if (user < 0) user = geteuid();
    const Node *own = node_of(node);
    if (!user) return !(mode & X_OK) || S_ISDIR(own->mode) || own->mode & (S_IXUSR | S_IXGRP | S_IXOTH);
    unsigned shift = own->user == user ? 6 : own->group == getegid() || group_member(own->group) ? 3 : 0;
    return (own->mode >> shift & (unsigned)mode) == (unsigned)mode;
}

static const char *name_in_parent(Ref folder) {
    Ref entry = record_get(record_get(folder, NODE_PARENT), NODE_ENTRIES);
    while (entry && record_get(entry, ENTRY_NODE) != folder) entry = record_get(entry, ENTRY_NEXT);
    return entry ? record_data(entry) : NULL;
}

static bool prepend(char *path, const char *name) {
    size_t length = strlen(name) + 1, rest = strlen(path) + 1;
    if (length + rest > PATH_MAX) return false;
    memmove(path + length, path, rest);
    path[0] = '/';
    memcpy(path + 1, name, length - 1);
    return true;
}

int node_path(const Found *found, char *path) {
    path[0] = 0;
    if (found->folder) prepend(path, found->name);
    for (Ref folder = found->folder ? found->folder : found->node; folder != root();
         folder = record_get(folder, NODE_PARENT)) {
        const char *name = name_in_parent(folder);
        if (!name) return -ENOENT;
        if (!prepend(path, name)) return -ENAMETOOLONG;
    }
    if (!path[0]) prepend(path, "");
    return 0;
}
