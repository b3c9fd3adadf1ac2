// The overlay's operations on names and attributes.
#include "base/text.h"
#include "jdk/io/nodes.h"

#include <stdio.h>

int overlay_status(Place place, struct stat *status) {
    Found found;
    int failure = node_find_existing(place, ACCESS_READ, &found);
    if (!failure && place.wants_times && !node_begin_times(found.node)) return FILE_PENDING;
    if (!failure) node_status(found.node, status);
    if (!failure && !place.ignores_size && node_of(found.node)->size != AS_ON_HOST)
        status->st_size = node_size_up_to(found.node, INT64_MAX);
    return vm.stop ? FILE_PENDING : failure;
}

int overlay_list(Place place, Strings *names) {
    Found found;
    int failure = node_find_existing(place, ACCESS_READ, &found);
    return failure ? failure : node_permits(found.node, R_OK) ? node_list(found.node, names) : -EACCES;
}

// The host's free space changes from moment to moment, so the overlay gives a constant terabyte.
int overlay_volume(const char *path, struct statvfs *sizes) {
    fsblkcnt_t blocks = 1 << 28;
    *sizes = (struct statvfs){.f_frsize = 4096, .f_blocks = blocks, .f_bfree = blocks, .f_bavail = blocks};
    return overlay_access(path, F_OK);
}

int overlay_access(const char *path, int mode) {
    Found found;
    int failure = node_find_existing(place_of_path(path), ACCESS_READ, &found);
    return failure ? failure : node_permits(found.node, mode) ? 0 : -EACCES;
}

static int find_owned(Place place, Found *found) {
    int failure = node_find_existing(place, ACCESS_WRITE, found);
    return failure ? failure : !geteuid() || geteuid() == node_of(found->node)->user ? 0 : -EPERM;
}

int overlay_set_mode(Place place, mode_t mode) {
    Found found;
    int failure = find_owned(place, &found);
    if (failure) return failure;
    if (S_ISLNK(node_of(found.node)->mode)) return -ENOTSUP;
    NODE_SET(found.node, mode, (node_of(found.node)->mode & S_IFMT) | (mode & ALLPERMS));
    node_note_changed(found.node);
    return 0;
}

int overlay_set_owner(Place place, uid_t user, gid_t group) {
    Found found;
    int failure = find_owned(place, &found);
    if (failure) return failure;
    if (user == (uid_t)-1) user = node_of(found.node)->user;
    if (group == (gid_t)-1) group = node_of(found.node)->group;
    if (geteuid() && (user != geteuid() || (group != node_of(found.node)->group && !group_member(group))))
        return -EPERM;
    NODE_SET(found.node, user, user);
    NODE_SET(found.node, group, group);
    node_note_changed(found.node);
    return 0;
}

static int64_t nanoseconds_of(struct timespec time) {
    int64_t second = 1000000000, most = INT64_MAX / second - 1;
    return (time.tv_sec > most ? most : time.tv_sec < -most ? -most : time.tv_sec) * second + time.tv_nsec;
}

int overlay_set_times(Place place, const struct timespec *times) {
    Found found;
    int failure = find_owned(place, &found);
    if (failure) return failure;
    if (times[0].tv_nsec != UTIME_OMIT) NODE_SET(found.node, accessed, nanoseconds_of(times[0]));
    if (times[1].tv_nsec != UTIME_OMIT) NODE_SET(found.node, modified, nanoseconds_of(times[1]));
    if (times[1].tv_nsec != UTIME_OMIT && node_of(found.node)->host_time)
        NODE_SET(found.node, host_time, HOST_TIME_SEEN);
    node_note_changed(found.node);
    return 0;
}

static int find_vacant(const char *path, Found *found) {
    int failure = node_find(place_of_link(path), found);
    return failure ? failure : found->node ? -EEXIST : node_begin_entry_change(found);
}

int overlay_make_folder(const char *path, mode_t mode) {
    Found found;
    int failure = find_vacant(path, &found);
    if (!failure) node_create(&found, S_IFDIR | (mode & ALLPERMS));
    return failure;
}

int overlay_make_link(const char *existing, const char *path) {
    Found old, found;
    int failure = node_find_existing(place_of_link(existing), ACCESS_WRITE, &old);
    if (!failure) failure = find_vacant(path, &found);
    if (failure) return failure;
    if (S_ISDIR(node_of(old.node)->mode)) return -EPERM;
    NODE_SET(old.node, links, node_of(old.node)->links + 1);
    node_note_changed(old.node);
    node_enter(&found, old.node);
    return 0;
}

int overlay_make_symbolic_link(const char *target, const char *path) {
    Found found;
    size_t length = strlen(target);
    int failure = !length ? -ENOENT : length >= PATH_MAX ? -ENAMETOOLONG : find_vacant(path, &found);
    if (failure) return failure;
    Ref node = node_create(&found, S_IFLNK | ACCESSPERMS);
    record_set(node, NODE_CONTENT, primitive_array_new('B', target, (int32_t)length + 1));
    NODE_SET(node, size, length);
    return 0;
}

static int check_removable(Ref node, bool is_folder) {
    if (!node_begin(node, ACCESS_WRITE)) return FILE_PENDING;
    if (!is_folder) return S_ISDIR(node_of(node)->mode) ? -EISDIR : 0;
    Strings names = {0};
    int failure = node_list(node, &names);
    if (!failure && names.count) failure = -ENOTEMPTY;
    strings_free(&names);
    return failure;
}

int overlay_remove(Place place, bool is_folder) {
    Found found;
    place.keeps_link = true;
    int failure = node_find_existing(place, ACCESS_READ, &found);
    if (!failure) failure = node_begin_entry_change(&found);
    if (!failure) failure = check_removable(found.node, is_folder);
    if (failure) return failure;
    node_enter(&found, 0);
    node_drop_link(found.node);
    return 0;
}

static bool is_inside(Ref folder, Ref ancestor) {
    while (folder && folder != ancestor) folder = record_get(folder, NODE_PARENT);
    return folder != 0;
}

int overlay_rename(Place from, Place to) {
    Found old, found;
    from.keeps_link = to.keeps_link = true;
    int failure = node_find_existing(from, ACCESS_WRITE, &old);
    if (!failure) failure = node_find(to, &found);
    if (!failure) failure = node_begin_entry_change(&old);
    if (!failure) failure = node_begin_entry_change(&found);
    if (failure || old.node == found.node) return failure;
    if (is_inside(found.folder, old.node)) return -EINVAL;
    failure = found.node ? check_removable(found.node, S_ISDIR(node_of(old.node)->mode)) : 0;
    if (failure) return failure;
    if (found.node) node_drop_link(found.node);
    node_note_changed(old.node);
    node_enter(&old, 0);
    node_enter(&found, old.node);
    return 0;
}

int overlay_read_link(const char *path, char *target) {
    Found found;
    int failure = node_find_existing(place_of_link(path), ACCESS_READ, &found);
    if (failure) return failure;
    if (!S_ISLNK(node_of(found.node)->mode)) return -EINVAL;
    snprintf(target, PATH_MAX, "%s", (const char *)array_data(record_get(found.node, NODE_CONTENT)));
    return 0;
}

int overlay_real_path(const char *path, char *real) {
    Found found;
    int failure = node_find(place_of_path(path), &found);
    return failure ? failure : found.node ? node_path(&found, real) : -ENOENT;
}
