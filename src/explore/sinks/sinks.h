// Finds input that shapes a command, a query, a file's path or a class's name.
//
// Before such a call, a run with terms branches on whether the text has a harmful shape, and stops with STOP_PROPERTY
// if it has. A run without terms cannot tell which characters are the input's. It stops at the call and the text that
// the input's variable `sink` names, which is how a finding is confirmed, handed to another process and replayed.
#pragma once

#include "explore/sinks/phrase.h"
#include "expr/evaluate.h"
#include "machine/result.h"

// Watches the kinds of sink that are not allowed. Only in a search may it give a run up, or queue inputs of its own.
void sinks_open(bool is_search);

// The search makes a term concrete once the path leaves it one value, and the character then looks like the program's
// own. So when input first nears a sink, the run is given up and this gives true, once: all paths must be forgotten.
bool sinks_begin_round(void);

// Whether the term must stay symbolic since then.
bool sinks_follow(Expr term);

void sinks_note_pin(const Thread *thread, Expr pin);

// Whether the input names a sink.
bool sinks_are_expected(const Assignment *input);
void sinks_expect_none(Assignment *input);

// After a run without terms: whether it sent a query that it had computed, changed a file whose name it had computed,
// or touched one by way of ".." or of an absolute path that replaced a folder. Allowed kinds count too.
bool sinks_were_risked(FindingKind *kind);

// The rest are for a run that has stopped at a sink.

// Equal for two stops of one kind under the same innermost places in the application.
uint64_t sink_identity(void);

// If the run had terms: makes the input's part of the text as plain as the path allows, and has the input name the
// sink.
void sink_make_witness(Assignment *input);

// Completes what describe_state has begun.
void sink_describe(Finding *finding);

// For calls.c, which knows where each sink has its text.
typedef struct {
    FindingKind kind;
    const Call *call;
    const Class *interface; // that makes the method a sink, or NULL
    Phrase text;
    bool is_bytes;      // of UTF-8
    bool is_suspect;    // it might be harmful if characters that have no terms came from the input
    bool is_risky;      // a test must not make the call, though it is not suspect
    bool looks_shaped;  // by characters that have no terms, as it is now
    bool only_steers;   // the call does no harm, but a harmful input is best chosen before it
    uint64_t outline;   // a hash of what the program's own characters say, or 0
    Expr harm;          // or 0 in a run without terms
    Expr unmarked_harm; // the same without markers, or 0
} SinkUse;

// Whether the run has terms, so that `harm` is wanted.
bool sinks_see_terms(void);

// Branches, and says whether the call may go on. Else the machine has been stopped.
bool sink_admits(const SinkUse *use);
