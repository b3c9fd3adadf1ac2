// Writes terms as Java or as JML.
#pragma once

#include "infer/terms/effects.h"

enum { DEEPEST_QUANTIFIER = 16 };

typedef struct {
    const Class *owner;   // the class inside which the text stands
    const Method *method; // whose parameters are in scope, or NULL
    bool is_jml;
    bool is_brief;          // for the report: `\returns(call)` in place of a lambda that tries the call
    const Effects *effects; // what these may change is put in `\old`; or NULL
    Expr bound[DEEPEST_QUANTIFIER];
    unsigned bound_count;
    Bytes text;
} Printer;

// Java's levels of precedence, from the loosest.
typedef enum {
    LEVEL_ANY,
    LEVEL_CHOICE,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_BITS,
    LEVEL_EQUALITY,
    LEVEL_RELATION,
    LEVEL_SHIFT,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_UNARY,
    LEVEL_PRIMARY,
} Level;

void print_text(Printer *printer, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Gives the text so far, which the caller frees, and starts afresh.
char *printer_take(Printer *printer);

// Each adds parentheses if the term binds less tightly than `level`.
void print_condition(Printer *printer, Expr condition, Level level);
// A register's value, as an expression of exactly the type with this descriptor letter.
void print_value(Printer *printer, Expr value, char type, Level level);
// A value whose type Java may widen to the term's, as in arithmetic and comparisons.
void print_operand(Printer *printer, Expr value, Level level);
// A variable, a read, a call or a quantifier.
void print_name(Printer *printer, Expr term, Level level);
// A read, with `\old` only around its parts.
void print_location(Printer *printer, Expr read);
// The call that observes a location, without its receiver.
void print_observation(Printer *printer, Location at);
// The call of a MEANS_CALL or MEANS_OUTCOME term.
void print_call(Printer *printer, Expr term);
void print_outcome_test(Printer *printer, Expr outcome, const Class *thrown, bool is_negated, Level level);
void print_quantifier(Printer *printer, Expr term, bool is_negated, Level level);
void print_class(Printer *printer, const Class *class);
void print_type(Printer *printer, Symbol descriptor);
void print_identifier(Printer *printer, Symbol name);
// A field's name, or the call of its getter; by itself, and as one of `this`.
void print_member(Printer *printer, const Field *field);
void print_field_name(Printer *printer, const Field *field);

// Names a bound variable until the matching call of printer_unbind.
void printer_bind(Printer *printer, Expr variable);
static inline void printer_unbind(Printer *printer) { printer->bound_count--; }
// "low <= k && k < high".
void print_range(Printer *printer, Expr bound, Expr low, Expr high);

static inline bool print_open(Printer *printer, Level own, Level wanted) {
    if (own < wanted) print_text(printer, "(");
    return own < wanted;
}
static inline void print_close(Printer *printer, bool is_open) {
    if (is_open) print_text(printer, ")");
}
