// What code inside a class may name, by Java's rules of access.
#pragma once

#include "infer/terms/terms.h"

bool can_name_class(const Class *from, const Class *class);
bool can_name_member(const Class *from, const Class *owner, uint16_t access, Symbol name);
// A method that does nothing but return the field, and that the class may call; or NULL.
const Method *field_getter(const Class *from, const Field *field);
// By its own name or by a getter's.
bool can_name_field(const Class *from, const Field *field);

// Whether the term has a field or a method that the class cannot name.
bool has_hidden_member(const Class *from, Expr term, bool only_static_fields);

// Whether the term can be written as Java inside the class.
bool can_name_term(const Class *from, Expr term);
