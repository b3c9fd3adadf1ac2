#include "runtime/threads/time_flow.h"

#include "base/files.h"
#include "base/map.h"
#include "code/register_flow.h"
#include "runtime/classes/test_frameworks.h"
#include "runtime/vm.h"

// Where a register's value may come from. With no bit, it is computed from constants.
enum { FROM_CLOCK = 1, FROM_OUTSIDE = 2, FROM_CHANCE = 4, KEEPS_TIME = 8 };

typedef struct {
    RegisterFlow registers;
    const Method *method;
    bool keeps_time;
} Flow;

// These only print their arguments, or compute a result from them.
static bool forgets_arguments(MemberReference callee) {
    static const char *const owners[] = {"java/io/PrintStream",
                                         "java/lang/Math",
                                         "java/lang/Long",
                                         "java/lang/Double",
                                         "java/lang/String",
                                         "java/lang/Thread",
                                         "java/util/concurrent/TimeUnit"};
    for (size_t i = 0; callee.class_name && i < COUNT_OF(owners); i++) {
        if (strcmp(callee.class_name, owners[i]) == 0) return true;
    }
    return !callee.class_name && text_starts_with(callee.name, "makeConcat");
}

static MemberReference callee_of(const Method *method, const Instruction *at) {
    return class_file_member(method->owner->file, at->c);
}

bool time_is_read_by(MemberReference callee) {
    return callee.class_name == SYMBOL("java/lang/System") && callee.descriptor == SYMBOL("()J");
}

// What else differs from one real run to the next, and is the same in each run here.
static bool is_chance(MemberReference callee) {
    static const char *const names[] = {"identityHashCode", "pid",          "getPid",
                                        "freeMemory",       "totalMemory",  "getStartTime",
                                        "getUptime",        "lastModified", "getLastModifiedTime"};
    if (!callee.class_name || !text_starts_with(callee.class_name, "java/")) return false;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(callee.name, names[i]) == 0) return true;
    }
    return callee.name == SYMBOL("hashCode") && callee.class_name == SYMBOL("java/lang/Object");
}

// Whether the store fills the array of a call such as printf, in code with no jump on the way.
static bool is_for_printing(const Method *method, const Instruction *store) {
    if (store->op != OP_AASTORE || store->b < method->code->stack_base) return false;
    for (const Instruction *at = store + 1; !opcode_has(at->op, IS_JUMP); at++) {
        if (opcode_has(at->op, IS_CALL) && at->a <= store->b) return forgets_arguments(callee_of(method, at));
        if (opcode_has(at->op, ENDS_FLOW) || (opcode_has(at->op, STORES_A) && at->a == store->b) ||
            (at->op == OP_MOVE && at->b == store->b && at->a < store->b))
            break;
    }
    return false;
}

// By the constant pool, so that the answer is the same before and after the instruction is linked.
static unsigned call_result(Flow *flow, const Instruction *at, const uint8_t *row) {
    MemberReference callee = callee_of(flow->method, at);
    if (time_is_read_by(callee)) return FROM_CLOCK;
    if (is_chance(callee)) return FROM_CHANCE;
    unsigned sources = register_flow_live_marks(flow->method->code, at, row, at->a);
    flow->keeps_time |= sources & FROM_CLOCK && !forgets_arguments(callee);
    return sources | FROM_OUTSIDE;
}

static void execute(RegisterFlow *registers, const Instruction *at, uint8_t *row) {
    Flow *flow = (Flow *)registers;
    Opcode op = at->op;
    if (op == OP_CONST) {
        row[at->a] = 0;
    } else if (opcode_has_both(op, IS_ARITHMETIC, READS_C)) {
        row[at->a] = row[at->b] | row[at->c];
    } else if (opcode_has(op, IS_COPY | IS_ARITHMETIC | IS_CONVERSION)) {
        row[at->a] = row[at->b];
    } else if (opcode_has(op, IS_CALL)) {
        row[at->b] = (uint8_t)call_result(flow, at, row);
    } else if (is_for_printing(flow->method, at)) {
        row[at->b] |= row[at->a];
    } else if (opcode_has(op, STORES_A) || op == OP_RETURN || op == OP_THROW) {
        flow->keeps_time |= row[opcode_has(op, STORES_A) ? at->a : at->b] & FROM_CLOCK;
    } else if (opcode_has(op, USES_ELEMENT)) {
        row[at->a] = row[at->b] | row[at->c] | FROM_OUTSIDE;
    } else if (opcode_has(op, WRITES_A)) {
        row[at->a] = FROM_OUTSIDE;
    }
}

// Gives the sources of the call's arguments, with KEEPS_TIME if the method may keep a reading.
static unsigned analyse(const Frame *frame) {
    const Code *code = frame->method->code;
    Flow flow = {{code, execute, FROM_OUTSIDE}, frame->method};
    uint8_t *entry = frame->method->is_stub ? NULL : register_flow_begin(&flow.registers);
    if (!entry) return FROM_OUTSIDE | KEEPS_TIME;
    memset(entry, FROM_OUTSIDE, code->register_count);
    register_flow_solve(&flow.registers);
    const uint8_t *row = register_flow_marks(&flow.registers, frame->at);
    unsigned sources = register_flow_live_marks(code, frame->at, row, frame->at->a + 1U);
    register_flow_end(&flow.registers);
    return sources | (flow.keeps_time ? KEEPS_TIME : 0);
}

static unsigned answer_for(const Frame *frame) {
    static Map answers; // each plus one, by instruction
    uint64_t *answer = map_slot(&answers, handle_of(frame->at));
    if (!*answer) *answer = analyse(frame) + 1;
    return (unsigned)*answer - 1;
}

// The JDK reads the clock for a Date or an Instant, which are in the heap. A log record's time and JUnit's own
// timings do not come back to the program.
bool time_may_be_kept(const Thread *reader) {
    const Frame *frame = thread_top(reader);
    for (; frame > reader->frames && frame->method->owner->in_jdk; frame--) {
        if (frame->method->owner->name == SYMBOL("java/util/logging/LogRecord")) return false;
    }
    if (class_is_of_test_framework(frame->method->owner)) return false;
    return frame != thread_top(reader) || frame->method->owner->in_jdk || answer_for(frame) & KEEPS_TIME;
}

bool time_may_be_passed(const Frame *caller) {
    unsigned sources = answer_for(caller);
    return sources & FROM_CHANCE ||
           (vm.state.time_was_shown && (sources & FROM_CLOCK || (sources & FROM_OUTSIDE && vm.state.time_was_kept)));
}

static bool is_jump_target(const Code *code, const Instruction *target) {
    for (const Instruction *at = code->instructions; at < code->instructions + code->instruction_count; at++) {
        if (opcode_has(at->op, IS_JUMP) && at + at->k == target) return true;
    }
    return false;
}

bool time_is_passed(const Frame *caller) {
    const Code *code = caller->method->code;
    if (caller->at == code->instructions || caller->at[-1].op != OP_CALL_STATIC) return false;
    const Method *called = handle_target(caller->at[-1].x);
    return time_is_read_by((MemberReference){.class_name = called->owner->name, .descriptor = called->descriptor}) &&
           (vm.revision < REVISION_WATCHFUL || !is_jump_target(code, caller->at));
}
