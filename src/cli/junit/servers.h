// Processes that hold a paused machine, with the start that several tests have in common (jdk/junit.h), and fork for
// each of them. One for each kind of test has started the framework; it has one for the present group of tests.
#pragma once

#include "cli/junit/order.h"

// The exit code in place of a searcher's, when the common start has used up the order's time.
enum { EXIT_SLOW_START = 75 };

// Runs in a new process, and ends it. Unless `is_open`, it must open the machine.
typedef void TestSearcher(const TestOrder *order, bool is_open);

// Gives the searcher's status, as `waitpid` does. The searcher must stay the same.
int servers_search(const TestOrder *order, TestSearcher *searcher);

void servers_end(void);
