#include "debug/events.h"

#include "debug/object_ids.h"
#include "debug/peer.h"
#include "debug/session.h"
#include "debug/values.h"
#include "runtime/classes/loader.h"

static struct {
    Bytes data;
    int32_t count;
    SuspendPolicy policy;
} set;

static const DebugEvent *offered;
static SuspendPolicy offered_policy;
static size_t announced_classes;

static void give_details(Bytes *out, const DebugEvent *event) {
    const Occurrence *what = &event->what;
    if (what->kind == ON_VM_DEATH) return;
    give_id(out, event->thread_id ? event->thread_id : object_id(what->thread->state.object));
    if (what->location.method) give_location(out, what->location);
    if (what->field) {
        give_class(out, what->field->owner);
        give_id(out, field_id(what->field));
        give_tagged_object(out, what->object);
        if (what->kind == ON_FIELD_MODIFICATION) give_value(out, event->value, what->field->descriptor[0]);
    } else if (what->kind == ON_EXCEPTION) {
        give_tagged_object(out, what->object);
        give_location(out, event->handler);
    } else if (what->kind == ON_METHOD_EXIT_WITH_VALUE && what->location.method) {
        give_value(out, event->value, *descriptor_result(what->location.method->descriptor));
    } else if (what->kind == ON_CLASS_PREPARE) {
        give_class(out, what->class);
        give_signature(out, what->class);
        give_status(out, what->class);
    }
}

static void add(int32_t request, SuspendPolicy policy) {
    give_byte(&set.data, offered->what.kind);
    give_int(&set.data, request);
    give_details(&set.data, offered);
    set.count++;
    if (policy > set.policy) set.policy = policy;
    if (policy > offered_policy) offered_policy = policy;
}

SuspendPolicy events_offer(const DebugEvent *event) {
    offered = event;
    offered_policy = SUSPEND_NONE;
    if (requests_want(event->what.kind)) requests_match(&event->what, add);
    offered = NULL;
    return offered_policy;
}

void events_add_unasked(const DebugEvent *event, SuspendPolicy policy) {
    offered = event;
    add(0, policy);
    offered = NULL;
}

bool events_send(const Thread *thread) {
    if (!set.count) return false;
    if (set.policy == SUSPEND_ALL) session_suspend_all();
    if (set.policy == SUSPEND_EVENT_THREAD) session->suspensions[thread->index]++;
    Bytes packet = {0};
    give_byte(&packet, set.policy);
    give_int(&packet, set.count);
    bytes_append(&packet, set.data.items, set.data.count);
    peer_send_events(&packet);
    VECTOR_FREE(packet);
    set.data.count = 0;
    set.count = 0;
    set.policy = SUSPEND_NONE;
    return true;
}

// A debugger that waits for no such event must hear of it all the same, or its list of threads would be wrong.
static void announce_thread(JdwpEventKind kind, const Thread *thread, uint64_t id, bool cannot_wait) {
    events_offer(&(DebugEvent){{kind, thread}, id});
    if (cannot_wait) set.policy = SUSPEND_NONE;
    events_send(thread);
}

void events_announce_threads(bool cannot_wait) {
    if (session->announced_limit < vm.state.thread_count) session->announced_limit = vm.state.thread_count;
    for (uint32_t i = 0; i < session->announced_limit; i++) {
        const Thread *thread = i < vm.state.thread_count ? vm.threads[i] : NULL;
        uint64_t old = session->announced[i],
                 id = thread && thread->state.is_alive ? object_id(thread->state.object) : 0;
        if (old == id) continue;
        session->announced[i] = id;
        if (old) announce_thread(ON_THREAD_DEATH, thread, old, cannot_wait || !thread);
        if (id) announce_thread(ON_THREAD_START, thread, id, cannot_wait);
    }
}

bool events_announce_class(const Thread *thread, bool cannot_wait) {
    if (announced_classes == loader_class_count()) return false;
    const Class *class = loader_class_at(announced_classes++);
    if (class->file && class_is_listed(class))
        events_offer(&(DebugEvent){{ON_CLASS_PREPARE, thread, .class = class, .cannot_wait = cannot_wait}});
    events_send(thread);
    return true;
}

void events_skip_classes(void) { announced_classes = loader_class_count(); }
