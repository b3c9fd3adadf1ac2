// Arithmetic, conversions and the conditions of jumps, on terms.
#include "infer/walk/walker.h"

#include "runtime/classes/initialise.h"
#include "runtime/memory/object.h"

typedef struct {
    ExprOp op;
    Sort sort, result;
} Operation;

#define INTEGERS(name, op) [OP_I##name] = {op, SORT_INT}, [OP_L##name] = {op, SORT_LONG}
#define NUMBERS(name, op) INTEGERS(name, op), [OP_F##name] = {op, SORT_FLOAT}, [OP_D##name] = {op, SORT_DOUBLE}
#define CAST(name, from, to) [OP_##name] = {EXPR_CAST, SORT_##from, SORT_##to}

// clang-format off
static const Operation operations[OPCODE_COUNT] = {
    NUMBERS(ADD, EXPR_ADD), NUMBERS(SUB, EXPR_SUBTRACT), NUMBERS(MUL, EXPR_MULTIPLY), NUMBERS(DIV, EXPR_DIVIDE),
    NUMBERS(REM, EXPR_REMAINDER), NUMBERS(NEG, EXPR_NEGATE),
    INTEGERS(AND, EXPR_BIT_AND), INTEGERS(OR, EXPR_BIT_OR), INTEGERS(XOR, EXPR_BIT_XOR),
    INTEGERS(SHL, EXPR_SHIFT_LEFT), INTEGERS(SHR, EXPR_SHIFT_RIGHT), INTEGERS(USHR, EXPR_SHIFT_RIGHT_UNSIGNED),
    INTEGERS(ADD_K, EXPR_ADD), INTEGERS(MUL_K, EXPR_MULTIPLY), INTEGERS(AND_K, EXPR_BIT_AND),
    INTEGERS(SHL_K, EXPR_SHIFT_LEFT), INTEGERS(SHR_K, EXPR_SHIFT_RIGHT), INTEGERS(USHR_K, EXPR_SHIFT_RIGHT_UNSIGNED),
    [OP_IOR_K] = {EXPR_BIT_OR, SORT_INT}, [OP_IXOR_K] = {EXPR_BIT_XOR, SORT_INT},
    [OP_LCMP] = {EXPR_COMPARE, SORT_LONG},
    [OP_FCMPL] = {EXPR_COMPARE, SORT_FLOAT}, [OP_FCMPG] = {EXPR_COMPARE, SORT_FLOAT},
    [OP_DCMPL] = {EXPR_COMPARE, SORT_DOUBLE}, [OP_DCMPG] = {EXPR_COMPARE, SORT_DOUBLE},
    CAST(I2L, INT, LONG), CAST(I2F, INT, FLOAT), CAST(I2D, INT, DOUBLE),
    CAST(L2I, LONG, INT), CAST(L2F, LONG, FLOAT), CAST(L2D, LONG, DOUBLE),
    CAST(F2I, FLOAT, INT), CAST(F2L, FLOAT, LONG), CAST(F2D, FLOAT, DOUBLE),
    CAST(D2I, DOUBLE, INT), CAST(D2L, DOUBLE, LONG), CAST(D2F, DOUBLE, FLOAT),
    CAST(I2B, INT, BYTE), CAST(I2C, INT, SHORT), CAST(I2S, INT, SHORT),
};
// clang-format on

static Expr binary(Walker *walker, const Activation *activation, const Instruction *at, Expr left) {
    Operation operation = operations[at->op];
    Sort sort = operation.op >= EXPR_SHIFT_LEFT ? SORT_INT : operation.sort;
    Expr right =
        opcode_has(at->op, HAS_CONSTANT) ? expr_constant(sort, at->bits) : term_as(activation->registers[at->c], sort);
    if (operation.op == EXPR_COMPARE)
        return expr_compare(left, right, at->op == OP_FCMPG || at->op == OP_DCMPG ? 1 : -1);
    bool divides = (operation.op == EXPR_DIVIDE || operation.op == EXPR_REMAINDER) && !sort_is_float(sort);
    if (divides && !walker_check(walker, activation, expr_not(term_equal(right, expr_constant(sort, 0))),
                                 "java/lang/ArithmeticException"))
        return activation->registers[at->a];
    return expr_binary(operation.op, left, right);
}

void walk_arithmetic(Walker *walker, Activation *activation, const Instruction *at) {
    Expr *registers = activation->registers;
    if (at->op == OP_MOVE || at->op == OP_CONST) {
        registers[at->a] = at->op == OP_MOVE ? registers[at->b] : expr_constant(SORT_LONG, at->bits);
        return;
    }
    Operation operation = operations[at->op];
    Expr value = term_as(registers[at->b], operation.sort);
    if (operation.op == EXPR_CAST)
        value = expr_cast(value, operation.result);
    else if (operation.op == EXPR_NEGATE)
        value = expr_unary(EXPR_NEGATE, value);
    else
        value = binary(walker, activation, at, value);
    bool narrows = at->op == OP_I2B || at->op == OP_I2C || at->op == OP_I2S;
    registers[at->a] = narrows ? expr_resize(value, SORT_INT, at->op != OP_I2C) : value;
}

static Expr ints_equal(Expr left, Expr right) {
    if (expr_is(right, 0)) return expr_not(term_truth(left));
    bool are_flags = term_core(left) != left && expr_sort(term_core(left)) == SORT_BOOL && term_core(right) != right &&
                     expr_sort(term_core(right)) == SORT_BOOL;
    return are_flags ? term_equal(term_core(left), term_core(right)) : term_equal(left, right);
}

Expr jump_condition(const Activation *activation, const Instruction *at) {
    Expr left = term_as(activation->registers[at->b], SORT_INT);
    Expr right = expr_int(opcode_has(at->op, HAS_CONSTANT) ? (int32_t)at->x : 0);
    if (opcode_has(at->op, READS_C)) right = term_as(activation->registers[at->c], SORT_INT);
    Expr condition = 0;
    if (opcode_has(at->op, TESTS_SAME))
        condition = term_same_object(left, right);
    else if (opcode_has(at->op, TESTS_EQUAL))
        condition = ints_equal(left, right);
    else
        condition = opcode_has(at->op, TESTS_LESS) ? term_less(left, right) : term_less(right, left);
    if (expr_op(left) == EXPR_COMPARE) left = expr_operand(left, 0);
    term_note_first(expr_op(condition) == EXPR_NOT ? expr_not(condition) : condition, left);
    return opcode_has(at->op, IS_NEGATED) ? expr_not(condition) : condition;
}

static int32_t jump_for(const Instruction *at, int32_t key) {
    const Switch *table = handle_target(at->x);
    for (uint32_t i = 0; i < table->count; i++)
        if (table->cases[i].key == key) return table->cases[i].jump;
    return at->k;
}

// A switch on an enum tests its ordinal, or what a table of javac's holds for that. 0 for any other switch.
static Expr enum_condition(Expr value, const Instruction *at, int32_t distance) {
    const Field *table = term_means(value, MEANS_ELEMENT) ? term_meaning(term_argument(value, 0))->field : NULL;
    if (table && (!(table->access & ACC_SYNTHETIC) || !(table->access & ACC_STATIC) || !class_is_ready(table->owner)))
        return 0;
    Expr ordinal = table ? term_argument(value, 1) : value;
    const Method *method = term_means(ordinal, MEANS_CALL) ? term_meaning(ordinal)->method : NULL;
    if (!method || method->owner->name != SYMBOL("java/lang/Enum") || method->name != SYMBOL("ordinal")) return 0;
    Expr subject = term_argument(ordinal, 0);
    const Class *class = type_class(term_type(subject));
    if (!class || !(class->access & ACC_ENUM) || class->depth != 2) return 0;
    Ref keys = table ? get_reference(table->owner->statics, table->offset) : 0;
    Expr condition = expr_bool(false);
    for (int32_t i = 0, number = 0; i < class->field_count; i++) {
        if (!(class->fields[i].access & ACC_ENUM)) continue;
        if (table && (!keys || number >= array_length(keys))) return 0;
        if (jump_for(at, table ? ((const int32_t *)array_data(keys))[number] : number) == distance)
            condition = expr_or(condition, term_equal(subject, term_static(&class->fields[i])));
        number++;
    }
    return condition;
}

// Three or more keys in a row read better as a range.
Expr switch_condition(const Activation *activation, const Instruction *at, int32_t distance) {
    Expr value = term_as(activation->registers[at->b], SORT_INT);
    Expr condition = enum_condition(value, at, distance);
    if (condition) return condition;
    const Switch *table = handle_target(at->x);
    const SwitchCase *cases = table->cases;
    bool is_default = distance == at->k;
    condition = expr_bool(false);
    for (uint32_t first = 0, end = 0; first<table->count; first = end> first ? end : first + 1) {
        for (end = first; end < table->count && (cases[end].jump == distance) != is_default; end++)
            if ((int64_t)cases[end].key - cases[first].key != end - first) break;
        if (end - first >= 3)
            condition = expr_or(condition, expr_and(term_at_most(expr_int(cases[first].key), value),
                                                    term_at_most(value, expr_int(cases[end - 1].key))));
        for (uint32_t i = first; end - first < 3 && i < end; i++)
            condition = expr_or(condition, term_equal(value, expr_int(cases[i].key)));
    }
    return is_default ? expr_not(condition) : condition;
}
