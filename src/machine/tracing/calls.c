#include "machine/tracing/calls.h"

#include "base/map.h"
#include "machine/labels.h"
#include "machine/tracing/call_words.h"
#include "machine/tracing/conflicts.h"
#include "machine/tracing/events.h"
#include "runtime/threads/guard.h"

// Of a call, and of a touch of a range.
enum { MOST_CONTACTS = 4096, MOST_CELLS = 64 };

typedef struct {
    Event told; // what each of its events says
    uint32_t depth;
    const Instruction *at;
    Layer layer;       // of the caller
    char result_type;  // a descriptor letter
    size_t position;   // of its event in this step, plus one; or 0
    uint32_t stint;    // the latest to which all that it has done could be put off
    size_t own;        // of the thread's calls, the innermost of the program's up to this one, from 1; or 0
    uint32_t callback; // the depth of the frame that it has called back, while that runs; or 0
    Map contacts;      // until it is overtaken
    bool is_overtaken; // so it cannot be put off any further
    bool is_cut, has_waited, has_called_back;
} OpenCall;

typedef VECTOR(OpenCall) OpenCalls;

static VECTOR(OpenCalls) by_thread;
static OpenCalls at_origin; // main's
static uint32_t last_number, stint;
static uint64_t collections; // as of the latest instruction

static OpenCalls *calls_of(const Thread *thread) {
    while (by_thread.count <= thread->index) VECTOR_PUSH(by_thread, (OpenCalls){0});
    return &by_thread.items[thread->index];
}

static void close_last(OpenCalls *calls) {
    OpenCall *call = &VECTOR_POP(*calls);
    event_free(&call->told);
    map_free(&call->contacts);
}

static void close_all(OpenCalls *calls) {
    while (calls->count) close_last(calls);
    VECTOR_FREE(*calls);
}

void calls_forget(void) {
    VECTOR_EACH (calls, by_thread) close_all(calls);
    conflicts_forget_visits();
}

// Before the origin no call has contacts.
static void copy_calls(const OpenCalls *from, OpenCalls *to) {
    close_all(to);
    VECTOR_EACH (call, *from) {
        INVARIANT(!call->contacts.count);
        VECTOR_PUSH(*to, *call);
        VECTOR_LAST(*to).told = event_copy(&call->told);
    }
}

void calls_restart(void) {
    calls_forget();
    conflicts_forget_calls();
    copy_calls(&at_origin, calls_of(vm.threads[0]));
}

static void tell(OpenCall *call, CallPart part) {
    Event *event = events_add(event_copy(&call->told));
    event->part = part;
    event->is_cut = call->is_cut;
    call->position = events_count();
    call->stint = stint;
}

static bool was_overtaken(const OpenCall *call) {
    for (size_t i = 0; call->stint != stint && i < call->contacts.capacity; i++) {
        Contact contact = call->contacts.entries[i].key;
        if (contact && conflicts_since(contact, call->stint)) return true;
    }
    return false;
}

static bool gathers_contacts(const OpenCall *call) { return !call->is_overtaken && !call->has_waited; }

void calls_resume(const Thread *thread) {
    stint = conflicts_begin_step(thread);
    collections = vm.collections;
    VECTOR_EACH (call, *calls_of(thread)) {
        call->position = 0;
        if (gathers_contacts(call)) call->is_overtaken = was_overtaken(call);
        if (!gathers_contacts(call)) continue;
        call->stint = stint;
        if (!call->has_called_back) tell(call, CALL_BEGINS);
    }
}

// Takes over the outcome's value.
static void end_last(OpenCalls *calls, Event outcome) {
    OpenCall *call = &VECTOR_LAST(*calls);
    bool is_split = call->is_cut || call->has_waited || call->has_called_back || (outcome.thrown && call->is_overtaken);
    Event *event = call->position && !is_split && !outcome.thrown ? events_at(call->position - 1) : NULL;
    if (event) {
        event->part = CALL_IS_WHOLE;
    } else {
        event = events_add(event_copy(&call->told));
        event->part = is_split ? CALL_ENDS : outcome.thrown ? CALL_IS_WHOLE : CALL_GIVES_RESULT;
    }
    event->value = outcome.value;
    event->thrown = outcome.thrown;
    event->is_rethrow = outcome.is_rethrow;
    event->is_cut = call->is_cut;
    close_last(calls);
}

// The collector does not keep up a register that is never read, so after a collection a reference may dangle.
static char *result_of(const Thread *thread, const OpenCall *call) {
    if (call->result_type == 'V' || (type_is_reference(call->result_type) && collections != vm.collections))
        return NULL;
    return label_value(thread->frames[call->depth - 1].registers[call->at->b], call->result_type);
}

static void notice_returns(const Thread *thread, OpenCalls *calls) {
    while (calls->count) {
        const OpenCall *call = &VECTOR_LAST(*calls);
        if (thread->state.depth < call->depth)
            close_last(calls); // the thread has ended where it stood
        else if (thread->frames[call->depth - 1].at != call->at)
            end_last(calls, (Event){.value = result_of(thread, call)});
        else
            break;
    }
}

// All calls are in a callback, except perhaps the innermost, and the program's innermost.
static OpenCall *first_inner(const OpenCalls *calls) {
    if (!calls->count) return NULL;
    OpenCall *last = &VECTOR_LAST(*calls);
    return last->own ? &calls->items[last->own - 1] : last;
}

static OpenCall *next_inner(const OpenCalls *calls, const OpenCall *call) {
    return call == &VECTOR_LAST(*calls) ? NULL : &VECTOR_LAST(*calls);
}

#define EACH_INNER(call, calls) for (OpenCall * (call) = first_inner(calls); (call); (call) = next_inner(calls, call))
#define EACH_DIRECT(call, calls) EACH_INNER(call, calls) if (!(call)->callback)

void calls_follow(const Thread *thread) {
    OpenCalls *calls = calls_of(thread);
    notice_returns(thread, calls);
    collections = vm.collections;
    uint32_t depth = thread->state.depth;
    EACH_INNER(call, calls) {
        if (depth < call->callback) call->callback = 0;
        if (!call->callback && depth > call->depth && layer_of_caller(thread_top(thread)->method) <= call->layer)
            call->callback = depth, call->has_called_back = true;
    }
}

bool calls_is_open_at(const Thread *thread, uint32_t depth) {
    const OpenCalls *calls = calls_of(thread);
    return calls->count && VECTOR_LAST(*calls).depth == depth;
}

void calls_see_call(const Thread *thread, Place place) {
    if (calls_is_open_at(thread, thread->state.depth)) return; // the instruction runs again
    const Frame *frame = thread_top(thread);
    OpenCall call = {.depth = thread->state.depth, .at = frame->at, .layer = layer_of_caller(frame->method)};
    if (!call_put_in_words(frame, &call.told, &call.result_type)) return;
    call.told.place = place;
    call.told.call = ++last_number;
    call.told.within = calls_enclosing(thread);
    tell(&call, CALL_BEGINS);
    OpenCalls *calls = calls_of(thread);
    call.own = call.layer == LAYER_PROGRAM ? calls->count + 1 : calls->count ? VECTOR_LAST(*calls).own : 0;
    VECTOR_PUSH(*calls, call);
}

static void see_contact(OpenCalls *calls, Contact contact) {
    Callers callers = {0};
    EACH_DIRECT(call, calls) {
        *(call->layer == LAYER_PROGRAM ? &callers.own : &callers.library) = call->told.call;
        if (gathers_contacts(call) && call->contacts.count < MOST_CONTACTS) *map_slot(&call->contacts, contact) = true;
        if (call->is_overtaken && !call->has_waited && !call->is_cut)
            call->is_cut = conflicts_since(contact, call->stint);
    }
    conflicts_note(contact, callers);
}

void calls_see_action(const Thread *thread, const Action *action) {
    if (vm.state.thread_count == 1 || thread_top(thread)->flags & SECTION_QUIET) return;
    for (const Touch *touch = action->touches; touch < action->touches + action->touch_count; touch++) {
        uint32_t cells = touch->size > CELL_SIZE ? touch->size / CELL_SIZE : 1;
        for (uint32_t i = 0; touch->object && i < cells && i < MOST_CELLS; i++)
            see_contact(calls_of(thread), contact_of(*touch, touch->offset + i * CELL_SIZE));
    }
}

void calls_see_throw(const Thread *thread, uint32_t depth, Event outcome) {
    OpenCalls *calls = calls_of(thread);
    while (calls->count && VECTOR_LAST(*calls).depth >= depth) end_last(calls, event_copy(&outcome));
}

void calls_end_step(const Thread *thread) {
    OpenCalls *calls = calls_of(thread);
    notice_returns(thread, calls);
    if (vm.phase == PHASE_PRELUDE) copy_calls(calls, &at_origin);
    if (!thread->state.is_alive || thread_can_run(thread) || thread->state.guard.kind == GUARD_SLEEP) return;
    EACH_DIRECT(call, calls) {
        if (call->has_waited) continue;
        call->has_waited = call->told.synchronises = true;
        tell(call, CALL_WAITS);
    }
}

uint32_t calls_enclosing(const Thread *thread) {
    EACH_DIRECT(call, calls_of(thread)) {
        if (call->layer == LAYER_PROGRAM) return call->told.call;
    }
    return 0;
}
