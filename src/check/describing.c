// Each error is described from its replay alone, run from the program's very start. That takes time and memory, and
// runs the program's own code, so it is supervised like the search. An error that it does not get to is reported with
// what the search handed over, or at the least by its kind.
#include "check/describing.h"

#include "check/common/errors.h"
#include "check/common/search.h"
#include "check/replay.h"
#include "search/handover.h"
#include "search/replay_files.h"
#include "search/supervisor.h"

typedef struct {
    FoundError found; // without its path
    FileSpan replay;  // of size 0 if the search ended before it was recorded
    char *path;       // of the replay file, or NULL
} Case;

static VECTOR(Case) cases;
static const CheckOptions *options;

// The error is worth reporting even if its file cannot be kept.
static char *keep_replay(FileSpan text) {
    Error error;
    char *path = replay_file_keep(options->out, text, &error);
    if (!path) (void)fprintf(stderr, "cupper: warning: no replay file: %s\n", error.text);
    return path;
}

// Errors are recorded in the order in which they are taken.
static void list_cases(int replays) {
    FileSpan rest = span_of_file(replays);
    errors_open(); // takes them from the first again
    for (Case next = {0}; errors_take(&next.found);) {
        VECTOR_FREE(next.found.path);
        next.replay = span_first_line(rest);
        next.path = next.replay.size ? keep_replay(next.replay) : NULL;
        rest.start += next.replay.size;
        rest.size -= next.replay.size;
        VECTOR_PUSH(cases, next);
    }
}

static void describe_case(const Case *each, FILE *replays) {
    ReplayReader replay = {0};
    Finding finding;
    Error cause = {"its replay cannot be read"};
    if (fseeko(replays, each->replay.start, SEEK_SET) == 0 &&
        replay_scan("its replay", replays, (uint64_t)each->replay.size, &replay, &cause) &&
        replay_describe(&replay, each->found.signature, (unsigned)cases.count, &finding, &cause)) {
        finding.replay = each->path ? format_text("%s", each->path) : NULL;
        NOTIFY(options->observer, error_described, &finding);
        (void)fflush(NULL);
        finding_free(&finding);
    } else {
        error_set(&board->reason, "an error was found, but could not be reproduced: %s%s%s",
                  each->path ? each->path : "", each->path ? ": " : "", cause.text);
        board->cause = CAUSE_OTHER;
        handover_withdraw(each->found.signature);
    }
    json_decref(replay.members);
}

static bool describe_cases(Error *refusal) {
    (void)refusal;
    FILE *replays = fdopen(cases.items[0].replay.file, "r");
    if (!replays) fatal_out_of_memory("more memory");
    NOTIFY(options->observer, replaying, true);
    VECTOR_EACH (each, cases) {
        if (each->replay.size) describe_case(each, replays);
    }
    (void)fclose(replays);
    return true;
}

static void report_case(const Case *each, const char *cause, Result *result) {
    Finding finding;
    Handed handed = handover_take(each->found.signature, cause, &finding);
    if (handed == HANDED_WITHDRAWN) {
        free(each->path);
        return;
    }
    if (handed == HANDED_NOTHING) {
        finding = (Finding){.kind = finding_kind_of(each->found.stop), .cut_short = format_text("%s", cause)};
        if (finding.kind == FINDING_PROPERTY) finding_set_property(&finding, each->found.property);
    }
    finding.replay = each->path;
    VECTOR_PUSH(result->findings, finding);
}

uint64_t describe_errors(int replays, const CheckOptions *check_options, const char *search_cause, Result *result) {
    options = check_options;
    list_cases(replays);
    Outcome outcome = {0};
    if (cases.count && cases.items[0].replay.size) outcome = supervise(&(Work){.run = describe_cases});
    if (!*search_cause) search_cause = "the search ended before the error was recorded";
    VECTOR_EACH (each, cases) report_case(each, each->replay.size ? outcome.cause.text : search_cause, result);
    VECTOR_FREE(cases);
    return outcome.peak_bytes;
}
