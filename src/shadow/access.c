// The shadows of fields, elements and lengths.
#include "shadow/tables.h"

Value shadow_value_at(uint32_t address, char type) {
    return (Value){shadow_heap_value(address, type), shadow_load(address, type)};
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

static bool must_pin(const Thread *thread, Ref array, bool is_write) {
    // The scheduler sees only the element that this run touches. The JDK's tables never change.
    bool is_table = !is_write && thread_top(thread)->method->owner->in_jdk && array < vm.origin_top;
    return (access_needs_gate(array) && !is_table) || shadow_length(array).term;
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
    if (shadow_of(index.term) && must_pin(thread, (Ref)array.bits, opcode_has(at->op, STORES_A)))
        shadow_pin(thread, index);
}

// Whether the access goes through an index that the path leaves open.
static bool selects(const Thread *thread, Ref array, Value index, bool is_write) {
    return shadow_of(index.term) && !must_pin(thread, array, is_write);
}

Expr shadow_load_element(Thread *thread, const Instruction *at, const Slot *r) {
    Ref array = (Ref)r[at->b];
    Value index = value_in(&r[at->c]);
    if (selects(thread, array, index, false)) return table_load(thread, selection_of(array, index));
    return shadow_load(element_address(array, (int32_t)index.bits), class_of(array)->element_type);
}

void shadow_store_element(Thread *thread, const Instruction *at, const Slot *r) {
    Ref array = (Ref)r[at->b];
    Value index = value_in(&r[at->c]), value = value_in(&r[at->a]);
    if (selects(thread, array, index, true) && table_store(thread, selection_of(array, index), value)) return;
    store_term(element_address(array, (int32_t)index.bits), class_of(array)->element_type, value.term);
}
