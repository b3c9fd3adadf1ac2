// What holds at the end of one case, as a list of facts for the report or for JML.
#pragma once

#include "infer/contracts/contract.h"
#include "infer/describe/printer.h"

typedef struct {
    Strings facts;
    Strings targets;        // that the path may assign
    Strings vague;          // those among them whose new value has no name
    Expr evaluated;         // the values that the facts give outside quantifiers can be evaluated
    bool has_hidden_writes; // to places that the class cannot name
    bool has_unlisted;      // targets that an `assignable` clause cannot list
    bool is_weakened;       // JML cannot say all
} Outcome;

// `style` gives the dialect and the shared names.
void outcome_state(const Printer *style, const Contract *contract, const Path *path, Outcome *outcome);
void outcome_free(Outcome *outcome);

// "if these return: ...", after the opening; nothing for a path that takes no call to return.
void print_provisos(Printer *printer, const Path *path, const char *opening);
// The condition as it was at entry, for the left of `==>` in a postcondition.
void print_premise(Printer *printer, const Contract *contract, Expr condition);
