// Where the value in a register can come from: reaching definitions, seen through copies.
//
// A definition is a number: first come the instructions, then the method's arguments, then its handlers, each for the
// exception that it catches. A cast defines its register anew.
#pragma once

#include "infer/code/id_sets.h"
#include "infer/code/instructions.h"

typedef struct {
    const Method *method;
    const Code *code;
    uint32_t first_argument, first_handler, definition_count;
    bool has_cycles;
    const IdSet **rows;
} Flow;

// NULL if the method has no code, or too much.
const Flow *flow_of(const Method *method);

// Before the instruction runs. Empty where it is never reached.
static inline const IdSet *flow_definitions(const Flow *flow, const Instruction *at, unsigned number) {
    return flow->rows[(size_t)(at - flow->code->instructions) * (flow->code->register_count + 1U) + number];
}

static inline bool flow_reaches(const Flow *flow, const Instruction *at) {
    return flow_definitions(flow, at, flow->code->register_count) != NULL;
}

// Of a call's argument.
static inline const IdSet *flow_argument(const Flow *flow, const Instruction *at, unsigned number) {
    return flow_definitions(flow, at, argument_register(flow->method, at, number));
}

// NULL for an argument or an exception.
static inline const Instruction *flow_instruction(const Flow *flow, uint32_t definition) {
    return definition < flow->first_argument ? flow->code->instructions + definition : NULL;
}

// The one instruction behind these definitions, or NULL.
static inline const Instruction *flow_sole_instruction(const Flow *flow, const IdSet *definitions) {
    return definitions && definitions->count == 1 ? flow_instruction(flow, definitions->ids[0]) : NULL;
}

// Whether they are only the method's own receiver.
static inline bool flow_is_this(const Flow *flow, const IdSet *definitions) {
    return definitions && definitions->count == 1 && definitions->ids[0] == flow->first_argument;
}

// Whether the register may hold the definition's value, perhaps after casts.
bool flow_may_hold(const Flow *flow, const IdSet *definitions, uint32_t definition);

// The length that an instruction always gives its new array, or -1.
int32_t flow_array_length(const Flow *flow, const Instruction *at);

// The call of the constructor for the object that a NEW makes, or NULL.
const Instruction *flow_construction(const Flow *flow, const Instruction *made);

// Whether the instruction can run twice without the definition's in between.
bool flow_can_repeat(const Flow *flow, const Instruction *at, uint32_t definition);

// These push the indexes of the instructions that can come next: if it completes, and if it throws.
typedef VECTOR(uint32_t) Indexes;
void instruction_successors(const Code *code, uint32_t index, Indexes *next);
void instruction_handlers(const Code *code, uint32_t index, Indexes *next);
