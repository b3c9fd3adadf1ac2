// What has been inferred of a class, while it may still change.
#pragma once

#include "infer/contracts/contract.h"
#include "infer/terms/prove.h"

#include <jansson.h>

typedef struct {
    const MethodRecord *record;
    Contract contract;
    Allowance spent; // by the solver on it so far
    json_t *json;
    size_t calls_checked, paths_checked, clauses_checked, clauses_unchecked;
} SubjectMethod;

typedef struct {
    Class *class;
    Exprs invariants, until_overflow;
    VECTOR(SubjectMethod) methods;
    bool is_stale;   // its contracts have yet to be inferred, or assume an invariant that has been dropped
    bool is_guarded; // its present clauses have been held against the calls
    size_t invariants_checked;
} Subject;

typedef VECTOR(Subject) Subjects;

// Infers its methods' contracts under its present invariants.
void subject_infer(Subject *subject, bool refines);

// Brings the method's JSON up to date.
void subject_describe(SubjectMethod *method);

// Gives the member "untested" to those of its methods that have few paths, of which the tests took only some.
void subject_add_untested(const Subject *subject);

// The class's entry in the result.
json_t *subject_json(const Subject *subject);

// The members "methods" and "classes" of the result.
json_t *subjects_json(const Subjects *subjects);

void subjects_free(Subjects *subjects);
