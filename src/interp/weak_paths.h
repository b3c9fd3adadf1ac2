// What comes before an instruction while memory is weak (runtime/ordering).
#pragma once

#include "runtime/ordering/ledger.h"
#include "runtime/ordering/order.h"

static inline bool is_memory_access(Opcode op) { return opcode_has(op, USES_FIELD | USES_STATIC | USES_ELEMENT); }

// It may freeze final fields, or be the first use of a class.
static inline bool may_order(Opcode op) { return op == OP_RETURN_VOID || op == OP_CALL_STATIC || op == OP_NEW_OBJECT; }

static inline bool may_be_weak(const Instruction *at) {
    return is_memory_access(at->op) || (may_order(at->op) && ledger_count());
}

// Copies an interpreter's table of handlers, with `weaken` for each that has such an instruction.
void weaken_handlers(const void **weakened, const void *const *direct, const void *weaken);

// True if the instruction's own handler is to run now. Otherwise it is over, or the thread has to stop before it.
bool interpret_weakly(Thread *thread);
