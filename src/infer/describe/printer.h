// Writes terms as Java or as JML.
#pragma once

#include "infer/describe/specification.h"
#include "infer/terms/effects.h"

enum { DEEPEST_QUANTIFIER = 16 };

// Marks what JML cannot say, in text that is meant to be JML. No name or literal is printed with this byte.
#define NOT_JML "\1"
static inline bool text_is_jml(const char *text) { return !strchr(text, *NOT_JML); }

typedef struct SharedTerms SharedTerms;

typedef struct {
    const Class *owner;   // the class inside which the text stands
    const Method *method; // whose parameters are in scope, or NULL
    bool is_jml;
    bool is_brief;          // for the report: JML with cupper's own terms, simple names and implicit boxing
    const Effects *effects; // what these may change is put in `\old`; or NULL
    Expr bound[DEEPEST_QUANTIFIER];
    unsigned bound_count;
    uint32_t accumulators; // a bit for each of `bound` that is one of a `\fold`
    SharedTerms *shared;   // or NULL
    Callees *callees;      // receives the program's methods that JML calls; or NULL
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
// Nothing for no items.
void print_list(Printer *printer, const char *opening, const Strings *items, const char *separator);
// Gives the text so far, which the caller frees, and starts afresh.
char *printer_take(Printer *printer);

// Each adds parentheses if the term binds less tightly than `level`.
void print_condition(Printer *printer, Expr condition, Level level);
// A register's value, as an expression of exactly the type with this descriptor letter.
void print_value(Printer *printer, Expr value, char type, Level level);
// A value whose type Java may widen to the term's, as in arithmetic and comparisons.
void print_operand(Printer *printer, Expr value, Level level);
// Where Java would box a primitive by itself, and where it would unbox an object.
void print_as_object(Printer *printer, Expr value);
void print_as_number(Printer *printer, Expr value, Level level);
// The object that the report may print for a number, or 0.
Expr unboxed_object(const Printer *printer, Expr value);
// A variable, a read, a call or a quantifier.
void print_name(Printer *printer, Expr term, Level level);
// A read, with `\old` only around its parts.
void print_location(Printer *printer, Expr read);
// The call that observes a location, without its receiver.
void print_observation(Printer *printer, Location at);
// The call of a MEANS_CALL or MEANS_OUTCOME term.
void print_call(Printer *printer, Expr term);
// The call of a MEANS_OUTCOME term, or its shared name.
void print_attempt(Printer *printer, Expr outcome);
// JML may call only what is marked pure.
void printer_note_call(Printer *printer, const Method *method);
// The object in front of a member of `owner`, with its dot.
void print_receiver(Printer *printer, Expr object, Class *owner, bool is_hidden_below);
void print_outcome_test(Printer *printer, Expr outcome, const Class *thrown, bool is_negated, Level level);
void print_quantifier(Printer *printer, Expr term, bool is_negated, Level level);
void print_class(Printer *printer, const Class *class);
void print_type(Printer *printer, Symbol descriptor);
void print_identifier(Printer *printer, Symbol name);
void print_string(Printer *printer, const char *text, const char *end);
// Whether a parameter or a field has the name.
bool name_is_in_scope(const Printer *printer, Symbol name);
// A field's name, or the call of its getter; by itself, and as one of `this`.
void print_member(Printer *printer, const Field *field);
// Whether the field's name means another field in an object of this class.
bool field_is_hidden_in(const Class *class, const Field *field);
// Whether Java would take a choice of two references for one of numbers, and give a box of another class.
bool choice_would_unbox(Expr choice);
void print_field_name(Printer *printer, const Field *field);

// Names a bound variable until the matching call of printer_unbind.
void printer_bind(Printer *printer, Expr variable);
static inline void printer_unbind(Printer *printer) { printer->bound_count--; }
void print_bound(Printer *printer, Expr variable, Level level);
// "low <= k && k < high".
void print_range(Printer *printer, Expr bound, Expr low, Expr high);

static inline bool print_open(Printer *printer, Level own, Level wanted) {
    if (own < wanted) print_text(printer, "(");
    return own < wanted;
}
static inline void print_close(Printer *printer, bool is_open) {
    if (is_open) print_text(printer, ")");
}
