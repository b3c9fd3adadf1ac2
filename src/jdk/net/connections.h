// How sockets and pipes are made, joined and closed.
#pragma once

#include "runtime/native.h"

// The peer has aborted the connection, or refused it.
void connection_reset(Ref socket);

// The native that closes the descriptor in its first argument.
NativeStatus connection_close(Call *call);

// Ends the connection and wakes all who wait for it, but keeps the descriptor until they have left.
NativeStatus connection_close_early(Call *call);
