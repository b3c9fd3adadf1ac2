#include "search/resources.h"

#include "base/files.h"
#include "base/text.h"

#include <sched.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_FILE = 1 << 16 };

static uint64_t least(uint64_t first, uint64_t second) { return first < second ? first : second; }

// No limit is written "max".
static uint64_t read_limit(const char *mount, const char *group, const char *file) {
    Bytes text = {0};
    char *path = format_text("%s%s/%s", mount, group, file);
    uint64_t limit = file_read(path, LONGEST_FILE, &text, &(Error){0}) ? strtoull((char *)text.items, NULL, 10) : 0;
    VECTOR_FREE(text);
    free(path);
    return limit ? limit : UINT64_MAX;
}

static uint64_t least_upwards(const char *mount, char *group, const char *file) {
    uint64_t limit = read_limit(mount, group, file);
    for (char *slash = NULL; (slash = strrchr(group, '/'));) {
        *slash = 0;
        limit = least(limit, read_limit(mount, group, file));
    }
    return limit;
}

uint64_t resources_group_limit(const char *membership, const char *mount) {
    uint64_t limit = UINT64_MAX;
    char *lines = format_text("%s", membership), *version_1 = format_text("%s/memory", mount), *rest = NULL;
    for (char *line = strtok_r(lines, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        char *controller = line + strcspn(line, ":");
        if (text_starts_with(controller, "::"))
            limit = least(limit, least_upwards(mount, controller + strlen("::"), "memory.max"));
        else if (text_starts_with(controller, ":memory:"))
            limit = least(limit, least_upwards(version_1, controller + strlen(":memory:"), "memory.limit_in_bytes"));
    }
    free(version_1);
    free(lines);
    return limit;
}

uint64_t resources_memory(unsigned neighbours) {
    uint64_t memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    Bytes membership = {0};
    if (file_read("/proc/self/cgroup", LONGEST_FILE, &membership, &(Error){0}))
        memory = least(memory, resources_group_limit((char *)membership.items, "/sys/fs/cgroup"));
    VECTOR_FREE(membership);
    return memory / 2 / (neighbours + 1);
}

unsigned resources_cores(unsigned neighbours) {
    cpu_set_t cores;
    uint64_t count = sched_getaffinity(0, sizeof cores, &cores) ? 1 : (uint64_t)CPU_COUNT(&cores);
    if (neighbours) count = least(count, (uint64_t)sysconf(_SC_NPROCESSORS_ONLN) / (neighbours + 1));
    return count ? (unsigned)count : 1;
}
