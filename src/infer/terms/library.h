// What contracts know about the JDK's methods. They stand in contracts by name, since their fields are hidden.
#pragma once

#include "infer/terms/terms.h"

typedef struct {
    bool is_pure;        // writes nothing, and gives equal results for equal arguments
    bool ignores_heap;   // no write can change its result
    bool is_inert;       // on an object that the call made: always returns, and touches nothing else
    bool is_chained;     // it returns its receiver
    bool varies;         // its result is no function of the program's state
    const char *failure; // the class that it throws where its CallDefinition's `returns` is false, or NULL
} LibraryMethod;

// Also fills in the method's CallDefinition.
LibraryMethod library_method(const Method *method);

// Whether objects of this type never change, and are compared with `equals`.
bool library_is_value(Symbol type);

// Something true about a call of a library method.
Expr library_fact(Expr call);

// Calls of String's methods.
Expr library_string_length(Expr string);
Expr library_char_at(Expr string, Expr index);
Expr library_literal(Symbol text);
