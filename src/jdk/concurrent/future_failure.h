// Where each kind of future keeps the exception that it failed with.
#pragma once

#include "jdk/concurrent/steps.h"

#define TASK CONCURRENT "FutureTask"
#define FORKED CONCURRENT "ForkJoinTask"
#define STAGE CONCURRENT "CompletableFuture"

// Whether the class is Guava's AbstractFuture, in any package, since other libraries carry copies of it.
bool is_guava_future(const Class *class);

// The exception in what a CompletableFuture or Guava's future stores as its result, or 0.
Ref result_failure(Ref result);

// The exception that the future holds, or 0.
Ref future_failure(Ref future);
