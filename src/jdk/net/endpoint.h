// What a descriptor of the network stands for: a socket, an end of a pipe or a selector. Each is a VmEndpoint in the
// guest's heap, so it backtracks. They behave as Linux's do on its loopback device, where nothing is delayed or lost.
//
// An operation is one action. It lists its touches, begins, and then changes the endpoints unseen. One cell of each
// endpoint stands for all that comes in to it: bytes, their end, connections, an error. So a write touches the peer's
// cell, the two directions of a connection commute, and whatever changes a connection's state touches both ends.
#pragma once

#include "runtime/native.h"

#define ENDPOINT "sun/nio/ch/VmEndpoint"
#define SOCKETS "sun/nio/ch/VmSockets"

#define GET(endpoint, field) ((int32_t)get_int(endpoint, OFFSET(ENDPOINT, #field)))
#define SET(endpoint, field, value) set_int(endpoint, OFFSET(ENDPOINT, #field), (uint32_t)(value))
#define LINK(endpoint, field) get_reference(endpoint, OFFSET(ENDPOINT, #field))
#define SET_LINK(endpoint, field, value) set_reference(endpoint, OFFSET(ENDPOINT, #field), value)
#define INTEREST(field) OFFSET(ENDPOINT "$Interest", #field)

typedef enum {
    ENDPOINT_NEW,
    ENDPOINT_LISTENING,
    ENDPOINT_CONNECTING, // it waits for room in a listener's backlog
    ENDPOINT_CONNECTED,
    ENDPOINT_BROKEN, // refused or reset
    ENDPOINT_CLOSED,
} EndpointState;

// The constants of IOStatus.
enum { STATUS_END = -1, STATUS_UNAVAILABLE = -2, STATUS_INTERRUPTED = -3 };

static inline bool endpoint_is_socket(Ref endpoint) { return class_of(endpoint) == CLASS(ENDPOINT "$Socket"); }
static inline bool endpoint_is_selector(Ref endpoint) { return class_of(endpoint) == CLASS(ENDPOINT "$Selector"); }

// Descriptors. No file has a number as high as theirs.
enum { FIRST_NETWORK_DESCRIPTOR = 1 << 30 };
static inline bool descriptor_is_of_network(int32_t number) { return number >= FIRST_NETWORK_DESCRIPTOR; }
int32_t descriptor_add(Ref endpoint);
void descriptor_remove(int32_t number);

// The number in a FileDescriptor. The JDK closes an endpoint's only when no call uses it, so this is no scheduling
// point.
static inline int32_t descriptor_in(Ref object) {
    return object ? (int32_t)get_int(object, OFFSET("java/io/FileDescriptor", "fd")) : -1;
}

// For an argument that is a FileDescriptor or its number.
int32_t descriptor_argument(const Call *call, unsigned slot);

// Each gives 0 if there is none, and the second then throws.
Ref endpoint_numbered(int32_t number);
Ref endpoint_argument(const Call *call, unsigned slot);

// Throws the SocketException that the JDK has for this errno.
NativeStatus throw_socket_error(Thread *thread, int error);

// Gives the pending errno, or 0, and clears it.
int endpoint_take_error(Ref endpoint);

// How many more bytes it can send before its peer must read.
int32_t endpoint_room(Ref endpoint);

// The POLL bits that hold among `events`, and those for an error or a hang-up.
int endpoint_events(Ref endpoint, int events);

// Call after a change, so that those who wait for it or its peer find out.
void endpoint_refresh(Ref endpoint);
void interest_refresh(Ref interest);

// Each adds to the touches of the next operation_begin. The endpoint may be 0.
void touch_cell(Touch touch);
void touch_input(Ref endpoint, unsigned mode);
void touch_both_ends(Ref endpoint);
void touch_readiness(Ref endpoint, int events);

// The guard for POLLIN or POLLOUT. A negative time is no limit, and 0 gives no guard.
Guard endpoint_guard(Ref endpoint, int event, int64_t nanoseconds);

// The time for endpoint_guard, from that of Linux's poll.
static inline int64_t poll_timeout(int64_t milliseconds) {
    return milliseconds < 0 ? -1 : milliseconds_to_nanoseconds(milliseconds);
}

// The guard of an operation that waits only if the descriptor is blocking.
Guard endpoint_blocking_guard(const Thread *thread, Ref endpoint, int event);

// False if the transition ended. Otherwise the guard holds, or a timeout or an interrupt has ended the wait.
bool operation_begin(Thread *thread, Guard guard);

// For traces: what the running thread has done, such as "sends 2 bytes to". The endpoint's name follows.
void operation_tell(Ref endpoint, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Lists never change, and the empty one is 0, so equal lists are equal states.
static inline int32_t list_length(Ref list) { return list ? array_length(list) : 0; }
int32_t list_index(Ref list, Ref item); // its length, if the item is not there
Ref list_with(Ref list, Ref item);
Ref list_without(Ref list, Ref item);
