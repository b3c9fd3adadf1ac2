// The interpreter's body. The including file defines INTERPRET, the function's name, and CHECKING.
//
// Each handler jumps straight to the next, through a table indexed by opcode. The code holds no handler addresses, so
// all interpreters share it, the boot image can keep it, and a second table shows each instruction to the observers
// (runtime/observers.h) at no cost while none wants that. A third is for weak memory.
// Whatever a handler cannot finish by itself ends at `resume`, which reads the thread's state afresh.
#include "interp/interpreter.h"
#include "interp/numbers.h"
#include "interp/slow_paths.h"
#include "interp/weak_paths.h"
#include "runtime/memory/collector.h"
#include "runtime/classes/editions.h"
#include "runtime/classes/initialise.h"
#include "runtime/intrinsics.h"
#include "runtime/classes/link.h"
#include "runtime/threads/monitor.h"
#include "runtime/native.h"
#include "runtime/observers.h"
#include "runtime/classes/resolve.h"
#include "runtime/classes/scopes.h"

#define A (registers[at->a])
#define B (registers[at->b])
#define C (registers[at->c])

#define DISPATCH() \
    do { \
        instructions += CHECKING; \
        goto *handlers[at->superinstruction]; \
    } while (0)
#define NEXT() \
    do { \
        at++; \
        DISPATCH(); \
    } while (0)

// Before anything that looks at the thread.
#define SYNC() (frame->at = at, CHECKING ? (void)(vm.instructions = instructions) : (void)0)

// Leaves the instruction to `action`.
#define HAND_OVER(action) \
    do { \
        SYNC(); \
        (void)(action); \
        goto resume; \
    } while (0)

// Goes on only if `step` completes.
#define REQUIRE(step) \
    do { \
        SYNC(); \
        if (UNLIKELY(!(step))) goto resume; \
    } while (0)

#define REQUIRE_READY(statics, class) \
    if (UNLIKELY(!AT(uint32_t, statics, STATICS_READY))) REQUIRE(class_initialise(thread, class))

#define AT(type, object, offset) (*(type *)(memory + (Ref)(object) + (size_t)(offset)))

// A handler that may be half of a pair (code/superinstructions.h) has its work in a STEP_ macro.
#define HANDLER(name) \
    do_##name: STEP_##name; \
    NEXT();

#ifndef SHADOWING
#define HANDLER_ADDRESS(name, properties) &&do_##name,
#define INTRINSIC_ADDRESS(name) &&intrinsic_##name,
#define PAIR_ADDRESS(first, second) &&do_##first##_THEN_##second,
#endif
#ifndef INVOKE
#define INVOKE method_invoke
#define BEFORE_ENTERING(method, entry)
#define AFTER_LEAVING()
#endif
#ifndef TAKEN
#define TAKEN(name, condition) (condition)
#define CASE(jump) (jump)
#define UNWIND exception_unwind
#endif

// NOLINTBEGIN(readability-function-cognitive-complexity,readability-function-size,bugprone-macro-parentheses)
void INTERPRET(Thread *thread) {
    static const void *const direct[] = {&&no_superinstruction,
                                         OPCODES(HANDLER_ADDRESS) INTRINSICS(INTRINSIC_ADDRESS) PAIRS(PAIR_ADDRESS)};
    _Static_assert(SUPERINSTRUCTION_MOVE == OP_MOVE + 1, "the opcodes' own handlers follow the first entry");
    const void *const *const by_opcode = direct + 1;
    static const void *const observed[] = {[0 ... SUPERINSTRUCTION_COUNT - 1] = &&observe};
    static const void *weakened[SUPERINSTRUCTION_COUNT];
    const Slot *const last_registers = thread->registers + MAX_REGISTERS;
    uint8_t *const memory = heap;
    bool has_threads = false;
    const void *const *handlers = NULL;
    Frame *frame = NULL;
    Instruction *at = NULL;
    Slot *registers = NULL;
    uint64_t instructions = 0;
    vm.current = thread;
    vm.stop = STOP_NONE;
    if (CHECKING && UNLIKELY(!weakened[0])) weaken_handlers(weakened, direct, &&weaken);
    if (CHECKING) scopes_follow_facts(), editions_follow_facts();

resume:
    if (UNLIKELY(vm.stop)) return;
    if (UNLIKELY(thread->state.exception)) {
        UNWIND(thread);
        goto resume;
    }
    if (UNLIKELY(heap_tops.top > vm.collect_at)) { // natives allocate without looking
        collect_for(thread, 0);
        if (vm.stop) return;
        if (thread->state.exception) UNWIND(thread);
        if (vm.stop) return;
    }
    handlers = observers.want_instructions ? observed : CHECKING && memory_is_weak() ? weakened : direct;
    frame = thread_top(thread);
    at = frame->at;
    registers = frame->registers;
    instructions = vm.instructions;
    has_threads = CHECKING && action_has_threads();
    DISPATCH();

observe:
    if (opcode_has(at->op, NEEDS_LINKING)) goto link; // observers see an instruction once it is linked
    if (observers.want_instructions) REQUIRE(observers_allow_instruction(thread));
weaken:
    if (CHECKING && memory_is_weak() && may_be_weak(at)) REQUIRE(interpret_weakly(thread));
no_superinstruction:
    goto *by_opcode[at->op];

do_LDC:
do_GETFIELD:
do_PUTFIELD:
do_GETSTATIC:
do_PUTSTATIC:
do_NEW:
do_NEWARRAY:
do_ANEWARRAY:
do_MULTIANEWARRAY:
do_CHECKCAST:
do_INSTANCEOF:
do_INVOKEVIRTUAL:
do_INVOKESPECIAL:
do_INVOKESTATIC:
do_INVOKEINTERFACE:
do_INVOKEDYNAMIC:
link:
    SYNC();
    link_instruction(thread);
    // Linking is cache, and must not show in the count. A scheduling point in it, though, goes by the count.
    vm.instructions -= CHECKING;
    goto resume;

null_pointer:
    HAND_OVER(throw_null_pointer(thread));

#include "interp/arithmetic.inc"
#include "interp/control.inc"
#include "interp/memory.inc"
#ifdef SHADOWING
#include "interp/shadows.inc"
#else
#include "interp/superinstructions.inc"
#endif
}
// NOLINTEND(readability-function-cognitive-complexity,readability-function-size,bugprone-macro-parentheses)
