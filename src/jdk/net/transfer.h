// Reading and writing sockets and pipes.
#pragma once

#include "runtime/native.h"

// The native for a dispatcher's read0, write0, readv0 or writev0, which it tells apart by name.
NativeStatus transfer_by_dispatcher(Call *call);
