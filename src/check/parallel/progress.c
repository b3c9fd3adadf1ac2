#include "check/parallel/progress.h"

#include "base/files.h"
#include "check/common/errors.h"
#include "check/common/hangs.h"
#include "check/common/search.h"
#include "check/engines/jobs.h"
#include "check/parallel/workers.h"
#include "machine/hoisting.h"
#include "machine/knowledge.h"
#include "machine/launch_json.h"
#include "machine/module_flags.h"
#include "runtime/assumptions.h"
#include "runtime/premises.h"

#include <fcntl.h>
#include <unistd.h>

enum { LARGEST_PROGRAM = 1 << 30 };

static uint64_t origin;
static int class_lists = -1; // a list from each forked worker

void progress_open(void) {
    if (class_lists >= 0) return;
    class_lists = scratch_open("cupper-classes");
    origin = hash_pair(hash_bytes(heap + PERMANENT_START, heap_tops.permanent_top - PERMANENT_START),
                       hash_bytes(heap + MOVABLE_START, heap_tops.top - MOVABLE_START));
}

uint64_t progress_build(void) {
    static uint64_t build;
    if (build) return build;
    Bytes program = {0};
    Error error;
    if (!file_read("/proc/self/exe", LARGEST_PROGRAM, &program, &error)) fatal("%s", error.text);
    build = hash_bytes(program.items, program.count);
    VECTOR_FREE(program);
    return build;
}

uint64_t progress_origin(void) { return origin; }

// The places of the JDK and the classes are left out, as their content is compared.
json_t *progress_request(void) {
    const CheckOptions *options = search.options;
    json_t *request = launch_to_json(search.launch);
    json_object_del(request, "java_home");
    json_object_del(request, "class_path");
    json_object_set_new(request, "module_files", json_integer((json_int_t)module_files_digest(search.launch)));
    json_object_update_new(request,
                           json_pack("{si si sI sb so so sb sb sb sb sb sI}", "search", options->search, "preemptions",
                                     options->preemptions, "runs", (json_int_t)options->runs, "races", options->races,
                                     "race_include", strings_to_json(&options->race_include), "race_exclude",
                                     strings_to_json(&options->race_exclude), "no_reduction", options->no_reduction,
                                     "no_policies", options->no_policies, "no_sleep_sets", options->no_sleep_sets,
                                     "no_matching", options->no_matching, "keep_going", options->keep_going,
                                     "depth_limit", (json_int_t)options->depth_limit));
    json_object_set_new(request, "reductions", json_integer(vm.wanted_reductions));
    return request;
}

uint64_t progress_root(void) {
    uint64_t digest = hash_pair(search.root.hash.whole.low, (uint64_t)search.root.fixed_top << 32 | vm.facts);
    VECTOR_EACH (name, *hoisted_classes()) digest = hash_pair(digest, hash_bytes(*name, strlen(*name)));
    return digest;
}

void progress_pack_classes(Bytes *bytes) {
    json_t *classes = classes_to_json();
    char *text = json_dumps(classes, JSON_COMPACT);
    if (!text) fatal_out_of_memory("more memory");
    pack_part(bytes, (Packed){(const uint8_t *)text, strlen(text)});
    free(text);
    json_decref(classes);
}

bool progress_match_classes(Packed *packed, Error *error) {
    Packed text = {0};
    json_t *classes = unpack_part(packed, &text) ? json_loadb((const char *)text.at, text.size, 0, NULL) : NULL;
    bool is_same = classes_match_json(classes, error);
    json_decref(classes);
    return is_same;
}

void progress_leave(const DepthFirst *engine) {
    if (class_lists < 0 || !search.worker) return;
    Bytes bytes = {0};
    if (board_halted() == HALT_PAUSE && depth_first_copy(engine, &bytes)) workers_give(&bytes);
    bytes.count = 0;
    progress_pack_classes(&bytes);
    scratch_append(class_lists, bytes.items, bytes.count);
    VECTOR_FREE(bytes);
}

void progress_collect(void) {
    if (class_lists < 0) return;
    Bytes lists = {0};
    Error error;
    scratch_read(class_lists, &lists);
    if (ftruncate(class_lists, 0)) fatal("cannot empty a file in memory");
    for (Packed rest = packed_of(&lists); rest.size;) {
        if (!progress_match_classes(&rest, &error)) board_note_incomplete("during the search, %s", error.text);
    }
    VECTOR_FREE(lists);
}

static void pack_jobs(Bytes *bytes, const DepthFirst *engine) {
    VECTOR(Bytes) jobs = {0};
    Bytes own = {0};
    for (Bytes job = {0}; workers_spare(&job); job = (Bytes){0}) VECTOR_PUSH(jobs, job);
    while (jobs.count) {
        Bytes job = VECTOR_POP(jobs);
        pack_part(bytes, packed_of(&job));
        workers_give(&job);
        VECTOR_FREE(job);
    }
    if (depth_first_copy(engine, &own)) pack_part(bytes, packed_of(&own));
    VECTOR_FREE(own);
    VECTOR_FREE(jobs);
}

void progress_pack(Bytes *bytes, const DepthFirst *engine) {
    knowledge_pack(bytes, true);
    PACK(bytes, board->reason);
    premises_pack(bytes);
    errors_pack(bytes);
    hangs_pack(bytes);
    PACK(bytes, (uint32_t){assumptions_noted()});
    if (engine) pack_jobs(bytes, engine);
    pack_part(bytes, (Packed){0});
}

bool progress_merge(Packed *packed, bool resumes) {
    Error reason;
    if (!knowledge_merge(packed) || !UNPACK(packed, reason)) return false;
    if (reason.text[0]) board_note_incomplete("%.*s", (int)sizeof reason.text - 1, reason.text);
    Packed premises;
    Comparison outcome = unpack_part(packed, &premises) ? premises_merge(premises, &reason) : PREMISES_DAMAGED;
    if (outcome == PREMISES_DIFFER) board_note_incomplete("%s was not the same for all of the search", reason.text);
    if (outcome == PREMISES_DAMAGED || !errors_merge(packed, resumes) || !hangs_merge(packed)) return false;
    uint32_t assumptions = 0;
    if (!UNPACK(packed, assumptions)) return false;
    assumptions_add(assumptions % (1U << ASSUMPTION_COUNT));
    for (Packed job; unpack_part(packed, &job) && depth_first_is_job(job);) {
        if (!job.size) return true;
        workers_give_packed(job);
    }
    return false;
}
