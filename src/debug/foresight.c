#include "debug/foresight.h"

#include "base/map.h"
#include "base/shared_memory.h"
#include "debug/object_ids.h"
#include "debug/timeline.h"

// Later accesses are told at each try.
#define MOST_MOMENTS (UINT64_C(1) << 34)

static struct {
    uint64_t exception, thrown; // its id and the moment, or 0
    uint8_t put_off[MOST_MOMENTS / 8];
} * foreseen;

static Map first_throws;

void foresight_open(void) { foreseen = reserve_shared_pages(sizeof *foreseen); }

static void put_off(const Activation *activation) {
    if (opcode_has(activation->at->op, USES_FIELD | USES_STATIC) && activation->tried < MOST_MOMENTS)
        foreseen->put_off[activation->tried / 8] |= 1U << activation->tried % 8;
}

void foresight_note_try(Activation *activation) {
    if (activation->arrived != timeline.now) put_off(activation);
    activation->tried = timeline.now;
}

void foresight_note_throw(Ref exception) {
    uint64_t *moment = map_slot(&first_throws, object_id(exception));
    if (!*moment) *moment = timeline.now;
}

void foresight_note_error(Stop stop) {
    FOR_EACH_LIVE (index) {
        const Thread *thread = vm.threads[index];
        const Activation *top = activation_at(thread, thread->state.depth);
        if (top && top->at == thread_top(thread)->at) put_off(top);
    }
    if (stop != STOP_UNCAUGHT) return;
    foreseen->exception = object_id(vm.current->state.exception);
    foreseen->thrown = map_get(&first_throws, foreseen->exception);
}

bool access_will_be_put_off(void) {
    return timeline.now < MOST_MOMENTS && foreseen->put_off[timeline.now / 8] >> timeline.now % 8 & 1;
}

bool exception_is_the_error(Ref exception) { return object_id(exception) == foreseen->exception; }
bool error_is_thrown_now(void) { return timeline.now == foreseen->thrown; }
bool error_is_thrown(void) { return foreseen->thrown; }
