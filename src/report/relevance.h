// Judges how much each event of a trace has to do with its error.
#pragma once

#include "base/map.h"
#include "machine/result.h"

typedef enum {
    RELEVANCE_NONE,
    RELEVANCE_MINOR, // set-up and locking: it is shown where there is room
    RELEVANCE_MAJOR,
} Relevance;

static inline Relevance major_if(bool condition) { return condition ? RELEVANCE_MAJOR : RELEVANCE_MINOR; }

typedef struct {
    const Finding *finding;
    Map uses; // of each subject, once there is a second thread
} Judge;

Judge judge_of(const Finding *finding);
void judge_free(Judge *judge);

Relevance relevance_of(const Judge *judge, const Event *event);

// Time passes, a read is stale, or a cause of the error is thrown.
bool event_is_landmark(const Event *event);

// Even inside the JDK or a test framework.
bool event_always_matters(const Event *event);

// Whether it tells of a read or a result that is more than the name of an object.
bool event_shows_value(const Event *event);
