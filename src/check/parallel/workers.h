// Forked workers, and the jobs that they hand each other. They last for one round.
#pragma once

#include "base/packed.h"

// Makes this process the only worker.
void workers_begin_round(void);

// Forks until there are `count` in all. True in the new ones, which have `search.worker` set.
bool workers_start(unsigned count);

// A new worker ends here. The first waits for them.
void workers_finish(void);

// Whether one waits for a job.
bool workers_are_hungry(void);
void workers_give_packed(Packed job);
static inline void workers_give(const Bytes *job) { workers_give_packed(packed_of(job)); }

// Waits for a job, and calls `meanwhile`. False once the round halts; it halts as complete when all wait.
bool workers_take(Bytes *job, void (*meanwhile)(void));

// After a pause. Makes this process the only worker, and keeps the jobs.
void workers_go_on(void);

// Other ranks want that many jobs. From the first call, waiting workers no longer complete the round.
void workers_want_for_others(unsigned count);

// Takes a job that no worker waits for, if there is one.
bool workers_spare(Bytes *job);

// Whether all wait, and no job is left.
bool workers_are_idle(void);
