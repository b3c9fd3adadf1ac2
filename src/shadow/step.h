// What the shadowing interpreter calls when an instruction meets a term. `r` is the top frame's registers, as they
// were before the instruction.
#pragma once

#include "shadow/shadow.h"

// The term for the result of arithmetic, a conversion or a three-way comparison.
Expr shadow_compute(const Instruction *at, const Slot *r);

// The condition under which an IF_ on ints jumps.
Expr shadow_jump_condition(const Instruction *at, const Slot *r);
void shadow_switch(Thread *thread, const Instruction *at, const Slot *r);

// Whether two references are the same object, which for boxes can depend on their values.
bool shadow_same_object(Thread *thread, Value first, Value second);

// The implicit checks. They only record: the interpreter throws.
void shadow_check_null(Thread *thread, Value reference, BranchKind kind);
void shadow_check_divisor(Thread *thread, Value divisor, Sort sort);
void shadow_check_index(Thread *thread, const Instruction *at, const Slot *r);
// False if the array is too large to try and yet might fit, which discards the path. Each element has at least
// 1 << `element_shift` bytes.
bool shadow_check_size(Thread *thread, Value length, unsigned element_shift);

// These come after the checks and the scheduling point, and before the concrete effect.
Expr shadow_load_element(Thread *thread, const Instruction *at, const Slot *r);
void shadow_store_element(Thread *thread, const Instruction *at, const Slot *r);
Expr shadow_load_field(Ref object, const Field *field);
void shadow_store_field(Ref object, const Field *field, Expr term);

// Gives a new array's length a term.
void shadow_set_length(Thread *thread, Ref array, Expr length);
static inline Value shadow_length(Ref array) {
    return (Value){(uint32_t)array_length(array), shadow_load(array + ARRAY_LENGTH_OFFSET, 'I')};
}

// The message of the exception just thrown spells out a value that has this term.
void shadow_note_message(Thread *thread, Value value);

// For each method: 0 until it is first called, then NO_MODEL or more.
enum { NO_MODEL = 1 };
extern uint8_t *shadow_model_numbers;
static inline uint8_t *shadow_model_number(const Method *method) {
    return &shadow_model_numbers[handle_of(method) / sizeof *method];
}

// Whether it is in a table of shadow_add_models. Those apply to runs without terms too.
bool shadow_is_modelled_by_analysis(const Method *method);

// As method_invoke, on arguments that may be symbolic.
void shadow_invoke(Thread *thread, Method *method, Slot *arguments);
void shadow_clear_arguments(const Frame *frame);

// Whether the object was made by valueOf or intern for a symbolic value, so that its identity is not the real one.
bool shadow_stands_for_cached_box(Ref object);

enum { LARGEST_SYMBOLIC_ARRAY = 1 << 22 };
