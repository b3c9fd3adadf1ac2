// Policy: the JDK's sockets take few steps.
//
// A call of the JDK wraps one operation of the network in bookkeeping under the socket's locks: it notes that a thread
// is inside, so that a close can wake it. A close that overlaps with the call has the results of one that comes before
// it, or after it, or while it waits. So each is a fused section (runtime/reduction/visibility.h).
#include "runtime/native.h"

#define STEP(class_name, signature) \
    { "sun/nio/ch/" class_name, signature, .section = SECTION_FUSED }
#define QUIET(class_name, signature) \
    { class_name, signature, .section = SECTION_QUIET }

const NativeEntry network_step_natives[] = {
    {0},
};
