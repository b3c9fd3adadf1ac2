// When a thread for each task has all the behaviours of a pool (jdk/concurrent/task_threads.c).
//
// Whatever a real pool does, those threads can do too, by starting in the order in which workers take the tasks. What
// they lack is a task that cannot start since all workers are kept busy. That needs more tasks than workers, and a task
// that waits for something other than a lock, or spins, or waits for a lock whose holder does one of those. Once the
// search has seen both, on whichever paths, the real pools run.
#pragma once

#include "runtime/threads/action.h"

void task_threads_note_start(bool lacks_worker, uint32_t workers);

// These three are as in jdk/concurrent/stage_threads.c.
void task_threads_note_stage(void);
void task_threads_note_real_stages(void);
void task_threads_note_common_pool(bool is_by_stage);

// A task's stack lacks the frames of a worker.
void task_threads_note_trace(const Thread *thread, bool is_taken, bool is_read);

// Call before an action with a guard, or a reading of the clock.
void task_threads_watch_wait(const Thread *thread, const Action *action);

// Call when the thread's step ends, and it is still alive.
void task_threads_watch_rest(const Thread *thread);

// The same as a task that waits: the search must not see what only threads of their own can do.
void task_threads_demand_exactness(void);

// Whether a pool with so few workers has had more tasks that the real one may well be the smaller search.
bool task_threads_may_be_larger(void);
