// Lets the tree's engine and those of mutation take turns, in a program with one thread.
#pragma once

#include <stdbool.h>

void turns_open(void);

// Does one piece of work. False when the tree has proved the program, or all engines have given up.
bool turns_work(void);

// Whether mutation has begun.
bool turns_have_begun(void);
