// Workers split by forking, so each starts with the whole tree and the machine's snapshots. They form a process group,
// add their counts to shared memory, and send inputs down one pipe as lines of JSON.
#include "explore/workers.h"

#include "base/shared_memory.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READING_END, WRITING_END };
enum { CHUNK = 1 << 16, WAIT_MILLISECONDS = 50, BACK_OFF_MICROSECONDS = 200 };

typedef struct {
    atomic_uint running;
    _Atomic pid_t living_group; // or 0
    atomic_flag is_writing, has_inexact;
    _Atomic(const char *) limit;
    _Atomic uint64_t counts[COUNTS];
    Error inexact;
} Shared;

Role role;

static Shared *shared;
static unsigned most_workers;
static int ends[2];
static pid_t group;
static Tally reported;
static Bytes received;

static void add_counts(const Tally *so_far) {
    for (Count i = 0; i < COUNTS; i++) shared->counts[i] += so_far->counts[i] - reported.counts[i];
    reported = *so_far;
}

void explorers_open(void) { shared = reserve_shared_pages(sizeof *shared); }

void explorers_kill(void) {
    pid_t living = atomic_exchange(&shared->living_group, 0);
    if (living) kill(-living, SIGKILL);
}

void explorers_start(unsigned most, const Tally *so_far) {
    if (pipe(ends) != 0) return;
    most_workers = most;
    shared->running = 1;
    add_counts(so_far);
    (void)fflush(NULL);
    group = fork();
    if (group < 0) return;
    setpgid(group, 0);
    if (group) shared->living_group = group;
    role = group ? ROLE_COLLECTOR : ROLE_WORKER;
    close(ends[group ? WRITING_END : READING_END]);
}

bool worker_split(const Tally *so_far, bool *is_new) {
    unsigned running = shared->running;
    if (running >= most_workers || !atomic_compare_exchange_strong(&shared->running, &running, running + 1))
        return false;
    add_counts(so_far);
    while (waitpid(-1, NULL, WNOHANG) > 0) continue;
    pid_t child = fork();
    if (child < 0) shared->running--;
    *is_new = child == 0;
    if (*is_new) reported.counts[COUNT_OPEN] = 0;
    return child >= 0;
}

void worker_send(const Assignment *input, uint64_t patience) {
    json_t *json = json_pack("[Io]", (json_int_t)patience, input_to_json(input, true));
    char *line = json_dumps(json, JSON_COMPACT);
    if (!line) fatal_out_of_memory("an input");
    while (atomic_flag_test_and_set(&shared->is_writing)) usleep(BACK_OFF_MICROSECONDS);
    bool is_sent = dprintf(ends[WRITING_END], "%s\n", line) > 0;
    atomic_flag_clear(&shared->is_writing);
    if (!is_sent) _exit(0);
    free(line);
    json_decref(json);
}

void worker_report(const Tally *so_far, const char *inexact) {
    add_counts(so_far);
    if (*inexact && !atomic_flag_test_and_set(&shared->has_inexact)) error_set(&shared->inexact, "%s", inexact);
    if (poll(&(struct pollfd){.fd = ends[WRITING_END]}, 1, 0) > 0) _exit(0);
}

void worker_finish(const char *limit) {
    if (limit) shared->limit = limit;
    shared->running--;
    _exit(0);
}

static bool take_line(Assignment *input, uint64_t *patience) {
    const uint8_t *end = received.count ? memchr(received.items, '\n', received.count) : NULL;
    if (!end) return false;
    size_t size = (size_t)(end + 1 - received.items);
    json_t *json = json_loadb((const char *)received.items, size, 0, NULL);
    *patience = (uint64_t)json_integer_value(json_array_get(json, 0));
    if (!input_from_json(json_array_get(json, 1), input)) fatal("a worker sent a damaged input");
    json_decref(json);
    memmove(received.items, end + 1, received.count -= size);
    return true;
}

// 0 once every worker has ended.
static ssize_t receive(void) {
    VECTOR_RESERVE(received, CHUNK);
    ssize_t count = TEMP_FAILURE_RETRY(read(ends[READING_END], received.items + received.count, CHUNK));
    if (count > 0) received.count += (size_t)count;
    return count;
}

Collected workers_collect(Assignment *input, uint64_t *patience, const char **limit) {
    if (take_line(input, patience)) return COLLECTED_INPUT;
    const char *met = shared->limit;
    if (poll(&(struct pollfd){.fd = ends[READING_END], .events = POLLIN}, 1, WAIT_MILLISECONDS) <= 0) {
        if (met) *limit = met;
        return COLLECTED_NOTHING;
    }
    if (receive() > 0) return COLLECTED_NOTHING;
    if (shared->limit || shared->running) *limit = shared->limit ? shared->limit : "a worker process died";
    return COLLECTED_ALL;
}

Tally workers_tally(void) {
    Tally tally;
    for (Count i = 0; i < COUNTS; i++) tally.counts[i] = shared->counts[i];
    return tally;
}

// The group's leader is reaped last, so that its number cannot have gone to another process.
const char *workers_stop(void) {
    explorers_kill();
    while (waitpid(group, NULL, 0) < 0 && errno == EINTR) continue;
    while (receive() > 0) continue;
    close(ends[READING_END]);
    return shared->inexact.text;
}

bool workers_take_crash(Assignment *input) {
    for (uint64_t patience = 0; take_line(input, &patience);) {
        if (patience == UINT64_MAX) return true;
    }
    return false;
}
