// How a listener follows the search. With one, there is a single worker, and no random or bounded runs are mixed in.
//
// The search runs in a child of the process that called check_program, and so do these calls. Errors are described in
// a second child, which also calls the last two.
#pragma once

#include "machine/machine.h"

typedef struct {
    uint64_t id, parent; // from fingerprints; 0 for the state before the first step, and for an end state
    uint64_t depth;      // steps so far
    Move move;
    bool is_new, is_end, is_error;
} StateEvent;

// Any may be NULL.
typedef struct SearchObserver {
    void (*search_started)(void); // the machine is open, and has run nothing
    // The search begins again, at the origin, each time it has learned something. Only the last round is complete.
    void (*round_started)(void);
    // To report a violated property, word `vm.problem` as "Name: what is wrong", and give false.
    bool (*state_advanced)(const StateEvent *event);
    void (*backtracked)(uint64_t depth); // the machine is back in the state after so many steps of its path
    void (*error_found)(Stop stop);      // STOP_SWITCH for a deadlock
    void (*search_finished)(void);
    // Known paths are about to be run again, to shorten or to describe them; or that is over.
    void (*replaying)(bool is_replaying);
    void (*error_described)(const Finding *finding);
} SearchObserver;

// One that asks only for `error_described` leaves the search as it is.
static inline bool observer_follows_search(const SearchObserver *observer) {
    return observer && observer->search_started;
}

#define NOTIFY(observer, callback, ...) \
    ((observer) && (observer)->callback ? (void)(observer)->callback(__VA_ARGS__) : (void)0)
