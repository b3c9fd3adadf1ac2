// Words for an error, its threads and the events of its trace.
#pragma once

#include "machine/result.h"

// One new line that says what failed.
char *finding_headline(const Finding *finding);

// What the report lacks of the error, as a new line; or NULL.
char *finding_caveat(const Finding *finding);

// As a new string.
char *event_text(const Finding *finding, const Event *event);

// Appends what would mend its stale reads, each once. The finding owns them.
void finding_list_faults(const Finding *finding, Strings *faults);

// "wants B, held by main", as a new string.
char *thread_wish(const Finding *finding, const ThreadSnapshot *thread);

// "holds A and wants B, held by main", as a new string.
char *thread_plight(const Finding *finding, unsigned thread);

const char *thread_name(const Finding *finding, unsigned thread);

// For readers: a name that is empty, or that several threads have, gets the thread's number, as in "worker#2".
const char *thread_title(const Finding *finding, unsigned thread);

bool thread_is_live(const ThreadSnapshot *thread);

// The innermost in the program's own code, else in a library's, else the top one.
Place application_place(const ThreadSnapshot *thread);

// "Racer.java:26", as a new string.
char *place_text(const Place *place);
