// Shows values as a JSON object from places to texts, nearest first: {"this": "a Bag", "this.items": "[2 items]", ...}.
// A list, a set or a map reads alike whichever class implements it.
#pragma once

#include "runtime/threads/thread.h"

#include <jansson.h>

// The text for what cannot be seen, or what a refactoring may freely replace.
#define UNSEEN "?"
// The first letters of the text for an object of the program's. Its class follows.
#define OBJECT_OPENING "a "
// Likewise for a constant of an enum, whose class and name follow.
#define CONSTANT_OPENING "the constant "

// Adds the values under those names. False if there was more to show than `most` places in all.
bool portrait_add(json_t *portrait, const Symbol *names, const char *types, const Slot *values, size_t most);
