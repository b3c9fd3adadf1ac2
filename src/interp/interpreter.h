// The interpreters: one body, compiled once for each kind of run.
#pragma once

#include "runtime/vm.h"

// Runs the thread until `vm.stop` is set.
typedef void Interpreter(Thread *thread);

// Logs nothing and never asks the scheduler about an access.
Interpreter interpret_plain;

// Logs writes, tracks escape, counts instructions, and stops at scheduling points.
Interpreter interpret_checking;

// As interpret_checking, and counts the edges that it takes (interp/edges.h).
Interpreter interpret_covering;

// As interpret_checking, and carries symbolic values along (shadow/shadow.h).
Interpreter interpret_shadowing;
