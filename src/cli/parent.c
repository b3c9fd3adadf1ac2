// Ends the program when the process that CUPPER_PARENT names does. A JVM cannot ask for that as it starts a child, and
// one that is killed would leave its search running.
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

__attribute__((constructor)) static void end_with_parent(void) {
    const char *parent = getenv("CUPPER_PARENT");
    if (!parent) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != strtol(parent, NULL, 10)) (void)raise(SIGKILL); // it ended before the request was made
    unsetenv("CUPPER_PARENT"); // it is no part of the checked program's environment
}
