// The socket to the debugger, and the packets on it. Nothing is read ahead, so any process may take the next packet.
#pragma once

#include "base/error.h"
#include "debug/wire.h"

// On 127.0.0.1 alone. Port 0 picks a free one.
bool peer_listen(int port, Error *error);

// Says where it listens, and waits for a peer that makes the handshake.
void peer_accept(void);

// Whether a packet, or the end, has begun to arrive.
bool peer_has_input(void);

typedef struct {
    uint32_t id;
    uint8_t set, command;
    Bytes data;
} Packet;

// Waits for a command. False if the debugger has gone, or has sent what is no packet.
bool peer_receive(Packet *packet);

// A debugger that has gone is noticed by the next peer_receive.
void peer_reply(uint32_t id, JdwpError error, const Bytes *data);
void peer_send_events(const Bytes *data);

// For all processes.
void peer_close(void);
