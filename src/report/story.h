// Retells a trace as one moment for each source line, and picks the moments that matter to the error.
#pragma once

#include "machine/result.h"

typedef struct {
    char *text; // "reads Racer@1.d = 42"
    bool matters;
} Note;

typedef struct {
    unsigned thread;
    Place place;
    VECTOR(Note) notes;
    bool matters;
    bool is_landmark; // time passes, or a read is stale
    bool is_failure;  // the throw, a racing access, or a wait that never ends
} Moment;

typedef VECTOR(Moment) Story;

Story story_of(const Finding *finding);
void story_free(Story *story);

// One new line that says what failed.
char *finding_headline(const Finding *finding);

// What the report lacks of the error, as a new line; or NULL.
char *finding_caveat(const Finding *finding);

// Of an event that has a `staleness`, as a new string.
char *staleness_text(const Finding *finding, const Event *event);

// Appends what would mend its stale reads, each once. The finding owns them.
void finding_list_faults(const Finding *finding, Strings *faults);

// "holds A and wants B, held by main", as a new string.
char *thread_plight(const Finding *finding, unsigned thread);

const char *thread_name(const Finding *finding, unsigned thread);
bool thread_is_live(const ThreadSnapshot *thread);

// The innermost in the program's own code, if there is one.
Place application_place(const ThreadSnapshot *thread);

// "Racer.java:26", as a new string.
char *place_text(const Place *place);
