#include "jdk/net/endpoint.h"

#include "base/hash.h"
#include "jdk/net/options.h"
#include "runtime/observers.h"

#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>

enum { DESCRIPTOR_RANGE = 1 << 29, PIPE_CAPACITY = 65536 };

static VECTOR(Touch) touches;

static Ref descriptor_box(int32_t number) {
    return box_named(hash_pair(symbol_hash(SYMBOL("endpoints")), (uint32_t)number));
}

// In an analysis each thread has numbers of its own, so that they do not depend on the schedule.
int32_t descriptor_add(Ref endpoint) {
    uint64_t first = phase_is_analysis() ? hash_word(vm.current->state.name) % DESCRIPTOR_RANGE : 0;
    int32_t number = FIRST_NETWORK_DESCRIPTOR + (int32_t)first;
    while (box_get(descriptor_box(number))) number++;
    box_set(descriptor_box(number), endpoint);
    return number;
}

void descriptor_remove(int32_t number) { box_set(descriptor_box(number), 0); }

int32_t descriptor_argument(const Call *call, unsigned slot) {
    const char *type = call->method->descriptor + 1;
    for (unsigned at = !(call->method->access & ACC_STATIC); at < slot; type = descriptor_skip(type))
        at += type_slots(*type);
    return *type == 'I' ? argument_int(call, slot) : descriptor_in(argument_reference(call, slot));
}

Ref endpoint_numbered(int32_t number) { return descriptor_is_of_network(number) ? box_get(descriptor_box(number)) : 0; }

Ref endpoint_argument(const Call *call, unsigned slot) {
    Ref endpoint = endpoint_numbered(descriptor_argument(call, slot));
    if (!endpoint) throw_socket_error(call->thread, EBADF);
    return endpoint;
}

NativeStatus throw_socket_error(Thread *thread, int error) {
    const char *class_name = error == ECONNREFUSED                           ? "java/net/ConnectException"
                             : error == EADDRINUSE || error == EADDRNOTAVAIL ? "java/net/BindException"
                                                                             : "java/net/SocketException";
    return completed(throw_new(thread, class_name, "%s", strerror(error)));
}

int endpoint_take_error(Ref endpoint) {
    int error = GET(endpoint, error);
    if (!error) return 0;
    SET(endpoint, error, 0);
    endpoint_refresh(endpoint);
    return error;
}

// Linux gives each buffer twice the size that was asked for.
int32_t endpoint_room(Ref endpoint) {
    Ref peer = LINK(endpoint, peer);
    int32_t capacity = endpoint_is_socket(endpoint)
                           ? 2 * (option_of(endpoint, OPTION_SEND_BUFFER) + option_of(peer, OPTION_RECEIVE_BUFFER))
                           : PIPE_CAPACITY;
    return capacity > GET(peer, count) ? capacity - GET(peer, count) : 0;
}

static int connection_events(Ref endpoint) {
    bool has_no_input = GET(endpoint, inputHasEnded) || GET(endpoint, inputIsShut);
    bool has_no_output = GET(endpoint, outputIsShut);
    return (has_no_input || GET(endpoint, count) ? POLLIN : 0) |
           (has_no_output || endpoint_room(endpoint) ? POLLOUT : 0) | (has_no_input && has_no_output ? POLLHUP : 0);
}

static int all_events(Ref endpoint) {
    switch ((EndpointState)GET(endpoint, state)) {
    case ENDPOINT_NEW: return POLLOUT | POLLHUP;
    case ENDPOINT_LISTENING: return LINK(endpoint, members) ? POLLIN : 0;
    case ENDPOINT_CONNECTING: return 0;
    case ENDPOINT_CONNECTED: return connection_events(endpoint);
    case ENDPOINT_BROKEN:
    case ENDPOINT_CLOSED: break;
    }
    return POLLIN | POLLOUT | POLLHUP | (GET(endpoint, error) ? POLLERR : 0);
}

int endpoint_events(Ref endpoint, int events) { return all_events(endpoint) & (events | POLLERR | POLLHUP); }

void interest_refresh(Ref interest) {
    Ref selector = get_reference(interest, INTEREST(selector));
    int events = (int)get_int(interest, INTEREST(events));
    bool is_ready = events && endpoint_events(get_reference(interest, INTEREST(target)), events);
    if (is_ready == get_int(interest, INTEREST(isReady))) return;
    set_int(interest, INTEREST(isReady), is_ready);
    SET(selector, canRead, GET(selector, canRead) + (is_ready ? 1 : -1));
}

// These cells follow from the others, so writing them is no touch.
static void refresh_one(Ref endpoint) {
    SET(endpoint, canRead, endpoint_events(endpoint, POLLIN) != 0);
    SET(endpoint, canWrite, endpoint_events(endpoint, POLLOUT) != 0);
    Ref watchers = LINK(endpoint, watchers);
    for (int32_t i = 0; i < list_length(watchers); i++) interest_refresh(array_reference(watchers, i));
}

void endpoint_refresh(Ref endpoint) {
    INVARIANT(!endpoint_is_selector(endpoint));
    refresh_one(endpoint);
    if (LINK(endpoint, peer)) refresh_one(LINK(endpoint, peer));
}

void touch_cell(Touch touch) { VECTOR_PUSH(touches, touch); }

void touch_input(Ref endpoint, unsigned mode) {
    if (endpoint) touch_cell((Touch){endpoint, OFFSET(ENDPOINT, "count"), mode | ACCESS_SYNCHRONISING});
}

void touch_both_ends(Ref endpoint) {
    touch_input(endpoint, ACCESS_WRITE);
    if (endpoint) touch_input(LINK(endpoint, peer), ACCESS_WRITE);
}

void touch_readiness(Ref endpoint, int events) {
    if (events & POLLIN || GET(endpoint, state) != ENDPOINT_CONNECTED) touch_input(endpoint, ACCESS_READ);
    if (events & POLLOUT) touch_input(LINK(endpoint, peer), ACCESS_READ);
    Ref interests = endpoint_is_selector(endpoint) ? LINK(endpoint, members) : 0;
    for (int32_t i = 0; i < list_length(interests); i++) {
        Ref interest = array_reference(interests, i);
        int wanted = (int)get_int(interest, INTEREST(events));
        if (wanted) touch_readiness(get_reference(interest, INTEREST(target)), wanted);
    }
}

Guard endpoint_guard(Ref endpoint, int event, int64_t nanoseconds) {
    INVARIANT(event == POLLIN || event == POLLOUT);
    uint32_t offset = event == POLLIN ? OFFSET(ENDPOINT, "canRead") : OFFSET(ENDPOINT, "canWrite");
    if (!nanoseconds) return (Guard){GUARD_NONE};
    return (Guard){GUARD_NOT_NULL, false, nanoseconds > 0, (uint8_t)offset, endpoint, nanoseconds};
}

// A call that has begun to wait goes on waiting, though another thread has changed the mode since.
Guard endpoint_blocking_guard(const Thread *thread, Ref endpoint, int event) {
    bool waits = !GET(endpoint, isNonBlocking) || thread->state.guard.kind != GUARD_NONE;
    return endpoint_guard(endpoint, event, waits ? -1 : 0);
}

// Only a virtual thread's wait can be interrupted, and that is a park.
bool operation_begin(Thread *thread, Guard guard) {
    if (guard.interruptible) touch_cell(interrupt_flag_of(thread, ACCESS_READ));
    Action action = {guard.interruptible ? ACTION_PARK : ACTION_FILE, VISIBLE_IF_CONTENDED, touches.items,
                     (unsigned)touches.count, guard};
    touches.count = 0;
    return action_begin(thread, &action) != AWAIT_PENDING;
}

void operation_tell(Ref endpoint, const char *format, ...) {
    if (LIKELY(!observers.want_instructions) || LINK(endpoint, peer) == endpoint) return;
    char deed[64];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(deed, sizeof deed, format, arguments);
    va_end(arguments);
    int32_t port = GET(endpoint, remotePort) ? GET(endpoint, remotePort) : GET(endpoint, port);
    char *text = !endpoint_is_socket(endpoint) ? format_text("%s a pipe", deed) : format_text("%s port %d", deed, port);
    OBSERVERS_TELL(communicates, vm.current, text);
    free(text);
}

int32_t list_index(Ref list, Ref item) {
    int32_t at = 0;
    while (at < list_length(list) && array_reference(list, at) != item) at++;
    return at;
}

Ref list_with(Ref list, Ref item) {
    int32_t length = list_length(list);
    Ref longer = array_new(CLASS("[Ljava/lang/Object;"), length + 1);
    for (int32_t i = 0; i < length; i++) set_element(longer, i, array_reference(list, i));
    set_element(longer, length, item);
    return longer;
}

Ref list_without(Ref list, Ref item) {
    int32_t length = list_length(list), at = list_index(list, item);
    if (at == length) return list;
    Ref shorter = length > 1 ? array_new(CLASS("[Ljava/lang/Object;"), length - 1) : 0;
    for (int32_t i = 0; i < length - 1; i++) set_element(shorter, i, array_reference(list, i + (i >= at)));
    return shorter;
}
