// A thread for each task of a plain pool; see task_threads.c.
#pragma once

#include "runtime/native.h"

// Gives this path up. The next round runs the real code.
NativeStatus task_threads_need_real_pool(Call *call);

// Whether the object is a pool that `Executors` has made, with no factory of the program's.
bool task_threads_pool_is_plain(Ref pool);

// Whether a worker that the thread makes would get thread-locals from it, through code of the program's.
bool task_threads_would_inherit(const Thread *thread);

// Counts one more task in. False if the transition has ended.
bool task_threads_enter_pool(Call *call, Ref pool);

// For ThreadPoolExecutor.execute. It declines if the real pool is to run.
NativeStatus task_threads_execute(Call *call);

// For a method of a pool that has a native elsewhere, and that the model has no answer to.
NativeStatus task_threads_look_at_pool(Call *call);

// Call before `shutdownNow`. False, and the path is given up, if that could meet a task.
bool task_threads_let_pool_stop(Call *call);

bool task_threads_is_task(Ref thread_object);

// Call before the last thread that is no daemon ends. False, and the path is given up, if idle workers would be left.
bool task_threads_let_program_end(bool has_hooks);
