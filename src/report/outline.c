#include "report/outline.h"

#include "base/hash.h"
#include "base/map.h"

// The rows are beyond the failures and the landmarks. The reach is in moments from a switch.
enum { MOST_ROWS = 30, MOST_LANDMARKS = 6, MOST_FAILURES = 30, MOST_SWITCHES = 6, REACH = 7 };

// What counts against a moment, beside its distance from a switch.
enum { IN_LIBRARY = 2, OUT_OF_REACH = REACH + IN_LIBRARY };

typedef struct {
    const Moment *moment;
    bool is_preempted; // at it or before the next candidate
    unsigned cost;
    bool is_chosen;
} Candidate;

typedef VECTOR(Candidate) Candidates;

static Candidates candidates_of(const Story *story, bool takes_minor) {
    Candidates all = {0};
    VECTOR_EACH (moment, *story) {
        if (takes_minor ? moment->matters : moment->is_major)
            VECTOR_PUSH(all, (Candidate){moment, .cost = OUT_OF_REACH});
        if (all.count && VECTOR_LAST(all).moment->thread == moment->thread)
            VECTOR_LAST(all).is_preempted |= moment->is_preempted;
    }
    return all;
}

static void offer(Candidate *candidate, unsigned cost) {
    cost += candidate->moment->is_library ? IN_LIBRARY : 0;
    if (cost < candidate->cost) candidate->cost = cost;
}

// The switch comes before the candidate at this index.
static void offer_round(Candidates *all, size_t index) {
    for (unsigned distance = 0; distance < REACH; distance++) {
        if (distance < index) offer(&all->items[index - distance - 1], distance);
        if (index + distance < all->count) offer(&all->items[index + distance], distance);
    }
}

// Preemptions come before waits, and the program's own code before a library's.
enum { RANKS = 4 };

static unsigned rank_of_switch(const Candidate *before) {
    return 2U * (before->moment->is_library && before[1].moment->is_library) + !before->is_preempted;
}

static uint64_t line_key(const Place *place) {
    return place->class_name ? hash_pair(hash_text(place->class_name), (uint64_t)place->line) : 0;
}

// Of the switches between the same two lines, as when threads spin, only the last counts.
static void weigh(Candidates *all) {
    Map seen = {0};
    offer_round(all, all->count);
    for (unsigned rank = 0; rank < RANKS; rank++) {
        for (size_t i = all->count; i-- > 1 && seen.count < MOST_SWITCHES;) {
            const Candidate *before = &all->items[i - 1];
            const Moment *from = before->moment, *to = before[1].moment;
            if (from->thread == to->thread || rank_of_switch(before) != rank) continue;
            uint64_t key = hash_pair(line_key(&from->place), line_key(&to->place));
            if (!(*map_slot(&seen, key | 1))++) offer_round(all, i);
        }
    }
    map_free(&seen);
}

// Among equals, the later ones.
static void choose(Candidates *all) {
    size_t failures = MOST_FAILURES, landmarks = MOST_LANDMARKS, rows = MOST_ROWS;
    for (size_t i = all->count; i-- > 0;) {
        const Moment *moment = all->items[i].moment;
        bool is_marker = !moment->place.class_name;
        size_t *room = moment->is_failure ? &failures : moment->is_landmark || is_marker ? &landmarks : NULL;
        if (room && *room) all->items[i].is_chosen = true, --*room;
    }
    unsigned most_cost = all->count <= MOST_ROWS ? OUT_OF_REACH : OUT_OF_REACH - 1;
    for (unsigned cost = 0; cost <= most_cost; cost++) {
        for (size_t i = all->count; rows && i-- > 0;) {
            if (!all->items[i].is_chosen && all->items[i].cost == cost) all->items[i].is_chosen = true, rows--;
        }
    }
}

Outline outline_of(const Story *story) {
    Outline outline = {0};
    VECTOR_EACH (moment, *story) outline.minor += moment->matters && !moment->is_major;
    Candidates all = candidates_of(story, true);
    if (all.count > MOST_ROWS) {
        VECTOR_FREE(all);
        all = candidates_of(story, false);
    } else {
        outline.minor = 0;
    }
    weigh(&all);
    choose(&all);
    for (size_t i = 0; i < all.count;) {
        size_t omitted = 0;
        while (i + omitted < all.count && !all.items[i + omitted].is_chosen) omitted++;
        // To say that one is left out takes as much room as to show it.
        VECTOR_PUSH(outline.rows, omitted > 1 ? (OutlineRow){NULL, omitted} : (OutlineRow){all.items[i].moment});
        i += omitted > 1 ? omitted : 1;
    }
    VECTOR_FREE(all);
    return outline;
}
