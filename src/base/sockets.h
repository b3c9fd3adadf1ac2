// Whole buffers over a socket of the host.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Each waits, and is false if the other side has ended first.
bool socket_send_all(int socket, const void *data, size_t size);
bool socket_receive_all(int socket, void *data, size_t size);
