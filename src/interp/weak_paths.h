// What comes before an instruction while memory is weak (runtime/ordering).
#pragma once

#include "runtime/ordering/ledger.h"
#include "runtime/ordering/order.h"

static inline bool may_be_weak(const Instruction *at) {
    return opcode_has(at->op, USES_FIELD | USES_STATIC | USES_ELEMENT) ||
           ((at->op == OP_RETURN_VOID || at->op == OP_CALL_STATIC || at->op == OP_NEW_OBJECT) && ledger_count());
}

// True if the instruction's own handler is to run now. Otherwise it is over, or the thread has to stop before it.
bool interpret_weakly(Thread *thread);
