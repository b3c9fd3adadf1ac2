// Fuzzes all that reads a checkpoint. Inputs get the right checksum, or hardly any would pass it.
#include "check/parallel/checkpoint.h"

#include "base/files.h"
#include "check/common/errors.h"
#include "check/driver.h"
#include "check/engines/jobs.h"
#include "check/parallel/ranks.h"
#include "check/parallel/workers.h"
#include "fuzzed.h"
#include "search/limits.h"

#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { MEMORY_LIMIT = 1 << 24 };

static CheckOptions options = {.keep_going = true, .workers = 1, .memory_limit = MEMORY_LIMIT};
static DepthFirst *engine;
static int file, replays;

static bool take_engine(DepthFirst *exhaustive) { return engine = exhaustive; }

static void stop_after_an_error(void) { board->is_stopping = board->error_count > 0; }

// Searches until there is an unfinished checkpoint, which is the seed.
int LLVMFuzzerInitialize(int *count, char ***words) {
    static const Ranks onlooker = {.meet = take_engine, .attend = stop_after_an_error};
    (void)count, (void)words;
    char *seed = format_text("%s/seed", getenv("FUZZ_CORPUS"));
    unlink(seed);
    options.checkpoint = seed;
    options.ranks = &onlooker;
    file = scratch_open("checkpoint");
    replays = scratch_open("replays");
    const Launch *launch = fuzzed_open(&options);
    limits_start(0, MEMORY_LIMIT, 0);
    board_open();
    hooks_open();
    driver_run(launch, &options, replays);
    if (!is_file(seed) || board->is_exhaustive) fatal("the search left no unfinished checkpoint");
    free(seed);
    options.checkpoint = format_text("/proc/self/fd/%d", file);
    options.resume = true;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static Bytes job;
    if (size < sizeof(uint64_t)) return 0;
    size -= sizeof(uint64_t);
    if (ftruncate(file, 0) || ftruncate(replays, 0)) fatal("cannot empty a file in memory");
    scratch_append(file, bytes, size);
    scratch_append(file, &(uint64_t){XXH3_64bits(bytes, size)}, sizeof(uint64_t));
    memset(board, 0, offsetof(Board, workers));
    errors_open();
    workers_begin_round();
    visited_clear(engine->visited);
    if (!checkpoint_open(true, replays) || checkpoint_restore_end() || !checkpoint_restore_round(engine)) return 0;
    while (workers_spare(&job)) depth_first_load(engine, &job);
    for (FoundError found; errors_take(&found);) VECTOR_FREE(found.path);
    return 0;
}
