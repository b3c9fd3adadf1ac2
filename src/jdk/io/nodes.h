// The overlay's files and folders, as records in the guest's heap, and how paths lead to them.
//
// A host file gets a node when a path first leads to it. That changes nothing that the program can see, so it is no
// scheduling point. The node leaves the content on the host until the program writes to it.
#pragma once

#include "jdk/io/file_system.h"
#include "jdk/slots.h"

#include <limits.h>

#define AS_ON_HOST INT64_MIN

// The first three are the standard descriptors.
typedef enum { DEVICE_INPUT, DEVICE_OUTPUT, DEVICE_ERROR, DEVICE_NULL, DEVICE_ZERO, DEVICE_RANDOM, DEVICE_NONE } Device;

// The logical clock lies before the host's. Once a program has seen the host's time of a file, later ones follow that.
typedef enum { HOST_TIME_UNSEEN, HOST_TIME_SEEN, HOST_TIME_FOLLOWED } HostTime;

typedef struct {
    uint64_t id;                      // the inode number, and the name that the scheduler knows it by
    int64_t size, accessed, modified; // each may be AS_ON_HOST
    uint32_t mode, user, group, links;
    uint32_t device, is_frozen;
    int64_t changed;    // when its attributes last did, or 0 if that is `modified`
    uint64_t host_time; // a HostTime
} Node;

enum {
    NODE_CONTENT, // a byte[] of at least `size` bytes, for a file or symbolic link
    NODE_ORIGIN,  // the host's path, with a NUL
    NODE_PARENT,  // of a folder
    NODE_ENTRIES, // of a folder: a list in order of name, where an entry without a node hides the host's file
    NODE_REFERENCES
};

static inline const Node *node_of(Ref node) { return record_data(node); }
#define NODE_SET(node, member, value) RECORD_UPDATE(node, Node, member, value)

static inline const char *node_origin(Ref node) {
    return record_get(node, NODE_ORIGIN) ? array_data(record_get(node, NODE_ORIGIN)) : NULL;
}

// Where a place leads. `node` is 0 if only the last name is missing; `folder` is 0 if it ends in no name.
typedef struct {
    Ref folder, node;
    char name[NAME_MAX + 1];
} Found;

int node_find(Place place, Found *found);

// The same, but a missing node is a failure. It is also the scheduling point for an access to the node.
int node_find_existing(Place place, unsigned mode, Found *found);

// Scheduling points: for a file's content and attributes, and for a change of the entry that was found.
bool node_begin(Ref node, unsigned mode);
int node_begin_entry_change(const Found *found);

// Sets the entry that was found; 0 removes it.
void node_enter(const Found *found, Ref node);

// Makes a node for the entry that was found, and enters it.
Ref node_create(const Found *found, mode_t mode);
Ref node_of_device(Device device);
void node_drop_link(Ref node);

// Each notes the time: of a change to the content or the entries, and of one to the attributes.
void node_note_modified(Ref node);
void node_note_changed(Ref node);

// The scheduling point for a look at the times, after that of node_begin.
bool node_begin_times(Ref node);

// The lesser of `wanted` and the node's `size`. Ask for no more than is needed: see overlay_measure.
int64_t node_size_up_to(Ref node, int64_t wanted);

int node_list(Ref folder, Strings *names);
// Its size is the greatest that the file may have.
void node_status(Ref node, struct stat *status);
bool node_permits(Ref node, int mode);
int node_path(const Found *found, char *path);

// The node of an open descriptor, or 0.
Ref node_of_descriptor(int descriptor);

// The operations on names and attributes; see FileSystem.
int overlay_status(Place place, struct stat *status);
int overlay_list(Place place, Strings *names);
int overlay_volume(const char *path, struct statvfs *sizes);
int overlay_access(const char *path, int mode);
int overlay_set_mode(Place place, mode_t mode);
int overlay_set_owner(Place place, uid_t user, gid_t group);
int overlay_set_times(Place place, const struct timespec *times);
int overlay_make_folder(const char *path, mode_t mode);
int overlay_make_link(const char *existing, const char *path);
int overlay_make_symbolic_link(const char *target, const char *path);
int overlay_remove(Place place, bool is_folder);
int overlay_rename(Place from, Place to);
int overlay_read_link(const char *path, char *target);
int overlay_real_path(const char *path, char *real);

// All of the process's standard input. NULL if the run had to stop.
const uint8_t *node_standard_input(size_t *size);
