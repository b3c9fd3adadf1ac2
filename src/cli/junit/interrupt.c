#include "cli/junit/interrupt.h"

#include "base/fatal.h"

#include <signal.h>
#include <sys/wait.h>

static volatile sig_atomic_t has_come, target;

static void on_interrupt(int signal_number) {
    (void)signal_number;
    has_come = true;
    if (target) kill(target, SIGKILL);
}

void interrupt_catch(void) {
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGTERM, &action, NULL);
    action.sa_flags |= (int)SA_RESETHAND; // a second Ctrl-C ends a run that is stuck in its output
    sigaction(SIGINT, &action, NULL);
}

bool interrupt_has_come(void) { return has_come; }

void interrupt_aim_at(pid_t child) {
    target = child;
    if (has_come && child) kill(child, SIGKILL);
}

int interrupt_await(pid_t child) {
    if (child < 0) fatal_out_of_memory("a process for the tests");
    interrupt_aim_at(child);
    // Its id stays taken until it is no longer the target.
    waitid(P_PID, (id_t)child, &(siginfo_t){0}, WEXITED | WNOWAIT);
    interrupt_aim_at(0);
    int status = 0;
    if (waitpid(child, &status, 0) != child) fatal_out_of_memory("a process for the tests");
    return status;
}
