// Exceptions that are errors: those that end a thread, and those that are handed to its handler.
#pragma once

#include "runtime/native.h"

// In an analysis, ends the path with the exception as its error. Completes only if the path goes on without one.
NativeStatus uncaught_report(Thread *thread, Ref throwable);
