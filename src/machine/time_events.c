#include "machine/time_events.h"

#include "base/durations.h"
#include "base/files.h"
#include "base/text.h"
#include "machine/labels.h"
#include "runtime/native.h"
#include "runtime/threads/guard.h"

enum { MOST_OTHERS = 6 };

const Frame *frame_to_show(const Thread *thread) {
    for (const Frame *frame = thread_top(thread); frame >= thread->frames; frame--) {
        if (!is_platform(frame->method->owner) && !frame->method->is_hidden) return frame;
    }
    return thread_top(thread);
}

static const char *activity_of(const Thread *thread) {
    if (thread_can_run(thread) || thread_is_due(thread)) return "can run";
    uint8_t kind = thread->state.guard.kind;
    return kind == GUARD_SLEEP ? "sleeps" : kind == GUARD_MONITOR || kind == GUARD_CLASS ? "is blocked" : "waits";
}

static char *doing_of(const Thread *thread) {
    char *name = string_to_text(get_reference(thread->state.object, OFFSET("java/lang/Thread", "name")));
    Place place = place_of_frame(frame_to_show(thread));
    bool has_line = !place.in_jdk && place.file && place.line > 0;
    char *text = format_text(has_line ? "%s %s at %s:%d" : "%s %s", name && *name ? name : "(unnamed)",
                             activity_of(thread), place.file, place.line);
    free(name);
    return text;
}

static char *others_doing(const Thread *thread) {
    Strings parts = {0};
    for (uint32_t i = 0; i < vm.state.thread_count && parts.count < MOST_OTHERS; i++) {
        if (vm.threads[i] != thread && vm.threads[i]->state.is_alive) VECTOR_PUSH(parts, doing_of(vm.threads[i]));
    }
    size_t further = vm.state.live_threads - 1 - parts.count;
    if (further) VECTOR_PUSH(parts, format_text("and %zu more", further));
    char *list = text_join(&parts, ", "), *text = format_text("%s%s", parts.count ? " while " : "", list);
    free(list);
    strings_free(&parts);
    return text;
}

char *time_event_text(const Thread *thread, TimeEvent event) {
    static const char *const openings[] = {[TIME_SLEPT] = "has slept for",
                                           [TIME_TIMED_OUT] = "times out after",
                                           [TIME_OVERRUNS] = "finds the clock later by",
                                           [TIME_PASSES] = "the threads run on for"};
    char *others = event.kind == TIME_TIMED_OUT ? others_doing(thread) : NULL;
    char *text = format_text(event.stall ? "%s %s%s (a stall of %s)" : "%s %s%s", openings[event.kind],
                             duration_text(event.duration), others ? others : "", duration_text(event.stall));
    free(others);
    return text;
}
