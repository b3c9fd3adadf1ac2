// The generic types of terms, by which a cast that javac added is told from one that can fail.
#pragma once

#include "infer/terms/terms.h"

// The text of the Signature attribute among these, or NULL. Nothing has verified it.
Symbol signature_attribute(const Class *owner, Attributes attributes);

// The erasure of the type that source code gives the term, which generics may make narrower than `term_type`.
Symbol generic_source_type(Expr term);

// What the declarations promise about a cast of the object to this class.
CastKind generic_cast_kind(Expr object, const Class *class);
