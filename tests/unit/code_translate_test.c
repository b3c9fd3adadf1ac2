// Random stack programs must compute the same when decoded, even though every dead register is spoilt at every step.
#include "base/hash.h"
#include "code/assembler.h"
#include "code/code.h"
#include "code/mnemonics.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { PROGRAMS = 20000, STEPS = 120, LOCALS = 3, MAX_DEPTH = 48 };

// A program is run while it is written, so the stack machine here is the reference.
typedef struct {
    Assembler assembler;
    uint64_t seed;
    uint32_t locals[LOCALS], stack[MAX_DEPTH + 4], depth;
} Program;

static uint32_t draw(Program *program, uint32_t bound) { return (uint32_t)(hash_word(++program->seed) % bound); }
static void push(Program *program, uint32_t value) { program->stack[program->depth++] = value; }
static uint32_t pop(Program *program) { return program->stack[--program->depth]; }
static uint32_t called_function(uint32_t first, uint32_t second) { return first * 31 + (second ^ 5); }

// Conditions are numbered as in the JVM: eq, ne, lt, ge, gt, le.
static bool holds(unsigned condition, uint32_t left, uint32_t right) {
    bool results[] = {left == right, (int32_t)left<(int32_t)right, (int32_t)left>(int32_t) right};
    return results[condition / 2] != condition % 2;
}

static bool jumps(Opcode op, uint32_t left, uint32_t right) {
    unsigned condition = opcode_has(op, TESTS_EQUAL) ? 0 : opcode_has(op, TESTS_LESS) ? 2 : 4;
    return holds(condition + opcode_has(op, IS_NEGATED), left, right);
}

static void write_shuffle(Program *program) {
    uint8_t opcode = (uint8_t)(BC_POP + draw(program, BC_SWAP - BC_POP + 1));
    assemble(&program->assembler, opcode);
    uint32_t *end = program->stack + program->depth;
    if (opcode == BC_SWAP) {
        uint32_t top = end[-1];
        end[-1] = end[-2];
        end[-2] = top;
    } else if (opcode < BC_DUP) {
        program->depth -= opcode - BC_POP + 1U;
    } else {
        size_t copied = (opcode - BC_DUP) / 3U + 1, passed = copied + (opcode - BC_DUP) % 3U;
        memmove(end - passed + copied, end - passed, passed * sizeof *end);
        memcpy(end - passed, end, copied * sizeof *end);
        program->depth += (uint32_t)copied;
    }
}

static void write_increment(Program *program, bool is_run) {
    uint32_t local = draw(program, LOCALS);
    bytes_append(&program->assembler.code, (uint8_t[]){BC_IINC, (uint8_t)local, 0xfd}, 3);
    if (is_run) program->locals[local] -= 3;
}

static void write_binary(Program *program, uint32_t choice) {
    Assembler *assembler = &program->assembler;
    uint32_t right = pop(program), left = pop(program);
    if (choice < 4) {
        assemble(assembler, (uint8_t[]){BC_IADD, BC_ISUB, BC_IXOR, BC_ISHL}[choice]);
        push(program, (uint32_t[]){left + right, left - right, left ^ right, left << right % 32}[choice]);
    } else if (choice == 4) {
        assemble_member(assembler, BC_INVOKESTATIC, "Sample", "f", "(II)I");
        push(program, called_function(left, right));
    } else {
        uint32_t condition = draw(program, 6);
        Label skip = assembler_label(assembler);
        assemble_jump(assembler, (uint8_t)(BC_IF_ICMPEQ + condition), skip);
        write_increment(program, !holds(condition, left, right));
        assembler_bind(assembler, skip);
    }
}

static void write_step(Program *program, uint32_t wanted_depth) {
    uint32_t choice = program->depth < wanted_depth ? draw(program, 3) : draw(program, 17);
    uint32_t local = draw(program, LOCALS);
    if (program->depth >= MAX_DEPTH) choice = 3;
    if (choice == 0) {
        push(program, draw(program, 7) - 3);
        assemble_int(&program->assembler, (int32_t)program->stack[program->depth - 1]);
    } else if (choice < 3) {
        push(program, program->locals[local]);
        assemble_load(&program->assembler, "I", local);
    } else if (choice < 5) {
        program->locals[local] = pop(program);
        assemble_store(&program->assembler, "I", local);
    } else if (choice == 5) {
        write_increment(program, true);
    } else if (choice < 11) {
        write_shuffle(program);
    } else {
        write_binary(program, choice - 11);
    }
}

static uint32_t evaluate(const Code *code, const uint32_t *arguments) {
    uint32_t registers[LOCALS + MAX_DEPTH + 8] = {0};
    memcpy(registers, arguments, LOCALS * sizeof *arguments);
    for (const Instruction *at = code->instructions;; at++) {
        for (uint32_t reg = 0; reg < code->register_count; reg++) {
            if (!(code_live_map(code, at)[reg / 32] >> reg % 32 & 1)) registers[reg] = 0xdeadbeef;
        }
        uint32_t *a = &registers[at->a], b = registers[at->b], constant = (uint32_t)at->bits;
        if (opcode_has(at->op, IS_CONDITIONAL)) {
            if (jumps(at->op, b, opcode_has(at->op, HAS_CONSTANT) ? at->x : registers[at->c])) at += at->k - 1;
            continue;
        }
        switch (at->op) {
        case OP_MOVE: *a = b; break;
        case OP_CONST: *a = constant; break;
        case OP_IADD: *a = b + registers[at->c]; break;
        case OP_ISUB: *a = b - registers[at->c]; break;
        case OP_IXOR: *a = b ^ registers[at->c]; break;
        case OP_ISHL: *a = b << registers[at->c] % 32; break;
        case OP_IADD_K: *a = b + constant; break;
        case OP_IXOR_K: *a = b ^ constant; break;
        case OP_ISHL_K: *a = b << constant % 32; break;
        case OP_INVOKESTATIC: {
            uint32_t result = called_function(a[0], a[1]);
            memset(a, 0x55, (size_t)(code->register_count - at->a) * sizeof *a);
            registers[at->b] = result;
            break;
        }
        case OP_RETURN: return b;
        default: fatal("unexpected %s", opcode_name(at->op));
        }
    }
}

static void check_program(uint64_t seed) {
    static const uint32_t arguments[LOCALS] = {2, 1000003, 0xfffffff1};
    Program program = {.seed = hash_word(seed)};
    Assembler *assembler = &program.assembler;
    memcpy(program.locals, arguments, sizeof arguments);
    assembler_begin(assembler, ACC_SUPER, "Sample", "java/lang/Object");
    assembler_begin_method(assembler, ACC_STATIC, "m", "(III)I");
    for (unsigned i = 0; i < STEPS; i++) write_step(&program, seed % 8 ? 4 : 4 + i / 2 % 40);
    for (unsigned local = 0; local < LOCALS; local++) {
        push(&program, program.locals[local]);
        assemble_load(assembler, "I", local);
    }
    while (program.depth > 1) write_binary(&program, 4);
    assemble(assembler, BC_IRETURN);
    assembler_end_method(assembler, MAX_DEPTH + 4);

    Bytes bytes = {0};
    Error error;
    assert_true(assembler_finish(assembler, &bytes));
    const ClassFile *file = class_file_parse(bytes.items, bytes.count, &error);
    const Code *code = file ? code_decode(file, &file->methods[0], NULL, &error) : NULL;
    VECTOR_FREE(bytes);
    if (!code) fatal("%s", error.text);
    if (evaluate(code, arguments) != program.stack[0]) fail_msg("seed %lu computes another result", seed);
}

static void random_programs_keep_their_meaning(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= PROGRAMS; seed++) check_program(seed);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_programs_keep_their_meaning)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
