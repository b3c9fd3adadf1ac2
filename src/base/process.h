// Child processes.
#pragma once

#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

// As `fork`, but the child is killed when this process ends.
static inline pid_t fork_dependent(void) {
    pid_t parent = getpid(), child = fork();
    if (child != 0) return child;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) raise(SIGKILL); // it ended before the request was made
    return 0;
}
