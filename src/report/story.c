#include "report/story.h"

#include "report/relevance.h"
#include "runtime/ordering/weak_access.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

// Repeats that are left out matter if one of so many moments before them does.
enum { LONGEST_LOOP = 12 };

typedef struct {
    const Finding *finding;
    Judge judge;
    Story story;
    bool has_failed;     // what follows is only tidying up
    uint32_t to_pass_on; // the failure's exception, if it is yet to come to the thread that it ends
    struct {
        uint32_t call; // or 0
        size_t moment, note;
    } begun; // if the latest note that matters says that a call begins
} Teller;

static bool follows_what_matters(const Story *story, unsigned thread) {
    for (size_t back = 1; back <= LONGEST_LOOP && back <= story->count; back++) {
        const Moment *moment = &story->items[story->count - back];
        if (moment->thread != thread || moment->is_gap) break;
        if (moment->matters) return true;
    }
    return false;
}

static bool same_line(const Place *one, const Place *other) {
    return one->line == other->line && one->class_name && other->class_name &&
           strcmp(one->class_name, other->class_name) == 0;
}

static Moment *moment_at(Teller *teller, unsigned thread, const Place *place) {
    Story *story = &teller->story;
    if (!story->count || VECTOR_LAST(*story).thread != thread || !same_line(&VECTOR_LAST(*story).place, place))
        VECTOR_PUSH(*story, (Moment){.thread = thread, .place = *place, .is_library = place->in_library});
    return &VECTOR_LAST(*story);
}

static void add_note(Moment *moment, char *text, Relevance relevance) {
    VECTOR_PUSH(moment->notes, (Note){text, relevance != RELEVANCE_NONE});
    moment->matters |= relevance != RELEVANCE_NONE;
    moment->is_major |= relevance == RELEVANCE_MAJOR;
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
    // The machine's own choices have names in capitals, and 0 is their usual course.
    char *text = format_text("%s chooses %" PRId64, step->reason, step->value);
    add_note(moment_at(teller, step->thread, &place), text,
             teller->has_failed ? RELEVANCE_NONE : major_if(step->value || !isupper((unsigned char)*step->reason)));
}

static void tell_gap(Teller *teller, unsigned thread, char *text, bool matters) {
    Moment *moment = moment_at(teller, thread, &(Place){.line = -1});
    moment->is_gap = true;
    add_note(moment, text, matters && !teller->has_failed ? RELEVANCE_MAJOR : RELEVANCE_NONE);
}

static bool has_value(const Moment *moment) {
    VECTOR_EACH (note, moment->notes)
        if (note->is_value) return true;
    return false;
}

static bool has_note_that_matters(const Moment *moment) {
    VECTOR_EACH (note, moment->notes)
        if (note->matters) return true;
    return false;
}

// Every value on the line matters, shared or not.
static void show_values(Moment *moment) {
    moment->matters = moment->is_major = true;
    VECTOR_EACH (note, moment->notes) note->matters |= note->is_value;
}

// A `throw` on a line of its own says little without the condition above it.
static void show_condition(Story *story) {
    if (story->count < 2) return;
    Moment *failing = &VECTOR_LAST(*story), *before = failing - 1;
    Place above = failing->place;
    above.line--;
    if (before->thread == failing->thread && same_line(&before->place, &above) && !has_value(failing) &&
        has_value(before))
        show_values(before);
}

// Where nothing is shown between a call's beginning and its end, the end says it all.
static void join_ends(Teller *teller, const Event *event) {
    Story *story = &teller->story;
    if (event->part == CALL_ENDS && event->call == teller->begun.call && !event->is_cut) {
        Moment *moment = &story->items[teller->begun.moment];
        moment->notes.items[teller->begun.note].matters = false;
        moment->matters = has_note_that_matters(moment);
        moment->is_major &= moment->matters;
    }
    teller->begun.call = event->part == CALL_BEGINS ? event->call : 0;
    teller->begun.moment = story->count - 1;
    teller->begun.note = VECTOR_LAST(*story).notes.count - 1;
}

// Of what follows the failure, it only matters how the exception came to another thread.
static void tell_aftermath(Teller *teller, Moment *moment, const Event *event) {
    bool passes_on = event->thrown && event->thrown == teller->to_pass_on && moment->thread == teller->finding->thread;
    add_note(moment, event_text(teller->finding, event), passes_on ? RELEVANCE_MAJOR : RELEVANCE_NONE);
    if (passes_on) teller->to_pass_on = 0;
}

static void tell_event(Teller *teller, unsigned thread, const Event *event, bool is_in_loop) {
    if (event->kind == EVENT_REPEATS) {
        bool matters = !event->value || (!event->is_folded && follows_what_matters(&teller->story, thread));
        return tell_gap(teller, thread, event_text(teller->finding, event), matters);
    }
    if (event->place.in_jdk && !event_always_matters(event)) return;
    Moment *moment = moment_at(teller, thread, &event->place);
    is_in_loop &= !event->is_folded;
    if (is_in_loop && !event->place.in_library) moment->matters = moment->is_major = true;
    if (event->kind == EVENT_LINE) return;
    if (teller->has_failed) return tell_aftermath(teller, moment, event);
    Relevance relevance = is_in_loop ? RELEVANCE_MAJOR : relevance_of(&teller->judge, event);
    add_note(moment, event_text(teller->finding, event), relevance);
    VECTOR_LAST(moment->notes).is_value = event_shows_value(event);
    if (relevance != RELEVANCE_NONE && !is_in_loop) join_ends(teller, event);
    moment->is_landmark |= event_is_landmark(event);
    if (event->role == ROLE_NONE) return;
    show_values(moment);
    if (event->kind == EVENT_THROW) show_condition(&teller->story);
    if (event->role != ROLE_FAILURE) return;
    moment->is_failure = teller->has_failed = true;
    if (thread != teller->finding->thread) teller->to_pass_on = event->thrown;
}

static void tell_step(Teller *teller, const Step *step, size_t steps_left) {
    const Finding *finding = teller->finding;
    if (step_follows_gap(finding, step))
        tell_gap(teller, step->thread, format_text("... %" PRIu64 " transitions left out", finding->omitted_steps),
                 true);
    if (steps_left == finding->loop_steps)
        add_note(moment_at(teller, step->thread, &(Place){.line = -1}), format_text("from here on, for ever:"),
                 RELEVANCE_MAJOR);
    if (step->is_data_choice) tell_choice(teller, step);
    if (step->lacks_early_events)
        tell_gap(teller, step->thread, format_text("... the start of a long step is left out"),
                 step->events.count && step->events.items[0].is_concurrent);
    VECTOR_EACH (event, step->events) tell_event(teller, step->thread, event, steps_left <= finding->loop_steps);
    bool is_preempted = steps_left > 1 && step->could_go_on && step[1].thread != step->thread;
    if (is_preempted && teller->story.count && VECTOR_LAST(teller->story).thread == step->thread)
        VECTOR_LAST(teller->story).is_preempted = true;
}

static void tell_failure(Teller *teller, unsigned thread, const Place *place, char *text) {
    Moment *moment = moment_at(teller, thread, place);
    add_note(moment, text, RELEVANCE_MAJOR);
    moment->is_failure = true;
}

// For an exit, a property, or an exception whose throw the trace lacks.
static void mark_last_line(Teller *teller) {
    Moment *failing = NULL;
    VECTOR_EACH (moment, teller->story)
        if (moment->thread == teller->finding->thread && !moment->is_gap) failing = moment;
    if (!failing) return;
    show_values(failing);
    if (teller->finding->kind == FINDING_EXIT && !has_note_that_matters(failing))
        add_note(failing, format_text("exits"), RELEVANCE_MAJOR);
    failing->is_failure = teller->finding->kind != FINDING_EXCEPTION;
}

static void tell_racing_access(Teller *teller, const RacingAccess *access) {
    const Place *place = &access->place;
    const char *verb = access->is_write ? "write" : "read", *subject = teller->finding->race_subject;
    bool is_inside = !place_is_in_program(place) && strcmp(place->class_name, access->caller.class_name) != 0;
    char *text = is_inside ? format_text("is about to %s %s, in %s.%s", verb, subject, place->class_name, place->method)
                           : format_text("is about to %s %s", verb, subject);
    tell_failure(teller, access->thread, is_inside ? &access->caller : place, text);
}

static bool has_lock_cycle(const Finding *finding) {
    for (size_t i = 0; i < finding->threads.count; i++) {
        if (finding->threads.items[i].is_in_lock_cycle) return true;
    }
    return false;
}

static void tell_standstill(Teller *teller) {
    const Finding *finding = teller->finding;
    bool has_cycle = has_lock_cycle(finding);
    for (unsigned i = 0; i < finding->threads.count; i++) {
        const ThreadSnapshot *thread = &finding->threads.items[i];
        Place place = application_place(thread);
        if (thread_is_live(thread) && (thread->is_in_lock_cycle || !has_cycle))
            tell_failure(teller, i, &place, thread_wish(finding, thread));
    }
}

static void tell_ending(Teller *teller) {
    const Finding *finding = teller->finding;
    if (finding_is_bare(finding) || teller->has_failed) return;
    if (finding->kind == FINDING_RACE) {
        for (size_t i = 0; i < COUNT_OF(finding->race); i++) tell_racing_access(teller, &finding->race[i]);
    } else if (finding_is_standstill(finding)) {
        tell_standstill(teller);
    } else {
        mark_last_line(teller);
    }
}

Story story_of(const Finding *finding) {
    Teller teller = {finding, judge_of(finding)};
    size_t steps_left = finding->trace.count;
    VECTOR_EACH (step, finding->trace) tell_step(&teller, step, steps_left--);
    tell_ending(&teller);
    judge_free(&teller.judge);
    return teller.story;
}

void story_free(Story *story) {
    VECTOR_EACH (moment, *story) {
        VECTOR_EACH (note, moment->notes) free(note->text);
        VECTOR_FREE(moment->notes);
    }
    VECTOR_FREE(*story);
}
