#include "debug/peer.h"

#include "base/sockets.h"
#include "classfile/class_file.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define HANDSHAKE "JDWP-Handshake"

enum { HEADER_BYTES = 11, LONGEST_PACKET = 64 << 20, REPLY_FLAG = 0x80, COMPOSITE_EVENT = 64 << 8 | 100 };
enum { HANDSHAKE_SECONDS = 10 };

static int listener = -1, stream = -1;
static unsigned bound_port;

bool peer_listen(int port, Error *error) {
    struct sockaddr_in address = {AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (listener < 0 || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(listener, (struct sockaddr *)&address, size) != 0 || listen(listener, 1) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0) {
        return error_set(error, "cannot listen for a debugger on port %d: %s", port, strerror(errno));
    }
    bound_port = ntohs(address.sin_port);
    return true;
}

static void limit_waiting(time_t seconds) {
    setsockopt(stream, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){seconds}, sizeof(struct timeval));
}

static bool shake_hands(void) {
    char greeting[sizeof HANDSHAKE - 1];
    limit_waiting(HANDSHAKE_SECONDS);
    if (!socket_receive_all(stream, greeting, sizeof greeting) || memcmp(greeting, HANDSHAKE, sizeof greeting) != 0)
        return false;
    limit_waiting(0);
    setsockopt(stream, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    socket_send_all(stream, greeting, sizeof greeting);
    return true;
}

void peer_accept(void) {
    // IDEs look for this very line.
    printf("Listening for transport dt_socket at address: %u\n", bound_port);
    (void)fflush(stdout);
    for (;;) {
        stream = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
        if (stream < 0 && errno != EINTR && errno != ECONNABORTED) fatal_out_of_memory("a socket for the debugger");
        if (stream < 0) continue;
        if (shake_hands()) break;
        (void)fputs("cupper: a connection made no JDWP handshake; still listening\n", stderr);
        close(stream);
    }
    shutdown(listener, SHUT_RDWR);
}

bool peer_has_input(void) { return poll(&(struct pollfd){stream, POLLIN}, 1, 0) > 0; }

bool peer_receive(Packet *packet) {
    uint8_t header[HEADER_BYTES];
    do {
        if (!socket_receive_all(stream, header, sizeof header)) return false;
        uint32_t length = read_u32(header);
        if (length < HEADER_BYTES || length > LONGEST_PACKET) {
            (void)fprintf(stderr, "cupper: the debugger sent a packet of length %u; going on without it\n", length);
            return false;
        }
        packet->data.count = 0;
        VECTOR_RESERVE(packet->data, length);
        packet->data.count = length - HEADER_BYTES;
        if (!socket_receive_all(stream, packet->data.items, packet->data.count)) return false;
    } while (header[8] & REPLY_FLAG); // events need no reply
    packet->id = read_u32(header + 4);
    packet->set = header[9];
    packet->command = header[10];
    return true;
}

static void send_packet(uint32_t id, uint8_t flags, uint16_t code, const Bytes *data) {
    Bytes packet = {0};
    give_int(&packet, (int64_t)(HEADER_BYTES + data->count));
    give_int(&packet, id);
    give_byte(&packet, flags);
    give_number(&packet, code, sizeof code);
    bytes_append(&packet, data->items, data->count);
    socket_send_all(stream, packet.items, packet.count);
    VECTOR_FREE(packet);
}

void peer_reply(uint32_t id, JdwpError error, const Bytes *data) {
    send_packet(id, REPLY_FLAG, (uint16_t)error, error ? &(Bytes){0} : data);
}

// Ids only pair commands with their replies, and events get none.
void peer_send_events(const Bytes *data) { send_packet(0, 0, COMPOSITE_EVENT, data); }

void peer_close(void) { shutdown(stream, SHUT_RDWR); }
