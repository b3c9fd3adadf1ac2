// Words the message of a NullPointerException as HotSpot does (JEP 358): what failed, and which expression was null.
//
// It follows the operand stack forwards to learn which instruction made each slot. Like HotSpot it stops on first
// arriving at the failed instruction, and starts each handler afresh, because both show in the message.
#include "base/vector.h"
#include "classfile/descriptor.h"
#include "code/bytecodes.h"
#include "code/code.h"
#include "code/mnemonics.h"

#include <stdio.h>
#include <string.h>

enum { MAX_DETAIL = 5, MAX_SLOTS = 1000000, TRACKED_LOCALS = 64, SEVERAL_SOURCES = -1 };

// Stacks share their lower slots. Slot 0 is the bottom of them all, and lies below itself.
typedef struct {
    int32_t source;
    uint32_t below;
} Slot;

typedef struct {
    uint64_t written_locals;
    uint32_t top;
    bool is_reached;
} State;

typedef struct {
    const ClassFile *file;
    const Member *method;
    State *states; // by position
    VECTOR(Slot) slots;
    bool reached_more;
    FILE *out;
} Analysis;

static uint32_t push(Analysis *analysis, uint32_t top, int32_t source) {
    VECTOR_PUSH(analysis->slots, (Slot){source, top});
    return (uint32_t)analysis->slots.count - 1;
}

static uint32_t below(const Analysis *analysis, uint32_t top, unsigned count) {
    while (count--) top = analysis->slots.items[top].below;
    return top;
}

static uint32_t merge_stacks(Analysis *analysis, uint32_t first, uint32_t second) {
    uint32_t top = first == second ? first : (uint32_t)analysis->slots.count;
    while (first != second) {
        Slot one = analysis->slots.items[first], other = analysis->slots.items[second];
        first = one.below;
        second = other.below;
        uint32_t next = first == second ? first : (uint32_t)analysis->slots.count + 1;
        push(analysis, next, one.source == other.source ? one.source : SEVERAL_SOURCES);
    }
    return top;
}

static void flow(Analysis *analysis, int64_t position, State arriving) {
    if (position < 0 || position >= analysis->method->code->length) return;
    State *state = &analysis->states[position];
    if (state->is_reached) {
        arriving.top = merge_stacks(analysis, arriving.top, state->top);
        arriving.written_locals |= state->written_locals;
    }
    analysis->reached_more |= !state->is_reached;
    *state = arriving;
}

static bool names_member(uint8_t opcode) { return opcode >= BC_GETSTATIC && opcode <= BC_INVOKEDYNAMIC; }

static unsigned slots_taken(const ClassFile *file, Operation operation) {
    const char *descriptor = names_member(operation.opcode) ? class_file_member(file, operation.index).descriptor : "";
    unsigned slots = 0;
    switch (operation.opcode) {
    case BC_GETFIELD: return 1;
    case BC_PUTSTATIC:
    case BC_PUTFIELD: return type_slots(*descriptor) + (operation.opcode == BC_PUTFIELD);
    case BC_INVOKESTATIC:
    case BC_INVOKEDYNAMIC: return descriptor_parameter_slots(descriptor);
    case BC_INVOKEVIRTUAL:
    case BC_INVOKESPECIAL:
    case BC_INVOKEINTERFACE: return descriptor_parameter_slots(descriptor) + 1;
    case BC_MULTIANEWARRAY: return (unsigned)operation.value;
    default:
        for (const char *letter = bytecode_info[operation.opcode].operands; *letter; letter++) {
            slots += type_slots(*letter);
        }
        return slots;
    }
}

static unsigned slots_given(const ClassFile *file, Operation operation) {
    switch (operation.opcode) {
    case BC_LDC:
    case BC_JSR: return 1;
    case BC_LDC2_W: return 2;
    case BC_GETSTATIC:
    case BC_GETFIELD: return type_slots(*class_file_member(file, operation.index).descriptor);
    case BC_INVOKEVIRTUAL ... BC_INVOKEDYNAMIC:
        return type_slots(*descriptor_result(class_file_member(file, operation.index).descriptor));
    default: return type_slots(bytecode_info[operation.opcode].result);
    }
}

static uint32_t stack_after(Analysis *analysis, Operation operation, uint32_t top) {
    if (operation.opcode == BC_CHECKCAST) return top;
    if (operation.opcode >= BC_POP && operation.opcode <= BC_SWAP) {
        const Shuffle *shuffle = bytecode_shuffle(operation.opcode);
        uint32_t result = below(analysis, top, shuffle->taken);
        for (const char *digit = shuffle->given; *digit; digit++) {
            uint32_t slot = below(analysis, top, shuffle->taken - 1U - (unsigned)(*digit - '0'));
            result = push(analysis, result, analysis->slots.items[slot].source);
        }
        return result;
    }
    top = below(analysis, top, slots_taken(analysis->file, operation));
    for (unsigned i = slots_given(analysis->file, operation); i--;) {
        top = push(analysis, top, (int32_t)operation.position);
    }
    return top;
}

// Handlers that the verifier never reached may hold anything.
static bool is_well_formed(const ClassFile *file, Operation operation) {
    if (!names_member(operation.opcode)) return true;
    uint8_t tag = operation.index < file->constant_count ? file->constants[operation.index].tag : CONSTANT_NONE;
    if (operation.opcode <= BC_PUTFIELD) return tag == CONSTANT_FIELD;
    return tag == CONSTANT_METHOD || tag == CONSTANT_INTERFACE_METHOD || tag == CONSTANT_INVOKE_DYNAMIC;
}

static void simulate(Analysis *analysis, Operation operation) {
    State state = analysis->states[operation.position];
    if (!state.is_reached || !is_well_formed(analysis->file, operation)) return;
    state.top = stack_after(analysis, operation, state.top);
    if (operation.opcode >= BC_ISTORE && operation.opcode <= BC_ASTORE && operation.index < TRACKED_LOCALS) {
        uint64_t slots = type_slots(bytecode_info[operation.opcode].operands[0]) == 2 ? 3 : 1;
        state.written_locals |= slots << operation.index;
    }
    if (bytecode_falls_through(operation.opcode)) flow(analysis, operation.next, state);
    for (uint32_t i = 0; i < operation_target_count(operation); i++) {
        flow(analysis, operation_target(analysis->method->code, operation, i), state);
    }
}

static void analyse_up_to(Analysis *analysis, uint32_t goal) {
    const Bytecode *code = analysis->method->code;
    analysis->states[0] = (State){.top = push(analysis, 0, SEVERAL_SOURCES), .is_reached = true};
    for (uint32_t i = 0; i < code->exception_count; i++) {
        uint16_t handler = code->exceptions[i].handler;
        analysis->states[handler] = (State){.top = push(analysis, 0, handler), .is_reached = true};
    }
    size_t visits = 0;
    do {
        analysis->reached_more = false;
        for (uint32_t position = 0; position < code->length;) {
            if (position == goal && analysis->states[goal].is_reached) return;
            if (analysis->slots.count > MAX_SLOTS || ++visits > MAX_SLOTS) return;
            Operation operation = operation_at(code, position);
            simulate(analysis, operation);
            position = operation.next;
        }
    } while (analysis->reached_more);
}

#define PRINT(analysis, ...) ((void)fprintf((analysis)->out, __VA_ARGS__))

// Object and String lose their package. Among parameters, so does whatever merely begins like them.
static const char *shortened(const char *name, bool is_parameter) {
    size_t compared = strlen("java.lang.Object") + !is_parameter;
    bool is_short =
        strncmp(name, "java.lang.Object", compared) == 0 || strncmp(name, "java.lang.String", compared) == 0;
    return is_short ? name + strlen("java.lang.") : name;
}

static void print_member(Analysis *analysis, uint16_t index) {
    MemberReference member = class_file_member(analysis->file, index);
    PRINT(analysis, "%s.%s", shortened(class_name_dotted(member.class_name), false), member.name);
    if (member.descriptor[0] != '(') return;
    PRINT(analysis, "(");
    for (const char *type = member.descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        PRINT(analysis, "%s%s", type == member.descriptor + 1 ? "" : ", ",
              shortened(descriptor_source_name(type), true));
    }
    PRINT(analysis, ")");
}

// Counts from 1; 0 if the local holds no parameter.
static unsigned parameter_number(const Member *method, unsigned local) {
    unsigned end = !(method->access & ACC_STATIC), number = 1;
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type), number++) {
        end += type_slots(*type);
        if (local < end) return number;
    }
    return 0;
}

static void print_local(Analysis *analysis, Operation load, uint64_t written_locals) {
    const Member *method = analysis->method;
    Symbol name = bytecode_local_name(analysis->file, method->code, load.index, load.position);
    bool is_untouched = load.index < TRACKED_LOCALS && !(written_locals >> load.index & 1);
    if (name) {
        PRINT(analysis, "%s", name);
    } else if (is_untouched && !load.index && !(method->access & ACC_STATIC)) {
        PRINT(analysis, "this");
    } else if (is_untouched && parameter_number(method, load.index)) {
        PRINT(analysis, "<parameter%u>", parameter_number(method, load.index));
    } else {
        PRINT(analysis, "<local%u>", load.index);
    }
}

// The instruction that made the operand `depth` slots below the top at `position`, if there is just one.
static bool find_source(const Analysis *analysis, uint32_t position, unsigned depth, Operation *source) {
    State state = analysis->states[position];
    int32_t found = analysis->slots.items[below(analysis, state.top, depth)].source;
    if (!state.is_reached || found == SEVERAL_SOURCES) return false;
    *source = operation_at(analysis->method->code, (uint32_t)found);
    return is_well_formed(analysis->file, *source);
}

static bool is_named_call(uint8_t opcode) { return opcode >= BC_INVOKEVIRTUAL && opcode <= BC_INVOKEINTERFACE; }

// An index costs no detail, so `budget` bounds the whole expression.
// NOLINTNEXTLINE(misc-no-recursion)
static bool print_operand(Analysis *analysis, uint32_t position, unsigned depth, unsigned detail, unsigned *budget) {
    Operation source;
    if (!detail || !*budget || !find_source(analysis, position, depth, &source)) return false;
    --*budget;
    switch (source.opcode) {
    case BC_ILOAD:
    case BC_ALOAD: print_local(analysis, source, analysis->states[position].written_locals); break;
    case BC_ACONST_NULL: PRINT(analysis, "null"); break;
    case BC_ICONST_M1 ... BC_ICONST_5:
    case BC_BIPUSH:
    case BC_SIPUSH: PRINT(analysis, "%d", source.value); break;
    case BC_IALOAD:
    case BC_AALOAD:
        if (!print_operand(analysis, source.position, 1, detail - 1, budget)) PRINT(analysis, "<array>");
        PRINT(analysis, "[");
        if (!print_operand(analysis, source.position, 0, detail, budget)) PRINT(analysis, "...");
        PRINT(analysis, "]");
        break;
    case BC_GETFIELD:
        if (print_operand(analysis, source.position, 0, detail - 1, budget)) PRINT(analysis, ".");
        PRINT(analysis, "%s", class_file_member(analysis->file, source.index).name);
        break;
    default:
        if (source.opcode != BC_GETSTATIC && !is_named_call(source.opcode)) return false;
        print_member(analysis, source.index);
        break;
    }
    return true;
}

static bool can_meet_null(const ClassFile *file, Operation operation) {
    switch (operation.opcode) {
    case BC_IALOAD ... BC_SALOAD:
    case BC_IASTORE ... BC_SASTORE:
    case BC_GETFIELD ... BC_INVOKEVIRTUAL:
    case BC_INVOKEINTERFACE:
    case BC_ARRAYLENGTH ... BC_ATHROW:
    case BC_MONITORENTER ... BC_MONITOREXIT: return true;
    // At a constructor call, the exception is one that the program itself is making.
    case BC_INVOKESPECIAL: return class_file_member(file, operation.index).name[0] != '<';
    default: return false;
    }
}

static void print_action(Analysis *analysis, Operation failed) {
    static const char *const elements[] = {"int", "long", "float", "double", "object", "byte/boolean", "char", "short"};
    switch (failed.opcode) {
    case BC_IALOAD ... BC_SALOAD:
        PRINT(analysis, "Cannot load from %s array", elements[failed.opcode - BC_IALOAD]);
        break;
    case BC_IASTORE ... BC_SASTORE:
        PRINT(analysis, "Cannot store to %s array", elements[failed.opcode - BC_IASTORE]);
        break;
    case BC_ARRAYLENGTH: PRINT(analysis, "Cannot read the array length"); break;
    case BC_ATHROW: PRINT(analysis, "Cannot throw exception"); break;
    case BC_MONITORENTER: PRINT(analysis, "Cannot enter synchronized block"); break;
    case BC_MONITOREXIT: PRINT(analysis, "Cannot exit synchronized block"); break;
    case BC_GETFIELD:
    case BC_PUTFIELD:
        PRINT(analysis, "Cannot %s field \"%s\"", failed.opcode == BC_GETFIELD ? "read" : "assign",
              class_file_member(analysis->file, failed.index).name);
        break;
    default:
        PRINT(analysis, "Cannot invoke \"");
        print_member(analysis, failed.index);
        PRINT(analysis, "\"");
        break;
    }
}

static void print_cause(Analysis *analysis, Operation failed) {
    unsigned depth = slots_taken(analysis->file, failed) - 1, budget = 1000;
    Operation source;
    if (!find_source(analysis, failed.position, depth, &source)) return;
    PRINT(analysis, " because %s\"", is_named_call(source.opcode) ? "the return value of " : "");
    if (print_operand(analysis, failed.position, depth, MAX_DETAIL, &budget)) PRINT(analysis, "\" is null");
}

char *code_null_pointer_message(const ClassFile *file, const Member *method, uint32_t position) {
    if (!method->code || !bytecode_instruction_length(method->code, position)) return NULL;
    Operation failed = operation_at(method->code, position);
    if (!is_well_formed(file, failed) || !can_meet_null(file, failed)) return NULL;
    char *message = NULL;
    size_t size = 0;
    Analysis analysis = {file, method, allocate(method->code->length * sizeof(State)),
                         .out = open_memstream(&message, &size)};
    if (!analysis.out) fatal_out_of_memory("an exception's message");
    analyse_up_to(&analysis, position);
    print_action(&analysis, failed);
    print_cause(&analysis, failed);
    if (fclose(analysis.out)) fatal_out_of_memory("an exception's message");
    free(analysis.states);
    VECTOR_FREE(analysis.slots);
    return message;
}
