// What a term tells of the object that it stands for.
#pragma once

#include "infer/code/purity.h"
#include "infer/terms/terms.h"

#define MODELS_PACKAGE "cupper/infer/"

// Whether it is one of the classes that are walked in place of the JDK's iterators and streams.
static inline bool class_is_model(const Class *class) {
    return class->in_jdk && strncmp(class->name, MODELS_PACKAGE, strlen(MODELS_PACKAGE)) == 0;
}

// The object's very class if that is known, else NULL. The term may still be null.
Class *term_exact_class(Expr object);

// Of a call with these arguments; and of a MEANS_CALL or MEANS_OUTCOME term.
const Purity *purity_with(const Method *method, const Expr *arguments, size_t count);
const Purity *term_purity(Expr call);

// Whether the term may give another object each time that it is evaluated. It then stands for any object of that
// structure, so two such terms cannot be compared with ==, and nothing may be written through one.
bool term_is_made(Expr object);
// Whether the two terms have a made object in common.
bool terms_share_made(Expr first, Expr second);
