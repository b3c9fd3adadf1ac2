// Writes constants, arithmetic and conditions so that Java evaluates them as the terms do.
#include "base/reals.h"
#include "infer/describe/shared_terms.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

void print_text(Printer *printer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) fatal_out_of_memory("a contract's text");
    bytes_append(&printer->text, text, (size_t)length);
    free(text);
}

char *printer_take(Printer *printer) {
    bytes_append(&printer->text, "", 1);
    char *text = (char *)printer->text.items;
    printer->text = (Bytes){0};
    return text;
}

void print_list(Printer *printer, const char *opening, const Strings *items, const char *separator) {
    for (size_t i = 0; i < items->count; i++) print_text(printer, "%s%s", i ? separator : opening, items->items[i]);
}

static void print_real(Printer *printer, Sort sort, uint64_t bits) {
    double number = number_of_bits(sort, bits);
    if (!isfinite(number)) {
        const char *name = isnan(number) ? "NaN" : number > 0 ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY";
        print_text(printer, "%s.%s", sort == SORT_FLOAT ? "Float" : "Double", name);
        return;
    }
    char *text = real_to_text(number, sort == SORT_FLOAT);
    print_text(printer, "%s%s", text, sort == SORT_FLOAT ? "f" : "");
    free(text);
}

static int64_t signed_value(Expr constant) { return sort_signed(expr_sort(constant), expr_node(constant)->bits); }

static void print_constant(Printer *printer, Expr term, Level level) {
    Sort sort = expr_sort(term);
    int64_t value = signed_value(term);
    int64_t greatest = (int64_t)(sort_mask(sort) >> 1);
    bool is_open = value < 0 && print_open(printer, LEVEL_UNARY, level);
    if (sort_is_float(sort))
        print_real(printer, sort, expr_node(term)->bits);
    else if (sort >= SORT_INT && (value == greatest || value == -greatest - 1))
        print_text(printer, "%s.%s_VALUE", sort == SORT_INT ? "Integer" : "Long", value < 0 ? "MIN" : "MAX");
    else
        print_text(printer, "%" PRId64 "%s", value, sort == SORT_LONG ? "L" : "");
    print_close(printer, is_open);
}

static void print_cast(Printer *printer, const char *type, Expr value, Level level) {
    bool is_open = print_open(printer, LEVEL_UNARY, level);
    print_text(printer, "(%s) ", type);
    print_operand(printer, value, LEVEL_UNARY);
    print_close(printer, is_open);
}

static const char *sort_name(Sort sort) {
    if (sort_is_float(sort)) return sort == SORT_FLOAT ? "float" : "double";
    return sort == SORT_LONG ? "long" : sort == SORT_INT ? "int" : sort == SORT_SHORT ? "short" : "byte";
}

static char narrow_type(Expr term) {
    ExprOp op = expr_op(term);
    if ((op != EXPR_SIGN_EXTEND && op != EXPR_ZERO_EXTEND) || expr_sort(expr_operand(term, 0)) >= SORT_INT) return 0;
    if (expr_sort(expr_operand(term, 0)) == SORT_BYTE) return op == EXPR_SIGN_EXTEND ? 'B' : 0;
    return op == EXPR_SIGN_EXTEND ? 'S' : 'C';
}

// What Java would convert to the term's type by itself, beside an operand of that type; else 0.
static Expr before_promotion(Expr term) {
    Expr inner = expr_operand(term, 0);
    if (expr_sort(term) == SORT_LONG && expr_is_constant(term) && signed_value(term) == (int32_t)signed_value(term))
        return expr_int((int32_t)signed_value(term));
    if (expr_sort(term) == SORT_LONG && (expr_op(term) == EXPR_SIGN_EXTEND || narrow_type(term)))
        return expr_resize(inner, SORT_INT, expr_op(term) == EXPR_SIGN_EXTEND);
    return expr_op(term) == EXPR_CAST && sort_is_float(expr_sort(term)) && expr_sort(inner) < expr_sort(term) ? inner
                                                                                                              : 0;
}

// An int or long with the narrow term's bits at its low end.
static Expr carrier_of(Expr narrow) {
    if (expr_op(narrow) != EXPR_EXTRACT) return narrow;
    return expr_binary(EXPR_SHIFT_RIGHT, expr_operand(narrow, 0), expr_int((int32_t)expr_node(narrow)->detail));
}

static void print_extension(Printer *printer, Expr term, Level level) {
    Expr inner = expr_operand(term, 0);
    char type = narrow_type(term);
    if (!type && expr_op(term) == EXPR_ZERO_EXTEND) {
        bool is_open = print_open(printer, LEVEL_ANY, level);
        if (expr_sort(carrier_of(inner)) > expr_sort(term)) print_text(printer, "(int) ");
        print_operand(printer, carrier_of(inner), LEVEL_UNARY);
        print_text(printer, " & 0x%" PRIX64 "%s", sort_mask(expr_sort(inner)), expr_sort(term) == SORT_LONG ? "L" : "");
        print_close(printer, is_open);
    } else if (expr_sort(term) == SORT_LONG) {
        print_cast(printer, "long", before_promotion(term), level);
    } else if (term_meaning(inner)->type && term_meaning(inner)->type[0] == type) {
        print_name(printer, inner, level);
    } else {
        print_cast(printer, type == 'C' ? "char" : sort_name(expr_sort(inner)), carrier_of(inner), level);
    }
}

static bool print_character(Printer *printer, Expr constant) {
    uint64_t code = expr_is_constant(constant) ? expr_node(constant)->bits : 0;
    if (code < ' ' || code > '~') return false;
    print_text(printer, code == '\'' || code == '\\' ? "'\\%c'" : "'%c'", (int)code);
    return true;
}

static void print_pair(Printer *printer, Expr left, const char *symbol, Expr right, Level own, Level level) {
    bool compares = own == LEVEL_EQUALITY || own == LEVEL_RELATION;
    bool are_references = compares && (term_type(left) || term_type(right));
    if (own != LEVEL_SHIFT && before_promotion(right))
        right = before_promotion(right);
    else if (own != LEVEL_SHIFT && before_promotion(left))
        left = before_promotion(left);
    // Few readers know how the bit operators bind, so they and their operands get parentheses.
    bool is_bitwise = own == LEVEL_BITS || own == LEVEL_SHIFT;
    bool is_open = print_open(printer, own, level);
    for (unsigned side = 0; side < 2; side++) {
        Expr operand = side ? right : left;
        Level inner = is_bitwise ? LEVEL_UNARY : compares ? LEVEL_SUM : (Level)(own + side);
        if (side) print_text(printer, " %s ", symbol);
        if (are_references)
            print_value(printer, operand, 'L', inner);
        else if (unboxed_object(printer, operand) &&
                 (own != LEVEL_EQUALITY || !unboxed_object(printer, side ? left : right)))
            print_as_number(printer, operand, inner);
        else if (!compares || narrow_type(side ? left : right) != 'C' || !print_character(printer, operand))
            print_operand(printer, operand, inner);
    }
    print_close(printer, is_open);
}

static void print_prefixed(Printer *printer, const char *symbol, Expr operand, Level level) {
    bool is_open = print_open(printer, LEVEL_UNARY, level);
    print_text(printer, "%s", symbol);
    print_operand(printer, operand, LEVEL_PRIMARY);
    print_close(printer, is_open);
}

static void print_function(Printer *printer, const char *name, Expr first, Expr second) {
    print_text(printer, "%s(", name);
    print_operand(printer, first, LEVEL_ANY);
    if (second) print_text(printer, ", ");
    if (second) print_operand(printer, second, LEVEL_ANY);
    print_text(printer, ")");
}

static void print_choice(Printer *printer, Expr term, char type, Level level) {
    Expr test = expr_operand(term, 0);
    Expr then = expr_operand(term, 1);
    Expr otherwise = expr_operand(term, 2);
    if (type == 'I' && expr_op(test) == EXPR_LESS && expr_sort(term) <= SORT_LONG &&
        (test == term_less(then, otherwise) || test == term_less(otherwise, then))) {
        print_function(printer, expr_operand(test, 0) == then ? "Math.min" : "Math.max", then, otherwise);
        return;
    }
    bool is_open = print_open(printer, LEVEL_CHOICE, level);
    print_condition(printer, test, LEVEL_OR);
    print_text(printer, " ? ");
    bool needs_cast = type == 'L' && choice_would_unbox(term);
    if (needs_cast) print_text(printer, "(Object) ");
    print_value(printer, then, type, needs_cast ? LEVEL_UNARY : LEVEL_OR);
    print_text(printer, " : ");
    print_value(printer, otherwise, type, LEVEL_CHOICE);
    print_close(printer, is_open);
}

static void print_comparison(Printer *printer, Expr term, Level level) {
    Expr left = expr_operand(term, 0);
    Expr right = expr_operand(term, 1);
    if (!sort_is_float(expr_sort(left))) {
        print_function(printer, "Long.compare", left, right);
        return;
    }
    int32_t unordered = (int32_t)expr_node(term)->detail;
    Expr rest = expr_ite(term_equal(left, right), expr_int(0), expr_int(unordered));
    print_operand(printer,
                  expr_ite(unordered > 0 ? term_less(left, right) : term_less(right, left), expr_int(-unordered), rest),
                  level);
}

static void print_arithmetic(Printer *printer, Expr term, Level level) {
    static const struct {
        const char *symbol;
        Level level;
    } operators[] = {
        [EXPR_ADD] = {"+", LEVEL_SUM},
        [EXPR_SUBTRACT] = {"-", LEVEL_SUM},
        [EXPR_MULTIPLY] = {"*", LEVEL_PRODUCT},
        [EXPR_DIVIDE] = {"/", LEVEL_PRODUCT},
        [EXPR_REMAINDER] = {"%", LEVEL_PRODUCT},
        [EXPR_BIT_AND] = {"&", LEVEL_BITS},
        [EXPR_BIT_OR] = {"|", LEVEL_BITS},
        [EXPR_BIT_XOR] = {"^", LEVEL_BITS},
        [EXPR_SHIFT_LEFT] = {"<<", LEVEL_SHIFT},
        [EXPR_SHIFT_RIGHT] = {">>", LEVEL_SHIFT},
        [EXPR_SHIFT_RIGHT_UNSIGNED] = {">>>", LEVEL_SHIFT},
    };
    ExprOp op = expr_op(term);
    Sort sort = expr_sort(term);
    Expr left = expr_operand(term, 0);
    Expr right = expr_operand(term, 1);
    if (op >= COUNT_OF(operators) || !operators[op].symbol) fatal("operation %u in a contract", op);
    bool is_negative = sort <= SORT_LONG && expr_is_constant(right) && signed_value(right) < 0;
    bool regroups = sort == SORT_INT && expr_op(right) == op && (op == EXPR_MULTIPLY || op == EXPR_ADD);
    Expr regrouped =
        regroups ? expr_binary(op, expr_binary(op, left, expr_operand(right, 0)), expr_operand(right, 1)) : 0;
    if (regrouped) {
        print_operand(printer, regrouped, level);
    } else if (op == EXPR_BIT_XOR && expr_is(right, sort_mask(sort))) {
        bool is_negation = expr_op(left) == EXPR_ADD && expr_operand(left, 1) == right;
        print_prefixed(printer, is_negation ? "-" : "~", is_negation ? expr_operand(left, 0) : left, level);
    } else if (op == EXPR_ADD && is_negative && expr_unary(EXPR_NEGATE, right) != right) {
        print_pair(printer, left, "-", expr_unary(EXPR_NEGATE, right), LEVEL_SUM, level);
    } else if (op == EXPR_MULTIPLY && expr_is_constant(right) && sort == SORT_INT) {
        print_pair(printer, right, "*", left, LEVEL_PRODUCT, level);
    } else {
        print_pair(printer, left, operators[op].symbol, right, operators[op].level, level);
    }
}

void print_operand(Printer *printer, Expr value, Level level) {
    Expr first = expr_operand(value, 0);
    bool is_wide = expr_width(value) == SORT_LONG;
    switch (expr_op(value)) {
    case EXPR_CONSTANT: print_constant(printer, value, level); break;
    case EXPR_VARIABLE:
    case EXPR_APPLY: print_name(printer, value, level); break;
    case EXPR_ITE: print_choice(printer, value, 'I', level); break;
    case EXPR_COMPARE: print_comparison(printer, value, level); break;
    case EXPR_NEGATE: print_prefixed(printer, "-", first, level); break;
    case EXPR_SIGN_EXTEND:
    case EXPR_ZERO_EXTEND: print_extension(printer, value, level); break;
    case EXPR_EXTRACT: print_cast(printer, sort_name(expr_sort(value)), carrier_of(value), level); break;
    case EXPR_CAST: print_cast(printer, sort_name(expr_sort(value)), first, level); break;
    case EXPR_FROM_BITS:
        print_function(printer, is_wide ? "Double.longBitsToDouble" : "Float.intBitsToFloat", first, 0);
        break;
    case EXPR_TO_BITS:
        print_function(printer, is_wide ? "Double.doubleToRawLongBits" : "Float.floatToRawIntBits", first, 0);
        break;
    default: print_arithmetic(printer, value, level);
    }
}

void print_value(Printer *printer, Expr value, char type, Level level) {
    if (type == 'Z') {
        print_condition(printer, term_truth(value), level);
    } else if (type_is_reference(type) && expr_is_constant(value)) {
        print_text(printer, "null");
    } else if (type_is_reference(type) && expr_op(value) == EXPR_ITE) {
        print_choice(printer, value, 'L', level);
    } else if (type == 'C' && print_character(printer, value)) {
        return;
    } else if (strchr("BCSI", type) && expr_sort(value) == SORT_INT &&
               (narrow_type(value) ? narrow_type(value) : 'I') != type) {
        print_cast(printer, type == 'C' ? "char" : sort_name(type_sort(type)), value, level);
    } else {
        print_operand(printer, value, level);
    }
}

static bool is_length(Expr term) {
    const Method *method = term_means(term, MEANS_CALL) ? term_meaning(term)->method : NULL;
    return term_means(term, MEANS_LENGTH) ||
           (method && method->name == SYMBOL("length") && method->owner->name == SYMBOL("java/lang/String"));
}

// Constants go on the right. Else the order is the program's own, or what varies comes first.
static bool is_better_swapped(Expr relation, bool is_negated) {
    Expr left = expr_operand(relation, 0);
    Expr right = expr_operand(relation, 1);
    if (expr_is_constant(left) || expr_is_constant(right)) return expr_is_constant(left);
    if (term_written_first(relation)) return term_written_first(relation) == right;
    if (term_mentions(left, MEANS_BOUND) != term_mentions(right, MEANS_BOUND)) return term_mentions(right, MEANS_BOUND);
    if (expr_op(relation) != EXPR_EQUAL) return is_negated;
    return term_means(left, MEANS_THIS) || term_means(left, MEANS_STATIC);
}

static void print_relation(Printer *printer, Expr literal, bool ascends, Level level) {
    static const char *const symbols[2][3] = {{"<", "<=", ">="}, {">", ">=", "<="}};
    bool is_negated = expr_op(literal) == EXPR_NOT;
    Expr relation = is_negated ? expr_not(literal) : literal;
    Expr left = expr_operand(relation, 0);
    Expr right = expr_operand(relation, 1);
    ExprOp op = expr_op(relation);
    bool swaps = ascends ? is_negated : is_better_swapped(relation, is_negated);
    if (op == EXPR_EQUAL && term_means(left, MEANS_OUTCOME)) {
        print_outcome_test(printer, left, handle_target((Handle)expr_node(right)->bits), is_negated, level);
    } else if (op == EXPR_EQUAL) {
        print_pair(printer, swaps ? right : left, is_negated ? "!=" : "==", swaps ? left : right, LEVEL_EQUALITY,
                   level);
    } else if (is_negated && sort_is_float(expr_sort(left))) {
        print_text(printer, "!");
        print_relation(printer, relation, false, LEVEL_UNARY);
    } else if (is_negated && expr_is(left, 0) && is_length(right)) {
        print_pair(printer, right, "==", left, LEVEL_EQUALITY, level);
    } else {
        const char *symbol = symbols[swaps][is_negated ? 2 : op == EXPR_LESS_EQUAL];
        print_pair(printer, swaps ? right : left, symbol, swaps ? left : right, LEVEL_RELATION, level);
    }
}

static void print_chain(Printer *printer, const Exprs *parts, bool is_conjunction, Level level) {
    bool is_open = print_open(printer, is_conjunction ? LEVEL_AND : LEVEL_OR, level);
    for (size_t i = 0; i < parts->count; i++) {
        Expr part = parts->items[i];
        Expr middle = is_conjunction && i + 1 < parts->count ? term_bounded(part, true) : 0;
        if (i) print_text(printer, is_conjunction ? " && " : " || ");
        if (middle && middle == term_bounded(parts->items[i + 1], false)) {
            print_relation(printer, part, true, LEVEL_BITS);
            print_text(printer, " && ");
            print_relation(printer, parts->items[++i], true, LEVEL_BITS);
        } else {
            print_condition(printer, part, LEVEL_BITS);
        }
    }
    print_close(printer, is_open);
}

static void print_literal(Printer *printer, Expr literal, Level level) {
    bool is_negated = expr_op(literal) == EXPR_NOT;
    Expr atom = is_negated ? expr_not(literal) : literal;
    ExprOp op = expr_op(atom);
    if (op == EXPR_CONSTANT) {
        print_text(printer, expr_is(atom, true) ? "true" : "false");
    } else if (op >= EXPR_EQUAL && op <= EXPR_LESS_EQUAL) {
        print_relation(printer, literal, false, level);
    } else if (term_is_quantifier(atom)) {
        size_t start = printer->text.count;
        if (print_shared(printer, atom, is_negated)) return;
        print_quantifier(printer, atom, is_negated, level);
        shared_note_use(printer, atom, is_negated, start);
    } else if (op == EXPR_ITE && expr_operand(atom, 1) == expr_not(expr_operand(atom, 2))) {
        bool is_open = print_open(printer, LEVEL_EQUALITY, level);
        bool is_inverted = expr_op(expr_operand(atom, 1)) == EXPR_NOT;
        print_condition(printer, expr_operand(atom, 0), LEVEL_UNARY);
        print_text(printer, is_negated != is_inverted ? " != " : " == ");
        print_condition(printer, expr_operand(atom, 1 + is_inverted), LEVEL_UNARY);
        print_close(printer, is_open);
    } else {
        if (is_negated) print_text(printer, "!");
        if (op == EXPR_ITE)
            print_choice(printer, atom, 'Z', is_negated ? LEVEL_UNARY : level);
        else
            print_name(printer, atom, is_negated ? LEVEL_UNARY : level);
    }
}

void print_condition(Printer *printer, Expr condition, Level level) {
    Expr atom = expr_op(condition) == EXPR_NOT ? expr_not(condition) : condition;
    if (expr_op(atom) != EXPR_AND && expr_op(atom) != EXPR_OR) {
        print_literal(printer, condition, level);
        return;
    }
    bool is_conjunction = (expr_op(atom) == EXPR_AND) == (atom == condition);
    Exprs parts = {0};
    term_split(condition, is_conjunction ? EXPR_AND : EXPR_OR, &parts);
    print_chain(printer, &parts, is_conjunction, level);
    VECTOR_FREE(parts);
}
