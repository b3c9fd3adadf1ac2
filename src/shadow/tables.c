// Makes terms of arrays that are read or written at a symbolic index.
//
// A small array becomes a constant table, and a large one with few runs of equal elements a chain of comparisons. Any
// other is cut into pages, and each page is a case of the path. If the index comes of one byte, only the elements that
// this can select make the table. All are exact.
#include "shadow/tables.h"

#include "base/hash.h"

enum { SMALL_TABLE = 256, TABLE_PAGE = 1 << 13, RUNS_PAGE = 1 << 20, WRITTEN_PAGE = 64 };
// Past these, the term would cost more than trying the values of the index one by one.
enum { MOST_RUNS = 60, MOST_SYMBOLIC_ELEMENTS = 64 };
// So few values are tried sooner than the terms of a write are solved.
enum { MOST_PINNED_WRITES = 512 };

typedef struct {
    int32_t places[MOST_SYMBOLIC_ELEMENTS];
    Expr terms[MOST_SYMBOLIC_ELEMENTS];
    unsigned count;
} SymbolicElements;

typedef struct {
    int32_t starts[MOST_RUNS];
    uint64_t values[MOST_RUNS];
    unsigned count;
} Runs;

Selection selection_of(Ref array, Value index) {
    index.term = expr_as_bits(index.term);
    const ExprNode *node = expr_node(index.term);
    int32_t first = node->low > 0 ? (int32_t)node->low : 0;
    int32_t last = node->high < array_length(array) ? (int32_t)node->high : array_length(array) - 1;
    // A small table is taken whole, so that all its uses share it.
    if (array_length(array) <= SMALL_TABLE) first = 0;
    return (Selection){array, index, first, last - first + 1, class_of(array)->element_type};
}

static int32_t end_of(const Selection *selection) { return selection->first + selection->count; }

static Sort sort_of(const Selection *selection) {
    if (type_is_reference(selection->type)) return 1;
    return type_size(selection->type) == sizeof(int64_t) ? SORT_LONG : SORT_INT;
}

// A reference stays concrete, so all that counts is whether an element is the one that this run has selected.
static uint64_t value_at(const Selection *selection, int32_t place) {
    uint32_t address = element_address(selection->array, place);
    if (!type_is_reference(selection->type)) return shadow_heap_value(address, selection->type);
    return *cell_at(address) == *cell_at(element_address(selection->array, (int32_t)selection->index.bits));
}

static void narrow_to_page(Thread *thread, Selection *selection, int32_t size) {
    if (selection->count <= size) return;
    int32_t page = (int32_t)selection->index.bits / size;
    Expr number = expr_binary(EXPR_SHIFT_RIGHT, selection->index.term, expr_int(__builtin_ctz((unsigned)size)));
    shadow_branch(thread, expr_same(number, expr_int(page)), true, BRANCH_CASE);
    int32_t end = end_of(selection) - page * size < size ? end_of(selection) : (page + 1) * size;
    if (selection->first < page * size) selection->first = page * size;
    selection->count = end - selection->first;
}

// False if there are too many.
static bool find_symbolic(const Selection *selection, SymbolicElements *found) {
    found->count = 0;
    if (type_is_reference(selection->type)) return true;
    for (int32_t start = selection->first, end = 0; start < end_of(selection); start = end) {
        end = end_of(selection) - start < SMALL_TABLE ? end_of(selection) : start + SMALL_TABLE;
        size_t size = (size_t)(end - start) * type_size(selection->type);
        if (shadow_range_is_concrete(element_address(selection->array, start), size)) continue;
        for (int32_t place = start; place < end; place++) {
            Expr term = shadow_load(element_address(selection->array, place), selection->type);
            if (!term) continue;
            if (found->count == MOST_SYMBOLIC_ELEMENTS) return false;
            found->places[found->count] = place;
            found->terms[found->count++] = term;
        }
    }
    return true;
}

// Adds the runs from `place` up to `end`. False if there are too many.
static bool add_runs(const Selection *selection, int32_t place, int32_t end, Runs *runs) {
    size_t size = (size_t)1 << class_of(selection->array)->element_shift;
    while (place < end) {
        uint64_t value = value_at(selection, place);
        if (!runs->count || runs->values[runs->count - 1] != value) {
            if (runs->count == MOST_RUNS) return false;
            runs->starts[runs->count] = place;
            runs->values[runs->count++] = value;
        }
        const uint8_t *bytes = heap + element_address(selection->array, place);
        bool is_long_run = end - place > SMALL_TABLE && memcmp(bytes, bytes + size, SMALL_TABLE * size) == 0;
        place += is_long_run ? SMALL_TABLE : 1;
    }
    return true;
}

// Of the concrete elements, or 0 if they have too many runs. What lies under a term differs between inputs.
static Expr chain_of_runs(const Selection *selection, const SymbolicElements *symbolic) {
    Runs runs = {0};
    for (unsigned i = 0; i <= symbolic->count; i++)
        if (!add_runs(selection, i ? symbolic->places[i - 1] + 1 : selection->first,
                      i < symbolic->count ? symbolic->places[i] : end_of(selection), &runs))
            return 0;
    INVARIANT(runs.count);
    Expr chain = expr_constant(sort_of(selection), runs.values[runs.count - 1]);
    while (--runs.count)
        chain = expr_ite(expr_relation(EXPR_LESS, selection->index.term, expr_int(runs.starts[runs.count])),
                         expr_constant(sort_of(selection), runs.values[runs.count - 1]), chain);
    return chain;
}

// Of the concrete elements.
static Expr constant_table(const Selection *selection, const SymbolicElements *symbolic) {
    static Map earlier_lookups; // by content, since hashing an array is much quicker than copying it
    static uint64_t values[TABLE_PAGE];
    Expr offset = expr_binary(EXPR_SUBTRACT, selection->index.term, expr_int(selection->first));
    uint64_t key = 0;
    if (!symbolic->count && !type_is_reference(selection->type)) {
        const uint8_t *bytes = heap + element_address(selection->array, selection->first);
        key = hash_pair(hash_bytes(bytes, (size_t)selection->count * type_size(selection->type)),
                        (uint8_t)selection->type) |
              1;
        Expr earlier = (Expr)map_get(&earlier_lookups, key);
        if (earlier) return expr_rebuild(earlier, (Expr[3]){offset});
    }
    for (int32_t i = 0; i < selection->count; i++) values[i] = value_at(selection, selection->first + i);
    for (unsigned i = 0; i < symbolic->count; i++) values[symbolic->places[i] - selection->first] = 0;
    Expr lookup = expr_lookup(sort_of(selection), values, (size_t)selection->count, offset);
    if (key && expr_op(lookup) == EXPR_LOOKUP) *map_slot(&earlier_lookups, key) = lookup;
    return lookup;
}

// Gives 0 if the selection is too large or too symbolic.
static Expr selected_term(const Selection *selection) {
    SymbolicElements symbolic;
    if (!find_symbolic(selection, &symbolic)) return 0;
    Expr term = selection->count > SMALL_TABLE ? chain_of_runs(selection, &symbolic) : 0;
    if (!term && selection->count <= TABLE_PAGE) term = constant_table(selection, &symbolic);
    for (unsigned i = 0; term && i < symbolic.count; i++)
        term = expr_ite(expr_same(selection->index.term, expr_int(symbolic.places[i])), symbolic.terms[i], term);
    return term;
}

// The index for each value of its one byte.
static const uint32_t *places_by_byte(Expr index) {
    static Map starts;
    static VECTOR(uint32_t) places;
    uint64_t *start = map_slot(&starts, index);
    if (*start) return &places.items[*start - 1];
    *start = places.count + 1;
    Evaluation evaluation;
    evaluation_open(&evaluation, &index, 1);
    for (unsigned value = 0; value <= UINT8_MAX; value++) {
        evaluation.values[evaluation.inputs.items[0]] = value;
        evaluation_run(&evaluation);
        VECTOR_PUSH(places, (uint32_t)evaluation.values[evaluation.roots.items[0]]);
    }
    evaluation_close(&evaluation);
    return &places.items[*start - 1];
}

// Gives 0 unless the index comes of one byte, and all that this can select is concrete.
static Expr table_by_byte(const Selection *selection) {
    const ExprNode *index = expr_node(selection->index.term);
    Expr byte = index->only_variable;
    if (byte == EXPR_SEVERAL || expr_sort(byte) != SORT_BYTE || index->contents & EXPR_HAS_APPLY) return 0;
    const uint32_t *places = places_by_byte(selection->index.term);
    uint64_t values[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (places[i] >= (uint32_t)array_length(selection->array)) continue;
        uint32_t address = element_address(selection->array, (int32_t)places[i]);
        if (shadow_touches(address, type_size(selection->type)) && shadow_load(address, selection->type)) return 0;
        values[i] = value_at(selection, (int32_t)places[i]);
    }
    return expr_lookup(sort_of(selection), values, COUNT_OF(values), expr_resize(byte, SORT_INT, false));
}

Expr table_load(Thread *thread, Selection selection) {
    Expr term = selection.count > SMALL_TABLE ? table_by_byte(&selection) : 0;
    if (!term) {
        narrow_to_page(thread, &selection, RUNS_PAGE);
        term = selected_term(&selection);
    }
    if (!term && selection.count > TABLE_PAGE) {
        narrow_to_page(thread, &selection, TABLE_PAGE);
        term = selected_term(&selection);
    }
    if (!term) {
        shadow_pin(thread, selection.index);
        return shadow_load(element_address(selection.array, (int32_t)selection.index.bits), selection.type);
    }
    if (!type_is_reference(selection.type)) return shadow_of(term);
    shadow_branch(thread, expr_same(term, expr_constant(1, 1)), true, BRANCH_CASE);
    return 0;
}

bool table_store(Thread *thread, Selection selection, Value value) {
    if (type_is_reference(selection.type) ||
        (selection.count > WRITTEN_PAGE && selection.count <= MOST_PINNED_WRITES)) {
        shadow_pin(thread, selection.index);
        return false;
    }
    narrow_to_page(thread, &selection, WRITTEN_PAGE);
    Sort sort = sort_of(&selection);
    Expr stored = value_term(value, sort);
    if (selection.type == 'Z') stored = expr_binary(EXPR_BIT_AND, stored, expr_int(1));
    for (int32_t i = selection.first; i < end_of(&selection); i++) {
        uint32_t address = element_address(selection.array, i);
        Expr old = value_term(shadow_value_at(address, selection.type), sort);
        // Refreshing may change the element, and undoing must then bring back what was concrete.
        undo_log_range(selection.array, address, type_size(selection.type));
        shadow_store(address, selection.type,
                     shadow_of(expr_ite(expr_same(selection.index.term, expr_int(i)), stored, old)));
    }
    return true;
}
