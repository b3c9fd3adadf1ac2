// What the solver knows about the JDK's pure methods. They stand in contracts by name, since their fields are hidden.
#pragma once

#include "infer/terms/terms.h"

// Fills in the CallDefinition of a method of the JDK's; does nothing for others.
void library_define(const Method *method);
// The call as a term, with its method defined.
Expr library_call(const Method *method, const Expr *arguments, size_t count);

// The condition for a call of any method to return normally, given a receiver.
Expr call_returns(const Method *method, const Expr *arguments, size_t count);

// Whether objects of this type never change, and are compared with `equals`.
bool library_is_value(Symbol type);
// Whether the term's `equals` and `hashCode` always return, and give what no write can change.
bool library_is_plain_key(Expr key);
// Whether the collection is known to take every item, and to compare its items with `equals`.
bool library_is_plain_collection(Expr collection);

// Something true about a call of a library method, or about one of the JDK's constants.
Expr library_fact(Expr call);
Expr library_constant_fact(Expr constant);

// Calls of String's methods.
Expr library_string_length(Expr string);
Expr library_char_at(Expr string, Expr index);
Expr library_literal(Symbol text);

// Whether the text fits one of the patterns, which spaces keep apart.
bool matches_any(const char *patterns, const char *text);
// The same for the method's name and descriptor together.
bool method_fits(const Method *method, const char *patterns);
