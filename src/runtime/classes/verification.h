// Verifies classes before their first use (JVMS 5.4.1), and decodes methods before their first call.
#pragma once

#include "runtime/threads/thread.h"

// Its supertypes too. Loads the classes that the verifier asks about, through the program's own loaders if need be.
bool class_verify(Thread *thread, Class *class);

// Decodes the method's bytecode, if that is still to do.
bool method_decode(Thread *thread, Method *method);
