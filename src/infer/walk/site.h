// One call on its way to being walked. Private to this folder.
//
// Each `call_` function that gives a bool deals with the calls of its kind, and gives false for the others.
#pragma once

#include "infer/walk/walker.h"

typedef struct {
    Walker *walker;
    Activation *activation;
    const Method *method;
    bool is_fixed;   // no other method can be the target
    bool is_special; // of a constructor, or of the superclass's method
    Expr arguments[EXPR_MOST_ARGUMENTS];
    size_t count;
    Expr result;
} Site;

static inline Effects *site_effects(const Site *site) { return &site->walker->path.effects; }
static inline bool site_constructs(const Site *site) { return site->method->name[0] == '<'; }
static inline Expr site_outcome(const Site *site) { return term_outcome(site->method, site->arguments, site->count); }
static inline bool site_check(const Site *site, Expr condition, const char *exception) {
    return walker_check(site->walker, site->activation, condition, exception);
}
bool site_passes(const Site *site, MeaningKind kind);
const Purity *site_purity(const Site *site);

// Makes a call that no instruction names, and of which the trace tells nothing. Gives its result, if it has one.
Expr site_invoke(const Site *site, const Method *method, bool is_special, const Expr *arguments, size_t count);
// Walks this method in place of the site's own.
void site_follow(Site *site, const Method *method, const Expr *arguments, const Trace *trace);

// A pure call as a term over the state at entry, if it means there what it means here; else 0.
Expr site_name(const Site *site);
// Lets the call stand by that name, and goes each way that it can end.
void call_by_name(Site *site, Expr name);
// The same if it is a function and has a name.
bool call_function(Site *site);
// The call is taken to return, and what it may have written is forgotten.
void call_unfollowed(Site *site);
// Only the first half of that.
void site_assume_return(Site *site);
// For a call that only a promise keeps from throwing: adds a path on which it does, and is true there.
bool site_breaks_promise(Site *site);

void call_program(Site *site);
void call_library(Site *site);
bool call_arrays(Site *site);
bool call_collection(Site *site);
bool call_text(Site *site);
bool call_model(Site *site);
bool call_lambda(Site *site);

// What invokedynamic makes. The site has no method.
void make_lambda(Site *site, const Bootstrap *bootstrap, MemberReference member);
void make_concatenation(Site *site, const Bootstrap *bootstrap, MemberReference member);
