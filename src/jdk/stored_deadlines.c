#include "jdk/stored_deadlines.h"

#include "base/files.h"
#include "base/map.h"
#include "runtime/memory/object.h"
#include "runtime/native.h"
#include "runtime/threads/clock.h"

// From a worker's frame: the pool, its queue, the queue's array, a task.
enum { LONGEST_WAY = 4 };

static int64_t shift;
static Map depths; // at which each object was met

static bool is_machinery(const Class *class) {
    return text_starts_with(class->name, "java/util/concurrent/") || text_starts_with(class->name, "java/util/Timer") ||
           class->name == SYMBOL("java/util/TaskQueue");
}

static void move_field(Ref task, const Class *class, Symbol name, int64_t distance, int64_t least) {
    uint32_t offset = class_declared_field(class, name, NULL)->offset;
    int64_t deadline = (int64_t)(get_long(task, offset) + (uint64_t)distance);
    set_primitive(task, offset, sizeof deadline, (Slot)(deadline < least ? least : deadline));
}

// False if it is no task.
static bool move_deadline(Ref object) {
    for (const Class *class = class_of(object); class; class = class->super) {
        if (class->name == SYMBOL("java/util/concurrent/ScheduledThreadPoolExecutor$ScheduledFutureTask")) {
            move_field(object, class, SYMBOL("time"), shift, clock_uptime());
        } else if (class->name == SYMBOL("java/util/concurrent/DelayScheduler$ScheduledForkJoinTask")) {
            move_field(object, class, SYMBOL("when"), shift, INT64_MIN + clock_uptime());
        } else if (class->name == SYMBOL("java/util/TimerTask")) {
            int64_t now = clock_since_epoch() / MILLISECOND, before = (clock_since_epoch() - shift) / MILLISECOND;
            move_field(object, class, SYMBOL("nextExecutionTime"), now - before, now);
        } else {
            continue;
        }
        return true;
    }
    return false;
}

static void visit(Ref object, unsigned depth) {
    uint64_t earlier = object ? map_get(&depths, object) : 0;
    if (!object || (earlier && earlier <= depth)) return;
    *map_slot(&depths, object) = depth;
    if (!earlier && move_deadline(object)) *map_slot(&depths, object) = 1;
    if (depth == LONGEST_WAY || (!class_is_array(class_of(object)) && !is_machinery(class_of(object)))) return;
    FOR_EACH_REFERENCE(object, address, visit(*cell_at(address), depth + 1));
}

static void visit_register(Slot *slot) { visit((Ref)*slot, 1); } // NOLINT(readability-non-const-parameter)

void stored_deadlines_shift(int64_t nanoseconds) {
    shift = nanoseconds;
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        const Thread *thread = vm.threads[i];
        for (const Frame *frame = thread->frames; frame < thread->frames + thread->state.depth; frame++) {
            if (is_machinery(frame->method->owner)) frame_each_reference(thread, frame, visit_register);
        }
    }
    map_free(&depths);
}

#define SCHEDULED_POOL "java/util/concurrent/ScheduledThreadPoolExecutor"

#define SCHEDULED_TASK SCHEDULED_POOL "$ScheduledFutureTask"

static void note_delay(Ref pool) {
    if (vm.revision < REVISION_REDUCING || header_of(pool)->flags & OBJECT_DELAYING_POOL) return;
    undo_log_cell(pool, pool + MONITOR_OFFSET);
    header_of(pool)->flags |= OBJECT_DELAYING_POOL;
}

static NativeStatus read_clock_for(Call *call, Ref pool) {
    if (!phase_is_analysis() || vm.revision < REVISION_REDUCING || header_of(pool)->flags & OBJECT_DELAYING_POOL)
        return NATIVE_DECLINED;
    thread_push_bytecode(call->thread, call->method, call->arguments, FRAME_IS_PROMPT);
    return NATIVE_PENDING;
}

static Ref pool_of_task(const Call *call) {
    return get_reference(argument_reference(call, 0), OFFSET(SCHEDULED_TASK, "this$0"));
}

static NativeStatus set_deadline(Call *call) {
    if (argument_long(call, 1) > 0) note_delay(argument_reference(call, 0));
    return read_clock_for(call, argument_reference(call, 0));
}

static NativeStatus set_next_deadline(Call *call) {
    note_delay(pool_of_task(call));
    return NATIVE_DECLINED;
}

static NativeStatus tell_delay(Call *call) { return read_clock_for(call, pool_of_task(call)); }

const NativeEntry stored_deadline_natives[] = {
    {SCHEDULED_POOL, "triggerTime(J)", set_deadline},
    {SCHEDULED_TASK, "setNextRunTime", set_next_deadline},
    {SCHEDULED_TASK, "getDelay", tell_delay},
    {0},
};
