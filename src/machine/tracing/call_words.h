// Puts a call into words, with its receiver and arguments.
#pragma once

#include "machine/result.h"
#include "runtime/threads/thread.h"

// Of the call that the frame is about to make. False if a trace does not tell of it, as it stays in the caller's layer.
bool call_put_in_words(const Frame *frame, Event *event, char *result_type);
