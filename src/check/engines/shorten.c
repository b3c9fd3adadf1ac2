// A path is a row of runs, each of one thread. Greedily, a run is left out, or joined to its thread's run before or
// after it; the change is kept if the same error still comes, with a shorter stall, or else fewer switches or
// steps.
#include "check/engines/shorten.h"

#include "check/common/hangs.h"
#include "check/common/outcomes.h"
#include "check/common/search.h"

enum { LEAST_WORK = 40000, WORK_SHARE = 8, EARLY_STEPS = 64 };

static Moves possible, trial;
static int64_t stall_needed; // by the best path so far

static size_t switches_in(const Moves *path) {
    size_t count = 0;
    for (size_t i = 1; i < path->count; i++) count += path->items[i].thread != path->items[i - 1].thread;
    return count;
}

// A hang is looked for only where the path ends, or after each step if `seeks_hang`.
// Leaves the moves that were made in `search.path`. Those that cannot be made are passed over.
static bool reaches_error(const Moves *path, const FoundError *found, bool seeks_hang) {
    search_rewind(NULL);
    for (size_t at = 1;; at++) {
        possible.count = 0;
        machine_moves(&possible);
        if (!possible.count) return found->stop == STOP_SWITCH && errors_signature(STOP_SWITCH) == found->signature;
        if (seeks_hang && (at < EARLY_STEPS || !(at & (at - 1))) && hangs_recognise_state()) return true;
        Move move = {0};
        while (at < path->count && (move = path->items[at], !search_adapt(&possible, &move))) at++;
        if (at >= path->count) return found->stop == STOP_HANG && hangs_recognise_state();
        Stop stop = search_repeat(move);
        if (stop == found->stop && stop != STOP_SWITCH && errors_signature(stop) == found->signature) return true;
        if (!stop_continues(stop) && stop != STOP_RACE) return false;
    }
}

static void adopt_search_path(Moves *path) {
    path->count = 0;
    VECTOR_EACH (move, search.path) VECTOR_PUSH(*path, *move);
    stall_needed = machine_time_held_up();
}

static void append(const Moves *path, size_t from, size_t to) {
    for (; from < to; from++) VECTOR_PUSH(trial, path->items[from]);
}

// Tries the path with the moves from `from` to `middle` put after those up to `to`, or else left out.
static bool try_change(FoundError *found, size_t from, size_t middle, size_t to, bool is_left_out) {
    Moves *path = &found->path;
    trial.count = 0;
    append(path, 0, from);
    append(path, middle, to);
    if (!is_left_out) append(path, from, middle);
    append(path, to, path->count);
    if (!reaches_error(&trial, found, false)) return false;
    size_t before = switches_in(path), after = switches_in(&search.path);
    bool is_shorter = after < before || (after == before && search.path.count < path->count);
    if (machine_time_held_up() == stall_needed ? !is_shorter : machine_time_held_up() > stall_needed) return false;
    adopt_search_path(path);
    return true;
}

static size_t run_end(const Moves *path, size_t start) {
    size_t end = start;
    while (end < path->count && path->items[end].thread == path->items[start].thread) end++;
    return end;
}

static bool improve_run(FoundError *found, size_t start) {
    const Moves *path = &found->path;
    size_t end = run_end(path, start), next = end, first = start ? start : 1;
    while (next < path->count && path->items[next].thread != path->items[start].thread) next++;
    if (first < end && try_change(found, first, end, end, true)) return true;
    for (size_t at = first + 1; stall_needed && at < end; at++) {
        if (path->items[at].times_out) {
            if (try_change(found, at, end, end, true)) return true;
            break;
        }
    }
    if (next == path->count) return false;
    return try_change(found, end, next, run_end(path, next), false) ||
           (first < end && try_change(found, first, end, next, false));
}

// Each stale read that the error does not need would only mislead.
static void drop_stale_reads(FoundError *found, uint64_t limit) {
    for (size_t at = 1; at < found->path.count && search.work < limit; at++) {
        if (found->path.items[at].choice <= 0) continue;
        trial.count = 0;
        append(&found->path, 0, found->path.count);
        trial.items[at].choice = 0;
        if (reaches_error(&trial, found, false) && machine_time_held_up() <= stall_needed)
            adopt_search_path(&found->path);
    }
}

void shorten_path(FoundError *found) {
    bool is_of_listener = found->stop == STOP_PROPERTY && !outcomes_are_counted();
    if (is_of_listener || machine_counts_across_paths()) return; // what they depend on is not in the path
    uint64_t limit = search.work + (LEAST_WORK + search.work / WORK_SHARE) / board->error_count;
    if (found->path.count <= 1 || (search.work + found->path.count >= limit && found->stop != STOP_HANG)) return;
    if (!reaches_error(&found->path, found, found->stop == STOP_HANG)) return;
    adopt_search_path(&found->path);
    if (machine_round_is_weak()) drop_stale_reads(found, limit);
    // Each trial runs the whole path.
    for (bool improved = true; improved && search.work < limit;) {
        improved = false;
        for (size_t start = 0; start < found->path.count && search.work < limit && !board->is_cancelled;) {
            if (improve_run(found, start))
                improved = true;
            else
                start = run_end(&found->path, start);
        }
    }
}
