// A round goes on from a checkpoint only with the same build, the same heap at the origin and the same root, since
// the stored fingerprints and names mean nothing otherwise; and only while all that the program has read is unchanged.
// Failing that, the search starts again, which is always sound. The uses that the round has seen are stored too: an
// access before the checkpoint may conflict with one after.
#include "check/parallel/checkpoint.h"

#include "base/files.h"
#include "base/seconds.h"
#include "check/common/search.h"
#include "check/parallel/checkpoint_file.h"
#include "check/parallel/progress.h"
#include "machine/knowledge.h"
#include "machine/launch_json.h"
#include "runtime/premises.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEFAULT_INTERVAL = 300, GRACE_TO_PAUSE = 60 };

// The body begins with it. Premises, knowledge, replays and progress follow.
typedef struct {
    WorkerCounts counts;
    uint64_t root, work, draws;
    int32_t proven_bounds;
    uint8_t has_open_work, is_exhaustive, is_watched;
} Summary;

static const char *path;
static int replay_file;
static double due;
static uint64_t root;
static CheckpointFile stored; // until it is restored
static Summary summary;
static bool has_stopped;

static json_t *digest_to_json(uint64_t digest) { return json_sprintf("%016" PRIx64, digest); }

static bool has_digest(const char *key, uint64_t digest) {
    json_t *own = digest_to_json(digest);
    bool is_same = json_equal(own, json_object_get(stored.head, key));
    json_decref(own);
    return is_same;
}

// An earlier release may have stored fewer members.
static bool has_same_request(Error *error) {
    json_t *own = progress_request(), *earlier = json_object_get(stored.head, "request"), *value = NULL;
    const char *key = NULL, *changed = NULL;
    json_object_foreach(earlier, key, value) {
        // Another revision comes with another build, and then the search starts again.
        if (!changed && strcmp(key, "revision") != 0 && !json_equal(value, json_object_get(own, key))) changed = key;
    }
    json_decref(own);
    return !changed || error_set(error, "it was saved with another value of \"%s\"", changed);
}

static bool refuse(const char *cause) {
    error_set(&board->bad_input, "%s cannot be resumed: %s", path, cause);
    board_halt(HALT_SEARCH);
    checkpoint_file_close(&stored);
    return false;
}

static bool refuse_as_damaged(void) { return refuse("it is damaged"); }

// The cause may be a slip that is soon mended, and the file worth days. Gives its new name, or NULL after a refusal.
static char *set_aside(void) {
    char *file = path_absolute(path), *kept = NULL;
    for (unsigned number = 1; !kept || access(kept, F_OK) == 0; number++) {
        free(kept);
        kept = format_text("%s.old-%u", file, number);
    }
    checkpoint_file_close(&stored);
    if (rename(file, kept) != 0) {
        error_set(&board->bad_input, "cannot keep %s as %s: %s", path, kept, strerror(errno));
        board_halt(HALT_SEARCH);
        free(kept);
        kept = NULL;
    }
    free(file);
    return kept;
}

static bool start_again(const char *cause) {
    char *kept = set_aside();
    if (!kept) return false;
    fprintf(stderr, "cupper: %s %s, so the search starts again; the file is kept as %s\n", path, cause, kept);
    free(kept);
    return true;
}

static bool resume(bool is_at_origin) {
    Error cause;
    Packed premises;
    if (!has_same_request(&cause) || !classes_match_json(json_object_get(stored.head, "program"), &cause))
        return refuse(cause.text);
    if (!has_digest("build", progress_build())) return start_again("was saved by another build of cupper");
    if (!UNPACK(&stored.body, summary) || !unpack_part(&stored.body, &premises)) return refuse_as_damaged();
    Comparison outcome = premises_verify(premises, &cause);
    if (outcome == PREMISES_DAMAGED) return refuse_as_damaged();
    if (outcome == PREMISES_DIFFER) return start_again(symbol_format("was saved before %s changed", cause.text));
    if (!is_at_origin || !has_digest("origin", progress_origin()))
        return start_again("was saved with other surroundings (folder, class path, user or kernel)");
    if (!knowledge_adopt(&stored.body)) return refuse_as_damaged();
    return !summary.is_watched || start_again("cannot hold the state of listeners and counters");
}

static bool start_afresh(void) {
    if (!json_is_true(json_object_get(stored.head, "finished"))) {
        checkpoint_file_close(&stored);
        return error_set(&board->bad_input, "%s holds an unfinished search; add --resume, or delete it", path);
    }
    return start_again("holds a finished search, and --resume was not given");
}

static void set_due(void) {
    double interval = search.options->checkpoint_interval;
    due = monotonic_seconds() + (interval ? interval : DEFAULT_INTERVAL);
}

bool checkpoint_open(bool is_at_origin, int replays) {
    path = search.options->checkpoint;
    if (!path) return true;
    replay_file = replays;
    progress_open();
    set_due();
    board->grace = GRACE_TO_PAUSE;
    struct stat status;
    bool exists = !stat(path, &status);
    if (exists && !S_ISREG(status.st_mode)) return error_set(&board->bad_input, "%s is not a regular file", path);
    if (!exists || !status.st_size) {
        if (search.options->resume) fprintf(stderr, "cupper: %s holds no search yet, so one starts\n", path);
        return true;
    }
    if (!checkpoint_file_open(path, &stored, &board->bad_input)) return false;
    return search.options->resume ? resume(is_at_origin) : start_afresh();
}

static bool restore_progress(void) {
    Packed replays;
    if (!unpack_part(&stored.body, &replays) || !progress_merge(&stored.body, true)) return refuse_as_damaged();
    scratch_append(replay_file, replays.at, replays.size);
    board->workers[0] = summary.counts;
    board->proven_bounds = summary.proven_bounds;
    search.work = summary.work;
    search.draws = summary.draws;
    return true;
}

bool checkpoint_restore_end(void) {
    if (!json_is_true(json_object_get(stored.head, "finished"))) return false;
    fprintf(stderr, "cupper: the search in %s had finished\n", path);
    board->is_exhaustive = restore_progress() && summary.is_exhaustive;
    board->workers[0].counts.classes = board->workers[0].counts.methods = 0;
    checkpoint_file_close(&stored);
    return true;
}

static bool restore_states(Visited *visited) {
    uint64_t count = stored.states.size / sizeof(VisitedState);
    if (!visited || !count) return true;
    if (!visited_reserve(visited, count)) return refuse("its states do not fit in the memory limit");
    for (VisitedState state; UNPACK(&stored.states, state);) visited_merge(visited, 0, &state, 1);
    return true;
}

bool checkpoint_restore_round(DepthFirst *engine) {
    if (!path) return false;
    root = progress_root();
    if (stored.head && root != summary.root) start_again("does not fit the program's first state");
    if (!stored.head || !restore_progress() || !restore_states(engine->visited)) return false;
    if (summary.has_open_work)
        fprintf(stderr, "cupper: going on from %s, after %" PRIu64 " states\n", path, summary.counts.counts.states);
    else if (search.options->search >= SEARCH_BREADTH_FIRST)
        board_begin_round();
    checkpoint_file_close(&stored);
    set_due();
    return summary.has_open_work;
}

bool checkpoint_is_due(void) { return path && (board->is_stopping || monotonic_seconds() >= due); }

static bool save(const DepthFirst *engine, bool is_finished) {
    Bytes body = {0}, replays = {0};
    Summary now;
    memset(&now, 0, sizeof now);
    now.counts = board_counts();
    now.root = root, now.work = search.work, now.draws = search.draws, now.proven_bounds = board->proven_bounds;
    now.has_open_work = engine != NULL, now.is_exhaustive = board->is_exhaustive, now.is_watched = search_is_watched();
    PACK(&body, now);
    premises_pack(&body);
    knowledge_pack(&body, false);
    scratch_read(replay_file, &replays);
    pack_part(&body, packed_of(&replays));
    progress_pack(&body, engine);
    json_t *head = json_pack("{ss so so sb so so}", "cupper", CUPPER_VERSION, "build", digest_to_json(progress_build()),
                             "origin", digest_to_json(progress_origin()), "finished", is_finished, "request",
                             progress_request(), "program", classes_to_json());
    Error error;
    int grace = atomic_exchange(&board->grace, INT_MAX);
    bool is_saved = checkpoint_file_write(path, head, &body, engine ? engine->visited : NULL, &error);
    board->grace = grace;
    if (!is_saved) fprintf(stderr, "cupper: warning: no checkpoint was saved: %s\n", error.text);
    json_decref(head);
    VECTOR_FREE(replays);
    VECTOR_FREE(body);
    return is_saved;
}

// Once the exhaustive search has given up, the last checkpoint is worth more: it can go on with more memory.
void checkpoint_save(const DepthFirst *engine) {
    if (!path) return;
    has_stopped = board->is_stopping;
    bool has_open_work = search.options->search <= SEARCH_DEPTH_FIRST && !search_is_watched();
    bool is_saved = !search.hunt_until && save(has_open_work ? engine : NULL, false);
    if (is_saved && has_stopped) fprintf(stderr, "cupper: the search is saved in %s; --resume goes on with it\n", path);
    if (has_stopped) board_halt(HALT_SEARCH);
    set_due();
}

void checkpoint_finish(void) {
    bool has_last_error = board->error_count && !search.options->keep_going;
    if (path && !board->bad_input.text[0] && (has_last_error || (!has_stopped && !search.hunt_until))) {
        save(NULL, true);
    }
}
