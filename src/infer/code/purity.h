// What a call may read and change, on any input. This comes from the code of every method that the call can reach, and
// from a table for the JDK's methods; never from what a test happened to do.
#pragma once

#include "base/map.h"
#include "runtime/classes/class.h"

// Kinds of location. A field stands for that field of every object.
typedef struct {
    Map fields;             // by handle; static ones too
    bool any_field;         // of the program's classes
    bool elements;          // of arrays
    bool contents;          // what the JDK's objects hide, such as a list's items or the default locale
    bool library_fields;    // those for which `is_field_of_library_object` holds
    uint32_t element_types; // which of `elements`: a bit for each descriptor letter from 'A', with 'L' for references
} Places;

// Whether it is a field of a library's collection, text, number or the like, whose code a promise stands in for.
bool is_field_of_library_object(const Field *field);

static inline bool places_have_field(const Places *places, const Field *field) {
    return places->any_field || map_get(&places->fields, handle_of(field)) ||
           (places->library_fields && is_field_of_library_object(field));
}

static inline bool places_have_elements(const Places *places, char type) {
    return places->element_types >> (type - 'A') & 1;
}

typedef struct {
    Places reads, writes; // in objects that are older than the call
    Map final_reads;      // the program's final instance fields, which matter while an object is being constructed
    // Bit i: it may write to argument i or to what that reaches, or let another old object keep it. The receiver is
    // argument 0, the parameters follow, and the last bit stands for all that remain.
    uint32_t changed_arguments;
    bool changes_world; // it may write to what static fields reach, or do input or output
    bool varies;        // equal states may give it different outcomes, as with a clock
    bool makes_result;  // its result may be an object that it made
    bool is_promised;   // part of this rests on a specification, such as that of `equals`, where no code shows it
} Purity;

// A constructor's writes to its own receiver do not count, except those that an overriding method makes to the fields
// of a subclass.
static inline bool purity_is_pure(const Purity *purity) { return !purity->changed_arguments && !purity->changes_world; }
static inline bool purity_is_function(const Purity *purity) { return purity_is_pure(purity) && !purity->varies; }

// What is known of an argument.
typedef struct {
    Class *class;       // NULL if its declared type is all
    bool is_exact;      // it is of no subclass
    const Field *field; // that it was read from, or NULL. Its stores can tell a lambda's code, or how a map was made.
} ArgumentType;

// Of a call that names the method, over all its targets. `types` has an entry for the receiver, also where there is
// none, and one for each parameter; or is NULL. The result lasts.
const Purity *purity_of_call(const Method *method, const ArgumentType *types);
// Of this very method, as `super.name()` would call it.
const Purity *purity_of_body(const Method *method);
