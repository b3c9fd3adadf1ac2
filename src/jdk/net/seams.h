// Where a read may stop short of what has been written, since the rest is still on its way. Only `check` keeps these.
//
// Even on the loopback device, Linux holds a write back until the one before is acknowledged, unless TCP_NODELAY is
// set. It also holds back what does not fit the receiver's window. A seam is the place in a socket's unread bytes where
// such a write begins. Seams belong to the socket's input cell (endpoint.h), so they need no touch of their own.
#pragma once

#include "runtime/native.h"

// Call before the peer is given `size` bytes. `is_rest` says that they are not the first of their write.
void seams_note_send(Ref sender, int32_t size, bool is_rest);

// The sender no longer waits for acknowledgements: it has ended its stream, or set TCP_NODELAY.
void seams_flush(Ref sender);

// How many of the first `wanted` unread bytes have arrived, or -1 if the transition ended. At least one has, if any is
// wanted. A seam stops one call at most, so a loop that waits for the rest gets it.
int32_t seams_choose_arrived(Thread *thread, Ref endpoint, int32_t wanted);

// That many bytes have been read.
void seams_move_on(Ref endpoint, int32_t size);
