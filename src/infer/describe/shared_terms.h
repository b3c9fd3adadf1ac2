// Names for the terms that a contract repeats. The contract is printed several times, and each time tells what the
// next name would save.
#pragma once

#include "infer/describe/printer.h"

typedef struct {
    Expr term;
    Symbol name;           // or NULL
    uint32_t uses, length; // in the last printing, all uses together
    bool is_negated;       // the name stands for the opposite of this condition
} SharedTerm;

struct SharedTerms {
    VECTOR(SharedTerm) list;
    Expr defining; // is spelled out although it has a name
};

// False if the term has no name.
bool print_shared(Printer *printer, Expr term, bool is_negated);
// The text from `start` on spells out the term.
void shared_note_use(Printer *printer, Expr term, bool is_negated, size_t start);

typedef struct {
    void (*print)(void *context);               // prints all once, with the printer's names
    bool (*may_name)(void *context, Expr term); // or NULL
    void *context;
} Naming;

// Names terms for as long as that shortens the text. The list then has only those, and each after its parts.
void shared_choose(Printer *printer, const Naming *naming);
// "name = term", over the state at entry.
void print_definition(Printer *printer, const SharedTerm *shared);
