// For every arithmetic, conversion and comparison opcode, the term evaluates to what the interpreter computes: for
// the operands that it was built on, and for others.
#include "code/mnemonics.h"
#include "interp/interpreter.h"
#include "shadow/shadow.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { LEFT, RIGHT, RESULT, ROUNDS = 3000 };

static uint64_t seed;
static Thread *thread;
static Class owner;
static Code code;
static Method method = {.owner = &owner, .code = &code};
static Expr condition;

static uint64_t draw(void) { return hash_word(++seed); }

static Sort sort_of_letter(char letter) {
    return letter == 'L' ? SORT_LONG : letter == 'F' ? SORT_FLOAT : letter == 'D' ? SORT_DOUBLE : SORT_INT;
}

static Slot operand_value(Sort sort) {
    static const double numbers[] = {
        0.0,    -0.0,  0.5,      -1.5,      3,  16777217, 2147483648.0, -2147483649.0, 9223372036854775808.0,
        1e-320, 1e300, INFINITY, -INFINITY, NAN};
    static const uint64_t integers[] = {0,   1,   2,     31,    32,        63,       64,        127,
                                        128, 255, 32768, 65535, INT32_MAX, 1U << 31, INT64_MAX, 0x20000020000001};
    if (draw() % 3 == 0) return draw() >> draw() % 64 & sort_mask(sort);
    if (sort_is_float(sort)) return bits_of_number(sort, numbers[draw() % COUNT_OF(numbers)]);
    return (integers[draw() % COUNT_OF(integers)] ^ -(draw() % 2)) & sort_mask(sort);
}

static void note_branch(Thread *branching, Expr holding, BranchKind kind) {
    (void)branching;
    if (kind == BRANCH_JUMP) condition = holding;
}

// A jump gives 1 when it is taken.
static Slot run(Interpreter *interpret, Instruction instruction, const Slot values[2], const Expr terms[2]) {
    Instruction program[] = {instruction,
                             {.op = OP_RETURN, .b = RESULT},
                             {.op = OP_CONST, .a = RESULT, .bits = 1},
                             {.op = OP_RETURN, .b = RESULT}};
    memcpy(code.instructions, program, sizeof program);
    for (unsigned i = LEFT; i <= RESULT; i++) {
        thread->registers[i] = i == RESULT ? 0 : values[i];
        *shadow_register(&thread->registers[i]) = i == RESULT ? 0 : terms[i];
    }
    thread->frames[0] =
        (Frame){.at = code.instructions, .registers = thread->registers, .method = &method, .flags = FRAME_STOP};
    thread->state.depth = 1;
    interpret(thread);
    assert_int_equal(vm.stop, STOP_RETURNED);
    return vm.returned;
}

static void check_round(Opcode op) {
    const char *name = opcode_name(op);
    bool is_jump = opcode_has(op, IS_JUMP);
    bool divides = op == OP_IDIV || op == OP_IREM || op == OP_LDIV || op == OP_LREM;
    Sort sorts[2] = {sort_of_letter(name[0]), strstr(name, "SH") ? SORT_INT : sort_of_letter(name[0])};
    Instruction instruction = {.op = op, .a = RESULT, .b = LEFT, .c = RIGHT, .bits = operand_value(sorts[RIGHT])};
    if (is_jump) instruction.bits = instruction.bits << 32 | 2;
    Slot values[2];
    Expr terms[2];
    unsigned symbolic = 1 + draw() % 3;
    for (unsigned i = LEFT; i <= RIGHT; i++) {
        do values[i] = operand_value(sorts[i]);
        while (divides && !values[i]);
        terms[i] = symbolic >> i & 1 ? expr_variable(i ? "right" : "left", (Sort)sort_width(sorts[i])) : 0;
    }
    condition = 0;
    Slot first_result = run(interpret_shadowing, instruction, values, terms);
    Expr result_term = *shadow_register(&thread->registers[RESULT]);
    Sort result_sort = strstr(name, "CMP") ? SORT_INT : sort_of_letter(name[name[1] == '2' ? 2 : 0]);
    for (int again = 0; again < 3; again++) {
        Assignment assignment = {0};
        for (unsigned i = LEFT; i <= RIGHT; i++) {
            if (!terms[i]) continue;
            while (again && ((values[i] = operand_value(sorts[i])) == 0 && divides)) continue;
            *map_slot(&assignment, terms[i]) = values[i];
        }
        Slot expected = run(interpret_plain, instruction, values, terms);
        Slot found = result_term ? expr_evaluate(result_term, &assignment) : first_result;
        if (condition) found = expr_evaluate(condition, &assignment) == first_result;
        map_free(&assignment);
        // Java does not say which NaN an operation gives.
        if (sort_is_float(result_sort) && isnan(number_of_bits(result_sort, found)) &&
            isnan(number_of_bits(result_sort, expected)))
            continue;
        if (found != expected)
            fail_msg("%s of %#lx and %#lx gives %#lx, its term %#lx", name, values[LEFT], values[RIGHT], expected,
                     found);
    }
}

static void terms_agree_with_the_interpreter(void **state) {
    (void)state;
    heap_reserve();
    shadow_open();
    shadow_observer.branch = note_branch;
    vm.collect_at = HEAP_END;
    thread = thread_create(NULL, 0);
    code = (Code){.instructions = arena_allocate(4 * sizeof(Instruction)), .register_count = RESULT + 1};
    for (Opcode op = 0; op < OPCODE_COUNT; op++) {
        if (!opcode_has(op, IS_ARITHMETIC | IS_CONVERSION | TESTS_EQUAL | TESTS_LESS | TESTS_GREATER)) continue;
        for (int round = 0; round < ROUNDS; round++) check_round(op);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(terms_agree_with_the_interpreter)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
