// Processes that hold a paused machine, with the start that several tests have in common (jdk/junit.h), and fork for
// each of them. One for each kind of test has started the framework; it has one for the present group of tests.
#pragma once

#include "check/common/options.h"
#include "machine/launch.h"

typedef struct {
    const Launch *launch;
    const char *out; // the folder for replay files
    double deadline; // of monotonic_seconds, or 0
    bool wants_html;
} TestOrder;

// Runs in a new process, and ends it. Unless `is_open`, it must open the machine.
typedef void TestSearcher(const TestOrder *order, bool is_open);

// Gives the searcher's status, as `waitpid` does. Launches may differ only in their main class and their test, unless
// that is no selection; and the searcher must stay the same.
int servers_search(const TestOrder *order, TestSearcher *searcher);

void servers_end(void);

// What is left until the deadline, as a time limit.
double order_time_limit(const TestOrder *order);
