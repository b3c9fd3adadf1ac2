// The nodes and links behind young.h: how they are stored, logged and hashed.
#pragma once

#include "machine/fingerprint/young.h"

// A rank has the kind of the first holder in its upper half, and the length of the path in the lower. Less is better.
#define RANK_PIN UINT64_C(0)
#define RANK_OLD_CELL UINT64_C(2)
#define RANK_NONE UINT64_MAX

#define IN_NODE (UINT32_C(1) << 31)

// Index 0 of either pool stands for none.
typedef struct {
    uint64_t label, rank;
    uint32_t target;
    uint32_t next, previous; // among the links to that node; `next` also in the free list
    uint32_t below;          // among a thread's links; of a young object's, IN_NODE and that node
} Link;

typedef struct {
    Fingerprint content;
    uint64_t name, rank;
    Ref object;          // 0 if the node is free
    uint32_t first_link; // to it; or the next free node
    uint32_t pin;
    uint16_t churn; // the sizes of the bulk renamings that it was part of, added up
    bool is_tenured : 1;
    // These are false in a settled graph.
    bool is_open : 1;   // it is logged, and its term is out of the sum
    bool is_unread : 1; // it is new, and its cells are not yet in `content` or in links
    bool is_due : 1;    // its links do not have its name and rank yet
} Node;

typedef struct {
    Node *nodes;
    Link *links;
    uint32_t *node_numbers; // by the object's address; right only if the node agrees
    uint32_t *link_numbers; // by the cell's address; right only where the cell has a link
} YoungPools;

extern YoungPools pools;

enum { NODE_GRANULE = 16, REFERS_TO_ITSELF = 2 };

static inline uint32_t node_number_of(Ref object) {
    uint32_t number = pools.node_numbers[object / NODE_GRANULE];
    return number < young.node_end && pools.nodes[number].object == object ? number : 0;
}

static inline bool cell_is_link(Ref holder, Ref value) { return object_is_young(value) && value != holder; }
static inline uint64_t label_of_cell(uint64_t holder_name, uint32_t offset) { return hash_word(holder_name + offset); }

static inline uint64_t label_of_place(const Thread *thread, uint32_t place) {
    return hash_word(UINT64_C(0x74) << 56 | (uint64_t)thread->index << 32 | place);
}

// A thread's own object, in place 0, is steadier than any cell.
static inline uint64_t rank_of_place(uint32_t place) { return (uint64_t)place << 32 | 1; }

static inline Fingerprint term_of_word(uint64_t word) {
    return (Fingerprint){hash_word(word ^ 0x2d358dccaa6c78a5U), hash_word(word + 0x8bb84b93962eacc9U)};
}

// A link is told at its target, so here it counts as null.
static inline Fingerprint term_of_cell(Ref holder, uint32_t offset, unsigned kind, uint32_t value) {
    if (!value || kind & CELL_CACHE || (kind && cell_is_link(holder, value))) return (Fingerprint){0, 0};
    uint64_t word = !kind ? value : value == holder ? REFERS_TO_ITSELF : object_fixed_name(value);
    return term_of_word(word + ((uint64_t)offset << 32));
}

static inline Fingerprint term_of_class(Ref object) {
    return term_of_word(class_of(object)->id + header_of(object)->origin);
}
static inline Fingerprint term_of_label(uint64_t label) {
    return (Fingerprint){label, fold_product(label, 0xa0761d6478bd642fU)};
}

static inline Fingerprint term_of_node(Fingerprint content, uint64_t name) {
    return fingerprint_finish(fingerprint_absorb(content, name));
}

// Runs the statement with `address` at each cell of the object that is a link.
#define FOR_EACH_LINK(holder, address, ...)            \
    FOR_EACH_REFERENCE(                                \
        holder, address,                               \
        if (cell_is_link(holder, *cell_at(address)) && \
            (is_array || layout->cells[(address - (holder)) / CELL_SIZE] == CELL_REFERENCE)) { __VA_ARGS__; })
