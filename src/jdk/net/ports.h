// Which sockets are bound to each port. A port is a cell of its own, so sockets on different ports commute.
#pragma once

#include "runtime/native.h"

// Addresses, as VmSockets numbers them. An IPv4 loopback address is its own number.
enum { ADDRESS_ANY, ADDRESS_ANY_IPV4, ADDRESS_LOOPBACK_IPV6, ADDRESS_FOREIGN, ADDRESS_LOOPBACK_IPV4 = 0x7f000001 };

// As on Linux, `connect` takes the even ports of this range, and `bind` the odd ones.
enum { FIRST_EPHEMERAL = 32768, LAST_EPHEMERAL = 60999 };

void touch_port(int32_t port, unsigned mode);

// The free port that the thread would be given now, or 0 if there is none. It touches what it looks at.
int32_t port_propose(const Thread *thread, bool is_for_client);

// The thread has taken the one that was proposed, and gets later ones from now on.
void port_move_on(const Thread *thread, int32_t port);

// Whether another socket keeps this one from that address and port.
bool port_is_taken(Ref socket, int32_t address, int32_t port);

void port_bind(Ref socket, int32_t address, int32_t port);

// An accepted socket shares its listener's port, and does not hold it.
bool port_is_held_by(Ref socket);
void port_release(Ref socket);

// Linux keeps a port for the connections that were made on it, until a minute after their end. The first function
// touches the port of a socket that is about to get one, and the second notes it.
void touch_port_for_connection(Ref socket);
void port_note_connection(Ref socket);

// Whether such a connection may still keep this socket from the port.
bool port_may_linger(Ref socket, int32_t port);

// The listener for that address, or 0. `count` says how many there are.
Ref port_listener(int32_t address, int32_t port, unsigned *count);
