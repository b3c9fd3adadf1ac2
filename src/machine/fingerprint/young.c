// Keeps the best links right as shortest paths are kept in a changing graph (Ramalingam and Reps): all that hung from a
// lost link is orphaned, each orphan is offered its remaining links, and the better ranks spread in rising order.
// An orphan that nothing reaches is garbage.
#include "machine/fingerprint/young_graph.h"

#include "runtime/memory/identity.h"

// An object is pinned once it has been part of bulk renamings whose sizes add up to MOST_CHURN.
enum { BULK = 48, MOST_CHURN = 2048, PINS_BEFORE_A_RECOUNT = 4096 };
enum { MAX_NODES = HEAP_SPAN / NODE_GRANULE, MAX_LINKS = 1 << 30 };

YoungState young;
YoungPools pools;

typedef VECTOR(uint32_t) Numbers;

typedef struct {
    uint32_t node;
    uint64_t old_name; // 0 for a new node
} Opened;

typedef struct {
    uint64_t rank;
    uint32_t node;
} Due;

// The work of one update.
static VECTOR(Opened) opened;
static Numbers orphans, new_links;
static Numbers lonely;  // pinned nodes that have lost a link
static VECTOR(Due) due; // a binary heap

void young_begin(void) {
    if (!pools.nodes) {
        pools =
            (YoungPools){reserve_pages(NULL, MAX_NODES * sizeof(Node)), reserve_pages(NULL, MAX_LINKS * sizeof(Link)),
                         reserve_pages(NULL, MAX_NODES * sizeof(uint32_t)), reserve_pages(NULL, HEAP_SPAN)};
    }
    young = (YoungState){.node_end = 1, .link_end = 1};
}

// Call before changing a node.
static inline Node *open_node(uint32_t number) {
    Node *node = &pools.nodes[number];
    if (node->is_open) return node;
    if (number < young.marked_nodes) undo_log_host(node, sizeof *node);
    node->is_open = true;
    if (node->object) young.sum = fingerprint_subtract(young.sum, term_of_node(node->content, node->name));
    VECTOR_PUSH(opened, (Opened){number, node->object ? node->name : 0});
    return node;
}

static inline Link *open_link(uint32_t number) {
    if (number < young.marked_links) undo_log_host(&pools.links[number], sizeof(Link));
    return &pools.links[number];
}

// No mark has the entries of an object that was born since the latest.
static void set_entry(uint32_t *entry, Ref object, uint32_t number) {
    if (object < undo.latest.top) undo_log_host(entry, sizeof *entry);
    *entry = number;
}

static uint32_t node_for(Ref object) {
    uint32_t number = node_number_of(object);
    if (number) return number;
    if (young.free_node) {
        number = young.free_node;
        young.free_node = open_node(number)->first_link;
    } else {
        number = young.node_end++;
        VECTOR_PUSH(opened, (Opened){number, 0});
    }
    pools.nodes[number] = (Node){.rank = RANK_NONE, .object = object, .is_open = true, .is_unread = true};
    set_entry(&pools.node_numbers[object / NODE_GRANULE], object, number);
    young.object_count++;
    VECTOR_PUSH(orphans, number);
    return number;
}

static uint32_t add_link(uint64_t label, uint64_t rank, Ref object) {
    uint32_t target = node_for(object), number = young.free_link;
    if (number)
        young.free_link = open_link(number)->next;
    else if ((number = young.link_end++) == MAX_LINKS)
        fatal_out_of_memory("room to track more references");
    Node *node = open_node(target);
    pools.links[number] = (Link){label, rank, target, .next = node->first_link};
    if (node->first_link) open_link(node->first_link)->previous = number;
    node->first_link = number;
    node->content = fingerprint_add(node->content, term_of_label(label));
    return number;
}

static uint32_t add_link_to_offer(uint64_t label, uint64_t rank, Ref object) {
    uint32_t number = add_link(label, rank, object);
    VECTOR_PUSH(new_links, number);
    return number;
}

// An orphan's links have no rank, and labels that its successor may have taken.
static bool is_best(const Link *link) {
    const Node *target = &pools.nodes[link->target];
    return link->label == target->name && link->rank == target->rank && link->rank != RANK_NONE;
}

static void orphan(uint32_t number) {
    open_node(number)->rank = RANK_NONE;
    VECTOR_PUSH(orphans, number);
}

static void remove_link(uint32_t number) {
    Link *link = open_link(number);
    Node *node = open_node(link->target);
    if (is_best(link)) orphan(link->target);
    if (UNLIKELY(node->pin)) VECTOR_PUSH(lonely, link->target);
    node->content = fingerprint_subtract(node->content, term_of_label(link->label));
    if (link->next) open_link(link->next)->previous = link->previous;
    if (link->previous)
        open_link(link->previous)->next = link->next;
    else
        node->first_link = link->next;
    link->next = young.free_link;
    young.free_link = number;
}

static uint32_t link_at(uint32_t address) { return pools.link_numbers[address / CELL_SIZE]; }

static void relink_cell(LoggedCell cell, uint64_t label, uint64_t rank, uint32_t holder) {
    Ref value = *cell_at(cell.address);
    if (cell_is_link(cell.object, cell.old)) remove_link(link_at(cell.address));
    if (!cell_is_link(cell.object, value)) return;
    uint32_t link = add_link_to_offer(label, rank, value);
    pools.links[link].below = holder;
    set_entry(&pools.link_numbers[cell.address / CELL_SIZE], cell.object, link);
}

void young_note_root(LoggedCell cell, uint64_t key) { relink_cell(cell, hash_word(key), RANK_OLD_CELL, 0); }

void young_note_cell(LoggedCell cell, unsigned kind) {
    uint32_t number = node_number_of(cell.object), offset = cell.address - cell.object, value = *cell_at(cell.address);
    if (!number || pools.nodes[number].is_unread) return;
    Node *node = open_node(number);
    node->content = fingerprint_subtract(node->content, term_of_cell(cell.object, offset, kind, cell.old));
    node->content = fingerprint_add(node->content, term_of_cell(cell.object, offset, kind, value));
    if (offset == IDENTITY_OFFSET) identity_tally(header_of(cell.object)->origin, value, 1);
    if (kind)
        relink_cell(cell, label_of_cell(node->name, offset), node->rank == RANK_NONE ? RANK_NONE : node->rank + 1,
                    IN_NODE | number);
}

static uint32_t place_of(uint32_t link) { return (uint32_t)(pools.links[link].rank >> 32); }

void young_note_thread(Thread *thread, uint32_t first_place, const Holding *holdings, size_t count) {
    static Numbers old; // the lowest place last
    uint32_t top = thread->state.young_links;
    for (; top && place_of(top) >= first_place; top = pools.links[top].below) VECTOR_PUSH(old, top);
    for (size_t i = 0; i < count; i++) {
        Holding held = holdings[i];
        uint32_t number = 0;
        while (old.count && place_of(VECTOR_LAST(old)) <= held.place) {
            uint32_t earlier = VECTOR_POP(old);
            if (place_of(earlier) == held.place && pools.nodes[pools.links[earlier].target].object == held.object)
                number = earlier;
            else
                remove_link(earlier);
        }
        if (!number)
            number = add_link_to_offer(label_of_place(thread, held.place), rank_of_place(held.place), held.object);
        else if (pools.links[number].below != top)
            open_link(number);
        pools.links[number].below = top;
        top = number;
    }
    while (old.count) remove_link(VECTOR_POP(old));
    thread->state.young_links = top;
}

static void push_due(Due entry) {
    size_t at = due.count;
    VECTOR_PUSH(due, entry);
    for (; at && entry.rank < due.items[(at - 1) / 2].rank; at = (at - 1) / 2) due.items[at] = due.items[(at - 1) / 2];
    due.items[at] = entry;
}

static uint32_t pop_due(void) {
    uint32_t first = due.items[0].node;
    Due last = VECTOR_POP(due);
    size_t at = 0;
    for (size_t child = 1; child < due.count; at = child, child = 2 * child + 1) {
        child += child + 1 < due.count && due.items[child + 1].rank < due.items[child].rank;
        if (due.items[child].rank >= last.rank) break;
        due.items[at] = due.items[child];
    }
    due.items[at] = last;
    return first;
}

static bool is_better(const Link *link, uint64_t rank, uint64_t label) {
    return link->rank != rank ? link->rank < rank : link->label < label;
}

static void take_as_best(const Link *link) {
    Node *node = open_node(link->target);
    if (!node->is_due || node->rank != link->rank) push_due((Due){link->rank, link->target});
    node->name = link->label;
    node->rank = link->rank;
    node->is_due = true;
}

static void offer(const Link *link) {
    const Node *node = &pools.nodes[link->target];
    if (link->rank != RANK_NONE && is_better(link, node->rank, node->name)) take_as_best(link);
}

static void choose_best(uint32_t number) {
    const Link *best = NULL;
    for (uint32_t at = pools.nodes[number].first_link; at; at = pools.links[at].next) {
        if (!best || is_better(&pools.links[at], best->rank, best->label)) best = &pools.links[at];
    }
    if (best && best->rank != RANK_NONE) take_as_best(best);
}

static void read_cells(Node *node) {
    Ref object = node->object;
    const Class *class = class_of(object);
    const uint8_t *kinds = class_is_array(class) ? NULL : class->layout.cells;
    Fingerprint content = term_of_class(object);
    for (uint32_t offset = IDENTITY_OFFSET, size = object_size(object); offset < size; offset += CELL_SIZE) {
        uint32_t value = *cell_at(object + offset);
        if (!value) continue;
        unsigned kind =
            kinds ? kinds[offset / CELL_SIZE] : offset >= ARRAY_DATA && type_is_reference(class->element_type);
        content = fingerprint_add(content, term_of_cell(object, offset, kind, value));
        if (kind != CELL_REFERENCE || !cell_is_link(object, value)) continue;
        uint32_t link = add_link(label_of_cell(node->name, offset), node->rank + 1, value);
        pools.links[link].below = IN_NODE | (uint32_t)(node - pools.nodes);
        set_entry(&pools.link_numbers[(object + offset) / CELL_SIZE], object, link);
        offer(&pools.links[link]);
    }
    node->content = fingerprint_add(node->content, content);
    node->is_unread = false;
    vm.bulk_bytes += object_size(object);
    if (header_of(object)->identity) identity_tally(header_of(object)->origin, header_of(object)->identity, 1);
}

static void relabel(uint32_t number, uint64_t label, uint64_t rank) {
    Link *link = open_link(number);
    // At the same rank, the new label may lose to another link's.
    bool may_lose = rank == link->rank && is_best(link);
    if (label != link->label) {
        Node *target = open_node(link->target);
        target->content = fingerprint_subtract(target->content, term_of_label(link->label));
        target->content = fingerprint_add(target->content, term_of_label(label));
    }
    link->label = label;
    link->rank = rank;
    if (may_lose)
        choose_best(link->target);
    else
        offer(link);
}

static void spread_orphanhood(void) {
    for (size_t i = 0; i < orphans.count; i++) {
        const Node *node = &pools.nodes[orphans.items[i]];
        if (node->is_unread) continue;
        FOR_EACH_LINK(node->object, address, Link *link = open_link(link_at(address));
                      if (is_best(link)) orphan(link->target); link->rank = RANK_NONE);
    }
}

static void spread_names(void) {
    while (due.count) {
        Node *node = &pools.nodes[pop_due()];
        if (!node->is_due) continue;
        node->is_due = false;
        if (node->is_unread) {
            read_cells(node);
            continue;
        }
        FOR_EACH_LINK(node->object, address,
                      relabel(link_at(address), label_of_cell(node->name, address - node->object), node->rank + 1));
    }
}

static void bury_orphans(void) {
    VECTOR_EACH (number, orphans) {
        const Node *node = &pools.nodes[*number];
        if (node->rank != RANK_NONE || node->is_unread) continue;
        FOR_EACH_LINK(node->object, address, remove_link(link_at(address)));
        const ObjectHeader *header = header_of(node->object);
        if (header->identity) identity_tally(header->origin, header->identity, -1);
    }
    VECTOR_EACH (number, orphans) {
        Node *node = &pools.nodes[*number];
        if (node->rank != RANK_NONE) continue;
        INVARIANT(node->object && !node->first_link);
        *node = (Node){.first_link = young.free_node, .is_open = true};
        young.free_node = *number;
        young.object_count--;
    }
    orphans.count = 0;
}

static void find_names(void) {
    spread_orphanhood();
    VECTOR_EACH (number, orphans) choose_best(*number);
    while (new_links.count) offer(&pools.links[VECTOR_POP(new_links)]);
    spread_names();
    bury_orphans();
}

static void pin(uint32_t number) {
    Node *node = open_node(number);
    node->pin = add_link_to_offer(hash_pair(node->name, young.pin_batches), RANK_PIN, node->object);
    young.pin_count++;
    young.pins_made++;
}

static void unpin(uint32_t number) {
    Node *node = open_node(number);
    uint32_t link = node->pin;
    node->pin = 0;
    remove_link(link);
    young.pin_count--;
}

// An object that only its pin holds is garbage.
static void find_names_and_free_pins(void) {
    for (find_names(); lonely.count;) {
        uint32_t number = VECTOR_POP(lonely);
        const Node *node = &pools.nodes[number];
        if (!node->pin || node->is_tenured || node->first_link != node->pin || pools.links[node->pin].next) continue;
        unpin(number);
        find_names();
    }
}

static void drop_pins(void) {
    for (uint32_t number = 1; young.pin_count && number < young.node_end; number++) {
        if (pools.nodes[number].pin) unpin(number);
    }
    find_names_and_free_pins();
    young.pin_batches = young.pins_made = 0;
    young.counted_objects = young.object_count;
}

static bool was_renamed(const Opened *entry) {
    const Node *node = &pools.nodes[entry->node];
    return entry->old_name && node->object && node->name != entry->old_name;
}

// Dropping all pins now and then frees dead cycles and bounds the names, so that a finite program stays finite.
static void pin_the_restless(void) {
    size_t renamed = 0;
    VECTOR_EACH (entry, opened) renamed += was_renamed(entry);
    if (renamed < BULK) return;
    if (young.pins_made > 2 * (uint64_t)young.counted_objects + PINS_BEFORE_A_RECOUNT) drop_pins();
    uint32_t before = young.pins_made;
    for (size_t i = 0; i < opened.count; i++) {
        Node *node = &pools.nodes[opened.items[i].node];
        if (!was_renamed(&opened.items[i])) continue;
        node->churn = node->churn + renamed < MOST_CHURN ? (uint16_t)(node->churn + renamed) : MOST_CHURN;
        if (node->churn == MOST_CHURN && !node->pin) pin(opened.items[i].node);
    }
    young.pin_batches += young.pins_made != before;
    find_names_and_free_pins();
}

static void close_nodes(void) {
    VECTOR_EACH (entry, opened) {
        Node *node = &pools.nodes[entry->node];
        INVARIANT(node->is_open && !node->is_unread && !node->is_due);
        node->is_open = false;
        if (node->object) young.sum = fingerprint_add(young.sum, term_of_node(node->content, node->name));
    }
    vm.objects_hashed += opened.count;
    if (young.object_count > vm.max_young_objects) vm.max_young_objects = young.object_count;
    opened.count = 0;
}

void young_settle(void) {
    if (!opened.count) return;
    find_names_and_free_pins();
    // An older revision's replay must see garbage die when it did then.
    if (UNLIKELY(opened.count >= BULK) && vm.revision >= REVISION_LAZY) pin_the_restless();
    close_nodes();
}

void young_drop_pins(void) {
    if (!young.pin_count) return;
    drop_pins();
    close_nodes();
}

bool young_tenure(Ref floor, size_t least_bytes) {
    size_t bytes = 0;
    for (Ref object = floor; object < heap_tops.top; object += object_size(object))
        bytes += node_number_of(object) ? object_size(object) : 0;
    if (bytes <= least_bytes) return false;
    for (Ref object = floor; object < heap_tops.top; object += object_size(object)) {
        uint32_t number = node_number_of(object);
        if (number) pin(number), pools.nodes[number].is_tenured = true;
    }
    young.pin_batches++;
    young_settle();
    return true;
}

void young_keep_pinned(void (*keep)(Ref object)) {
    for (uint32_t number = 1; young.pin_count && number < young.node_end; number++) {
        if (pools.nodes[number].pin) keep(pools.nodes[number].object);
    }
}

void young_follow_move(Ref from, Ref to, uint32_t size) {
    uint32_t number = from != to && object_is_young(from) ? node_number_of(from) : 0;
    if (!number) return;
    INVARIANT(to >= undo.latest.top);
    if (number < young.marked_nodes) undo_log_host(&pools.nodes[number], sizeof(Node));
    pools.nodes[number].object = to;
    pools.node_numbers[to / NODE_GRANULE] = number;
    if (object_layout(to)->reference_count || type_is_reference(class_of(to)->element_type))
        memmove(&pools.link_numbers[to / CELL_SIZE], &pools.link_numbers[from / CELL_SIZE], size);
}

void young_each_region(void (*visit)(void *memory, size_t size)) {
    size_t first = vm.fixed_top, size = heap_tops.top - first;
    visit(pools.nodes, young.node_end * sizeof(Node));
    visit(pools.links, young.link_end * sizeof(Link));
    visit(&pools.node_numbers[first / NODE_GRANULE], (size / NODE_GRANULE + 1) * sizeof(uint32_t));
    visit(&pools.link_numbers[first / CELL_SIZE], size);
}

bool young_has_record_at(const void *memory) {
    return (uintptr_t)memory - (uintptr_t)pools.nodes < young.node_end * sizeof(Node) ||
           (uintptr_t)memory - (uintptr_t)pools.links < young.link_end * sizeof(Link);
}

uint64_t young_bytes(void) {
    uint64_t numbers = young.object_count ? heap_tops.top - vm.fixed_top : 0;
    return young.node_end * sizeof(Node) + young.link_end * sizeof(Link) + numbers;
}
