// Random terms mean what Java means: after simplification, to the evaluator, and to Z3.
#include "base/hash.h"
#include "solver/methods.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

// A term, and the value that plain C gives for the same operations.
typedef struct {
    Expr term;
    uint64_t value;
} Sample;

static uint64_t seed;
static Assignment inputs;
static Exprs input_conditions;
static Sample recent[2];

static uint64_t draw(void) { return hash_word(++seed); }

static uint64_t edge_value(Sort sort) {
    static const uint64_t edges[] = {0,    1,    2,    8,      31,         32,         63,
                                     0x7f, 0x80, 0xff, 0xffff, 0x7fffffff, 0x80000000, INT64_MAX};
    uint64_t value = draw() % 3 ? edges[draw() % COUNT_OF(edges)] : draw() >> draw() % 64;
    return (draw() % 4 ? value : ~value) & sort_mask(sort);
}

static Sample leaf(Sort sort) {
    uint64_t value = edge_value(sort);
    if (draw() % 3 == 0) return (Sample){expr_constant(sort, value), value};
    char name[32];
    snprintf(name, sizeof name, "v%zu.%u", input_conditions.count, sort);
    Expr variable = expr_variable(name, sort);
    *map_slot(&inputs, variable) = value;
    VECTOR_PUSH(input_conditions, expr_same(variable, expr_constant(sort, value)));
    return (Sample){variable, value};
}

static Sample integer(Sort sort, int depth);

static double number(Sort sort, int depth, Expr *term) {
    Sort same_width = (Sort)sort_width(sort);
    if (depth <= 0) {
        static const double edges[] = {0.0, -0.0, 0.5, -2.5, 3, 2147483648.0, -1e19, INFINITY, NAN, 1e-45};
        Sample bits = leaf(same_width);
        if (draw() % 2 && !expr_is_constant(bits.term)) {
            bits.value = *map_slot(&inputs, bits.term) = bits_of_number(sort, edges[draw() % COUNT_OF(edges)]);
            VECTOR_LAST(input_conditions) = expr_same(bits.term, expr_constant(same_width, bits.value));
        }
        *term = expr_as_float(bits.term);
        return number_of_bits(sort, bits.value);
    }
    unsigned kind = draw() % 8;
    if (kind == 7) {
        Sample whole = integer(draw() % 2 ? SORT_INT : SORT_LONG, depth - 1);
        int64_t value = sort_signed(expr_sort(whole.term), whole.value);
        *term = expr_cast(whole.term, sort);
        return sort == SORT_FLOAT ? (double)(float)value : (double)value;
    }
    Expr first = 0;
    Expr second = 0;
    double left = number(sort, depth - 1, &first);
    double right = number(sort, depth - 1, &second);
    static const ExprOp ops[] = {EXPR_ADD,    EXPR_SUBTRACT, EXPR_MULTIPLY, EXPR_DIVIDE,
                                 EXPR_NEGATE, EXPR_FLOOR,    EXPR_RINT};
    double results[] = {left + right, left - right, left * right, left / right, -left, floor(left), rint(left)};
    *term = kind < 4 ? expr_binary(ops[kind], first, second) : expr_unary(ops[kind], first);
    return sort == SORT_FLOAT ? (double)(float)results[kind] : results[kind];
}

static Sample condition(int depth) {
    Sort sort = draw() % 2 ? SORT_INT : SORT_LONG;
    Sample left = integer(sort, depth);
    Sample right = integer(sort, draw() % 2 ? depth : 0);
    int64_t first = sort_signed(sort, left.value);
    int64_t second = sort_signed(sort, right.value);
    bool results[] = {first == second, first < second, first <= second, left.value < right.value};
    unsigned kind = draw() % 4;
    Sample result = {expr_relation(EXPR_EQUAL + kind, left.term, right.term), results[kind]};
    if (draw() % 4) return result;
    Sample other = condition(depth - 1);
    return (Sample){expr_or(expr_not(result.term), other.term), !result.value || other.value};
}

static Sample arithmetic(Sort sort, int depth) {
    ExprOp op = EXPR_ADD + draw() % (EXPR_SHIFT_RIGHT_UNSIGNED - EXPR_ADD + 1);
    Sample left = integer(sort, depth - 1);
    Sample right = integer(op >= EXPR_SHIFT_LEFT ? SORT_INT : sort, draw() % 2 ? depth - 1 : 0);
    uint64_t a = left.value;
    uint64_t b = right.value;
    __extension__ __int128 wide = sort_signed(sort, a);
    int64_t divisor = b ? sort_signed(sort, b) : 1;
    unsigned count = b % sort;
    if (!b && (op == EXPR_DIVIDE || op == EXPR_REMAINDER)) return left;
    uint64_t results[] = {a + b,
                          a - b,
                          a * b,
                          (uint64_t)(wide / divisor),
                          (uint64_t)(wide % divisor),
                          -a,
                          a & b,
                          a | b,
                          a ^ b,
                          a << count,
                          (uint64_t)(wide >> count),
                          a >> count};
    return (Sample){op == EXPR_NEGATE ? expr_unary(op, left.term) : expr_binary(op, left.term, right.term),
                    results[op - EXPR_ADD]};
}

static Sample from_float(Sort sort, int depth) {
    Sort from = draw() % 2 ? SORT_FLOAT : SORT_DOUBLE;
    Expr first = 0;
    Expr second = 0;
    double left = number(from, depth - 1, &first);
    if (sort == SORT_INT && draw() % 2) {
        double right = number(from, depth - 1, &second);
        int unordered = draw() % 2 ? 1 : -1;
        return (Sample){expr_compare(first, second, unordered),
                        (uint64_t)(isunordered(left, right) ? unordered : (left > right) - (left < right))};
    }
    long double most = (long double)(sort_mask(sort) >> 1);
    return (Sample){expr_cast(first, sort), isnan(left) ? 0 : (uint64_t)(int64_t)fmaxl(-most - 1, fminl(most, left))};
}

static Sample compound(Sort sort, int depth) {
    switch (draw() % 12) {
    case 0:
    case 1: {
        unsigned width = 8U << draw() % 3;
        bool is_signed = draw() % 2;
        Sample whole = draw() % 2 ? leaf((Sort)width) : integer(draw() % 2 ? SORT_INT : SORT_LONG, depth - 1);
        unsigned lowest = 8 * (unsigned)(draw() % ((expr_width(whole.term) - width) / 8 + 1));
        uint64_t part = whole.value >> lowest & sort_mask((Sort)width);
        return (Sample){expr_resize(expr_extract(whole.term, lowest, width), sort, is_signed),
                        is_signed ? (uint64_t)sort_signed((Sort)width, part) : part};
    }
    case 2: {
        Sample test = condition(depth - 1);
        Sample then = integer(sort, depth - 2);
        Sample otherwise = integer(sort, depth - 2);
        return (Sample){expr_ite(test.term, then.term, otherwise.term), test.value ? then.value : otherwise.value};
    }
    case 3: {
        Sample high = integer(sort, depth - 1);
        Sample low = integer(sort, depth - 1);
        return (Sample){expr_concat(expr_extract(high.term, 8, sort - 8U), expr_extract(low.term, 0, 8)),
                        (high.value & ~(uint64_t)0xff) | (low.value & 0xff)};
    }
    case 4: {
        uint64_t table[8];
        for (unsigned i = 0; i < 8; i++)
            table[i] = i & (i - 1) && draw() % 4 ? table[i & (i - 1)] ^ table[i & -i] ^ table[0] : edge_value(sort);
        Sample index = integer(SORT_INT, depth - 1);
        return (Sample){expr_lookup(sort, table, 8, expr_binary(EXPR_BIT_AND, index.term, expr_int(7))),
                        table[index.value & 7]};
    }
    case 5: return from_float(sort, depth);
    default: return arithmetic(sort, depth);
    }
}

static Sample integer(Sort sort, int depth) {
    Sample *last = &recent[sort == SORT_LONG];
    if (last->term && draw() % 6 == 0) return *last;
    Sample sample = depth <= 0 ? leaf(sort) : compound(sort, depth);
    sample.value &= sort_mask(sort);
    assert_int_equal(expr_evaluate(sample.term, &inputs), sample.value);
    if (draw() % 2) *last = sample;
    return sample;
}

static Sample fresh_condition(int depth) {
    input_conditions.count = 0;
    memset(recent, 0, sizeof recent);
    return condition(depth);
}

static void simplified_terms_keep_their_value(void **state) {
    (void)state;
    for (int i = 0; i < 60000; i++) {
        Sample sample = fresh_condition(i % 4 + 1);
        assert_int_equal(expr_evaluate(sample.term, &inputs), sample.value);
    }
}

static void substituting_every_variable_folds_the_term(void **state) {
    (void)state;
    for (int i = 0; i < 3000; i++) {
        Sample sample = fresh_condition(3);
        Map constants = {0};
        VECTOR_EACH (pinned, input_conditions)
            *map_slot(&constants, expr_operand(*pinned, 0)) = expr_operand(*pinned, 1);
        assert_int_equal(expr_substitute(sample.term, &constants), expr_bool(sample.value));
        map_free(&constants);
    }
}

static void z3_agrees_with_java(void **state) {
    (void)state;
    for (int i = 0; i < 150; i++) {
        fresh_condition(0);
        Sample sample = integer(i % 2 ? SORT_INT : SORT_LONG, 2);
        Expr right = expr_same(sample.term, expr_constant(expr_sort(sample.term), sample.value));
        VECTOR_PUSH(input_conditions, i % 5 ? expr_not(right) : right);
        Assignment model = {0};
        assert_int_equal(z3_check_apart(&input_conditions, Z3_KIND_TACTICS, 60, &model),
                         i % 5 ? ANSWER_UNSAT : ANSWER_SAT);
        map_free(&model);
    }
}

static void the_solver_never_denies_a_known_model(void **state) {
    (void)state;
    for (int i = 0; i < 300; i++) {
        Sample sample = fresh_condition(2);
        Expr wanted = sample.value ? sample.term : expr_not(sample.term);
        Assignment model = {0};
        Answer answer = solver_check(&wanted, 1, 0.05, &model);
        assert_int_not_equal(answer, ANSWER_UNSAT);
        if (answer == ANSWER_SAT) assert_true(expr_evaluate(wanted, &model));
        map_free(&model);
    }
}

// Few enough bytes, in small enough ranges, that plain counting gives the answer. Every other round allows no search.
static void bytes_are_decided_as_counting_does(void **state) {
    (void)state;
    enum { BYTES = 4, SPAN = 6, CONDITIONS = 4 };
    for (int round = 0; round < 600; round++) {
        Exprs query = {0};
        Expr bytes[BYTES];
        uint64_t lowest[BYTES];
        for (int i = 0; i < BYTES; i++) {
            bytes[i] = expr_variable((char[]){(char)('p' + i), 0}, SORT_BYTE);
            lowest[i] = draw() % (256 - SPAN);
            Expr offset = expr_binary(EXPR_SUBTRACT, bytes[i], expr_constant(SORT_BYTE, lowest[i]));
            VECTOR_PUSH(query, expr_relation(EXPR_BELOW, offset, expr_constant(SORT_BYTE, SPAN)));
        }
        for (int i = 0; i < CONDITIONS; i++) {
            Expr sides[3];
            for (int side = 0; side < 3; side++) {
                uint64_t which = draw() % BYTES;
                sides[side] = expr_binary(EXPR_SUBTRACT, expr_resize(bytes[which], SORT_INT, false),
                                          expr_int((int32_t)(lowest[which] + draw() % 3)));
            }
            Expr mixed = expr_binary((ExprOp[]){EXPR_ADD, EXPR_MULTIPLY, EXPR_BIT_XOR}[draw() % 3], sides[0], sides[1]);
            VECTOR_PUSH(query, expr_relation(draw() % 2 ? EXPR_EQUAL : EXPR_LESS, mixed, sides[2]));
        }
        Expr all = expr_bool(true);
        VECTOR_EACH (each, query) all = expr_and(all, *each);
        Assignment model = {0};
        bool is_possible = false;
        for (unsigned count = 0; count < SPAN * SPAN * SPAN * SPAN && !is_possible; count++) {
            for (unsigned i = 0, rest = count; i < BYTES; i++, rest /= SPAN)
                *map_slot(&model, bytes[i]) = lowest[i] + rest % SPAN;
            is_possible = expr_evaluate(all, &model);
        }
        map_free(&model);
        Exprs simpler = {0};
        Answer answer = enumerate_values(&query, round % 2 ? 0 : 1000000, &model, &simpler);
        if (round % 2 && answer == ANSWER_UNKNOWN) answer = solver_check(simpler.items, simpler.count, 30, &model);
        assert_int_equal(answer, is_possible ? ANSWER_SAT : ANSWER_UNSAT);
        if (is_possible) assert_true(expr_evaluate(all, &model));
        map_free(&model);
        VECTOR_FREE(simpler);
        VECTOR_FREE(query);
    }
}

static void implication_respects_overflow_and_functions(void **state) {
    (void)state;
    Expr x = expr_variable("x", SORT_INT);
    Expr y = expr_variable("y", SORT_INT);
    Expr grows = expr_relation(EXPR_LESS, x, expr_binary(EXPR_ADD, x, expr_int(1)));
    assert_false(solver_implies(expr_bool(true), grows, 30));
    assert_true(solver_implies(expr_relation(EXPR_LESS, x, y), grows, 30));
    uint32_t function = expr_declare("f", SORT_INT);
    Expr same_results = expr_same(expr_apply(function, &x, 1), expr_apply(function, &y, 1));
    assert_true(solver_implies(expr_same(x, y), same_results, 30));
    assert_false(solver_implies(same_results, expr_same(x, y), 30));
}

static void a_slice_follows_shared_variables(void **state) {
    (void)state;
    Expr a = expr_variable("a", SORT_BYTE);
    Expr b = expr_variable("b", SORT_BYTE);
    Expr c = expr_variable("c", SORT_BYTE);
    Expr one = expr_constant(SORT_BYTE, 1);
    Expr path[] = {expr_same(b, one), expr_same(c, one), expr_same(a, b)};
    Exprs slice = {0};
    solver_slice(path, 3, expr_not(expr_same(a, one)), &slice);
    assert_int_equal(slice.count, 3);
    assert_int_equal(solver_check(slice.items, slice.count, 30, NULL), ANSWER_UNSAT);
    VECTOR_FREE(slice);
}

static void a_very_deep_term_needs_no_stack(void **state) {
    (void)state;
    Expr x = expr_variable("deep", SORT_INT);
    Expr sum = x;
    for (int i = 1; i < 500000; i++) sum = expr_binary(EXPR_ADD, sum, x);
    *map_slot(&inputs, x) = 3;
    assert_int_equal(expr_evaluate(sum, &inputs), 1500000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(z3_agrees_with_java),
        cmocka_unit_test(the_solver_never_denies_a_known_model),
        cmocka_unit_test(bytes_are_decided_as_counting_does),
        cmocka_unit_test(implication_respects_overflow_and_functions),
        cmocka_unit_test(a_slice_follows_shared_variables),
        cmocka_unit_test(simplified_terms_keep_their_value),
        cmocka_unit_test(substituting_every_variable_folds_the_term),
        cmocka_unit_test(a_very_deep_term_needs_no_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
