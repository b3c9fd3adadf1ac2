#include "jdk/net/options.h"

#include "jdk/net/endpoint.h"
#include "jdk/net/seams.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

#define EXTENDED "jdk/net/LinuxSocketOptions"

enum { LARGEST_BUFFER = 4 << 20 };

// The defaults and least values are those that the JDK reports of a connection on Linux's loopback device.
static const struct {
    int level, name;
    int32_t initial, least;
    const char *accessor; // part of the name of its natives in LinuxSocketOptions
} known[OPTION_COUNT] = {
    [OPTION_SEND_BUFFER] = {SOL_SOCKET, SO_SNDBUF, 1313280, 2304},
    [OPTION_RECEIVE_BUFFER] = {SOL_SOCKET, SO_RCVBUF, 65536, 1152},
    [OPTION_REUSE_ADDRESS] = {SOL_SOCKET, SO_REUSEADDR},
    [OPTION_REUSE_PORT] = {SOL_SOCKET, SO_REUSEPORT},
    [OPTION_LINGER] = {SOL_SOCKET, SO_LINGER, -1, -1},
    [OPTION_KEEP_ALIVE] = {SOL_SOCKET, SO_KEEPALIVE},
    [OPTION_KEEP_ALIVE_TIME] = {IPPROTO_TCP, TCP_KEEPIDLE, 7200, 1, "Time"},
    [OPTION_KEEP_ALIVE_INTERVAL] = {IPPROTO_TCP, TCP_KEEPINTVL, 75, 1, "Intvl"},
    [OPTION_KEEP_ALIVE_PROBES] = {IPPROTO_TCP, TCP_KEEPCNT, 9, 1, "Probes"},
    [OPTION_NO_DELAY] = {IPPROTO_TCP, TCP_NODELAY},
    [OPTION_QUICK_ACK] = {IPPROTO_TCP, TCP_QUICKACK, 1, 0, "QuickAck"},
    [OPTION_URGENT_INLINE] = {SOL_SOCKET, SO_OOBINLINE},
    [OPTION_TRAFFIC_CLASS] = {IPPROTO_IP, IP_TOS},
};

int32_t option_of(Ref socket, Option option) {
    return (int32_t)get_int(LINK(socket, options), ARRAY_DATA + option * CELL_SIZE);
}

void option_set(Ref socket, Option option, int32_t value) {
    set_int(LINK(socket, options), ARRAY_DATA + option * CELL_SIZE, (uint32_t)value);
}

void options_inherit(Ref socket, Ref listener) {
    SET_LINK(socket, options, primitive_array_new('I', NULL, OPTION_COUNT));
    for (Option option = 0; option < OPTION_COUNT; option++)
        option_set(socket, option, listener ? option_of(listener, option) : known[option].initial);
}

static Option option_named(int level, int name) {
    if (level == IPPROTO_IPV6 && name == IPV6_TCLASS) return OPTION_TRAFFIC_CLASS;
    Option option = 0;
    while (option < OPTION_COUNT && (known[option].level != level || known[option].name != name)) option++;
    return option;
}

static Option option_accessed_by(const Method *method) {
    Option option = 0;
    while (option < OPTION_COUNT && !(known[option].accessor && strstr(method->name, known[option].accessor))) option++;
    return option;
}

static void touch_options(Ref socket, unsigned mode) {
    touch_cell((Touch){socket, OFFSET(ENDPOINT, "options"), mode | ACCESS_SYNCHRONISING});
}

static NativeStatus get(Call *call, Option option) {
    if (option == OPTION_COUNT) return throw_socket_error(call->thread, ENOPROTOOPT);
    Ref socket = endpoint_argument(call, 0);
    if (!socket) return NATIVE_PENDING;
    touch_options(socket, ACCESS_READ);
    return operation_begin(call->thread, (Guard){0}) ? return_int(call, option_of(socket, option)) : NATIVE_PENDING;
}

static NativeStatus set(Call *call, Option option, int32_t value) {
    if (option == OPTION_COUNT) return throw_socket_error(call->thread, ENOPROTOOPT);
    bool is_buffer = option <= OPTION_RECEIVE_BUFFER;
    if (!is_buffer && value < known[option].least) return throw_socket_error(call->thread, EINVAL);
    Ref socket = endpoint_argument(call, 0);
    if (!socket) return NATIVE_PENDING;
    touch_options(socket, ACCESS_WRITE);
    if (is_buffer || option == OPTION_NO_DELAY || GET(socket, state) == ENDPOINT_LISTENING) touch_both_ends(socket);
    if (!operation_begin(call->thread, (Guard){0})) return NATIVE_PENDING;
    if (is_buffer) value = value < known[option].least ? known[option].least : value;
    option_set(socket, option, is_buffer && value > LARGEST_BUFFER ? LARGEST_BUFFER : value);
    if (option == OPTION_NO_DELAY && value) seams_flush(socket);
    endpoint_refresh(socket);
    return NATIVE_DONE;
}

static NativeStatus get_named(Call *call) {
    return get(call, option_named(argument_int(call, 2), argument_int(call, 3)));
}

static NativeStatus set_named(Call *call) {
    return set(call, option_named(argument_int(call, 2), argument_int(call, 3)), argument_int(call, 4));
}

static NativeStatus get_extended(Call *call) { return get(call, option_accessed_by(call->method)); }
static NativeStatus set_extended(Call *call) {
    return set(call, option_accessed_by(call->method), argument_int(call, 1));
}

const NativeEntry socket_option_natives[] = {
    {"sun/nio/ch/Net", "getIntOption0", get_named},
    {"sun/nio/ch/Net", "setIntOption0", set_named},
    {EXTENDED, "keepAliveOptionsSupported0", native_one},
    {EXTENDED, "quickAckSupported0", native_one},
    {EXTENDED, "incomingNapiIdSupported0", native_one},
    {EXTENDED, "getIncomingNapiId0", native_zero}, // the loopback device has no such queue
    {EXTENDED, "getTcpKeepAliveTime0", get_extended},
    {EXTENDED, "setTcpKeepAliveTime0", set_extended},
    {EXTENDED, "getTcpKeepAliveIntvl0", get_extended},
    {EXTENDED, "setTcpKeepAliveIntvl0", set_extended},
    {EXTENDED, "getTcpKeepAliveProbes0", get_extended},
    {EXTENDED, "setTcpKeepAliveProbes0", set_extended},
    {EXTENDED, "getTcpkeepAliveProbes0", get_extended}, // as early updates spell it
    {EXTENDED, "setTcpkeepAliveProbes0", set_extended},
    {EXTENDED, "getQuickAck0", get_extended},
    {EXTENDED, "setQuickAck0", set_extended},
    {0},
};
