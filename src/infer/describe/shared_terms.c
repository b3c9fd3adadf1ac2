// Chooses greedily, and takes a name from the term's getter or type.
#include "infer/describe/shared_terms.h"

#include "base/files.h"
#include "base/text.h"

#include <ctype.h>

enum { MOST_NAMES = 8, SHORTEST_NAMED = 18, USUAL_NAME = 6, COST_OF_DEFINITION = 30 };

#define RESERVED                                                                                                     \
    "abstract assert boolean break byte case catch char class const continue default do double else enum extends "   \
    "false final finally float for goto if implements import instanceof int interface java long native new null "    \
    "package private protected public return short static strictfp super switch synchronized this throw throws "     \
    "transient true try void volatile while when with from otherwise let old also pure model ghost helper instance " \
    "acc k j m n"

static SharedTerm *entry_for(const Printer *printer, Expr term) {
    if (!printer->shared || term == printer->shared->defining) return NULL;
    VECTOR_EACH (entry, printer->shared->list)
        if (entry->term == term) return entry;
    return NULL;
}

bool print_shared(Printer *printer, Expr term, bool is_negated) {
    SharedTerm *entry = entry_for(printer, term);
    if (!entry || !entry->name) return false;
    entry->uses++;
    print_text(printer, "%s%s", is_negated != entry->is_negated ? "!" : "", entry->name);
    return true;
}

void shared_note_use(Printer *printer, Expr term, bool is_negated, size_t start) {
    size_t length = printer->text.count - start;
    if (!printer->shared || term == printer->shared->defining || expr_op(term) != EXPR_APPLY ||
        (term_means(term, MEANS_FIELD) && term_means(term_argument(term, 0), MEANS_THIS)) || length < SHORTEST_NAMED ||
        memchr(printer->text.items + start, *NOT_JML, length))
        return;
    for (unsigned i = 0; i < printer->bound_count; i++)
        if (expr_contains(term, term_core(printer->bound[i]))) return;
    if (!entry_for(printer, term)) VECTOR_PUSH(printer->shared->list, (SharedTerm){term, .is_negated = is_negated});
    SharedTerm *entry = entry_for(printer, term);
    entry->uses++;
    entry->length += (uint32_t)length;
}

// "places" for "getDecimalPlaces", and "decimal" for "Ljava/math/BigDecimal;".
static Symbol last_word(const char *text) {
    const char *end = text + strcspn(text, ";");
    const char *start = end;
    while (start > text && islower((unsigned char)start[-1])) start--;
    if (start > text && isupper((unsigned char)start[-1])) start--;
    return start < end ? symbol_format("%c%.*s", tolower(*start), (int)(end - start - 1), start + 1) : "value";
}

static Symbol suggested_name(const SharedTerm *shared) {
    const Meaning *meaning = term_meaning(shared->term);
    Symbol type = term_type(shared->term);
    switch (meaning->kind) {
    case MEANS_FORALL: return shared->is_negated ? "found" : "all";
    case MEANS_FIRST: return "first";
    case MEANS_LAST: return "last";
    case MEANS_SUM: return "sum";
    case MEANS_FOLD: return "folded";
    case MEANS_INSTANCE: return "fits";
    case MEANS_LENGTH: return "length";
    case MEANS_FIELD: return last_word(meaning->field->name);
    default: break;
    }
    Symbol called = meaning->method ? meaning->method->name : NULL;
    if (called && text_starts_with(called, "get") && isupper((unsigned char)called[3]) &&
        !text_has_word(RESERVED, last_word(called)))
        return last_word(called);
    if (called && expr_sort(shared->term) == SORT_BOOL) return "holds";
    if (called && !type) return text_starts_with(called, "compare") ? "order" : last_word(called);
    if (!type || type == SYMBOL("Ljava/lang/Object;")) return "item";
    return type[0] == '[' ? "items" : type == SYMBOL("Ljava/lang/String;") ? "text" : last_word(type);
}

static bool is_taken(const Printer *printer, Symbol name) {
    VECTOR_EACH (entry, printer->shared->list)
        if (entry->name == name) return true;
    return text_has_word(RESERVED, name) || name_is_in_scope(printer, name);
}

static Symbol free_name(const Printer *printer, const SharedTerm *shared) {
    Symbol stem = symbol_of(suggested_name(shared));
    if (strlen(stem) < 2 || text_has_word(RESERVED, stem)) stem = SYMBOL("value");
    Symbol name = stem;
    for (unsigned number = 2; is_taken(printer, name); number++) name = symbol_format("%s%u", stem, number);
    return name;
}

void print_definition(Printer *printer, const SharedTerm *shared) {
    const Effects *effects = printer->effects;
    Expr term = shared->term;
    printer->effects = NULL;
    printer->shared->defining = term;
    print_text(printer, "%s = ", shared->name);
    if (expr_sort(term) == SORT_BOOL)
        print_condition(printer, shared->is_negated ? expr_not(term) : term, LEVEL_ANY);
    else
        print_name(printer, term, LEVEL_ANY);
    printer->shared->defining = 0;
    printer->effects = effects;
}

static void count_uses(Printer *printer, const Naming *naming) {
    VECTOR_EACH (entry, printer->shared->list) entry->uses = entry->length = 0;
    naming->print(naming->context);
    // Printing may move the list.
    for (size_t i = 0; i < printer->shared->list.count; i++) {
        SharedTerm entry = printer->shared->list.items[i];
        if (!entry.name) continue;
        print_definition(printer, &entry);
        free(printer_take(printer));
    }
}

static int64_t saving(const SharedTerm *entry) {
    if (entry->name || entry->uses < 2) return 0;
    return (int64_t)entry->length - entry->length / entry->uses - entry->uses * USUAL_NAME - COST_OF_DEFINITION;
}

static int compare_sizes(const void *first, const void *second) {
    Expr one = ((const SharedTerm *)first)->term;
    Expr other = ((const SharedTerm *)second)->term;
    if (term_size(one) != term_size(other)) return term_size(one) < term_size(other) ? -1 : 1;
    return (one > other) - (one < other);
}

void shared_choose(Printer *printer, const Naming *naming) {
    SharedTerms *shared = printer->shared;
    for (unsigned names = 0;; names++) {
        count_uses(printer, naming);
        SharedTerm *best = NULL;
        VECTOR_EACH (entry, shared->list)
            if (saving(entry) > (best ? saving(best) : 0) &&
                (!naming->may_name || naming->may_name(naming->context, entry->term)))
                best = entry;
        if (!best || names == MOST_NAMES) break;
        best->name = free_name(printer, best);
    }
    size_t kept = 0;
    VECTOR_EACH (entry, shared->list)
        if (entry->name && entry->uses > 1) shared->list.items[kept++] = *entry;
    shared->list.count = kept;
    if (kept) qsort(shared->list.items, kept, sizeof(SharedTerm), compare_sizes);
    // Names that differ by a number count upwards.
    VECTOR_EACH (entry, shared->list) entry->name = NULL;
    VECTOR_EACH (entry, shared->list) entry->name = free_name(printer, entry);
}
