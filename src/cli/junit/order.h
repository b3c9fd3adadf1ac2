// The order for one search, as it passes from process to process and from rank to rank.
#pragma once

#include "base/packed.h"
#include "machine/launch.h"

// What the search may take. Times are in seconds, and 0 is no limit.
typedef struct {
    double turn;     // it stops there, but an error that it has found is still described in full
    double run_left; // of --time-limit
    uint64_t memory;
    int workers;
    bool is_alone; // no other search runs on its machine
} Allowance;

typedef struct {
    size_t target; // among the request's
    Allowance allowance;
    double deadline;           // `run_left` by the monotonic_seconds of the machine that searches, or 0
    const char *subject;       // the class; empty for all those of the target
    const char *test;          // as in Launch; empty for a jcstress test
    const char *suite_classes; // of TestNG, between commas: those whose set-up is for the tests of other classes too
    const char *out;           // the folder for replay files
} TestOrder;

void order_pack(Bytes *bytes, const TestOrder *order);

// Its texts point into the bytes.
TestOrder order_unpack(Packed packed);

// It points into the order. Only for a process that ends with its search, as nothing of it is freed.
Launch order_launch(const TestOrder *order);

// What is left until the deadline, as a time limit.
double order_time_left(const TestOrder *order);

// The same within the limit for each test.
double order_time_limit(const TestOrder *order);
