// One test of the suite that --tests writes.
#pragma once

#include "base/map.h"

typedef struct {
    char *body;        // its statements, or NULL if the input makes no test
    const char *doubt; // then perhaps why not; see explore/junit/steadiness.h
    bool is_silent;    // all that it asserts is that nothing is printed
    Map covered;       // the instructions and jumps of the application that it runs, and how it ends
} SuiteCase;

// Runs `path.input`.
SuiteCase suite_case_make(void);
void suite_case_free(SuiteCase *test);
