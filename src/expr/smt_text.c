// Writes a query as an SMT-LIB 2 script, with standard commands only and the smallest logic that holds it.
#include "expr/smt.h"

#include <inttypes.h>

#define SMT_ROW(name, text, function, shape) {text, SHAPE_##shape},
static const struct {
    const char *text;
    SmtShape shape;
} operations[] = {SMT_OPERATIONS(SMT_ROW)};

static FILE *script;
static VECTOR(char *) texts;
static Strings variables;
static Map declared;

static SmtTerm keep(char *text) {
    VECTOR_PUSH(texts, text);
    return text;
}

static const char *sort_text(Sort sort) {
    if (sort == SORT_BOOL) return "Bool";
    if (sort_is_float(sort)) return sort == SORT_FLOAT ? "(_ FloatingPoint 8 24)" : "(_ FloatingPoint 11 53)";
    return keep(format_text("(_ BitVec %u)", sort));
}

// Each term gets a name, so that shared ones are written once.
static SmtTerm define(Sort sort, const char *head, const SmtTerm *operands, size_t count) {
    const char *name = keep(format_text("t!%zu", texts.count));
    fprintf(script, "(define-fun %s () %s (%s", name, sort_text(sort), head);
    for (size_t i = 0; i < count && operands[i]; i++) fprintf(script, " %s", (const char *)operands[i]);
    fputs("))\n", script);
    return (SmtTerm)name;
}

static SmtTerm write_number(Sort sort, uint64_t value) {
    return keep(format_text("(_ bv%" PRIu64 " %u)", value, sort));
}

static SmtTerm write_operation(SmtOp op, Sort sort, unsigned index, const SmtTerm operands[3]) {
    const char *head = operations[op].text;
    switch (operations[op].shape) {
    case SHAPE_NULLARY: return (SmtTerm)head;
    case SHAPE_EXTEND: head = keep(format_text("(_ %s %u)", head, index)); break;
    case SHAPE_EXTRACT: head = keep(format_text("(_ %s %u %u)", head, index + sort - 1, index)); break;
    case SHAPE_REINTERPRET:
    case SHAPE_TO_FLOAT: head = sort == SORT_FLOAT ? "(_ to_fp 8 24)" : "(_ to_fp 11 53)"; break;
    case SHAPE_TO_INTEGER: head = keep(format_text("(_ %s %u)", head, sort)); break;
    default: break;
    }
    return define(sort, head, operands, 3);
}

static char *quoted_name(Expr term) {
    if (expr_op(term) == EXPR_TO_BITS) return keep(format_text("bits!%u", term));
    uint32_t number = expr_node(term)->detail;
    const char *name = expr_declaration(number)->name;
    return keep(strpbrk(name, "|\\") ? format_text("name!%u", number) : format_text("|%s|", name));
}

static SmtTerm write_unknown(Expr term, const SmtTerm *arguments, size_t count) {
    char *name = quoted_name(term);
    if (!count || !(*map_slot(&declared, expr_node(term)->detail))++) {
        fprintf(script, "(declare-fun %s (", name);
        for (Expr link = count ? expr_operand(term, 0) : 0; link; link = expr_operand(link, 1))
            fprintf(script, "%s%s", sort_text(expr_sort(expr_operand(link, 0))), expr_operand(link, 1) ? " " : "");
        fprintf(script, ") %s)\n", sort_text(expr_sort(term)));
    }
    if (expr_op(term) == EXPR_VARIABLE) VECTOR_PUSH(variables, name);
    return count ? define(expr_sort(term), name, arguments, count) : name;
}

static void write_assertion(SmtTerm condition) { fprintf(script, "(assert %s)\n", (const char *)condition); }

void smt_write(FILE *file, const Expr *conditions, size_t count) {
    static const SmtBuilder writer = {write_number, write_operation, write_unknown, write_assertion};
    unsigned contents = 0;
    for (size_t i = 0; i < count; i++) contents |= expr_node(conditions[i])->contents;
    const char *logic = contents & EXPR_HAS_APPLY ? "QF_UFBV" : "QF_BV";
    if (contents & EXPR_HAS_FLOAT) logic = contents & EXPR_HAS_APPLY ? "ALL" : "QF_BVFP";
    script = file;
    fprintf(file, "(set-option :produce-models true)\n(set-logic %s)\n", logic);
    Map translated = {0};
    smt_translate(&writer, conditions, count, &translated);
    fputs("(check-sat)\n", file);
    for (size_t i = 0; i < variables.count; i++) fprintf(file, "%s%s", i ? " " : "(get-value (", variables.items[i]);
    fputs(variables.count ? "))\n(exit)\n" : "(exit)\n", file);
    VECTOR_EACH (text, texts) free(*text);
    VECTOR_FREE(texts);
    VECTOR_FREE(variables);
    map_free(&translated);
    map_free(&declared);
}
