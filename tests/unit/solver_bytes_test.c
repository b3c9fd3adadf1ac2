// Queries on numbers that are made of bytes get the answers that trying all values gives, and checksums need no Z3.
#include "base/hash.h"
#include "solver/solver.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

enum { QUERIES = 200, BYTES = 4, VALUES = 12, DATA_BYTES = 600, FIELD_BYTES = 4 };

static uint64_t seed;

static uint64_t draw(void) { return hash_word(++seed); }
static Expr with_int(ExprOp op, Expr term, int32_t constant) { return expr_binary(op, term, expr_int(constant)); }

static Expr byte_at(unsigned index) {
    char name[16];
    (void)snprintf(name, sizeof name, "%u", index);
    return expr_variable(name, SORT_BYTE);
}

static Expr int_at(unsigned index) { return expr_resize(byte_at(index), SORT_INT, false); }

static Expr random_number(void) {
    static const ExprOp joins[] = {EXPR_ADD, EXPR_SUBTRACT, EXPR_BIT_OR, EXPR_BIT_XOR};
    unsigned first = draw() % BYTES;
    Expr number = expr_resize(byte_at(first), SORT_INT, draw() % 2);
    for (unsigned i = 1, count = 2 + draw() % (BYTES - 1); i < count; i++) {
        number = draw() % 2 ? with_int(EXPR_SHIFT_LEFT, number, 8) : with_int(EXPR_MULTIPLY, number, 10);
        number = expr_binary(joins[draw() % COUNT_OF(joins)], number, int_at((first + i) % BYTES));
    }
    return draw() % 4 ? number : with_int(draw() % 2 ? EXPR_REMAINDER : EXPR_DIVIDE, number, 7);
}

static void pick_values(const uint8_t *lowest, uint64_t choice, Assignment *values) {
    for (unsigned i = 0; i < BYTES; i++, choice /= VALUES) *map_slot(values, byte_at(i)) = lowest[i] + choice % VALUES;
}

static bool all_hold(Evaluation *evaluation) {
    evaluation_run(evaluation);
    VECTOR_EACH (root, evaluation->roots)
        if (!evaluation->values[*root]) return false;
    return true;
}

static bool can_hold(Evaluation *evaluation, const uint8_t *lowest) {
    // The first conditions name the bytes in order.
    for (unsigned choice = 0; choice < VALUES * VALUES * VALUES * VALUES; choice++) {
        for (unsigned i = 0, rest = choice; i < BYTES; i++, rest /= VALUES)
            evaluation->values[evaluation->inputs.items[i]] = lowest[i] + rest % VALUES;
        if (all_hold(evaluation)) return true;
    }
    return false;
}

static bool check_random_query(void) {
    Exprs query = {0};
    Assignment model = {0};
    uint8_t lowest[BYTES];
    for (unsigned i = 0; i < BYTES; i++) {
        lowest[i] = (uint8_t)(draw() % (UINT8_MAX - VALUES));
        VECTOR_PUSH(query, expr_relation(EXPR_BELOW, with_int(EXPR_SUBTRACT, int_at(i), lowest[i]), expr_int(VALUES)));
    }
    for (unsigned count = 1 + draw() % 4; count--;) {
        pick_values(lowest, draw(), &model);
        Expr number = random_number();
        Expr other = draw() % 4 ? expr_constant(SORT_INT, expr_evaluate(number, &model)) : random_number();
        Expr relation = expr_relation(draw() % 2 ? EXPR_EQUAL : EXPR_LESS, number, other);
        VECTOR_PUSH(query, draw() % 3 ? relation : expr_not(relation));
    }
    Evaluation evaluation;
    evaluation_open(&evaluation, query.items, query.count);
    bool is_possible = can_hold(&evaluation, lowest);
    assert_int_equal(solver_check(query.items, query.count, 600, &model), is_possible ? ANSWER_SAT : ANSWER_UNSAT);
    evaluation_load(&evaluation, &model);
    assert_int_equal(all_hold(&evaluation), is_possible);
    evaluation_close(&evaluation);
    map_free(&model);
    VECTOR_FREE(query);
    return is_possible;
}

static void answers_agree_with_trying_all_values(void **state) {
    (void)state;
    unsigned possible = 0;
    for (unsigned i = 0; i < QUERIES; i++) possible += check_random_query();
    assert_in_range(possible, QUERIES / 5, QUERIES - QUERIES / 5);
}

// That the field at `end` holds a hash of all the bytes before it, which cannot be undone.
static Expr is_sealed(unsigned end) {
    Expr sum = expr_int(1), field = expr_int(0);
    for (unsigned i = 0; i < end; i++) {
        sum = expr_binary(EXPR_ADD, sum, int_at(i));
        sum = expr_binary(EXPR_BIT_XOR, expr_binary(EXPR_MULTIPLY, sum, sum), with_int(EXPR_SHIFT_RIGHT, sum, 5));
    }
    for (unsigned i = 0; i < FIELD_BYTES; i++)
        field = expr_binary(EXPR_BIT_OR, with_int(EXPR_SHIFT_LEFT, field, 8), int_at(end + i));
    return expr_same(sum, field);
}

static void nested_checksums_are_repaired_by_evaluating(void **state) {
    (void)state;
    Expr query[] = {is_sealed(DATA_BYTES + FIELD_BYTES), is_sealed(DATA_BYTES), 0};
    Assignment model = {0};
    uint64_t sent_to_z3 = solver_statistics.sent_to_z3;
    for (unsigned round = 0; round < 20; round++) {
        query[2] = expr_same(int_at(draw() % DATA_BYTES), expr_int((uint8_t)draw()));
        assert_int_equal(solver_check(query, COUNT_OF(query), 1, &model), ANSWER_SAT);
        for (size_t i = 0; i < COUNT_OF(query); i++) assert_true(expr_evaluate(query[i], &model));
    }
    assert_int_equal(solver_statistics.sent_to_z3, sent_to_z3);
    map_free(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(answers_agree_with_trying_all_values),
                                       cmocka_unit_test(nested_checksums_are_repaired_by_evaluating)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
