// Moves into the warm start the work that a run does only because it is the first: see explore/starts.h.
#pragma once

#include "explore/mutation/quick.h"

void warming_open(void);

// Whether a quick run has initialised a class since they were last forgotten.
bool warming_has_seen_initialiser(void);
void warming_forget_initialisers(void);

// Keeps what a run of the specimen sets up, if that saves time. Gives the cost of the run afterwards.
uint64_t warming_try(const Specimen *specimen, uint64_t patience);

// For when the warm start has misled: forgets it, and keeps less from now on. False if there is no less.
bool warming_retreat(void);
