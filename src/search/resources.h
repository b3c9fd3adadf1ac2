// What a search may take of the machine by default. `neighbours` other ranks take as much each.
#pragma once

#include <stdint.h>

// Half of the memory, or of the limit of a container or a batch job if that is less.
uint64_t resources_memory(unsigned neighbours);

unsigned resources_cores(unsigned neighbours);

// The least memory limit of the control groups that `membership` lists and of those above them, or UINT64_MAX.
// `membership` is in the form of /proc/self/cgroup, and `mount` is where the groups are.
uint64_t resources_group_limit(const char *membership, const char *mount);
