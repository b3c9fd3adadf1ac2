// Where input enters the guest: files, standard input, arguments, and values that the program draws.
#pragma once

#include "explore/inputs.h"
#include "shadow/shadow.h"

// A value that the program drew from Verifier.
typedef struct {
    char type; // a descriptor letter, or 'L' for a string
    uint64_t bits;
    Chars chars;
} Draw;

typedef struct {
    VECTOR(Draw) draws; // of the last concrete run
    bool has_draws;     // in any run
} Sources;

extern Sources sources;

// What stands for the value that is drawn after `number` others. A string has only a name; see text_length.
Symbol drawn_name(uint32_t number, char type);
Expr drawn_variable(uint32_t number, char type);

// Gives the arguments as the guest first sees them. Call before opening the machine.
void sources_name(Strings *arguments);
// `longest_drawn` bounds the strings that the program draws.
void sources_open(const Launch *launch, uint32_t longest_drawn);

// Puts the current input's files in place. Call at the start of a run.
void sources_provide(void);

bool sources_have_drawn(void); // in this run

// For another call of `main` in the same machine: it is to draw and read its input from the start.
void sources_rewind(void);

// Texts are explored in a form that allows NUL, lone surrogates and wide strings that would be stored narrow. This
// branches on whether the run's texts are ones that a program can really be given.
bool sources_are_possible(Thread *thread);
