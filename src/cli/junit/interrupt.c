#include "cli/junit/interrupt.h"

#include "base/fatal.h"
#include "base/seconds.h"

#include <signal.h>
#include <sys/wait.h>

// Programs such as `timeout` send a signal twice in a row.
#define SECONDS_OF_ONE_INTERRUPT 1.0

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

static volatile sig_atomic_t has_come, target;

static void on_interrupt(int signal_number) {
    static double first;
    if (!has_come) first = monotonic_seconds();
    has_come = true;
    if (target) kill(target, SIGKILL);
    // A later Ctrl-C ends a run that is stuck in its output.
    if (signal_number == SIGINT && monotonic_seconds() - first > SECONDS_OF_ONE_INTERRUPT) {
        (void)signal(SIGINT, SIG_DFL);
        (void)raise(SIGINT);
    }
}

void interrupt_catch(void) {
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        struct sigaction earlier = {0};
        sigaction(SIGNALS[i], NULL, &earlier);
        if (SIGNALS[i] == SIGHUP && earlier.sa_handler == SIG_IGN) continue; // under `nohup`
        sigaction(SIGNALS[i], &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESTART}, NULL);
    }
}

bool interrupt_has_come(void) { return has_come; }

void interrupt_ignore(void) {
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) (void)signal(SIGNALS[i], SIG_IGN);
}

int interrupt_await(pid_t child) {
    if (child < 0) fatal_out_of_memory("a process for the tests");
    target = child;
    if (has_come) kill(child, SIGKILL);
    // Its id stays taken until it is no longer the target.
    waitid(P_PID, (id_t)child, &(siginfo_t){0}, WEXITED | WNOWAIT);
    target = 0;
    int status = 0;
    if (waitpid(child, &status, 0) != child) fatal_out_of_memory("a process for the tests");
    return status;
}
