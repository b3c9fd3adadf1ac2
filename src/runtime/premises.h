// What the program has seen of the world outside it. A verdict holds only while these stay the same, so a checkpoint
// stores them, and ranks compare them. Only digests are kept, never a value.
#pragma once

#include "base/error.h"
#include "base/packed.h"

typedef enum {
    PREMISE_VARIABLE,       // of the environment, by its name
    PREMISE_ENVIRONMENT,    // all of it
    PREMISE_STANDARD_INPUT, // all of it
    PREMISE_ENTRY,          // whether a path exists, and its type, permissions, owner and link
    PREMISE_SIZE,
    PREMISE_TIME,         // of a change, which most programs get with the size and never look at
    PREMISE_TIME_IS_READ, // it counts only with this, which is named by premise_file_number
    PREMISE_CONTENT,
    PREMISE_LISTING,
    PREMISE_CLASS_FILE, // whether the class path has it
    PREMISE_KINDS,
} PremiseKind;

// Call it before the program starts. Until then nothing is noted. Forked workers share the notes.
void premises_open(void);

// Leaves the checkpoint, its draft and its old versions out of the program's listings, which each save would change.
void premises_hide_checkpoint(const char *path);
bool premises_hide(const char *folder, const char *name);

// Notes the thing as it is now, unless it was noted before.
void premise_note(PremiseKind kind, const char *name);

// The inode number that the overlay gives to a file of the host.
uint64_t premise_file_number(const char *path);
void premise_note_time_is_read(uint64_t file_number);

void premises_pack(Bytes *bytes);

typedef enum { PREMISES_HOLD, PREMISES_DIFFER, PREMISES_DAMAGED } Comparison;

// Compares packed premises with the world as it is now. `difference` gets the name of the first that has changed.
Comparison premises_verify(Packed packed, Error *difference);

// Adds them to this process's own, and compares the values and contents that both have read.
Comparison premises_merge(Packed packed, Error *difference);
