// Retells a trace as one moment for each source line, and picks the moments that matter to the error.
#pragma once

#include "report/wording.h"

typedef struct {
    char *text; // "reads Racer@1.d = 42"
    bool matters;
    bool is_value; // it matters on the line that fails
} Note;

typedef struct {
    unsigned thread;
    Place place;
    VECTOR(Note) notes;
    bool matters;
    bool is_major;
    bool is_landmark;  // time passes, a read is stale, or a cause of the error is thrown
    bool is_failure;   // the throw, a racing access, or a wait that never ends
    bool is_library;   // its place is not in the program's own code
    bool is_gap;       // it has no place, and only says what is left out
    bool is_preempted; // another thread runs next, though this one could go on
} Moment;

typedef VECTOR(Moment) Story;

Story story_of(const Finding *finding);
void story_free(Story *story);
