// What code inside a class may name, by Java's rules of access.
#pragma once

#include "infer/terms/terms.h"

bool can_name_class(const Class *from, const Class *class);
bool can_name_member(const Class *from, const Class *owner, uint16_t access, Symbol name);

// Whether the term can be written as Java inside the class.
bool can_name_term(const Class *from, Expr term);
