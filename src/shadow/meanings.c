#include "shadow/meanings.h"

typedef enum { FORM_NONE, FORM_BINARY, FORM_CONSTANT, FORM_NEGATE, FORM_CAST, FORM_NARROW, FORM_COMPARE } Form;

typedef struct {
    uint8_t form;
    Sort sort;     // of the first operand
    int16_t which; // the ExprOp; a cast's result; the width kept, negated if signed; the result for NaN
} Meaning;

#define ARITHMETIC(prefix, sort)                                                                                    \
    [OP_##prefix##ADD] = {FORM_BINARY, sort, EXPR_ADD}, [OP_##prefix##SUB] = {FORM_BINARY, sort, EXPR_SUBTRACT},    \
    [OP_##prefix##MUL] = {FORM_BINARY, sort, EXPR_MULTIPLY}, [OP_##prefix##DIV] = {FORM_BINARY, sort, EXPR_DIVIDE}, \
    [OP_##prefix##REM] = {FORM_BINARY, sort, EXPR_REMAINDER}, [OP_##prefix##NEG] = {FORM_NEGATE, sort, EXPR_NEGATE}

// clang-format off
#define BITWISE(prefix, sort) \
    [OP_##prefix##AND] = {FORM_BINARY, sort, EXPR_BIT_AND}, \
    [OP_##prefix##OR] = {FORM_BINARY, sort, EXPR_BIT_OR}, \
    [OP_##prefix##XOR] = {FORM_BINARY, sort, EXPR_BIT_XOR}, \
    [OP_##prefix##SHL] = {FORM_BINARY, sort, EXPR_SHIFT_LEFT}, \
    [OP_##prefix##SHR] = {FORM_BINARY, sort, EXPR_SHIFT_RIGHT}, \
    [OP_##prefix##USHR] = {FORM_BINARY, sort, EXPR_SHIFT_RIGHT_UNSIGNED}, \
    [OP_##prefix##ADD_K] = {FORM_CONSTANT, sort, EXPR_ADD}, \
    [OP_##prefix##MUL_K] = {FORM_CONSTANT, sort, EXPR_MULTIPLY}, \
    [OP_##prefix##AND_K] = {FORM_CONSTANT, sort, EXPR_BIT_AND}, \
    [OP_##prefix##SHL_K] = {FORM_CONSTANT, sort, EXPR_SHIFT_LEFT}, \
    [OP_##prefix##SHR_K] = {FORM_CONSTANT, sort, EXPR_SHIFT_RIGHT}, \
    [OP_##prefix##USHR_K] = {FORM_CONSTANT, sort, EXPR_SHIFT_RIGHT_UNSIGNED}

static const Meaning meanings[OPCODE_COUNT] = {
    ARITHMETIC(I, SORT_INT), ARITHMETIC(L, SORT_LONG), ARITHMETIC(F, SORT_FLOAT), ARITHMETIC(D, SORT_DOUBLE),
    BITWISE(I, SORT_INT), BITWISE(L, SORT_LONG),
    [OP_IOR_K] = {FORM_CONSTANT, SORT_INT, EXPR_BIT_OR}, [OP_IXOR_K] = {FORM_CONSTANT, SORT_INT, EXPR_BIT_XOR},
    [OP_LCMP] = {FORM_COMPARE, SORT_LONG, 0},
    [OP_FCMPL] = {FORM_COMPARE, SORT_FLOAT, -1}, [OP_FCMPG] = {FORM_COMPARE, SORT_FLOAT, 1},
    [OP_DCMPL] = {FORM_COMPARE, SORT_DOUBLE, -1}, [OP_DCMPG] = {FORM_COMPARE, SORT_DOUBLE, 1},
    [OP_I2L] = {FORM_CAST, SORT_INT, SORT_LONG}, [OP_L2I] = {FORM_CAST, SORT_LONG, SORT_INT},
    [OP_I2F] = {FORM_CAST, SORT_INT, SORT_FLOAT}, [OP_F2I] = {FORM_CAST, SORT_FLOAT, SORT_INT},
    [OP_I2D] = {FORM_CAST, SORT_INT, SORT_DOUBLE}, [OP_D2I] = {FORM_CAST, SORT_DOUBLE, SORT_INT},
    [OP_L2F] = {FORM_CAST, SORT_LONG, SORT_FLOAT}, [OP_F2L] = {FORM_CAST, SORT_FLOAT, SORT_LONG},
    [OP_L2D] = {FORM_CAST, SORT_LONG, SORT_DOUBLE}, [OP_D2L] = {FORM_CAST, SORT_DOUBLE, SORT_LONG},
    [OP_F2D] = {FORM_CAST, SORT_FLOAT, SORT_DOUBLE}, [OP_D2F] = {FORM_CAST, SORT_DOUBLE, SORT_FLOAT},
    [OP_I2B] = {FORM_NARROW, SORT_INT, -8}, [OP_I2S] = {FORM_NARROW, SORT_INT, -16},
    [OP_I2C] = {FORM_NARROW, SORT_INT, 16},
};
// clang-format on

Sort meaning_first_sort(const Instruction *at) { return meanings[at->op].sort; }

Sort meaning_second_sort(const Instruction *at) {
    return meanings[at->op].which >= EXPR_SHIFT_LEFT ? SORT_INT : meanings[at->op].sort;
}

Expr meaning_of_arithmetic(const Instruction *at, Expr left, Expr right) {
    Meaning meaning = meanings[at->op];
    switch ((Form)meaning.form) {
    case FORM_BINARY: return expr_binary(meaning.which, left, right);
    case FORM_CONSTANT: return expr_binary(meaning.which, left, expr_constant(meaning_second_sort(at), at->bits));
    case FORM_NEGATE: return expr_unary(EXPR_NEGATE, left);
    case FORM_CAST: return expr_cast(left, (Sort)meaning.which);
    case FORM_NARROW:
        return expr_resize(expr_extract(left, 0, (unsigned)abs(meaning.which)), SORT_INT, meaning.which < 0);
    case FORM_COMPARE: return expr_compare(left, right, meaning.which);
    default: fatal("opcode %u computes nothing", at->op);
    }
}

Expr meaning_of_jump(const Instruction *at, Expr left, Expr right) {
    if (opcode_has(at->op, HAS_CONSTANT)) right = expr_constant(SORT_INT, at->x);
    Expr test = opcode_has(at->op, TESTS_EQUAL)  ? expr_same(left, right)
                : opcode_has(at->op, TESTS_LESS) ? expr_relation(EXPR_LESS, left, right)
                                                 : expr_relation(EXPR_LESS, right, left);
    return opcode_has(at->op, IS_NEGATED) ? expr_not(test) : test;
}
