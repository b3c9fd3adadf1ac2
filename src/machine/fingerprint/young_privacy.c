// Follows the links to a young object backwards.
#include "machine/fingerprint/young_graph.h"

enum { MOST_HOLDERS = 16, MOST_LINKS = 64 };

bool young_is_private(Ref object, const Thread *thread) {
    uint32_t holders[MOST_HOLDERS] = {object_is_young(object) ? node_number_of(object) : 0};
    unsigned count = 1, links = 0;
    if (!holders[0] || vm.has_filtered_references) return false;
    for (unsigned next = 0; next < count; next++) {
        const Node *node = &pools.nodes[holders[next]];
        for (uint32_t number = node->first_link; number; number = pools.links[number].next) {
            const Link *link = &pools.links[number];
            if (++links > MOST_LINKS) return false;
            if (!(link->below & IN_NODE)) {
                if (number != node->pin && link->label != label_of_place(thread, (uint32_t)(link->rank >> 32)))
                    return false;
                continue;
            }
            unsigned known = 0;
            while (known < count && holders[known] != (link->below & ~IN_NODE)) known++;
            if (known == MOST_HOLDERS) return false;
            if (known == count) holders[count++] = link->below & ~IN_NODE;
        }
    }
    return true;
}
