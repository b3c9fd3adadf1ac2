#include "machine/fingerprint/young_check.h"

#include "base/map.h"
#include "machine/fingerprint/young_graph.h"

typedef struct {
    uint64_t label, rank;
    Ref object;
} Reference;

static VECTOR(Reference) roots;

void young_check_root(uint64_t key, Ref object) {
    VECTOR_PUSH(roots, (Reference){hash_word(key), RANK_OLD_CELL, object});
}

void young_check_holding(const Thread *thread, Holding holding) {
    VECTOR_PUSH(roots,
                (Reference){label_of_place(thread, holding.place), rank_of_place(holding.place), holding.object});
}

static int worst_first(const void *first, const void *second) {
    const Reference *one = first, *other = second;
    if (one->rank != other->rank) return one->rank < other->rank ? 1 : -1;
    return (one->label < other->label) - (one->label > other->label);
}

static Fingerprint cells_of(Ref object) {
    Fingerprint sum = term_of_class(object);
    for (uint32_t offset = IDENTITY_OFFSET; offset < object_size(object); offset += CELL_SIZE)
        sum = fingerprint_add(
            sum, term_of_cell(object, offset, object_cell_kind(object, offset), *cell_at(object + offset)));
    return sum;
}

// Breadth first, a rank at a time. The first reference to reach an object names it.
Fingerprint young_check_sum(void) {
    Map numbers = {0};
    VECTOR(Node) nodes = {0};
    VECTOR(Reference) level = {0}, next = {0};
    VECTOR_RESERVE(nodes, young.object_count + 1);
    for (const Node *node = pools.nodes + 1; node < pools.nodes + young.node_end; node++) {
        if (node->pin) VECTOR_PUSH(roots, (Reference){pools.links[node->pin].label, RANK_PIN, node->object});
    }
    if (roots.count) qsort(roots.items, roots.count, sizeof(Reference), worst_first);
    while (roots.count || next.count) {
        uint64_t rank = next.count ? next.items[0].rank : VECTOR_LAST(roots).rank;
        while (next.count) VECTOR_PUSH(level, VECTOR_POP(next));
        while (roots.count && VECTOR_LAST(roots).rank == rank) VECTOR_PUSH(level, VECTOR_POP(roots));
        if (level.count) qsort(level.items, level.count, sizeof(Reference), worst_first);
        while (level.count) {
            Reference link = VECTOR_POP(level);
            uint64_t *number = map_slot(&numbers, link.object);
            if (!*number) {
                VECTOR_PUSH(nodes, (Node){cells_of(link.object), link.label});
                *number = nodes.count;
                FOR_EACH_LINK(link.object, address,
                              VECTOR_PUSH(next, (Reference){label_of_cell(link.label, address - link.object), rank + 1,
                                                            *cell_at(address)}));
            }
            nodes.items[*number - 1].content =
                fingerprint_add(nodes.items[*number - 1].content, term_of_label(link.label));
        }
    }
    Fingerprint sum = {0, 0};
    VECTOR_EACH (node, nodes) sum = fingerprint_add(sum, term_of_node(node->content, node->name));
    map_free(&numbers);
    VECTOR_FREE(nodes), VECTOR_FREE(level), VECTOR_FREE(next);
    return sum;
}
