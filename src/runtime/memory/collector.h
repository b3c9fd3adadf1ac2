// The garbage collector: mark and slide. It runs between instructions only.
#pragma once

#include "runtime/threads/thread.h"

// While logging, it collects only what was born in this epoch, and weak references stay strong.
void collect_garbage(bool clear_soft);

// Makes room for `size` more bytes, or throws OutOfMemoryError. The instruction must run again in either case.
void collect_for(Thread *thread, size_t size);

// The box that heads the references which were cleared and await the reference handler.
Ref pending_references_box(void);
