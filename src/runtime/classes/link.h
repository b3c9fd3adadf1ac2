// Rewrites an instruction that names a constant into one that holds what it resolved to.
#pragma once

#include "runtime/threads/thread.h"

// Links the top frame's instruction. It runs again afterwards, unless the thread threw or stopped.
void link_instruction(Thread *thread);

// Linking that only the JDK's java.lang.invoke can do. The jdk folder supplies it.
typedef struct {
    // A permanent box (runtime/memory/object.h) for a method type, method handle or dynamic constant; see
    // LOAD_CONSTANT. While the box is empty, this is called each time; it pushes a FRAME_RETRY frame that fills the
    // box, or itself writes the result register and advances the frame.
    void (*load_constant)(Thread *thread, Class *context, uint16_t index, Ref box);
    // A static method with the call site's descriptor, for a bootstrap that has no generated form.
    Method *(*call_site)(Thread *thread, const Method *caller, uint32_t position, uint16_t index);
} DynamicLinker;

extern DynamicLinker dynamic_linker;
