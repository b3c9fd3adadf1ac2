// The part of the fingerprint for young objects: those born since the root. It leaves out garbage, does not depend on
// addresses, and costs time only for what has changed.
//
// Each reference to a young object is a link, with a label made from the name of its holder and its place there. An
// object's name is the label of its best link: the one on the shortest path from the steadiest kind of holder (after
// Musuvathi and Dill). So the name is a function of the state alone, and equal heaps get equal names. An object's term
// covers its name, its other cells, and the labels of all links to it. Names are unique within a state, so the terms
// describe the whole graph.
//
// When a best link goes, all that hangs from it is renamed, or found to be garbage. In a long list that would be every
// element at every step, so objects that are often renamed in bulk get a pin: a best link that stays. Pins depend on
// the path, which can only cost matches, as names are still unique.
#pragma once

#include "runtime/memory/object.h"

// All that is not in the undo log. Marks save it whole.
typedef struct {
    Fingerprint sum;
    uint32_t node_end, link_end;         // of the pools
    uint32_t marked_nodes, marked_links; // their ends at the latest mark; what lies beyond needs no log
    uint32_t free_node, free_link;       // the heads of their free lists
    uint32_t object_count, pin_count;
    uint32_t pin_batches, pins_made, counted_objects; // since, and when, the graph last had no pins
} YoungState;

extern YoungState young;

// With no young objects.
void young_begin(void);

static inline void young_note_mark(void) { young.marked_nodes = young.node_end, young.marked_links = young.link_end; }

// First tell of all that the epoch has changed, and then call young_settle.

// A cell of a young object.
void young_note_cell(LoggedCell cell, unsigned kind);

// A cell of an older object that held a reference to a young one, or does now. `key` names the cell.
void young_note_root(LoggedCell cell, uint64_t key);

// A thread's references to young objects, each in a place numbered from 0; those in low places change least often.
typedef struct {
    uint32_t place;
    Ref object;
} Holding;

// Replaces those in the places from `first_place` on. They come in rising order.
void young_note_thread(Thread *thread, uint32_t first_place, const Holding *holdings, size_t count);

void young_settle(void);

// Whether the graph, which must be settled, shows that only this thread can reach the object. It gives up early.
bool young_is_private(Ref object, const Thread *thread);

// Each of these two is for a settled graph, and leaves it so.

// Afterwards the graph has exactly the objects that are reachable. A pin can keep a dead cycle in it.
void young_drop_pins(void);

// Pins the objects from `floor` on for good, if they have more than `least_bytes`.
bool young_tenure(Ref floor, size_t least_bytes);

// For the collector, as members of an Observer.
void young_keep_pinned(void (*keep)(Ref object));
void young_follow_move(Ref from, Ref to, uint32_t size);

// Calls `visit` on the memory that the graph may have written without logging it since the root.
void young_each_region(void (*visit)(void *memory, size_t size));

// Whether it is a node or a link, all of which are in those regions.
bool young_has_record_at(const void *memory);

uint64_t young_bytes(void);
