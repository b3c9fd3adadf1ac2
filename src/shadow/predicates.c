// Gives one condition for a JDK method that only tests numbers, such as whether a character is in a class. Its
// branches would multiply the paths at each character, and the caller cannot tell them apart.
#include "shadow/models.h"

#include "runtime/classes/verification.h"
#include "shadow/meanings.h"

enum { MOST_REGISTERS = 24, MOST_STEPS = 200 };

typedef struct {
    Expr terms[MOST_REGISTERS];
} Registers;

bool is_predicate(const Method *method) {
    const char *parameters = method->descriptor + 1;
    size_t count = strspn(parameters, "ZBCSIJ");
    return method->owner->in_jdk && (method->access & (ACC_STATIC | ACC_NATIVE | ACC_SYNCHRONIZED)) == ACC_STATIC &&
           !method->native && count && strcmp(parameters + count, ")Z") == 0;
}

static bool only_computes(const Code *code) {
    for (const Instruction *at = code->instructions; at < code->instructions + code->instruction_count; at++) {
        bool is_plain = opcode_has(at->op, IS_COPY | IS_ARITHMETIC | IS_CONVERSION) && !opcode_has(at->op, CAN_THROW);
        bool goes_forward = opcode_has(at->op, TESTS_EQUAL | TESTS_LESS | TESTS_GREATER) || at->op == OP_GOTO;
        if (!is_plain && !goes_forward && at->op != OP_RETURN) return false;
    }
    return code->register_count <= MOST_REGISTERS;
}

// A constant may be wider than the operation, as a register is.
static Expr in_sort(Expr term, Sort sort) {
    if (!term) return 0;
    if (expr_is_constant(term)) return expr_constant(sort, expr_node(term)->bits);
    return sort_is_float(sort) ? expr_as_float(term) : expr_as_bits(term);
}

// Whether the code from here on returns true; or 0 if it has too many paths.
static Expr outcome(const Instruction *at, Registers registers, int *steps_left) {
    Expr *terms = registers.terms;
    for (; at->op != OP_RETURN; at++) {
        if (--*steps_left < 0) return 0;
        Expr second = opcode_has(at->op, READS_C) ? terms[at->c] : 0;
        if (at->op == OP_CONST) {
            terms[at->a] = expr_constant(SORT_LONG, at->bits);
        } else if (at->op == OP_MOVE) {
            terms[at->a] = terms[at->b];
        } else if (!opcode_has(at->op, IS_JUMP)) {
            terms[at->a] = meaning_of_arithmetic(at, in_sort(terms[at->b], meaning_first_sort(at)),
                                                 in_sort(second, meaning_second_sort(at)));
        } else {
            Expr jumps = at->op == OP_GOTO
                             ? expr_bool(true)
                             : meaning_of_jump(at, in_sort(terms[at->b], SORT_INT), in_sort(second, SORT_INT));
            if (expr_is(jumps, false)) continue;
            Expr then = outcome(at + at->k, registers, steps_left);
            if (!then || expr_is(jumps, true)) return then;
            Expr otherwise = outcome(at + 1, registers, steps_left);
            return otherwise ? expr_ite(jumps, then, otherwise) : 0;
        }
    }
    return expr_not(expr_same(expr_extract(terms[at->b], 0, SORT_INT), expr_int(0)));
}

NativeStatus model_predicate(Call *call, Expr *result) {
    Method *method = call->method;
    if (method->replacement) return NATIVE_DECLINED;
    if (!method_decode(call->thread, method)) return NATIVE_PENDING;
    if (!only_computes(method->code)) {
        *shadow_model_number(method) = NO_MODEL;
        return NATIVE_DECLINED;
    }
    Registers symbolic = {0}, concrete = {0};
    bool has_terms = false;
    unsigned slot = 0;
    for (const char *type = method->descriptor + 1; *type != ')'; slot += type_slots(*type++))
        has_terms |= (symbolic.terms[slot] = argument_term(call, slot)) != 0;
    if (!has_terms) return NATIVE_DECLINED;
    slot = 0;
    for (const char *type = method->descriptor + 1; *type != ')'; slot += type_slots(*type++)) {
        concrete.terms[slot] = expr_constant(SORT_LONG, call->arguments[slot]);
        if (!symbolic.terms[slot]) symbolic.terms[slot] = concrete.terms[slot];
    }
    Expr condition = outcome(method->code->instructions, symbolic, &(int){MOST_STEPS});
    if (!condition) return NATIVE_DECLINED;
    *result = expr_as_bits(condition);
    return return_int(call, expr_is(outcome(method->code->instructions, concrete, &(int){MOST_STEPS}), true));
}
