// Finds the programs in which a pool's bookkeeping shows, and cuts its steps finer for them.
//
// A pool decides on stale readings and makes up for it afterwards. That can leave a second worker, a stranded task, or
// one that is accepted and then cancelled. Each needs one of the events below, and up to the first of them whole steps
// have all the real outcomes. So the search meets that event, and learns a fact for its next round.
//
// - A worker retires, or two submissions overlap on a pool that may outgrow its core. Then deciding on the number of
//   workers and changing it are two steps.
// - A shutdown overlaps with a submission or another shutdown, or a worker dies or cannot be started. Then a submission
//   is ordinary code, which makes a step of every access to the pool's state.
// - A fork-join pool is shut down beside work. Then that is ordinary code, and splits the steps at the pool's state,
//   its counts and its queues.
#pragma once

#include "runtime/native.h"

// These run the method's own bytecode, as a fused section or not.
NativeStatus pool_submission(Call *call);
NativeStatus pool_query(Call *call);
NativeStatus pool_interruption(Call *call);
NativeStatus fork_join_termination(Call *call);

// These only watch, and may end a step.
NativeStatus pool_shutdown(Call *call);
NativeStatus pool_resizes(Call *call);
NativeStatus pool_worker_retires(Call *call);
NativeStatus pool_worker_exits(Call *call);
NativeStatus pool_loses_worker(Call *call);
NativeStatus fork_join_submission(Call *call);
