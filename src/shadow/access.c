// The shadows of fields, elements and lengths, and what a symbolic index selects.
#include "shadow/step.h"

// Past these, an index is pinned: the term would cost more than trying its values one by one.
enum { LARGEST_TABLE = 8192, MOST_SYMBOLIC_ELEMENTS = 64, MOST_WRITTEN_ELEMENTS = 64 };

typedef struct {
    Ref array;
    Expr index; // or 0
    char type;
    uint32_t address; // of the element that this run touches
} ElementAccess;

// The elements that an index can select.
typedef struct {
    Ref array;
    Expr index;
    int32_t first, count;
    char type;
} Selection;

static Sort register_sort(char type) { return type_size(type) == 8 ? SORT_LONG : SORT_INT; }

static Slot heap_value(uint32_t address, char type) {
    Slot value = heap_read(address, type_size(type));
    return type == 'B' || type == 'S' ? (uint32_t)sort_signed((Sort)(8 * type_size(type)), value) : value;
}

Value shadow_value_at(uint32_t address, char type) {
    return (Value){heap_value(address, type), shadow_load(address, type)};
}

static uint32_t element_address(Ref array, int32_t index) {
    return array + ARRAY_DATA + ((uint32_t)index << class_of(array)->element_shift);
}

static void store_term(uint32_t address, char type, Expr term) {
    shadow_store(address, type, term && type == 'Z' ? shadow_of(expr_binary(EXPR_BIT_AND, term, expr_int(1))) : term);
}

Expr shadow_load_field(Ref object, const Field *field) {
    return shadow_load(object + field->offset, field->descriptor[0]);
}

void shadow_store_field(Ref object, const Field *field, Expr term) {
    store_term(object + field->offset, field->descriptor[0], term);
}

void shadow_set_length(Thread *thread, Ref array, Expr length) {
    if (!shadow_of(length)) return;
    shadow_branch(thread, expr_same(length, expr_int(array_length(array))), true, BRANCH_LAYOUT);
    shadow_store(array + ARRAY_LENGTH_OFFSET, 'I', length);
}

uint64_t shadow_largest_heap;

static bool exceeds(Thread *thread, Value length, uint64_t bound) {
    if (bound >= INT32_MAX) return false;
    Expr condition = expr_relation(EXPR_LESS, expr_int((int32_t)bound), length.term);
    return shadow_branch(thread, condition, (int32_t)length.bits > (int32_t)bound, BRANCH_CHECK);
}

bool shadow_check_size(Thread *thread, Value length, unsigned element_shift) {
    int32_t size = (int32_t)length.bits;
    if (shadow_branch(thread, expr_relation(EXPR_LESS, length.term, expr_int(0)), size < 0, BRANCH_CHECK)) return true;
    uint64_t fitting = shadow_largest_heap ? shadow_largest_heap >> element_shift : UINT64_MAX;
    if (!exceeds(thread, length, fitting < LARGEST_SYMBOLIC_ARRAY ? fitting : LARGEST_SYMBOLIC_ARRAY)) return true;
    if (shadow_largest_heap && (exceeds(thread, length, MAX_ARRAY_LENGTH) || exceeds(thread, length, fitting)))
        return true;
    shadow_inexact(thread, "the input can ask for an array of more than %d elements", LARGEST_SYMBOLIC_ARRAY);
    return vm_stop(STOP_DISCARD);
}

static Selection selection_of(Ref array, Expr index) {
    const ExprNode *node = expr_node(index);
    int32_t first = node->low > 0 ? (int32_t)node->low : 0;
    int32_t last = node->high < array_length(array) ? (int32_t)node->high : array_length(array) - 1;
    // A small table is taken whole, so that all its uses share it.
    if (array_length(array) <= 256 && first > 0) first = 0;
    return (Selection){array, index, first, last - first + 1, class_of(array)->element_type};
}

static bool must_pin(const Thread *thread, const Selection *selection, bool is_write) {
    // The scheduler sees only the element that this run touches. The JDK's tables never change.
    bool is_table = !is_write && thread_top(thread)->method->owner->in_jdk && selection->array < vm.origin_top;
    if (access_needs_gate(selection->array) && !is_table) return true;
    if (shadow_length(selection->array).term || selection->count > LARGEST_TABLE) return true;
    if (is_write) return type_is_reference(selection->type) || selection->count > MOST_WRITTEN_ELEMENTS;
    int32_t symbolic = 0;
    for (int32_t i = selection->first; i < selection->first + selection->count; i++)
        symbolic += shadow_touches(element_address(selection->array, i), type_size(selection->type));
    return symbolic > MOST_SYMBOLIC_ELEMENTS;
}

void shadow_check_index(Thread *thread, const Instruction *at, const Slot *r) {
    Value array = value_in(&r[at->b]);
    Value index = value_in(&r[at->c]);
    shadow_check_null(thread, array, BRANCH_CHECK);
    if (!array.bits) return;
    Value length = shadow_length((Ref)array.bits);
    if (!index.term && !length.term) return;
    Expr place = expr_as_bits(value_term(index, SORT_INT));
    Expr within = expr_and(expr_not(expr_relation(EXPR_LESS, place, expr_int(0))),
                           expr_relation(EXPR_LESS, place, value_term(length, SORT_INT)));
    if (!shadow_branch(thread, within, (uint32_t)index.bits < length.bits, BRANCH_CHECK)) return;
    if (!shadow_of(index.term)) return;
    Selection selection = selection_of((Ref)array.bits, place);
    if (must_pin(thread, &selection, opcode_has(at->op, STORES_A))) shadow_pin(thread, index);
}

static Expr look_up(const Selection *selection, Sort sort, const uint64_t *values) {
    Expr offset = expr_binary(EXPR_SUBTRACT, selection->index, expr_int(selection->first));
    return expr_lookup(sort, values, (size_t)selection->count, offset);
}

// A reference stays concrete, so the path records which indexes give the same one.
static void select_reference(Thread *thread, const Selection *selection, Ref selected) {
    static uint64_t matches[LARGEST_TABLE];
    for (int32_t i = 0; i < selection->count; i++)
        matches[i] = array_reference(selection->array, selection->first + i) == selected;
    shadow_branch(thread, expr_same(look_up(selection, 1, matches), expr_constant(1, 1)), true, BRANCH_CASE);
}

static Expr select_primitive(const Selection *selection) {
    static uint64_t values[LARGEST_TABLE];
    static Expr terms[LARGEST_TABLE];
    for (int32_t i = 0; i < selection->count; i++) {
        Value value = shadow_value_at(element_address(selection->array, selection->first + i), selection->type);
        terms[i] = value.term;
        values[i] = value.term ? 0 : value.bits;
    }
    Expr selected = look_up(selection, register_sort(selection->type), values);
    for (int32_t i = 0; i < selection->count; i++)
        if (terms[i])
            selected = expr_ite(expr_same(selection->index, expr_int(selection->first + i)), terms[i], selected);
    return shadow_of(selected);
}

static ElementAccess element_access(const Instruction *at, const Slot *r) {
    Ref array = (Ref)r[at->b];
    return (ElementAccess){.array = array,
                           .index = *shadow_register(&r[at->c]),
                           .type = class_of(array)->element_type,
                           .address = element_address(array, (int32_t)r[at->c])};
}

// Whether the access goes through an index that the path leaves open.
static bool selects(const Thread *thread, const ElementAccess *access, bool is_write, Selection *selection) {
    if (!shadow_of(access->index)) return false;
    *selection = selection_of(access->array, expr_as_bits(access->index));
    return !must_pin(thread, selection, is_write);
}

Expr shadow_load_element(Thread *thread, const Instruction *at, const Slot *r) {
    ElementAccess access = element_access(at, r);
    Selection selection;
    if (!selects(thread, &access, false, &selection)) return shadow_load(access.address, access.type);
    if (!type_is_reference(access.type)) return select_primitive(&selection);
    select_reference(thread, &selection, *cell_at(access.address));
    return 0;
}

void shadow_store_element(Thread *thread, const Instruction *at, const Slot *r) {
    ElementAccess access = element_access(at, r);
    Value value = value_in(&r[at->a]);
    Selection selection;
    if (!selects(thread, &access, true, &selection)) {
        store_term(access.address, access.type, value.term);
        return;
    }
    Sort sort = register_sort(access.type);
    value.term = value_term(value, sort);
    Expr stored = access.type == 'Z' ? expr_binary(EXPR_BIT_AND, value.term, expr_int(1)) : value.term;
    for (int32_t i = selection.first; i < selection.first + selection.count; i++) {
        uint32_t address = element_address(selection.array, i);
        Expr old = value_term(shadow_value_at(address, access.type), sort);
        // Refreshing may change the element, and undoing must then bring back what was concrete.
        undo_log_range(selection.array, address, type_size(access.type));
        shadow_store(address, access.type, shadow_of(expr_ite(expr_same(selection.index, expr_int(i)), stored, old)));
    }
}
