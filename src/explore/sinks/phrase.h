// A text on its way to a sink, in which a character with a term is the input's and any other is the program's own.
//
// A term alone does not show that the input chooses a character: one that was compared with a list of allowed texts
// has a term too. So conditions ask the input to spell a marker that no such list holds, and that means nothing.
#pragma once

#include "shadow/shadow.h"

typedef VECTOR(Value) Phrase;

// While this is false, any character of the input's passes for a marker, unless it follows a number's sign.
extern bool phrase_wants_markers;

// Appends a string, or the bytes of an array, and pins the length. Null adds nothing.
void phrase_read(Thread *thread, Ref text, Phrase *phrase);

// Whether it depends on nothing but how long one input is.
bool term_is_of_length(Expr term);

// An index past the end, as one before the start is too, counts as the program's own and equals no character.
static inline bool phrase_is_input(const Phrase *phrase, size_t index) {
    return index < phrase->count && phrase->items[index].term;
}

static inline bool phrase_has_own(const Phrase *phrase, size_t index, char character) {
    return index < phrase->count && !phrase->items[index].term && phrase->items[index].bits == (Slot)character;
}

// How many characters come before the first that is the input's.
size_t phrase_own_length(const Phrase *phrase);
static inline bool phrase_has_input(const Phrase *phrase) { return phrase_own_length(phrase) < phrase->count; }

// The first characters as they are now, with one '?' for each stretch that is NUL or not ASCII. The caller frees it.
char *phrase_ascii(const Phrase *phrase, size_t count);

// The condition that the character is one of these; and the same, but false if it is the program's own.
Expr phrase_among(const Phrase *phrase, size_t index, const char *characters);
Expr phrase_input_among(const Phrase *phrase, size_t index, const char *characters);

// That the input spells the marker of a word from here: "qz", or as much as it has room for.
Expr phrase_marks_word(const Phrase *phrase, size_t index);

// That the input puts one of these characters here by choice: it is all that the input gives, or a marker follows.
Expr phrase_chooses(const Phrase *phrase, size_t index, const char *characters);

// That the input spells the marker of a name, "qzq", from here; or from any place. Shorter input spells its start.
Expr phrase_marks_name_at(const Phrase *phrase, size_t index);
Expr phrase_marks_name(const Phrase *phrase);

// That the input makes it another text than it is now.
Expr phrase_differs(const Phrase *phrase);

// Of the text as it is now. Never 0.
uint64_t phrase_hash(uint64_t seed, const Phrase *phrase);

// Whether the text looks so now, whoever wrote it.
bool phrase_resembles_marked_name(const Phrase *phrase);
