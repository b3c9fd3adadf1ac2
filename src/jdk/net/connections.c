#include "jdk/net/connections.h"

#include "jdk/net/endpoint.h"
#include "jdk/net/options.h"
#include "jdk/net/outside.h"
#include "jdk/net/ports.h"
#include "jdk/net/seams.h"
#include "jdk/net/selectors.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>

#define NET "sun/nio/ch/Net"
#define UNIX_SOCKETS "sun/nio/ch/UnixDomainSockets"

static bool begin(const Call *call) { return operation_begin(call->thread, (Guard){0}); }

static Ref socket_new(bool is_ipv6, Ref listener) {
    Ref socket = object_new(CLASS(ENDPOINT "$Socket"));
    SET(socket, isIPv6, is_ipv6);
    SET(socket, address, is_ipv6 ? ADDRESS_ANY : ADDRESS_ANY_IPV4);
    options_inherit(socket, listener);
    endpoint_refresh(socket);
    return socket;
}

static NativeStatus open_socket(Call *call) {
    if (!argument_int(call, 1)) return completed(vm_unsupported("UDP sockets"));
    Ref socket = socket_new(argument_int(call, 0), 0);
    option_set(socket, OPTION_REUSE_ADDRESS, argument_int(call, 2));
    return return_int(call, descriptor_add(socket));
}

static void set_state(Ref endpoint, EndpointState state) {
    SET(endpoint, state, state);
    SET(LINK(endpoint, peer), state, state);
    endpoint_refresh(endpoint);
}

static void join(Ref first, Ref second, EndpointState state) {
    SET_LINK(first, peer, second);
    SET_LINK(second, peer, first);
    set_state(first, state);
}

static NativeStatus open_pipe(Call *call) {
    Ref source = object_new(CLASS(ENDPOINT "$Pipe")), sink = object_new(CLASS(ENDPOINT "$Pipe"));
    SET(source, isNonBlocking, !argument_int(call, 0));
    SET(sink, isNonBlocking, !argument_int(call, 0));
    join(source, sink, ENDPOINT_CONNECTED);
    int64_t source_number = descriptor_add(source);
    return return_long(call, source_number << 32 | descriptor_add(sink));
}

// What wakes a selector is a pipe that leads to itself.
static NativeStatus open_event(Call *call) {
    Ref event = object_new(CLASS(ENDPOINT "$Pipe"));
    join(event, event, ENDPOINT_CONNECTED);
    return return_int(call, descriptor_add(event));
}

// The JDK copes with either mode in a call that overlaps with this one.
static NativeStatus set_blocking(Call *call) {
    Ref endpoint = endpoint_argument(call, 0);
    if (endpoint) SET(endpoint, isNonBlocking, !argument_int(call, 1));
    return completed(endpoint);
}

static bool lacks_family(Ref socket, int32_t address) {
    return !GET(socket, isIPv6) && (address == ADDRESS_ANY || address == ADDRESS_LOOPBACK_IPV6);
}

static NativeStatus throw_wrong_family(Thread *thread) {
    return completed(throw_new(thread, "java/net/SocketException", "Protocol family unavailable"));
}

static NativeStatus bind_socket(Call *call) {
    Ref socket = endpoint_argument(call, 0);
    int32_t address = argument_int(call, 1), asked = argument_int(call, 2);
    if (!socket) return NATIVE_PENDING;
    if (lacks_family(socket, address)) return throw_wrong_family(call->thread);
    if (address == ADDRESS_FOREIGN) return throw_socket_error(call->thread, EADDRNOTAVAIL);
    if (address == ADDRESS_ANY_IPV4 && GET(socket, isIPv6)) address = ADDRESS_ANY;
    int32_t port = asked ? asked : port_propose(call->thread, false);
    if (asked) touch_port(port, ACCESS_WRITE);
    if (!begin(call)) return NATIVE_PENDING;
    if (GET(socket, port)) return throw_socket_error(call->thread, EINVAL);
    if (!port || port_is_taken(socket, address, port)) return throw_socket_error(call->thread, EADDRINUSE);
    if (asked && port_may_linger(socket, port))
        return completed(vm_unsupported("binding port %d without SO_REUSEADDR, where connections may linger", port));
    if (!asked) port_move_on(call->thread, port);
    port_bind(socket, address, port);
    return NATIVE_DONE;
}

static NativeStatus start_listening(Call *call) {
    Ref socket = endpoint_argument(call, 0);
    if (!socket) return NATIVE_PENDING;
    touch_input(socket, ACCESS_WRITE);
    touch_port(GET(socket, port), ACCESS_WRITE);
    if (!begin(call)) return NATIVE_PENDING;
    if (GET(socket, state) != ENDPOINT_NEW) return throw_socket_error(call->thread, EINVAL);
    if (port_is_taken(socket, GET(socket, address), GET(socket, port)))
        return throw_socket_error(call->thread, EADDRINUSE);
    SET(socket, state, ENDPOINT_LISTENING);
    operation_tell(socket, "listens on");
    SET(socket, backlog, argument_int(call, 1));
    endpoint_refresh(socket);
    return NATIVE_DONE;
}

void connection_reset(Ref socket) {
    EndpointState state = (EndpointState)GET(socket, state);
    if (state >= ENDPOINT_BROKEN) return;
    SET(socket, error, state != ENDPOINT_CONNECTED ? ECONNREFUSED : GET(socket, inputHasEnded) ? EPIPE : ECONNRESET);
    SET(socket, state, ENDPOINT_BROKEN);
    endpoint_refresh(socket);
}

// Linux lets one more connection in than the backlog says.
static void enqueue(Ref client, Ref listener, int32_t address) {
    Ref server = socket_new(GET(listener, isIPv6), listener), queue = LINK(listener, members);
    SET(server, address, address);
    SET(server, port, GET(listener, port));
    SET(server, remoteAddress, GET(client, address));
    SET(server, remotePort, GET(client, port));
    SET(client, remoteAddress, address);
    SET(client, remotePort, GET(listener, port));
    join(client, server, list_length(queue) > GET(listener, backlog) ? ENDPOINT_CONNECTING : ENDPOINT_CONNECTED);
    port_note_connection(client);
    port_note_connection(listener);
    SET_LINK(listener, members, list_with(queue, server));
    endpoint_refresh(listener);
}

// A blocking call that finds the backlog full says that it is under way too, and the JDK then waits.
static NativeStatus connect_socket(Call *call) {
    Thread *thread = call->thread;
    Ref socket = endpoint_argument(call, 0);
    int32_t address = argument_int(call, 1), port = argument_int(call, 2);
    if (!socket) return NATIVE_PENDING;
    if (lacks_family(socket, address)) return throw_wrong_family(thread);
    if (address == ADDRESS_FOREIGN) return throw_socket_error(thread, ENETUNREACH);
    int32_t source =
        address == ADDRESS_ANY || address == ADDRESS_LOOPBACK_IPV6 ? ADDRESS_LOOPBACK_IPV6 : ADDRESS_LOOPBACK_IPV4;
    if (address <= ADDRESS_ANY_IPV4) address = source;
    unsigned listener_count = 0;
    Ref listener = port_listener(address, port, &listener_count);
    touch_input(socket, ACCESS_WRITE);
    touch_input(listener, ACCESS_WRITE);
    touch_port(port, ACCESS_READ);
    touch_port_for_connection(listener);
    touch_port_for_connection(socket);
    int32_t own_port = GET(socket, port) || !listener ? GET(socket, port) : port_propose(thread, true);
    if (!begin(call)) return NATIVE_PENDING;
    if (GET(socket, state) == ENDPOINT_CLOSED) return return_int(call, STATUS_INTERRUPTED);
    if (GET(socket, state) != ENDPOINT_NEW) return throw_socket_error(thread, EISCONN);
    if (listener_count > 1) return completed(vm_unsupported("a connection to a port that several listeners share"));
    if (!listener) {
        if (!GET(socket, isNonBlocking)) return throw_socket_error(thread, ECONNREFUSED);
        connection_reset(socket);
        return return_int(call, STATUS_UNAVAILABLE);
    }
    if (!own_port) return throw_socket_error(thread, EADDRNOTAVAIL);
    if (!GET(socket, port)) {
        port_move_on(thread, own_port);
        port_bind(socket, source, own_port);
    }
    if (GET(socket, address) <= ADDRESS_ANY_IPV4) SET(socket, address, source);
    enqueue(socket, listener, address);
    operation_tell(socket, "connects from port %d to", GET(socket, port));
    return return_int(call,
                      GET(socket, state) == ENDPOINT_CONNECTED && !GET(socket, isNonBlocking) ? 1 : STATUS_UNAVAILABLE);
}

static NativeStatus finish_connecting(Call *call, int64_t nanoseconds) {
    Ref socket = endpoint_argument(call, 0);
    if (!socket) return NATIVE_PENDING;
    if (GET(socket, error)) touch_both_ends(socket);
    touch_input(socket, ACCESS_READ);
    if (!operation_begin(call->thread, endpoint_guard(socket, POLLOUT, nanoseconds))) return NATIVE_PENDING;
    int error = endpoint_take_error(socket);
    EndpointState state = (EndpointState)GET(socket, state);
    if (error || state == ENDPOINT_BROKEN) return throw_socket_error(call->thread, error ? error : ENOTCONN);
    return return_int(call, state == ENDPOINT_CONNECTED);
}

static NativeStatus poll_connection(Call *call) {
    return finish_connecting(call, poll_timeout(argument_long(call, 1)));
}

static NativeStatus check_connection(Call *call) { return finish_connecting(call, 0); }

// There is room in the backlog for the first client that still waits.
static void admit_next(Ref listener) {
    for (int32_t at = GET(listener, backlog); at < list_length(LINK(listener, members));) {
        Ref server = array_reference(LINK(listener, members), at);
        if (GET(LINK(server, peer), state) != ENDPOINT_CLOSED) {
            set_state(server, ENDPOINT_CONNECTED);
            return;
        }
        SET_LINK(listener, members, list_without(LINK(listener, members), server));
    }
}

static NativeStatus accept_connection(Call *call) {
    Ref listener = endpoint_argument(call, 0);
    if (!listener) return NATIVE_PENDING;
    Ref queue = LINK(listener, members);
    touch_input(listener, queue ? ACCESS_WRITE : ACCESS_READ);
    for (int32_t i = list_length(queue) - 1; i > GET(listener, backlog); i--)
        touch_both_ends(array_reference(queue, i));
    if (!operation_begin(call->thread, endpoint_blocking_guard(call->thread, listener, POLLIN))) return NATIVE_PENDING;
    if (GET(listener, state) == ENDPOINT_CLOSED) return return_int(call, STATUS_INTERRUPTED);
    if (GET(listener, state) != ENDPOINT_LISTENING) return throw_socket_error(call->thread, EINVAL);
    if (!queue) return return_int(call, STATUS_UNAVAILABLE);
    Ref server = array_reference(queue, 0);
    SET_LINK(listener, members, list_without(queue, server));
    operation_tell(server, "accepts a connection from");
    admit_next(listener);
    endpoint_refresh(listener);
    set_int(argument_reference(call, 1), OFFSET("java/io/FileDescriptor", "fd"), (uint32_t)descriptor_add(server));
    return return_int(call, 1);
}

static NativeStatus shut_down(Call *call) {
    Ref socket = endpoint_argument(call, 0);
    if (!socket) return NATIVE_PENDING;
    touch_both_ends(socket);
    if (!begin(call)) return NATIVE_PENDING;
    if (GET(socket, state) != ENDPOINT_CONNECTED) return NATIVE_DONE;
    if (argument_int(call, 1) != SHUT_WR) SET(socket, inputIsShut, true);
    if (argument_int(call, 1) != SHUT_RD) {
        if (!GET(socket, outputIsShut)) operation_tell(socket, "ends its stream to");
        SET(socket, outputIsShut, true);
        seams_flush(socket);
        SET(LINK(socket, peer), inputHasEnded, true);
    }
    endpoint_refresh(socket);
    return NATIVE_DONE;
}

// A socket that is closed with bytes unread, or with a linger of 0, resets its peer.
static void hang_up(Ref endpoint, bool aborts) {
    Ref peer = LINK(endpoint, peer);
    aborts |= endpoint_is_socket(endpoint) && (GET(endpoint, count) || !option_of(endpoint, OPTION_LINGER));
    if (peer && aborts)
        connection_reset(peer);
    else if (peer && GET(peer, state) == ENDPOINT_CONNECTED)
        SET(peer, inputHasEnded, true);
    seams_flush(endpoint);
    SET(endpoint, state, ENDPOINT_CLOSED);
    SET(endpoint, start, 0);
    SET(endpoint, count, 0);
    SET_LINK(endpoint, bytes, 0);
    SET_LINK(endpoint, seams, 0);
    endpoint_refresh(endpoint);
    SET_LINK(endpoint, peer, 0);
}

// False if the transition ended.
static bool disconnect(const Call *call, Ref endpoint) {
    if (GET(endpoint, state) == ENDPOINT_CLOSED) return true;
    Ref queue = LINK(endpoint, members);
    bool holds_port = port_is_held_by(endpoint);
    touch_both_ends(endpoint);
    if (holds_port) touch_port(GET(endpoint, port), ACCESS_WRITE);
    for (int32_t i = 0; i < list_length(queue); i++) touch_both_ends(array_reference(queue, i));
    if (!begin(call)) return false;
    if (GET(endpoint, state) == ENDPOINT_LISTENING) operation_tell(endpoint, "stops listening on");
    if (LINK(endpoint, peer)) operation_tell(endpoint, "closes its connection to");
    for (int32_t i = 0; i < list_length(queue); i++) hang_up(array_reference(queue, i), true);
    SET_LINK(endpoint, members, 0);
    if (holds_port) port_release(endpoint);
    hang_up(endpoint, false);
    return true;
}

NativeStatus connection_close_early(Call *call) {
    Ref endpoint = endpoint_argument(call, 0);
    return completed(endpoint && disconnect(call, endpoint));
}

// For a pipe, JDK 21 does nothing here, and counts on a signal to end the wait.
static NativeStatus close_pipe_early(Call *call) {
    Ref endpoint = endpoint_numbered(descriptor_argument(call, 1));
    return endpoint ? completed(disconnect(call, endpoint)) : NATIVE_DECLINED;
}

NativeStatus connection_close(Call *call) {
    Ref endpoint = endpoint_argument(call, 0);
    if (!endpoint || (!endpoint_is_selector(endpoint) && !disconnect(call, endpoint))) return NATIVE_PENDING;
    selectors_forget(endpoint);
    descriptor_remove(descriptor_argument(call, 0));
    return NATIVE_DONE;
}

// Only calls that hold the socket's own lock change these, or those that come before it is accepted.
static NativeStatus return_field(Call *call, uint32_t offset) {
    Ref socket = endpoint_argument(call, 0);
    return socket ? return_int(call, (int32_t)get_int(socket, offset)) : NATIVE_PENDING;
}

static NativeStatus local_address(Call *call) { return return_field(call, OFFSET(ENDPOINT, "address")); }
static NativeStatus local_port(Call *call) { return return_field(call, OFFSET(ENDPOINT, "port")); }
static NativeStatus remote_address(Call *call) { return return_field(call, OFFSET(ENDPOINT, "remoteAddress")); }
static NativeStatus remote_port(Call *call) { return return_field(call, OFFSET(ENDPOINT, "remotePort")); }

static NativeStatus no_exclusive_binding(Call *call) { return return_int(call, -1); }

static NativeStatus refuse_unix_sockets(Call *call) {
    (void)call;
    return completed(vm_unsupported("Unix domain sockets"));
}

static NativeStatus refuse_urgent_data(Call *call) {
    (void)call;
    return completed(vm_unsupported("TCP's urgent data"));
}

const NativeEntry connection_natives[] = {
    {NET, "socket0", open_socket},
    {NET, "bind0", .redirect = SOCKETS ".bind"},
    {NET, "listen", start_listening},
    {NET, "connect0", .redirect = SOCKETS ".connect"},
    {NET, "pollConnect", poll_connection},
    {NET, "accept", .redirect = SOCKETS ".accept"},
    {NET, "shutdown", shut_down},
    {NET, "localInetAddress", .redirect = SOCKETS ".localAddress"},
    {NET, "remoteInetAddress", .redirect = SOCKETS ".remoteAddress"},
    {NET, "localPort", local_port},
    {NET, "remotePort", remote_port},
    {NET, "sendOOB", refuse_urgent_data},
    {NET, "isReusePortAvailable0", native_one},
    {NET, "isExclusiveBindAvailable", no_exclusive_binding},
    {NET, "shouldShutdownWriteBeforeClose0", native_zero},
    {NET, "shouldSetBothIPv4AndIPv6Options0", native_one},
    {NET, "canUseIPv6OptionsWithIPv4LocalAddress0", native_one},
    {SOCKETS, "bindTo", bind_socket},
    {SOCKETS, "connectTo", connect_socket},
    {SOCKETS, "take", accept_connection},
    {SOCKETS, "localNumber", local_address},
    {SOCKETS, "remoteNumber", remote_address},
    {SOCKETS, "remotePort", remote_port},
    {SOCKETS, "noteOutside", outside_note},
    {"sun/nio/ch/UnixAsynchronousSocketChannelImpl", "checkConnect", check_connection},
    {"sun/nio/ch/IOUtil", "makePipe", open_pipe},
    {"sun/nio/ch/IOUtil", "configureBlocking", set_blocking},
    {"sun/nio/ch/EventFD", "eventfd0", open_event},
    {"sun/nio/ch/UnixDispatcher", "init", native_nothing},
    {"sun/nio/ch/UnixDispatcher", "close0", connection_close},
    {"sun/nio/ch/UnixDispatcher", "preClose0", connection_close_early},
    {"sun/nio/ch/FileDispatcherImpl", "preClose0", connection_close_early},
    {"sun/nio/ch/NativeDispatcher", "preClose(Ljava/io/FileDescriptor;)", close_pipe_early},
    {UNIX_SOCKETS, "init", native_one},
    {UNIX_SOCKETS, "socketSupported", native_one},
    {UNIX_SOCKETS, "socket0", refuse_unix_sockets},
    {0},
};
