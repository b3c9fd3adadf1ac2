// Forks whose parent waits, and then goes on as if they had never run.
#pragma once

#include <stdbool.h>

// True in the child. The parent returns when that has ended, with its status as waitpid gives it.
bool child_run(int *status);
