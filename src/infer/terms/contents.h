// Lists, sets and maps as values: what one holds after a path's changes, in terms of what it held at entry.
//
// The caller makes sure that no change to another old collection is one to this. An answer that cannot be had is an
// unknown.
#pragma once

#include "infer/terms/effects.h"

typedef enum { FAMILY_NONE, FAMILY_COLLECTION, FAMILY_LIST, FAMILY_SET, FAMILY_MAP } Family;

// FAMILY_NONE for the program's own classes, whose code tells more than an interface does.
Family family_of_class(Class *class);
Family contents_family(Expr object);

// The interfaces' methods by which contracts speak of contents: `size`; `contains` or `containsKey`; and `get`.
const Method *size_observer(Family family);
const Method *search_observer(Family family);
const Method *item_observer(Family family);

// Whether the effects may have changed what the key's `equals` and `hashCode` give.
bool effects_disturb_search(const Effects *effects, Expr collection, Expr key);

// What holds the items of a view, such as `map.keySet()`; else the object itself. That may be an array.
Expr contents_holder(Expr object);
// Grows with each change that may concern the collection; 0 while an old one is as it was at entry.
uint32_t contents_version(const Effects *effects, Expr object);

Expr contents_size(Effects *effects, Expr object);
// The item that iteration reaches at this index, which must be below the size.
Expr contents_item(Effects *effects, Expr object, Expr index, const Oracle *oracle);
// The condition for an item, or a map's key, to be there.
Expr contents_have(Effects *effects, Expr object, Expr key);
// What a map gives for the key.
Expr contents_value(Effects *effects, Expr map, Expr key, const Oracle *oracle);

// Replaces the changes by writes that say what the collections hold in the end.
void contents_settle(Effects *effects);
