// What the machine must know of particular JDK code, beyond natives and sections. The jdk folder supplies the table.
#pragma once

#include "runtime/classes/class.h"

enum {
    TRAIT_RACES_BY_DESIGN = 1,       // its plain accesses are no data races
    TRAIT_NEVER_READ = 2,            // of a class: nor are those to its objects
    TRAIT_STANDS_IN = 4,             // it is the Java half of a native, and accesses memory for its caller
    TRAIT_RELAYS = 8,                // it only passes a call on to such code
    TRAIT_SEEDS_BY_CLOCK = 16,       // it reads the clock for a seed or a statistic, not for the time
    TRAIT_WAITS_BY_CLOCK = 32,       // it reads the clock for a deadline that ends with the call
    TRAIT_STORES_DEADLINES = 64,     // in the heap, so that they outlast the call
    TRAIT_HOLDS_CONSTANTS = 128,     // of a class: its objects, and all that its final statics hold, never change
    TRAIT_USES_ONLY_ARGUMENTS = 256, // its native touches nothing else, and does the same in every thread
    TRAIT_IS_CONTAINER = 512,        // it hashes and iterates only what its caller has given it
    TRAIT_IS_ATOMIC = 1024,          // an atomic variable, or the Unsafe beneath one
    TRAIT_RELAYS_ACCESS = 2048,      // it stands between a handle's or a buffer's caller and Unsafe
    TRAIT_HANDS_OVER = 4096,         // what a thread did before it stored an object here, whoever loads that sees
    TRAIT_HOLDS_SETTING = 8192,      // of a class: the program sets a volatile static of its, which quiet code reads
};

typedef struct {
    const char *class_pattern; // with `*` for any text
    const char *method;        // a name, or NULL for the whole class
    uint16_t traits;
} TraitEntry;

// Ends with a zeroed entry.
extern const TraitEntry *trait_table;

// Sets the method's traits, which include those of its class, and the class's. The application's code has none.
void traits_bind(Method *method);
