// Call sites and constants that the JDK's java.lang.invoke links.
#pragma once

#include "runtime/native.h"

// Makes a signature-polymorphic call the way the JDK links it.
NativeStatus call_through_linker(Call *call);

// Fills in the runtime's `dynamic_linker`.
void linkage_install(void);
