// What the guest's test runner asks of the command, and where its notes go.
#pragma once

#include <stddef.h>
#include <stdint.h>

// A file that every process of a search appends to, or -1. A note is four texts, each ended by a NUL.
extern int junit_notes_file;

enum { NOTE_TEXTS = 4 };

// Does nothing if this process has written the same before.
void junit_write_note(const char *const texts[NOTE_TEXTS]);

// A selection names one test in three parts: its kind, its group and the member (guest/junit, Selection). Until the
// runner asks for a part, it does the same for all tests that agree in the earlier ones. Before the origin it pauses
// the machine at each such question, so a process can fork there and give each child another selection.
enum { SELECTION_PARTS = 3, NO_PAUSE = -1 };

// NULL unless the launch is of one test.
extern const char *junit_selection;

// The part that the runner waits for, or NO_PAUSE. A note is about one test, and waits for SELECTION_PARTS.
int junit_pause(void);

// The length of the first `parts` of them.
size_t selection_prefix(const char *selection, unsigned parts);

// The data choices on the one path that lists the tests.
extern uint32_t junit_choices_made;
