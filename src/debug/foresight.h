// What a rehearsal of the replay has shown (debug/timeline.h), and the debugger could not know in time otherwise.
#pragma once

#include "debug/activations.h"
#include "runtime/vm.h"

void foresight_open(void);

// For the rehearsal: an instruction is about to be tried; an exception is thrown; the error has come.
void foresight_note_try(Activation *activation);
void foresight_note_throw(Ref exception);
void foresight_note_error(Stop stop);

// Whether the access of a field that is tried now is put off, because another thread runs first, for example.
bool access_will_be_put_off(void);

// Whether the replay ends in this exception; whether it is first thrown now; whether it is thrown at all.
bool exception_is_the_error(Ref exception);
bool error_is_thrown_now(void);
bool error_is_thrown(void);
