// Puts a contract into its three forms: the report's lines, JML for source files, and JSON.
#pragma once

#include "infer/contracts/contract.h"
#include "infer/describe/printer.h"

#include <jansson.h>

// Each line is a new string.
void describe_briefly(const Contract *contract, bool marks_proofs, Strings *lines);
void describe_in_jml(const Contract *contract, Specification *specification);
json_t *describe_in_json(const Contract *contract);

// New strings.
char *describe_signature(const Method *method);
char *describe_invariant(const Class *class, Expr invariant, bool is_jml);
char *describe_invariant_in_jml(const Class *class, Expr invariant); // as a whole comment
// A call that a case takes to return.
char *describe_assumed_call(Printer *printer, Expr call);

static inline bool case_is_proved(const Case *item) {
    return !item->path.is_observed && !item->path.effects.calls.count;
}

// The value that a field of an object which the path made has at the end, or 0 if it is no field to speak of.
Expr final_field_value(const Printer *printer, const Path *path, const FreshObject *fresh, const Field *field);
// Whether the class can name the location, and for a range its extent.
bool can_name_target(const Class *from, const Write *write);
