// The graph of symbolic terms: exact bit-vectors, booleans and IEEE numbers, with operations as Java has them.
//
// Terms are hash-consed and never freed, so equal indexes mean equal terms, and an operand's index is always below its
// user's. Every constructor folds constants and applies local rewrites. A value is 64 bits, zero-extended as in a
// register. A float and a 32-bit vector (a double and a 64-bit one) may be passed for each other: constructors
// reinterpret the bits as they need.
#pragma once

#include "base/vector.h"

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t Expr; // 0 is no term: the value is concrete
typedef VECTOR(Expr) Exprs;

// 1 to 64 are bit-vectors of that width.
typedef uint8_t Sort;
enum { SORT_BYTE = 8, SORT_SHORT = 16, SORT_INT = 32, SORT_LONG = 64, SORT_BOOL, SORT_FLOAT, SORT_DOUBLE };

typedef enum {
    EXPR_CONSTANT,
    EXPR_VARIABLE,  // `detail` is its declaration
    EXPR_APPLY,     // the function declared as `detail`, on a chain of EXPR_ARGUMENTS
    EXPR_ARGUMENTS, // one argument, then the rest or 0
    EXPR_LOOKUP,    // the constant table `detail`, at an int index taken modulo the table's size
    EXPR_ITE,
    // Booleans.
    EXPR_NOT,
    EXPR_AND,
    EXPR_OR,
    // Relations. On floats they are Java's: false for NaN, and -0.0 == 0.0.
    EXPR_EQUAL,
    EXPR_LESS,       // signed
    EXPR_LESS_EQUAL, // floats only: for integers it is built as !(b < a)
    EXPR_BELOW,      // unsigned less
    EXPR_COMPARE,    // the int -1, 0 or 1; (int32_t)detail when a float is NaN
    // Arithmetic on integers and floats. An integer divided by 0 is as in SMT-LIB; callers rule that out.
    EXPR_ADD,
    EXPR_SUBTRACT,
    EXPR_MULTIPLY,
    EXPR_DIVIDE,
    EXPR_REMAINDER,
    EXPR_NEGATE,
    // Integers. A shift is of an int or long, by the low 5 or 6 bits of an int.
    EXPR_BIT_AND,
    EXPR_BIT_OR,
    EXPR_BIT_XOR,
    EXPR_SHIFT_LEFT,
    EXPR_SHIFT_RIGHT,
    EXPR_SHIFT_RIGHT_UNSIGNED,
    EXPR_SIGN_EXTEND,
    EXPR_ZERO_EXTEND,
    EXPR_EXTRACT, // from bit `detail` up
    EXPR_CONCAT,  // high part, low part
    // Floats.
    EXPR_CAST,      // Java's cast to or from a float or double
    EXPR_FROM_BITS, // intBitsToFloat, longBitsToDouble
    EXPR_TO_BITS,   // floatToRawIntBits, doubleToRawLongBits
    EXPR_ABSOLUTE,
    EXPR_SQUARE_ROOT,
    EXPR_FLOOR,
    EXPR_CEILING,
    EXPR_RINT,
} ExprOp;

// What occurs anywhere in a term.
enum {
    EXPR_HAS_FLOAT = 1,
    EXPR_HAS_PRODUCT = 2, // a multiplication, division or remainder
    EXPR_HAS_APPLY = 4,
    EXPR_HAS_UNKNOWN = 8, // an application that cannot be computed
    EXPR_HAS_LOOKUP = 16,
};

#define EXPR_SEVERAL UINT32_MAX

typedef struct {
    uint8_t op;
    Sort sort;
    uint8_t contents;
    Expr operands[3]; // unused ones are 0
    uint32_t detail;
    Expr only_variable; // 0 for none, or EXPR_SEVERAL
    uint64_t bits;      // a constant's value; for any other term, the bits that can be set
    int64_t low, high;  // bounds on a bit-vector's signed value
} ExprNode;

// Computes a declared function.
typedef uint64_t (*ExprFunction)(const uint64_t *arguments);

typedef struct {
    const char *name;
    Sort sort;             // of the variable, or of the function's result
    ExprFunction function; // or NULL; solvers know nothing of it either way
    uint64_t tag;          // free for whoever declared it
} Declaration;

typedef struct {
    const uint64_t *values;
    uint32_t size; // a power of two
} ExprTable;

enum { EXPR_CAPACITY = 1 << 26 };
extern ExprNode *expr_nodes; // never moves

static inline const ExprNode *expr_node(Expr term) { return &expr_nodes[term]; }
static inline ExprOp expr_op(Expr term) { return (ExprOp)expr_nodes[term].op; }
static inline Sort expr_sort(Expr term) { return expr_nodes[term].sort; }
static inline Expr expr_operand(Expr term, unsigned index) { return expr_nodes[term].operands[index]; }
static inline bool expr_is_constant(Expr term) { return expr_op(term) == EXPR_CONSTANT; }
static inline bool expr_is(Expr term, uint64_t value) {
    return expr_is_constant(term) && expr_nodes[term].bits == value;
}

static inline bool sort_is_float(Sort sort) { return sort == SORT_FLOAT || sort == SORT_DOUBLE; }
static inline unsigned sort_width(Sort sort) {
    if (sort <= SORT_LONG) return sort;
    if (sort == SORT_BOOL) return 1;
    return sort == SORT_FLOAT ? 32 : 64;
}
static inline uint64_t sort_mask(Sort sort) { return UINT64_MAX >> (-sort_width(sort) & 63); }
static inline int64_t sort_signed(Sort sort, uint64_t value) {
    unsigned unused = -sort_width(sort) & 63;
    return (int64_t)(value << unused) >> unused;
}
static inline unsigned expr_width(Expr term) { return sort_width(expr_sort(term)); }

size_t expr_count(void);

// The same name and sort give the same declaration. The name is copied. Declarations are numbered from 1.
uint32_t expr_declare(const char *name, Sort sort);
Declaration *expr_declaration(uint32_t number); // valid until the next declaration
uint32_t expr_declaration_count(void);
ExprTable expr_table(uint32_t number);

Expr expr_constant(Sort sort, uint64_t value);
static inline Expr expr_bool(bool value) { return expr_constant(SORT_BOOL, value); }
static inline Expr expr_int(int32_t value) { return expr_constant(SORT_INT, (uint32_t)value); }
Expr expr_variable(const char *name, Sort sort);

enum { EXPR_MOST_ARGUMENTS = 256 };
// A function must always get arguments of the same sorts, and at least one.
Expr expr_apply(uint32_t function, const Expr *arguments, size_t count);
// `values[index]`, for an index that the caller knows to be below `count`.
Expr expr_lookup(Sort sort, const uint64_t *values, size_t count, Expr index);

Expr expr_not(Expr condition);
Expr expr_and(Expr first, Expr second);
Expr expr_or(Expr first, Expr second);
Expr expr_ite(Expr condition, Expr then, Expr otherwise);

// EXPR_EQUAL to EXPR_BELOW. The operands are floats if the first one is.
Expr expr_relation(ExprOp op, Expr left, Expr right);
// Whether two values have the same bits.
Expr expr_same(Expr left, Expr right);
Expr expr_compare(Expr left, Expr right, int unordered);

// EXPR_ADD to EXPR_SHIFT_RIGHT_UNSIGNED. Arithmetic is on floats if the first operand is one.
Expr expr_binary(ExprOp op, Expr left, Expr right);
// EXPR_NEGATE, and EXPR_ABSOLUTE to EXPR_RINT on floats.
Expr expr_unary(ExprOp op, Expr operand);

Expr expr_extract(Expr term, unsigned lowest, unsigned width);
Expr expr_concat(Expr high, Expr low);
// To the given width: truncated, or extended with the sign or with zeros.
Expr expr_resize(Expr term, unsigned width, bool is_signed);
// Java's cast between ints, longs, floats and doubles.
Expr expr_cast(Expr term, Sort sort);
// The same bits as a bit-vector, or as a float or double. A boolean becomes the int 0 or 1.
Expr expr_as_bits(Expr term);
Expr expr_as_float(Expr term);

// The operation of `term` on other operands of the same sorts, simplified anew.
Expr expr_rebuild(Expr term, const Expr operands[3]);
