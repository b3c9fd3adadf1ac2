// Confirms crashes, and writes what the user takes away: inputs, replay files, tests and the corpus.
#pragma once

#include "explore/execute.h"

typedef struct {
    const Launch *launch; // as the user gave it
    const ExploreOptions *options;
    const char *method_class, *method_name, *method_descriptor; // of --method
    size_t count;       // of those that have been handed over, under the keys from 0
    size_t unconfirmed; // failures that did not happen again
} Findings;

extern Findings findings;

// Opens the machine and the inputs, for a search or a replay.
bool explore_open(const Launch *launch, const ExploreOptions *options, uint32_t size, Error *error);

// Makes the input that a seed or a corpus entry of that name and content stands for.
bool explore_decode_seed(const char *file, const Bytes *content, Assignment *input, Error *error);

static inline bool findings_are_wanted(void) { return !findings.count || findings.options->keep_going; }

// Whether the failure that the machine rests at is an error, and none like it has been reported.
bool findings_may_be_new(Ending ending);

// Deals with a run that ended in a failure. False if something could not be written.
bool findings_judge(Ending ending, Error *error);

// Describes the error that the machine rests at, with the values that were drawn. Runs none of the program's code.
void findings_describe_state(Ending ending, Finding *finding);

bool corpus_add(const Assignment *input, Error *error);

// Writes the input's streams as FOLDER/STEM.bin and so on, and fills in the finding's arguments.
bool findings_write_input(const char *folder, const char *stem, Finding *finding, Error *error);
