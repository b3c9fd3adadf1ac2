// SIGINT, SIGTERM and SIGHUP end the searches, so that the run can still report what it knows.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

void interrupt_catch(void);
bool interrupt_has_come(void);

// For a child. A terminal signals the whole group, and the first process decides what follows.
void interrupt_ignore(void);

// Waits for a result of `fork` to end, by itself or by an interrupt. Gives its status, as `waitpid` does.
int interrupt_await(pid_t child);
