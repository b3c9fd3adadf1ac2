#include "jdk/net/ports.h"

#include "base/hash.h"
#include "jdk/net/endpoint.h"
#include "jdk/net/options.h"

enum { EPHEMERAL_PAIRS = (LAST_EPHEMERAL + 1 - FIRST_EPHEMERAL) / 2 };

static Ref port_box(int32_t port) { return box_named(hash_pair(symbol_hash(SYMBOL("ports")), (uint32_t)port)); }

void touch_port(int32_t port, unsigned mode) {
    touch_cell((Touch){port_box(port), ARRAY_DATA, mode | ACCESS_SYNCHRONISING});
}

// In an analysis each thread goes through the range from a start of its own, so its ports do not depend on the
// schedule.
static uint32_t series_of(const Thread *thread) { return phase_is_analysis() ? thread->state.name : 0; }

static Ref latest_port_cell(const Thread *thread) {
    return named_cell(CLASS("[I"), hash_pair(symbol_hash(SYMBOL("latest port")), series_of(thread)));
}

int32_t port_propose(const Thread *thread, bool is_for_client) {
    uint32_t latest = get_int(latest_port_cell(thread), ARRAY_DATA);
    uint64_t pair = latest ? (latest - FIRST_EPHEMERAL) / 2 : hash_pair('P', series_of(thread)) % EPHEMERAL_PAIRS;
    for (unsigned i = 1; i <= EPHEMERAL_PAIRS; i++) {
        int32_t port = FIRST_EPHEMERAL + 2 * (int32_t)((pair + i) % EPHEMERAL_PAIRS) + !is_for_client;
        bool is_free = !box_get(port_box(port));
        touch_port(port, is_free ? ACCESS_WRITE : ACCESS_READ);
        if (is_free) return port;
    }
    return 0;
}

void port_move_on(const Thread *thread, int32_t port) { set_int(latest_port_cell(thread), ARRAY_DATA, (uint32_t)port); }

static bool covers(int32_t bound, int32_t address) {
    return bound == address || bound == ADDRESS_ANY || (bound == ADDRESS_ANY_IPV4 && address != ADDRESS_LOOPBACK_IPV6);
}

static bool both_have(Ref first, Ref second, Option option) {
    return option_of(first, option) && option_of(second, option);
}

bool port_is_taken(Ref socket, int32_t address, int32_t port) {
    Ref bound = box_get(port_box(port));
    for (int32_t i = 0; i < list_length(bound); i++) {
        Ref other = array_reference(bound, i);
        bool overlaps = covers(GET(other, address), address) || covers(address, GET(other, address));
        bool may_share = both_have(socket, other, OPTION_REUSE_PORT) ||
                         (both_have(socket, other, OPTION_REUSE_ADDRESS) && GET(other, state) != ENDPOINT_LISTENING);
        if (other != socket && overlaps && !may_share) return true;
    }
    return false;
}

void port_bind(Ref socket, int32_t address, int32_t port) {
    SET(socket, address, address);
    SET(socket, port, port);
    box_set(port_box(port), list_with(box_get(port_box(port)), socket));
}

bool port_is_held_by(Ref socket) {
    Ref bound = GET(socket, port) ? box_get(port_box(GET(socket, port))) : 0;
    return list_index(bound, socket) < list_length(bound);
}

void port_release(Ref socket) {
    Ref box = port_box(GET(socket, port));
    box_set(box, list_without(box_get(box), socket));
}

// A bit for each option by which a port can be shared, if a socket that has had connections there lacked it.
enum { LACKED_REUSE_ADDRESS = 1, LACKED_REUSE_PORT = 2, HAD_CONNECTIONS = 4 };

static Ref history_cell(int32_t port) {
    return named_cell(CLASS("[I"), hash_pair(symbol_hash(SYMBOL("history of ports")), (uint32_t)port));
}

static uint32_t history_with(Ref socket, int32_t port) {
    return get_int(history_cell(port), ARRAY_DATA) |
           (option_of(socket, OPTION_REUSE_ADDRESS) ? 0 : LACKED_REUSE_ADDRESS) |
           (option_of(socket, OPTION_REUSE_PORT) ? 0 : LACKED_REUSE_PORT);
}

void touch_port_for_connection(Ref socket) {
    int32_t port = socket ? GET(socket, port) : 0;
    if (port && get_int(history_cell(port), ARRAY_DATA) != (history_with(socket, port) | HAD_CONNECTIONS))
        touch_port(port, ACCESS_WRITE);
}

void port_note_connection(Ref socket) {
    int32_t port = GET(socket, port);
    set_int(history_cell(port), ARRAY_DATA, history_with(socket, port) | HAD_CONNECTIONS);
}

bool port_may_linger(Ref socket, int32_t port) {
    return history_with(socket, port) == (HAD_CONNECTIONS | LACKED_REUSE_ADDRESS | LACKED_REUSE_PORT);
}

Ref port_listener(int32_t address, int32_t port, unsigned *count) {
    Ref bound = box_get(port_box(port)), listener = 0;
    *count = 0;
    for (int32_t i = 0; i < list_length(bound); i++) {
        Ref other = array_reference(bound, i);
        if (GET(other, state) != ENDPOINT_LISTENING || !covers(GET(other, address), address)) continue;
        listener = other;
        ++*count;
    }
    return listener;
}
