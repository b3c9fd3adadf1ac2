// SIGINT and SIGTERM end the search of the present test, so that the run can still report on those before it.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

void interrupt_catch(void);
bool interrupt_has_come(void);

// An interrupt kills this child, even one that has come already. 0 is none.
void interrupt_aim_at(pid_t child);

// Waits for a result of `fork` to end, by itself or by an interrupt. Gives its status, as `waitpid` does.
int interrupt_await(pid_t child);
