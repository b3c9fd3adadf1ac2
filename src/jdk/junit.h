// Where the notes of the guest's test runner go.
#pragma once

// A file that every process of a search appends to, or -1. A note is four texts, each ended by a NUL.
extern int junit_notes_file;
