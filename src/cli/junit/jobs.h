// The searches of a run, as a tree: a job's children are what its search has brought to light. The results are given
// in the order of the tree, whatever order the searches take.
#pragma once

#include "cli/junit/search.h"

typedef enum {
    JOB_TEST,
    JOB_STRESS,     // a jcstress test
    JOB_MEMBER,     // a test that was asked for by its id; only its search shows whether it exists
    JOB_LISTING,    // on every path, for a list that one path does not give
    JOB_FAMILY,     // no search itself; its invocations are its first children
    JOB_INVOCATION, // how many a family has shows only when one fails to start
    JOB_REMARK,     // a result that needs no search
} JobKind;

typedef struct Job Job;
typedef VECTOR(Job *) Jobs;

struct Job {
    JobKind kind;
    size_t target;
    char *owner, *id, *name; // as in a TestNote
    Job *parent;
    size_t number; // among its parent's children, from 1
    Jobs children;
    bool is_done;       // so it gets no more children
    TestSearch search;  // its best so far, until it is done
    double latest_turn; // in seconds; 0 before its first
    json_t *entry;      // for the results, from when it is done until it is recorded; or NULL
    size_t recorded;    // of its children
    size_t existing;    // of a family: how many invocations are known to exist
    bool may_be_empty;  // of a family: without invocations it is no skipped test
};

// The parent of each target's jobs.
extern Job root_job;

// Copies the note's texts.
Job *job_add(Job *parent, JobKind kind, size_t target, const TestNote *note);

// Takes the entry over, which may be NULL.
void job_finish(Job *job, json_t *entry);

// The caller frees it.
char *job_folder(const Job *job);

// Records the entries that wait for no earlier job.
void jobs_record(void);

// Whether an entry of that target has been recorded.
bool jobs_have_entry(size_t target);

void jobs_free(void);
