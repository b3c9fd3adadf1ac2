#include "explore/proving/attempt.h"

#include "expr/expr.h"
#include "runtime/allowed.h"

#include <unistd.h>

enum { MOST_WORK = 100000000, MOST_TERMS = 1000000 };

Attempt attempt;

void attempt_give_up(void) { _exit(attempt.has_guessed ? ATTEMPT_FAILED_BY_GUESSING : ATTEMPT_FAILED); }

void attempt_charge(size_t work) {
    static size_t done, inherited_terms;
    if (!done) inherited_terms = expr_count();
    done += work;
    if (done > MOST_WORK || expr_count() > inherited_terms + MOST_TERMS) attempt_give_up();
}

bool attempt_counts_as_error(const Class *thrown) {
    if (exception_is_allowed(thrown)) return false;
    if (attempt.property == PROPERTY_ASSERTION) return class_extends(thrown, "java.lang.AssertionError");
    if (attempt.property == PROPERTY_RUNTIME_EXCEPTION) return class_extends(thrown, "java.lang.RuntimeException");
    return attempt.property != PROPERTY_DEADLOCK;
}

bool attempt_counts_hangs(void) { return attempt.property == PROPERTY_ANY && !kind_is_allowed("hang"); }
