// Java's names as terms: parameters, fields, elements, calls and quantifiers, all over the state at method entry.
//
// A reference is a 32-bit term, and 0 is null. A value is as a register holds it: booleans and narrow numbers are ints.
#pragma once

#include "expr/evaluate.h"
#include "runtime/classes/class.h"

typedef enum {
    MEANS_NOTHING, // an operation or a constant
    MEANS_THIS,
    MEANS_PARAMETER,
    MEANS_STATIC,
    MEANS_STRING,   // the literal `name`
    MEANS_CLASS,    // `class`.class
    MEANS_FRESH,    // an object that the call made
    MEANS_UNKNOWN,  // with a `name` if it is not null
    MEANS_BOUND,    // the variable of a quantifier
    MEANS_STAND_IN, // for the solver, in place of the quantifier `source`
    MEANS_HARD,     // (left, right): for the solver, in place of the operation `number`
    MEANS_FIELD,    // (object)
    MEANS_ELEMENT,  // (array, index)
    MEANS_LENGTH,   // (array)
    MEANS_CAST,     // (object), with a CastKind as `number`
    MEANS_INSTANCE, // (object)
    MEANS_CALL,     // (receiver or 0, arguments...); that of a constructor gives the new object
    MEANS_OUTCOME,  // of the same call: 0 if it returns, else the handle of the class that it throws
    MEANS_CONCAT,   // (0, arguments...) by the recipe `name`, with the descriptor `signature`
    MEANS_ARRAY,    // (0, elements...): a new array
    MEANS_LAMBDA,   // (0, captures...) for the body `method`; the low byte of `number` is its ReferenceKind
    // Quantifiers: (k, low, high, body), over low <= k < high.
    MEANS_FORALL,
    MEANS_FIRST, // the least k for which the body is false
    MEANS_LAST,  // the greatest
    MEANS_SUM,
    MEANS_FOLD, // (k, low, high, body, accumulator, start)
} MeaningKind;

enum { PART_BOUND, PART_LOW, PART_HIGH, PART_BODY, PART_ACCUMULATOR, PART_START };

typedef enum {
    CAST_CHECKED,
    CAST_CERTAIN, // generic types rule out that it fails
    CAST_IMPLIED, // and source code would not even write it
} CastKind;

typedef struct {
    MeaningKind kind;
    Expr source;
    Symbol type; // a descriptor
    Symbol name, signature;
    const Field *field;
    const Method *method;
    Class *class;
    uint64_t number; // tells apart terms that agree in all else
} Meaning;

const Meaning *term_meaning(Expr term);
static inline bool term_means(Expr term, MeaningKind kind) { return term_meaning(term)->kind == kind; }
static inline bool term_is_quantifier(Expr term) { return term_meaning(term)->kind >= MEANS_FORALL; }

// A variable, or with arguments an application. Its sort is the exact one of `meaning.type`.
Expr term_make(Meaning meaning, const Expr *arguments, size_t count);
Expr term_argument(Expr term, unsigned index);
size_t term_arguments(Expr term, Expr arguments[EXPR_MOST_ARGUMENTS]);

Sort type_sort(char type);
Sort register_sort(char type);
char sort_letter(Sort sort);
// From a type's exact sort to a register's, and from a register's to the condition that a boolean stands for.
Expr term_widen(Expr term, char type);
Expr term_truth(Expr value);
// A register's constant has no sort until it is used.
Expr term_as(Expr value, Sort sort);

// The declared type of a reference, or NULL for null and for numbers.
Symbol term_type(Expr term);
// Whether this is the receiver of the constructor that is walked, which may be of a subclass.
static inline bool term_is_new_receiver(Expr term) { return term_means(term, MEANS_FRESH) && term_meaning(term)->name; }
// Whether a fresh object's class is only a bound: it is that receiver, or the copy of an array of references.
static inline bool term_may_be_of_subclass(Expr fresh) { return term_meaning(fresh)->signature != NULL; }
// The class of a reference type as the program sees it, or NULL.
Class *type_class(Symbol descriptor);
Symbol type_at(const char *descriptor);

Expr term_this(Class *class);
// The receiver (0 for a static method), then the parameters. Gives their number.
size_t term_parameters(const Method *method, Expr values[EXPR_MOST_ARGUMENTS]);
Expr term_static(const Field *field);
Expr term_field(const Field *field, Expr object);
Expr term_element(Expr array, Expr index, char type);
Expr term_length(Expr array);
Expr term_call(const Method *method, const Expr *arguments, size_t count);
Expr term_outcome(const Method *method, const Expr *arguments, size_t count);
Expr term_cast(Expr object, Class *class, CastKind kind);
Expr term_instance(Expr object, Class *class);
// Whether the term is a call of the JDK's method with that name, in a class whose name begins so.
bool term_calls(Expr term, const char *owner, const char *name);
Expr term_quantifier(MeaningKind kind, Expr bound, Expr low, Expr high, Expr body);
// For a fold over k, the value that its accumulator has when k is reached.
Expr term_fold_so_far(Expr fold);
// What lies under a widening and under casts.
Expr term_core(Expr value);

static inline Expr term_equal(Expr left, Expr right) { return expr_relation(EXPR_EQUAL, left, right); }
static inline Expr term_less(Expr left, Expr right) { return expr_relation(EXPR_LESS, left, right); }
static inline Expr term_at_most(Expr left, Expr right) { return expr_relation(EXPR_LESS_EQUAL, left, right); }
static inline Expr term_plus(Expr left, int32_t step) { return expr_binary(EXPR_ADD, left, expr_int(step)); }
static inline Expr term_implies(Expr premise, Expr conclusion) { return expr_or(expr_not(premise), conclusion); }
static inline Expr term_within(Expr value, Expr low, Expr high) {
    return expr_and(term_at_most(low, value), term_less(value, high));
}
// Whether a sum or difference of integers does not overflow.
Expr term_is_exact(ExprOp op, Expr left, Expr right);
// Whether two references are the same object.
Expr term_same_object(Expr first, Expr second);
static inline Expr term_not_null(Expr object) { return expr_not(term_same_object(object, expr_int(0))); }
// Whether two values of one type are equal in every bit.
Expr term_same_value(Expr first, Expr second);

// The term that a literal bounds from below (as `low <= x` or `low < x`) or from above; else 0.
Expr term_bounded(Expr literal, bool from_below);

// Remembers which operand of a comparison the program wrote first, and tells; 0 if it never wrote this one.
void term_note_first(Expr relation, Expr operand);
Expr term_written_first(Expr relation);

// The operands of a chain of && or of ||, in order, with negations pushed through.
void term_split(Expr condition, ExprOp connective, Exprs *parts);
Expr term_join(const Expr *parts, size_t count, ExprOp connective);

// Rebuilds a term with `change` applied to each direct operand or argument.
Expr term_map(Expr term, Expr (*change)(Expr term, void *context), void *context);
// Whether the term is a quantifier over a variable that is free in the other, as when a loop has run twice.
bool term_rebinds(Expr term, Expr other);
// Replaces free occurrences, all at once.
Expr term_replace_all(Expr term, const Expr *old, const Expr *replacements, size_t count);
static inline Expr term_replace(Expr term, Expr old, Expr replacement) {
    return term_replace_all(term, &old, &replacement, 1);
}
// `term`, which speaks of the method's parameters, for a call with these arguments.
Expr term_instantiate(Expr term, const Method *method, const Expr *arguments);

bool term_mentions(Expr term, MeaningKind kind);
// Its nodes as a tree, which is roughly its length in print. Stops growing at TERM_HUGE.
enum { TERM_HUGE = 1 << 20 };
uint32_t term_size(Expr term);

// Its distinct nodes, which is roughly its length where shared terms have names.
uint32_t term_distinct_size(const Expr *terms, size_t count);

typedef struct {
    Class *thrown;
    Expr when;
} CallFailure;

// What is known of a method that stands in terms by name. The terms speak of its parameters, and are 0 when unknown.
typedef struct {
    Expr value, returns;
    VECTOR(CallFailure) failures; // all the ways in which it throws, or none
    bool is_never_null;
} CallDefinition;

CallDefinition *call_definition(const Method *method);
