// Writes quantifiers: with JML's words, or as pipelines in Java.
#include "infer/describe/printer.h"
#include "infer/terms/access.h"
#include "infer/terms/prove.h"

static Symbol bound_name(const Printer *printer, unsigned depth) {
    for (unsigned i = 0;; i++) {
        Symbol name = i < 4 ? symbol_of_bytes(&"kjmn"[i], 1) : symbol_format("k%u", i - 2);
        if (!name_is_in_scope(printer, name) && !depth--) return name;
    }
}

// Java's pipelines make no difference between an index and an accumulator.
static Symbol variable_name(const Printer *printer, unsigned depth) {
    unsigned accumulators = (unsigned)__builtin_popcount(printer->accumulators & ((1U << depth) - 1));
    if (!(printer->accumulators >> depth & 1)) return bound_name(printer, depth - accumulators);
    for (unsigned i = 1;; i++) {
        Symbol name = i == 1 ? SYMBOL("acc") : symbol_format("acc%u", i);
        if (!name_is_in_scope(printer, name) && !accumulators--) return name;
    }
}

void printer_bind(Printer *printer, Expr variable) {
    if (printer->bound_count == DEEPEST_QUANTIFIER) fatal("quantifiers are nested too deeply");
    printer->bound[printer->bound_count++] = variable;
}

void print_bound(Printer *printer, Expr variable, Level level) {
    unsigned depth = printer->bound_count;
    while (depth && term_core(printer->bound[depth - 1]) != variable) depth--;
    if (!depth) fatal("a contract has a free variable");
    // In a fold over longs or doubles, the index has the accumulator's type.
    bool is_wide = printer->bound[depth - 1] != variable;
    bool is_open = is_wide && print_open(printer, LEVEL_UNARY, level);
    print_text(printer, "%s%s", is_wide ? "(int) " : "", variable_name(printer, depth - 1));
    print_close(printer, is_open);
}

void print_range(Printer *printer, Expr bound, Expr low, Expr high) {
    print_operand(printer, low, LEVEL_SUM);
    print_text(printer, " <= ");
    print_bound(printer, bound, LEVEL_SUM);
    print_text(printer, " && ");
    print_bound(printer, bound, LEVEL_SUM);
    print_text(printer, " < ");
    print_operand(printer, high, LEVEL_SUM);
}

static void print_body(Printer *printer, Expr body) {
    if (expr_sort(body) == SORT_BOOL)
        print_condition(printer, body, LEVEL_ANY);
    else
        print_as_number(printer, body, LEVEL_ANY);
}

static void print_jml_quantifier(Printer *printer, const char *keyword, Expr term, Expr filter, Expr body) {
    Expr bound = term_argument(term, PART_BOUND);
    printer_bind(printer, bound);
    print_text(printer, "(\\%s int %s; ", keyword, variable_name(printer, printer->bound_count - 1));
    print_range(printer, bound, term_argument(term, PART_LOW), term_argument(term, PART_HIGH));
    if (filter) print_text(printer, " && ");
    if (filter) print_condition(printer, filter, LEVEL_AND);
    print_text(printer, "; ");
    print_body(printer, body);
    print_text(printer, ")");
    printer_unbind(printer);
}

static void print_stage(Printer *printer, const char *name, Expr term, Expr body) {
    printer_bind(printer, term_argument(term, PART_BOUND));
    print_text(printer, ".%s(%s -> ", name, variable_name(printer, printer->bound_count - 1));
    print_body(printer, body);
    print_text(printer, ")");
    printer_unbind(printer);
}

static void print_stream(Printer *printer, Expr term) {
    print_text(printer, "java.util.stream.IntStream.range(");
    print_operand(printer, term_argument(term, PART_LOW), LEVEL_ANY);
    print_text(printer, ", ");
    print_operand(printer, term_argument(term, PART_HIGH), LEVEL_ANY);
    print_text(printer, ")");
}

static void print_reference_fold(Printer *printer, Expr term) {
    Expr start = term_argument(term, PART_START);
    Expr bound = term_argument(term, PART_BOUND);
    print_stream(printer, term);
    print_text(printer, ".boxed().reduce(");
    if (term_type(start) != term_type(term)) {
        print_text(printer, "(");
        print_type(printer, term_type(term));
        print_text(printer, ") ");
    }
    print_value(printer, start, 'L', term_type(start) == term_type(term) ? LEVEL_ANY : LEVEL_PRIMARY);
    printer_bind(printer, expr_resize(bound, SORT_LONG, true));
    printer_bind(printer, term_argument(term, PART_ACCUMULATOR));
    Symbol so_far = variable_name(printer, printer->bound_count - 1);
    Symbol index = variable_name(printer, printer->bound_count - 2);
    print_text(printer, ", (%s, %s) -> ", so_far, index);
    print_value(printer, term_argument(term, PART_BODY), 'L', LEVEL_ANY);
    print_text(printer, ", (%s, %s) -> %s)", so_far, index, so_far);
    printer->bound_count -= 2;
}

// A sequential stream reduces from the left, whatever the operation.
static void print_fold(Printer *printer, Expr term, Level level) {
    Sort sort = expr_sort(term);
    Expr bound = term_argument(term, PART_BOUND);
    Expr accumulator = term_argument(term, PART_ACCUMULATOR);
    Expr step = term_argument(term, PART_BODY);
    bool is_open = sort == SORT_FLOAT && print_open(printer, LEVEL_UNARY, level);
    if (sort == SORT_FLOAT) print_text(printer, "(float) ");
    print_stream(printer, term);
    print_text(printer, "%s.reduce(",
               sort == SORT_INT    ? ""
               : sort == SORT_LONG ? ".asLongStream()"
                                   : ".asDoubleStream()");
    print_operand(printer, term_argument(term, PART_START), LEVEL_ANY);
    if (sort == SORT_FLOAT) {
        Expr wide = term_make((Meaning){MEANS_BOUND, .type = SYMBOL("D"), .source = accumulator}, NULL, 0);
        step = term_replace(step, accumulator, expr_cast(wide, SORT_FLOAT));
        accumulator = wide;
    }
    printer_bind(printer, sort == SORT_INT ? bound : expr_resize(bound, SORT_LONG, true));
    printer_bind(printer, accumulator);
    print_text(printer, ", (%s, %s) -> ", variable_name(printer, printer->bound_count - 1),
               variable_name(printer, printer->bound_count - 2));
    print_operand(printer, step, LEVEL_ANY);
    print_text(printer, ")");
    printer->bound_count -= 2;
    print_close(printer, is_open);
}

static void print_sum(Printer *printer, Expr term) {
    Expr body = term_argument(term, PART_BODY);
    Expr filter = 0;
    if (expr_op(body) == EXPR_ITE && (expr_is(expr_operand(body, 1), 0) || expr_is(expr_operand(body, 2), 0))) {
        bool is_inverted = expr_is(expr_operand(body, 1), 0);
        filter = is_inverted ? expr_not(expr_operand(body, 0)) : expr_operand(body, 0);
        body = expr_operand(body, 1 + is_inverted);
    }
    if (printer->is_jml) {
        print_jml_quantifier(printer, "sum", term, filter, body);
        return;
    }
    print_stream(printer, term);
    if (filter) print_stage(printer, "filter", term, filter);
    print_stage(printer, expr_sort(term) == SORT_LONG ? "mapToLong" : "map", term, body);
    print_text(printer, ".sum()");
}

// JML has words for some folds. Its \max and \min of nothing are the least and the greatest value.
static bool print_named_fold(Printer *printer, Expr term) {
    Expr parts[EXPR_MOST_ARGUMENTS];
    term_arguments(term, parts);
    Sort sort = expr_sort(term);
    Expr so_far = parts[PART_ACCUMULATOR];
    Expr step = term_unfolded(parts[PART_BODY]);
    bool is_choice = expr_op(step) == EXPR_ITE;
    if (sort_is_float(sort) || (!is_choice && expr_op(step) != EXPR_MULTIPLY)) return false;
    Expr first = expr_operand(step, is_choice);
    Expr second = expr_operand(step, is_choice + 1);
    Expr item = first == so_far ? second : first;
    if ((first != so_far && second != so_far) || expr_contains(item, so_far) || !can_name_term(printer->owner, item))
        return false;
    bool is_min = is_choice && expr_operand(step, 0) == term_less(first, second);
    if (is_choice && !is_min && expr_operand(step, 0) != term_less(second, first)) return false;
    uint64_t neutral = is_choice ? (sort_mask(sort) >> 1) + !is_min : 1;
    Expr low = parts[PART_LOW];
    // A loop from 1 that starts with element 0, which must then exist.
    Expr element = term_core(parts[PART_START]);
    if (expr_is(low, 1) && term_replace(item, parts[PART_BOUND], expr_int(0)) == parts[PART_START] &&
        term_means(element, MEANS_ELEMENT) && parts[PART_HIGH] == term_length(term_argument(element, 0)))
        low = expr_int(0);
    else if (!expr_is(parts[PART_START], neutral))
        return false;
    parts[PART_LOW] = low;
    Expr widened = expr_apply(expr_node(term)->detail, parts, PART_START + 1);
    print_jml_quantifier(printer, !is_choice ? "product" : is_min ? "min" : "max", widened, 0, item);
    return true;
}

// (\fold int k; range; T acc = start; step)
static void print_own_fold(Printer *printer, Expr term) {
    Symbol type = term_meaning(term)->type;
    Expr bound = term_argument(term, PART_BOUND);
    printer_bind(printer, bound);
    print_text(printer, "%s(\\fold int %s; ", printer->is_brief ? "" : NOT_JML,
               variable_name(printer, printer->bound_count - 1));
    print_range(printer, bound, term_argument(term, PART_LOW), term_argument(term, PART_HIGH));
    print_text(printer, "; ");
    print_type(printer, type);
    uint32_t outer = printer->accumulators;
    printer->accumulators |= 1U << printer->bound_count;
    printer_bind(printer, term_argument(term, PART_ACCUMULATOR));
    print_text(printer, " %s = ", variable_name(printer, printer->bound_count - 1));
    print_value(printer, term_argument(term, PART_START), *type, LEVEL_ANY);
    print_text(printer, "; ");
    print_value(printer, term_argument(term, PART_BODY), *type, LEVEL_ANY);
    print_text(printer, ")");
    printer->bound_count -= 2;
    printer->accumulators = outer;
}

void print_quantifier(Printer *printer, Expr term, bool is_negated, Level level) {
    MeaningKind kind = term_meaning(term)->kind;
    Expr body = term_argument(term, PART_BODY);
    if (kind == MEANS_FOLD && printer->is_jml) {
        if (term_type(term) || !print_named_fold(printer, term)) print_own_fold(printer, term);
    } else if (kind == MEANS_FOLD && term_type(term)) {
        print_reference_fold(printer, term);
    } else if (kind == MEANS_FOLD) {
        print_fold(printer, term, level);
    } else if (kind == MEANS_SUM) {
        print_sum(printer, term);
    } else if (printer->is_jml && kind == MEANS_FORALL) {
        print_jml_quantifier(printer, is_negated ? "exists" : "forall", term, 0, is_negated ? expr_not(body) : body);
    } else if (printer->is_jml) {
        print_jml_quantifier(printer, kind == MEANS_FIRST ? "min" : "max", term, expr_not(body),
                             term_argument(term, PART_BOUND));
    } else if (kind == MEANS_FORALL) {
        print_stream(printer, term);
        print_stage(printer, is_negated ? "anyMatch" : "allMatch", term, is_negated ? expr_not(body) : body);
    } else {
        print_stream(printer, term);
        print_stage(printer, "filter", term, expr_not(body));
        print_text(printer, ".%s().getAsInt()", kind == MEANS_FIRST ? "findFirst" : "max");
    }
}
