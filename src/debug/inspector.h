// Answers the debugger's commands.
//
// An *inspector* is a fork of the process that runs the program, and lives for one stop. Whatever a command does to the
// machine, such as loading a class or calling toString, ends with it, so no command can change the run.
#pragma once

#include "runtime/threads/thread.h"

// Returns when no command waits, and the debugger lets this thread go on. If given, `first` runs in the inspector
// before any command. It does not return if the debugger goes back in time.
void inspect(Thread *thread, void (*first)(Thread *thread));

// The classes of the exceptions that stand for cupper's own stops. An inspector always has them loaded.
typedef enum { NOTICE_SWITCH, NOTICE_DEADLOCK, NOTICE_HANG, NOTICE_RACE, NOTICE_EXIT, NOTICE_PROPERTY, NOTICES } Notice;

Class *notice_class(Notice notice);
