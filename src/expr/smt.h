// Translates terms to SMT-LIB's theories, once for both Z3's API and the text form.
#pragma once

#include "expr/evaluate.h"

#include <stdio.h>

// Each operation with its SMT-LIB name, the Z3 function that builds it, and how that is called.
#define SMT_OPERATIONS(X)                                            \
    X(ITE, "ite", ite, TERNARY)                                      \
    X(NOT, "not", not, UNARY)                                        \
    X(AND, "and", and, LIST)                                         \
    X(OR, "or", or, LIST)                                            \
    X(EQUAL, "=", eq, BINARY)                                        \
    X(BVSLT, "bvslt", bvslt, BINARY)                                 \
    X(BVULT, "bvult", bvult, BINARY)                                 \
    X(BVADD, "bvadd", bvadd, BINARY)                                 \
    X(BVSUB, "bvsub", bvsub, BINARY)                                 \
    X(BVMUL, "bvmul", bvmul, BINARY)                                 \
    X(BVSDIV, "bvsdiv", bvsdiv, BINARY)                              \
    X(BVSREM, "bvsrem", bvsrem, BINARY)                              \
    X(BVNEG, "bvneg", bvneg, UNARY)                                  \
    X(BVAND, "bvand", bvand, BINARY)                                 \
    X(BVOR, "bvor", bvor, BINARY)                                    \
    X(BVXOR, "bvxor", bvxor, BINARY)                                 \
    X(BVSHL, "bvshl", bvshl, BINARY)                                 \
    X(BVASHR, "bvashr", bvashr, BINARY)                              \
    X(BVLSHR, "bvlshr", bvlshr, BINARY)                              \
    X(CONCAT, "concat", concat, BINARY)                              \
    X(SIGN_EXTEND, "sign_extend", sign_ext, EXTEND)                  \
    X(ZERO_EXTEND, "zero_extend", zero_ext, EXTEND)                  \
    X(EXTRACT, "extract", extract, EXTRACT)                          \
    X(FP_EQ, "fp.eq", fpa_eq, BINARY)                                \
    X(FP_LT, "fp.lt", fpa_lt, BINARY)                                \
    X(FP_LEQ, "fp.leq", fpa_leq, BINARY)                             \
    X(FP_IS_NAN, "fp.isNaN", fpa_is_nan, UNARY)                      \
    X(FP_NEGATIVE, "fp.isNegative", fpa_is_negative, UNARY)          \
    X(FP_ADD, "fp.add", fpa_add, TERNARY)                            \
    X(FP_SUB, "fp.sub", fpa_sub, TERNARY)                            \
    X(FP_MUL, "fp.mul", fpa_mul, TERNARY)                            \
    X(FP_DIV, "fp.div", fpa_div, TERNARY)                            \
    X(FP_REM, "fp.rem", fpa_rem, BINARY)                             \
    X(FP_NEG, "fp.neg", fpa_neg, UNARY)                              \
    X(FP_ABS, "fp.abs", fpa_abs, UNARY)                              \
    X(FP_SQRT, "fp.sqrt", fpa_sqrt, BINARY)                          \
    X(FP_ROUND, "fp.roundToIntegral", fpa_round_to_integral, BINARY) \
    X(FP_FROM_BITS, "to_fp", fpa_to_fp_bv, REINTERPRET)              \
    X(FP_FROM_FLOAT, "to_fp", fpa_to_fp_float, TO_FLOAT)             \
    X(FP_FROM_SIGNED, "to_fp", fpa_to_fp_signed, TO_FLOAT)           \
    X(FP_TO_SIGNED, "fp.to_sbv", fpa_to_sbv, TO_INTEGER)             \
    X(NEAREST, "RNE", fpa_rne, NULLARY)                              \
    X(TOWARD_ZERO, "RTZ", fpa_rtz, NULLARY)                          \
    X(DOWNWARD, "RTN", fpa_rtn, NULLARY)                             \
    X(UPWARD, "RTP", fpa_rtp, NULLARY)                               \
    X(TRUE, "true", true, NULLARY)                                   \
    X(FALSE, "false", false, NULLARY)

#define SMT_ENUMERATOR(name, text, function, shape) SMT_##name,
typedef enum { SMT_OPERATIONS(SMT_ENUMERATOR) SMT_OPERATION_COUNT } SmtOp;
#undef SMT_ENUMERATOR

typedef enum {
    SHAPE_NULLARY,
    SHAPE_UNARY,
    SHAPE_BINARY,
    SHAPE_TERNARY,
    SHAPE_LIST,
    SHAPE_EXTEND,      // `index` is the number of new bits
    SHAPE_EXTRACT,     // `index` is the lowest bit
    SHAPE_REINTERPRET, // the rest take the result's sort
    SHAPE_TO_FLOAT,
    SHAPE_TO_INTEGER,
} SmtShape;

typedef void *SmtTerm;

// What a back end does. Terms are never NULL.
typedef struct {
    SmtTerm (*number)(Sort sort, uint64_t value); // a bit-vector
    SmtTerm (*operation)(SmtOp op, Sort sort, unsigned index, const SmtTerm operands[3]);
    // A variable or an application; for EXPR_TO_BITS, a new variable.
    SmtTerm (*unknown)(Expr term, const SmtTerm *arguments, size_t count);
    void (*require)(SmtTerm condition);
} SmtBuilder;

// Requires each condition of the builder. `translated` receives the SmtTerm of every term.
// Which NaN an operation gives is left open, as it is in Java.
void smt_translate(const SmtBuilder *chosen, const Expr *conditions, size_t count, Map *translated);

// Writes a whole SMT-LIB 2 script that asks whether the conditions can hold, and for which values of their variables.
void smt_write(FILE *file, const Expr *conditions, size_t count);
