// Retells a trace as one moment for each source line, and picks the moments that matter to the error.
#include "report/story.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/text.h"
#include "runtime/ordering/weak_access.h"

#include <inttypes.h>
#include <string.h>

// Calls into the JDK through which threads affect each other.
static const char *const SYNCHRONISING_CALLS[] = {
    "Thread.start", "Thread.join",   "Thread.interrupt",   "Object.wait",   "Object.notify*",   "System.exit",
    "*Lock*.*",     "*Condition*.*", "Atomic*.*",          "Concurrent*.*", "CopyOnWrite*.*",   "*Blocking*.*",
    "*Executor*.*", "*Future*.*",    "ForkJoin*.*",        "Semaphore.*",   "CountDownLatch.*", "CyclicBarrier.*",
    "Phaser.*",     "Exchanger.*",   "SynchronousQueue.*", "VarHandle.*",
};

// Two flags, and above them the first thread to use the subject, from 1.
enum { WRITTEN = 1, CONTENDED = 2, FIRST_USER = 4 };

typedef struct {
    const Finding *finding;
    Map uses; // of each subject, once there is a second thread
    Story story;
} Teller;

const char *thread_name(const Finding *finding, unsigned thread) {
    bool known = thread < finding->threads.count && finding->threads.items[thread].name;
    return known ? finding->threads.items[thread].name : "(unnamed)";
}

bool thread_is_live(const ThreadSnapshot *thread) {
    return thread->status && strcmp(thread->status, "TERMINATED") != 0;
}

char *place_text(const Place *place) {
    const char *file = place->file ? place->file : place->class_name ? place->class_name : "";
    return place->line > 0 ? format_text("%s:%d", file, place->line) : format_text("%s", file);
}

char *finding_headline(const Finding *finding) {
    const char *colon = finding->message ? ": " : "";
    const char *message = finding->message ? finding->message : "";
    static const char *const bare[] = {[FINDING_EXCEPTION] = "an uncaught exception",
                                       [FINDING_DEADLOCK] = "deadlock",
                                       [FINDING_HANG] = "hang",
                                       [FINDING_RACE] = "data race",
                                       [FINDING_EXIT] = "exit with a status other than 0"};
    if (finding_is_bare(finding)) return format_text("%s", bare[finding->kind]);
    switch (finding->kind) {
    case FINDING_EXCEPTION:
        return format_text("%s%s%s, %s thread %s", finding->exception, colon, message,
                           finding->is_unread ? "left unread in the future of a task of" : "uncaught in",
                           thread_name(finding, finding->thread));
    case FINDING_EXIT:
        return format_text("exit with status %d, in thread %s", finding->exit_status,
                           thread_name(finding, finding->thread));
    case FINDING_DEADLOCK: return format_text("deadlock%s%s", colon, message);
    case FINDING_HANG: return format_text("hang: from here no schedule ends the run");
    case FINDING_RACE: return format_text("data race on %s", finding->race_subject);
    case FINDING_PROPERTY: break;
    }
    return format_text("%s%s%s", finding->exception, colon, message);
}

char *finding_caveat(const Finding *finding) {
    Strings parts = {0};
    if (finding->cut_short)
        VECTOR_PUSH(parts, format_text("the error is described only in part: %s", finding->cut_short));
    if (finding->omitted_steps) {
        VECTOR_PUSH(parts, format_text("the trace is abridged: %" PRIu64 " of its %" PRIu64 " transitions are left out",
                                       finding->omitted_steps, finding->omitted_steps + finding->trace.count));
    }
    if (finding->exceeds_stall) {
        VECTOR_PUSH(parts,
                    format_text("an earlier release recorded this under looser rules for time; it is a false alarm "
                                "unless a new check finds it too"));
    }
    if (finding->was_cut_off)
        VECTOR_PUSH(parts, format_text("the program asked for another host, and none can be reached; that may be why"));
    char *text = parts.count ? text_join(&parts, "; ") : NULL;
    strings_free(&parts);
    return text;
}

static char *wish_of(const Finding *finding, const ThreadSnapshot *thread) {
    if (strcmp(thread->status, "SUSPENDED") == 0) return format_text("is suspended");
    if (strcmp(thread->status, "UNMOUNTED") == 0)
        return format_text("needs a carrier, and pinned threads keep them all");
    if (strcmp(thread->status, "SLEEPING") == 0) return format_text("sleeps");
    if (strcmp(thread->status, "RUNNING") == 0)
        return format_text(finding->kind == FINDING_HANG ? "goes round" : "can run");
    if (!thread->awaited) return format_text("waits");
    if (thread->awaited_thread < 0) return format_text("waits on %s", thread->awaited);
    const char *holder = thread_name(finding, (unsigned)thread->awaited_thread);
    if ((size_t)thread->awaited_thread < finding->threads.count)
        VECTOR_EACH (lock, finding->threads.items[thread->awaited_thread].held_locks)
            if (strcmp(*lock, thread->awaited) == 0) return format_text("wants %s, held by %s", *lock, holder);
    return format_text("waits for %s (%s)", holder, thread->awaited);
}

char *thread_plight(const Finding *finding, unsigned thread) {
    const ThreadSnapshot *snapshot = &finding->threads.items[thread];
    char *wish = wish_of(finding, snapshot);
    if (!snapshot->held_locks.count) return wish;
    Strings held = {.items = (const char **)snapshot->held_locks.items, .count = snapshot->held_locks.count};
    char *locks = text_join(&held, ", ");
    char *plight = format_text("holds %s and %s", locks, wish);
    free(locks);
    free(wish);
    return plight;
}

static uint64_t subject_key(const Event *event) { return hash_text(event->subject) | 1; }

// A value that one thread sets up before any other runs explains nothing about a schedule, and one that a single thread
// then uses explains nothing about a deadlock.
static void find_uses(Teller *teller) {
    bool is_concurrent = false;
    VECTOR_EACH (step, teller->finding->trace) {
        is_concurrent |= step->thread != teller->finding->trace.items[0].thread;
        VECTOR_EACH (event, step->events) {
            if (!event->subject) continue;
            is_concurrent |= event->kind == EVENT_CALL && strcmp(event->subject, "Thread.start") == 0;
            if (!is_concurrent || !event->shared || (event->kind != EVENT_READ && event->kind != EVENT_WRITE)) continue;
            uint64_t *use = map_slot(&teller->uses, subject_key(event));
            uint64_t user = (step->thread + UINT64_C(1)) * FIRST_USER;
            if (*use < FIRST_USER) *use = user;
            if (*use / FIRST_USER != user / FIRST_USER || teller->finding->kind != FINDING_DEADLOCK) *use |= CONTENDED;
            if (event->kind == EVENT_WRITE) *use |= WRITTEN;
        }
    }
}

static bool is_synchronising(const char *call) {
    if (text_ends_with(call, ".<init>")) return false;
    for (size_t i = 0; i < COUNT_OF(SYNCHRONISING_CALLS); i++)
        if (text_matches(SYNCHRONISING_CALLS[i], call)) return true;
    return false;
}

static bool event_matters(const Teller *teller, const Event *event) {
    const Finding *finding = teller->finding;
    if (event->staleness.latest) return true;
    switch (event->kind) {
    case EVENT_READ:
    case EVENT_WRITE:
        if (finding->kind == FINDING_RACE) return strcmp(event->subject, finding->race_subject) == 0;
        return map_get(&teller->uses, subject_key(event)) % FIRST_USER == (WRITTEN | CONTENDED);
    case EVENT_LOCK:
    case EVENT_UNLOCK: return event->shared || finding->kind == FINDING_DEADLOCK;
    case EVENT_CALL: return event->shared || is_synchronising(event->subject);
    case EVENT_THROW:
    case EVENT_NETWORK:
    case EVENT_TIME: return true;
    default: return false;
    }
}

static bool says_all(const Event *event) { return event->kind == EVENT_TIME || event->kind == EVENT_NETWORK; }

static char *event_text(const Event *event) {
    static const char *const verbs[] = {
        [EVENT_READ] = "reads", [EVENT_WRITE] = "writes", [EVENT_LOCK] = "locks",   [EVENT_UNLOCK] = "unlocks",
        [EVENT_CALL] = "calls", [EVENT_THROW] = "throws", [EVENT_OUTPUT] = "prints"};
    const char *value = event->value ? event->value : "";
    if (says_all(event)) return format_text("%s", value);
    if (event->kind == EVENT_OUTPUT)
        return format_text("prints \"%.*s\"", (int)strlen(value) - text_ends_with(value, "\n"), value);
    return format_text("%s %s%s%s", verbs[event->kind], event->subject, *value ? " = " : "", value);
}

char *staleness_text(const Finding *finding, const Event *event) {
    const Staleness *staleness = &event->staleness;
    char *place = place_text(&staleness->place), *access = event_text(event);
    char *write = staleness->place.class_name ? format_text("the %s that %s wrote at %s", staleness->latest,
                                                            thread_name(finding, staleness->thread), place)
                                              : format_text("a later write of %s", staleness->latest);
    char *text = format_text(event->kind == EVENT_WRITE ? "%s (overtaken: %s stays)"
                             : staleness->clings        ? "%s (stale for the rest of the loop: misses %s)"
                                                        : "%s (stale: misses %s)",
                             access, write);
    free(write);
    free(access);
    free(place);
    return text;
}

void finding_list_faults(const Finding *finding, Strings *faults) {
    VECTOR_EACH (step, finding->trace) {
        VECTOR_EACH (event, step->events) {
            const char *fault = event->staleness.fault;
            VECTOR_EACH (other, *faults) fault = fault && strcmp(*other, fault) != 0 ? fault : NULL;
            if (fault) VECTOR_PUSH(*faults, fault);
        }
    }
}

static bool same_line(const Place *one, const Place *other) {
    return one->line == other->line && one->class_name && other->class_name &&
           strcmp(one->class_name, other->class_name) == 0;
}

static Moment *moment_at(Teller *teller, unsigned thread, const Place *place) {
    Story *story = &teller->story;
    if (!story->count || VECTOR_LAST(*story).thread != thread || !same_line(&VECTOR_LAST(*story).place, place))
        VECTOR_PUSH(*story, (Moment){.thread = thread, .place = *place});
    return &VECTOR_LAST(*story);
}

static void add_note(Moment *moment, char *text, bool matters) {
    VECTOR_PUSH(moment->notes, (Note){text, matters});
    moment->matters |= matters;
}

// A choice is made where its thread stopped.
static void tell_choice(Teller *teller, const Step *step) {
    Place place = {.line = -1};
    for (size_t i = teller->story.count; i-- > 0 && !place.class_name;)
        if (teller->story.items[i].thread == step->thread) place = teller->story.items[i].place;
    // If one of these has had an effect, an event says so.
    if (!strcmp(step->reason, "OVERRUN") || !strcmp(step->reason, CHOICE_OF_READ) ||
        !strcmp(step->reason, CHOICE_OF_WRITE))
        return;
    char *text = format_text("%s chooses %" PRId64, step->reason, step->value);
    add_note(moment_at(teller, step->thread, &place), text, true);
}

static void tell_gap(Teller *teller, unsigned thread) {
    char *text = format_text("... %" PRIu64 " transitions left out", teller->finding->omitted_steps);
    add_note(moment_at(teller, thread, &(Place){.line = -1}), text, true);
}

static void tell_step(Teller *teller, const Step *step, size_t steps_left) {
    if (step_follows_gap(teller->finding, step)) tell_gap(teller, step->thread);
    const Finding *finding = teller->finding;
    bool is_in_loop = steps_left <= finding->loop_steps;
    if (steps_left == finding->loop_steps)
        add_note(moment_at(teller, step->thread, &(Place){.line = -1}), format_text("from here on, for ever:"), true);
    if (step->is_data_choice) tell_choice(teller, step);
    VECTOR_EACH (event, step->events) {
        if (event->place.in_jdk && event->kind != EVENT_THROW && !says_all(event) && !event->staleness.latest) continue;
        Moment *moment = moment_at(teller, step->thread, &event->place);
        moment->matters |= is_in_loop;
        moment->is_landmark |= event->kind == EVENT_TIME || event->staleness.latest;
        if (event->staleness.latest)
            add_note(moment, staleness_text(finding, event), true);
        else if (event->kind == EVENT_OUTPUT || says_all(event) || (event->kind != EVENT_LINE && event->subject))
            add_note(moment, event_text(event), is_in_loop || event_matters(teller, event));
    }
}

static void tell_failure(Teller *teller, unsigned thread, const Place *place, char *text) {
    Moment *moment = moment_at(teller, thread, place);
    add_note(moment, text, true);
    moment->is_failure = true;
}

Place application_place(const ThreadSnapshot *thread) {
    VECTOR_EACH (place, thread->stack)
        if (!place->in_jdk) return *place;
    return thread->stack.count ? thread->stack.items[0] : (Place){.line = -1};
}

static bool has_throw(const Moment *moment) {
    VECTOR_EACH (note, moment->notes)
        if (text_starts_with(note->text, "throws ")) return true;
    return false;
}

// Every value on the failing line matters, shared or not.
static void mark_last_throw(Teller *teller) {
    Moment *failing = NULL;
    bool threw = false;
    VECTOR_EACH (moment, teller->story) {
        if (moment->thread != teller->finding->thread || (threw && !has_throw(moment))) continue;
        failing = moment;
        threw = teller->finding->kind == FINDING_EXCEPTION && has_throw(moment);
    }
    if (!failing) return;
    failing->matters = failing->is_failure = true;
    VECTOR_EACH (note, failing->notes) note->matters |= text_starts_with(note->text, "reads ");
}

static bool has_lock_cycle(const Finding *finding) {
    for (size_t i = 0; i < finding->threads.count; i++) {
        if (finding->threads.items[i].is_in_lock_cycle) return true;
    }
    return false;
}

static void tell_ending(Teller *teller) {
    const Finding *finding = teller->finding;
    if (finding_is_bare(finding)) return;
    if (finding->kind == FINDING_RACE) {
        for (const RacingAccess *access = finding->race; access < finding->race + COUNT_OF(finding->race); access++)
            tell_failure(teller, access->thread, &access->place,
                         format_text("is about to %s %s", access->is_write ? "write" : "read", finding->race_subject));
    } else if (finding_is_standstill(finding)) {
        bool has_cycle = has_lock_cycle(finding);
        for (unsigned i = 0; i < finding->threads.count; i++) {
            const ThreadSnapshot *thread = &finding->threads.items[i];
            Place place = application_place(thread);
            if (thread_is_live(thread) && (thread->is_in_lock_cycle || !has_cycle))
                tell_failure(teller, i, &place, wish_of(finding, thread));
        }
    } else {
        mark_last_throw(teller);
    }
}

Story story_of(const Finding *finding) {
    Teller teller = {.finding = finding};
    find_uses(&teller);
    size_t steps_left = finding->trace.count;
    VECTOR_EACH (step, finding->trace) tell_step(&teller, step, steps_left--);
    tell_ending(&teller);
    map_free(&teller.uses);
    return teller.story;
}

void story_free(Story *story) {
    VECTOR_EACH (moment, *story) {
        VECTOR_EACH (note, moment->notes) free(note->text);
        VECTOR_FREE(moment->notes);
    }
    VECTOR_FREE(*story);
}
