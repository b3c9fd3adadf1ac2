// Says each of Java's operations in SMT-LIB's theories of bit-vectors and floating point.
#include "expr/smt.h"

static const SmtBuilder *builder;

static SmtTerm build(SmtOp op, Sort sort, SmtTerm first, SmtTerm second, SmtTerm third) {
    return builder->operation(op, sort, 0, (SmtTerm[]){first, second, third});
}

static SmtTerm test(SmtOp op, SmtTerm first, SmtTerm second) { return build(op, SORT_BOOL, first, second, NULL); }
static SmtTerm rounding(SmtOp mode) { return build(mode, 0, NULL, NULL, NULL); }

static SmtTerm indexed(SmtOp op, unsigned width, unsigned index, SmtTerm operand) {
    return builder->operation(op, (Sort)width, index, (SmtTerm[]){operand, NULL, NULL});
}

static SmtTerm constant(Sort sort, uint64_t value) {
    if (sort == SORT_BOOL) return test(value ? SMT_TRUE : SMT_FALSE, NULL, NULL);
    SmtTerm bits = builder->number((Sort)sort_width(sort), value & sort_mask(sort));
    return sort_is_float(sort) ? build(SMT_FP_FROM_BITS, sort, bits, NULL, NULL) : bits;
}

// The part of a table that the low `bits` bits of the index select. When each of those bits only toggles a fixed
// pattern, as in a checksum's table or a constant run, the result is a short exclusive-or rather than a tree.
static SmtTerm select_value(Sort sort, const uint64_t *values, unsigned bits, const SmtTerm *index_bits) {
    size_t size = (size_t)1 << bits;
    bool is_affine = sort <= SORT_LONG || bits == 0;
    for (size_t i = 1; i < size && is_affine; i++)
        is_affine = values[i] == (values[i & (i - 1)] ^ values[i & -i] ^ values[0]);
    if (!is_affine) {
        const uint64_t *upper = values + size / 2;
        SmtTerm low = select_value(sort, values, bits - 1, index_bits);
        if (memcmp(values, upper, size / 2 * sizeof *values) == 0) return low;
        return build(SMT_ITE, sort, index_bits[bits - 1], select_value(sort, upper, bits - 1, index_bits), low);
    }
    SmtTerm sum = constant(sort, values[0]);
    for (unsigned bit = 0; bit < bits; bit++) {
        uint64_t pattern = values[(size_t)1 << bit] ^ values[0];
        if (!pattern) continue;
        SmtTerm toggled = build(SMT_ITE, sort, index_bits[bit], constant(sort, pattern), constant(sort, 0));
        sum = build(SMT_BVXOR, sort, sum, toggled, NULL);
    }
    return sum;
}

static SmtTerm lookup(const ExprNode *node, SmtTerm index) {
    ExprTable table = expr_table(node->detail);
    unsigned bits = (unsigned)__builtin_ctz(table.size);
    SmtTerm index_bits[32] = {0};
    for (unsigned bit = 0; bit < bits; bit++)
        index_bits[bit] = test(SMT_EQUAL, indexed(SMT_EXTRACT, 1, bit, index), constant(1, 1));
    return select_value(node->sort, table.values, bits, index_bits);
}

static SmtTerm compare(const ExprNode *node, bool on_floats, SmtTerm left, SmtTerm right) {
    SmtOp less = on_floats ? SMT_FP_LT : SMT_BVSLT;
    SmtTerm rest = constant(SORT_INT, 0);
    if (on_floats)
        rest = build(SMT_ITE, SORT_INT, test(SMT_FP_EQ, left, right), rest, constant(SORT_INT, node->detail));
    rest = build(SMT_ITE, SORT_INT, test(less, right, left), constant(SORT_INT, 1), rest);
    return build(SMT_ITE, SORT_INT, test(less, left, right), constant(SORT_INT, UINT64_MAX), rest);
}

// IEEE's remainder rounds the quotient to nearest; Java's truncates it.
static SmtTerm float_remainder(Sort sort, SmtTerm left, SmtTerm right) {
    SmtTerm divisor = build(SMT_FP_ABS, sort, right, NULL, NULL);
    SmtTerm nearest = build(SMT_FP_REM, sort, build(SMT_FP_ABS, sort, left, NULL, NULL), divisor, NULL);
    SmtTerm size = build(SMT_ITE, sort, test(SMT_FP_LT, nearest, constant(sort, 0)),
                         build(SMT_FP_ADD, sort, rounding(SMT_NEAREST), nearest, divisor),
                         build(SMT_FP_ABS, sort, nearest, NULL, NULL));
    return build(SMT_ITE, sort, test(SMT_FP_NEGATIVE, left, NULL), build(SMT_FP_NEG, sort, size, NULL, NULL), size);
}

static SmtTerm saturate(Sort to, Sort from, SmtTerm value) {
    uint64_t greatest = sort_mask(to) >> 1;
    double edge = (double)(greatest + 1);
    SmtTerm result = build(SMT_FP_TO_SIGNED, to, rounding(SMT_TOWARD_ZERO), value, NULL);
    result = build(SMT_ITE, to, test(SMT_FP_LEQ, constant(from, bits_of_number(from, edge)), value),
                   constant(to, greatest), result);
    result = build(SMT_ITE, to, test(SMT_FP_LEQ, value, constant(from, bits_of_number(from, -edge))),
                   constant(to, greatest + 1), result);
    return build(SMT_ITE, to, test(SMT_FP_IS_NAN, value, NULL), constant(to, 0), result);
}

static SmtTerm on_floats(Expr term, SmtTerm left, SmtTerm right) {
    const ExprNode *node = expr_node(term);
    Sort sort = node->sort;
    Sort from = expr_sort(node->operands[0]);
    switch ((ExprOp)node->op) {
    case EXPR_EQUAL: return test(SMT_FP_EQ, left, right);
    case EXPR_LESS: return test(SMT_FP_LT, left, right);
    case EXPR_LESS_EQUAL: return test(SMT_FP_LEQ, left, right);
    case EXPR_COMPARE: return compare(node, true, left, right);
    case EXPR_ADD: return build(SMT_FP_ADD, sort, rounding(SMT_NEAREST), left, right);
    case EXPR_SUBTRACT: return build(SMT_FP_SUB, sort, rounding(SMT_NEAREST), left, right);
    case EXPR_MULTIPLY: return build(SMT_FP_MUL, sort, rounding(SMT_NEAREST), left, right);
    case EXPR_DIVIDE: return build(SMT_FP_DIV, sort, rounding(SMT_NEAREST), left, right);
    case EXPR_REMAINDER: return float_remainder(sort, left, right);
    case EXPR_NEGATE: return build(SMT_FP_NEG, sort, left, NULL, NULL);
    case EXPR_ABSOLUTE: return build(SMT_FP_ABS, sort, left, NULL, NULL);
    case EXPR_SQUARE_ROOT: return build(SMT_FP_SQRT, sort, rounding(SMT_NEAREST), left, NULL);
    case EXPR_FLOOR: return build(SMT_FP_ROUND, sort, rounding(SMT_DOWNWARD), left, NULL);
    case EXPR_CEILING: return build(SMT_FP_ROUND, sort, rounding(SMT_UPWARD), left, NULL);
    case EXPR_RINT: return build(SMT_FP_ROUND, sort, rounding(SMT_NEAREST), left, NULL);
    case EXPR_CAST:
        if (!sort_is_float(sort)) return saturate(sort, from, left);
        return build(SMT_FP_FROM_FLOAT, sort, rounding(SMT_NEAREST), left, NULL);
    case EXPR_TO_BITS: {
        SmtTerm bits = builder->unknown(term, NULL, 0);
        builder->require(test(SMT_EQUAL, build(SMT_FP_FROM_BITS, from, bits, NULL, NULL), left));
        return bits;
    }
    default: fatal("operation %u on a float", node->op);
    }
}

static unsigned signed_bits(const ExprNode *node) {
    return 64 - (unsigned)(__builtin_clrsbll(node->low) < __builtin_clrsbll(node->high)
                               ? __builtin_clrsbll(node->low)
                               : __builtin_clrsbll(node->high));
}

// The circuit for a product or quotient grows with the square of its width, so use only the bits that the values need.
static SmtTerm narrowed(SmtOp op, const ExprNode *node, SmtTerm left, SmtTerm right) {
    unsigned first = signed_bits(expr_node(node->operands[0]));
    unsigned second = signed_bits(expr_node(node->operands[1]));
    unsigned width = op == SMT_BVMUL ? signed_bits(node) : (first > second ? first : second) + 1;
    if (width >= node->sort) return build(op, node->sort, left, right, NULL);
    SmtTerm result =
        build(op, (Sort)width, indexed(SMT_EXTRACT, width, 0, left), indexed(SMT_EXTRACT, width, 0, right), NULL);
    return indexed(SMT_SIGN_EXTEND, node->sort, node->sort - width, result);
}

static SmtTerm shift(SmtOp op, Sort sort, SmtTerm value, SmtTerm count) {
    unsigned used = sort == SORT_INT ? 5 : 6;
    return build(op, sort, value, indexed(SMT_ZERO_EXTEND, sort, sort - used, indexed(SMT_EXTRACT, used, 0, count)),
                 NULL);
}

static SmtTerm on_bits(const ExprNode *node, SmtTerm left, SmtTerm right, SmtTerm third) {
    static const SmtOp direct[] = {
        [EXPR_ITE] = SMT_ITE,       [EXPR_NOT] = SMT_NOT,       [EXPR_AND] = SMT_AND,
        [EXPR_OR] = SMT_OR,         [EXPR_EQUAL] = SMT_EQUAL,   [EXPR_LESS] = SMT_BVSLT,
        [EXPR_BELOW] = SMT_BVULT,   [EXPR_ADD] = SMT_BVADD,     [EXPR_SUBTRACT] = SMT_BVSUB,
        [EXPR_NEGATE] = SMT_BVNEG,  [EXPR_BIT_AND] = SMT_BVAND, [EXPR_BIT_OR] = SMT_BVOR,
        [EXPR_BIT_XOR] = SMT_BVXOR, [EXPR_CONCAT] = SMT_CONCAT, [EXPR_FROM_BITS] = SMT_FP_FROM_BITS,
    };
    Sort sort = node->sort;
    switch ((ExprOp)node->op) {
    case EXPR_LOOKUP: return lookup(node, left);
    case EXPR_COMPARE: return compare(node, false, left, right);
    case EXPR_MULTIPLY: return narrowed(SMT_BVMUL, node, left, right);
    case EXPR_DIVIDE: return narrowed(SMT_BVSDIV, node, left, right);
    case EXPR_REMAINDER: return narrowed(SMT_BVSREM, node, left, right);
    case EXPR_SHIFT_LEFT: return shift(SMT_BVSHL, sort, left, right);
    case EXPR_SHIFT_RIGHT: return shift(SMT_BVASHR, sort, left, right);
    case EXPR_SHIFT_RIGHT_UNSIGNED: return shift(SMT_BVLSHR, sort, left, right);
    case EXPR_SIGN_EXTEND: return indexed(SMT_SIGN_EXTEND, sort, sort - expr_width(node->operands[0]), left);
    case EXPR_ZERO_EXTEND: return indexed(SMT_ZERO_EXTEND, sort, sort - expr_width(node->operands[0]), left);
    case EXPR_EXTRACT: return indexed(SMT_EXTRACT, sort, node->detail, left);
    case EXPR_CAST: return build(SMT_FP_FROM_SIGNED, sort, rounding(SMT_NEAREST), left, NULL);
    default: return build(direct[node->op], sort, left, right, third);
    }
}

static SmtTerm translation(const Map *translated, Expr term) {
    return term ? (SmtTerm)(uintptr_t)map_get(translated, term) : NULL; // NOLINT(performance-no-int-to-ptr)
}

static SmtTerm translate(Expr term, const Map *translated) {
    const ExprNode *node = expr_node(term);
    if (node->op == EXPR_CONSTANT) return constant(node->sort, node->bits);
    if (node->op == EXPR_VARIABLE || node->op == EXPR_APPLY) {
        SmtTerm arguments[EXPR_MOST_ARGUMENTS] = {0};
        size_t count = 0;
        for (Expr link = node->operands[0]; link; link = expr_operand(link, 1))
            arguments[count++] = translation(translated, expr_operand(link, 0));
        return builder->unknown(term, arguments, count);
    }
    SmtTerm left = translation(translated, node->operands[0]);
    SmtTerm right = translation(translated, node->operands[1]);
    if (sort_is_float(expr_sort(node->operands[0]))) return on_floats(term, left, right);
    return on_bits(node, left, right, translation(translated, node->operands[2]));
}

void smt_translate(const SmtBuilder *chosen, const Expr *conditions, size_t count, Map *translated) {
    builder = chosen;
    Exprs terms = {0};
    expr_collect(conditions, count, &terms);
    VECTOR_EACH (term, terms) {
        if (expr_op(*term) == EXPR_ARGUMENTS) continue;
        SmtTerm result = translate(*term, translated);
        *map_slot(translated, *term) = (uintptr_t)result;
    }
    for (size_t i = 0; i < count; i++) builder->require(translation(translated, conditions[i]));
    VECTOR_FREE(terms);
}
