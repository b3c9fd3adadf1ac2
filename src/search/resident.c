// Each new process enters itself in a shared list. That is far quicker than to search /proc for children, and it also
// finds the workers whose parent has ended.
#include "search/resident.h"

#include "base/shared_memory.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_PROCESSES = 1 << 14, LONGEST_LINE = 256 };

static _Atomic pid_t *members; // MOST_PROCESSES of them; 0 is a place that was never taken, and all after it too

enum { VACATED = -1 };

static void enrol(void) {
    pid_t own = getpid();
    for (size_t i = 0; i < MOST_PROCESSES; i++) {
        pid_t before = members[i];
        if (before <= 0 && atomic_compare_exchange_strong(&members[i], &before, own)) return;
    }
}

void resident_open(void) {
    if (members) return;
    members = reserve_shared_pages(MOST_PROCESSES * sizeof *members);
    pthread_atfork(NULL, NULL, enrol);
}

// Reads a line such as "Pss: 441 kB". Leaves `*bytes` alone if there is none.
static bool read_size(pid_t process, const char *name, const char *label, uint64_t *bytes) {
    char line[LONGEST_LINE];
    (void)snprintf(line, sizeof line, "/proc/%d/%s", process, name);
    FILE *file = fopen(line, "re");
    if (!file) return false;
    bool is_found = false;
    while (!is_found && fgets(line, sizeof line, file)) is_found = strncmp(line, label, strlen(label)) == 0;
    (void)fclose(file);
    if (is_found) *bytes = strtoull(line + strlen(label), NULL, 10) << 10;
    return is_found;
}

static uint64_t sum_over_members(bool shares_pages, size_t *count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < MOST_PROCESSES && members[i]; i++) {
        pid_t process = members[i];
        if (process == VACATED) continue;
        uint64_t bytes = 0;
        if (kill(process, 0) != 0 && errno == ESRCH)
            members[i] = VACATED;
        else if (!shares_pages || !read_size(process, "smaps_rollup", "Pss:", &bytes))
            read_size(process, "status", "VmRSS:", &bytes);
        sum += bytes;
        *count += bytes != 0;
    }
    return sum;
}

uint64_t resident_bytes(uint64_t threshold) {
    size_t count = 0;
    uint64_t sum = sum_over_members(false, &count);
    return sum <= threshold || count == 1 ? sum : sum_over_members(true, &count);
}
