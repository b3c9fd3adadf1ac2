// Forked workers, and the jobs that they hand each other. They last for one round.
#pragma once

#include "base/vector.h"

#include <stdbool.h>

// Makes this process the only worker.
void workers_begin_round(void);

// Forks until there are `count` in all. True in the new ones, which have `search.worker` set.
bool workers_start(unsigned count);

// A new worker ends here. The first waits for them.
void workers_finish(void);

// Whether one waits for a job.
bool workers_are_hungry(void);
void workers_give(const Bytes *job);

// Waits for a job. False once the round halts; it halts as complete when all wait.
bool workers_take(Bytes *job);
