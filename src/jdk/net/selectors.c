#include "jdk/net/selectors.h"

#include "jdk/native_memory.h"
#include "jdk/net/connections.h"
#include "jdk/net/endpoint.h"
#include "runtime/memory/reachability.h"
#include "runtime/threads/clock.h"

#include <errno.h>
#include <poll.h>
#include <sys/epoll.h>

#define NET "sun/nio/ch/Net"
#define EPOLL "sun/nio/ch/EPoll"
#define POLLER "sun/nio/ch/Poller"

enum { MOST_ORDERS = 5040 }; // those of seven channels

typedef struct {
    int32_t events, descriptor;
} ReadyEvent;

static NativeStatus open_selector(Call *call) {
    return return_int(call, descriptor_add(object_new(CLASS(ENDPOINT "$Selector"))));
}

static Ref target_of(Ref interest) { return get_reference(interest, INTEREST(target)); }

static void set_events(Ref interest, int32_t events) {
    set_int(interest, INTEREST(events), (uint32_t)events);
    interest_refresh(interest);
}

static Ref add_interest(Ref selector, Ref target, int32_t descriptor) {
    Ref interest = object_new(CLASS(ENDPOINT "$Interest"));
    set_reference(interest, INTEREST(selector), selector);
    set_reference(interest, INTEREST(target), target);
    set_int(interest, INTEREST(descriptor), (uint32_t)descriptor);
    SET_LINK(selector, members, list_with(LINK(selector, members), interest));
    SET_LINK(target, watchers, list_with(LINK(target, watchers), interest));
    return interest;
}

static void drop_interest(Ref interest) {
    Ref selector = get_reference(interest, INTEREST(selector)), target = target_of(interest);
    set_events(interest, 0);
    SET_LINK(selector, members, list_without(LINK(selector, members), interest));
    SET_LINK(target, watchers, list_without(LINK(target, watchers), interest));
}

void selectors_forget(Ref endpoint) {
    Ref interests = endpoint_is_selector(endpoint) ? LINK(endpoint, members) : LINK(endpoint, watchers);
    for (int32_t i = 0; i < list_length(interests); i++) drop_interest(array_reference(interests, i));
}

static Ref find_interest(Ref selector, Ref target) {
    Ref watchers = LINK(target, watchers);
    for (int32_t i = 0; i < list_length(watchers); i++) {
        Ref interest = array_reference(watchers, i);
        if (get_reference(interest, INTEREST(selector)) == selector) return interest;
    }
    return 0;
}

// Gives an errno.
static NativeStatus control(Call *call) {
    Ref selector = endpoint_numbered(argument_int(call, 0)), target = endpoint_numbered(argument_int(call, 2));
    int operation = argument_int(call, 1);
    if (!selector || !target) return return_int(call, EBADF);
    touch_input(selector, ACCESS_WRITE);
    if (!operation_begin(call->thread, (Guard){0})) return NATIVE_PENDING;
    Ref interest = find_interest(selector, target);
    if ((operation == EPOLL_CTL_ADD) == (interest != 0)) return return_int(call, interest ? EEXIST : ENOENT);
    if (operation == EPOLL_CTL_DEL)
        drop_interest(interest);
    else
        set_events(interest ? interest : add_interest(selector, target, argument_int(call, 2)), argument_int(call, 3));
    return return_int(call, 0);
}

// What the last call reported has been used, and would only tell states apart.
static void clear_events(Ref block, uint32_t offset, int32_t most) {
    for (uint32_t at = offset; most-- > 0 && get_long(block, at); at += sizeof(ReadyEvent))
        set_primitive(block, at, sizeof(ReadyEvent), 0);
}

static bool is_wake_up(Ref interest) { return LINK(target_of(interest), peer) == target_of(interest); }

// A plain `select` puts the keys in a hash set, so identity hashes decide their order. Netty swaps that set for a list.
static bool hides_order(const Thread *thread) {
    const Frame *frame = thread_top(thread);
    if (frame->method->name != SYMBOL("doSelect")) return false;
    Ref selector = (Ref)frame->registers[0], action = (Ref)frame->registers[1];
    Ref keys = get_reference(selector, OFFSET("sun/nio/ch/SelectorImpl", "selectedKeys"));
    return !action && keys && class_of(keys) == CLASS("java/util/HashSet");
}

// Linux lists them in the order in which they became ready. Those are steps that commute here, so any order may come.
// The selector's own wake-up is registered first, and the program cannot see its place. False if the transition ended.
static bool choose_order(Thread *thread, Refs *ready) {
    if (!vm.is_checking || !ready->count || hides_order(thread)) return true;
    size_t first = is_wake_up(ready->items[0]), place = first;
    uint32_t orders = 1;
    for (; place < ready->count && orders <= MOST_ORDERS / (ready->count - place); place++)
        orders *= (uint32_t)(ready->count - place);
    if (place < ready->count) vm_note_bound("a selector has too many ready channels to try each order");
    int32_t choice = action_choose(thread, orders, "READY");
    // Each digit of the choice picks one of those that are left.
    for (place = first; choice > 0 && place < ready->count; place++) {
        int32_t left = (int32_t)(ready->count - place);
        Ref *picked = &ready->items[place + (size_t)(choice % left)], other = ready->items[place];
        ready->items[place] = *picked;
        *picked = other;
        choice /= left;
    }
    return choice == 0;
}

static NativeStatus await_events(Call *call) {
    static Refs ready;
    Thread *thread = call->thread;
    Ref selector = endpoint_argument(call, 0), block = 0;
    uint32_t offset = 0;
    int32_t most = argument_int(call, 3);
    if (!selector || !native_memory_locate(thread, call->arguments[1], most * sizeof(ReadyEvent), &block, &offset))
        return NATIVE_PENDING;
    clear_events(block, offset, most);
    ready.count = 0;
    for (int32_t i = 0; i < list_length(LINK(selector, members)); i++) {
        Ref interest = array_reference(LINK(selector, members), i);
        if (!get_int(interest, INTEREST(isReady))) continue;
        VECTOR_PUSH(ready, interest);
        if (get_int(interest, INTEREST(events)) & EPOLLONESHOT) touch_input(selector, ACCESS_WRITE);
    }
    touch_readiness(selector, POLLIN);
    int64_t timeout = poll_timeout(argument_int(call, 4));
    if (!operation_begin(thread, endpoint_guard(selector, POLLIN, timeout))) return NATIVE_PENDING;
    if (!choose_order(thread, &ready)) return NATIVE_PENDING;
    int32_t count = 0;
    for (; count < most && (size_t)count < ready.count; count++) {
        Ref interest = ready.items[count];
        int32_t events = (int32_t)get_int(interest, INTEREST(events));
        ReadyEvent event = {endpoint_events(target_of(interest), events),
                            (int32_t)get_int(interest, INTEREST(descriptor))};
        set_bytes(block, offset + (uint32_t)count * sizeof event, &event, sizeof event);
        if (events & EPOLLONESHOT) set_events(interest, 0);
    }
    // The JDK has read the clock only in case a signal ends the wait.
    if (timeout > 0) clock_give_back(thread);
    return return_int(call, count);
}

static NativeStatus await_endpoint(Call *call, int event, int64_t nanoseconds, bool is_interruptible) {
    Ref endpoint = endpoint_argument(call, 0);
    if (!endpoint) return NATIVE_PENDING;
    Guard guard = endpoint_guard(endpoint, event, nanoseconds);
    guard.interruptible = is_interruptible;
    touch_readiness(endpoint, event);
    if (!operation_begin(call->thread, guard)) return NATIVE_PENDING;
    return return_int(call, endpoint_events(endpoint, event));
}

static NativeStatus poll_endpoint(Call *call) {
    return await_endpoint(call, argument_int(call, 1), poll_timeout(argument_long(call, 2)), false);
}

// A virtual thread waits for the endpoint itself, so the JDK needs no threads that poll for it.
static NativeStatus park_for_endpoint(Call *call) {
    return await_endpoint(call, argument_int(call, 1), argument_long(call, 2) > 0 ? argument_long(call, 2) : -1, true);
}

static NativeStatus park_for_selector(Call *call) {
    return await_endpoint(call, POLLIN, argument_long(call, 1) > 0 ? argument_long(call, 1) : -1, true);
}

static NativeStatus event_size(Call *call) { return return_int(call, sizeof(ReadyEvent)); }
static NativeStatus descriptor_offset(Call *call) { return return_int(call, offsetof(ReadyEvent, descriptor)); }
static NativeStatus input_bit(Call *call) { return return_int(call, POLLIN); }
static NativeStatus output_bit(Call *call) { return return_int(call, POLLOUT); }
static NativeStatus error_bit(Call *call) { return return_int(call, POLLERR); }
static NativeStatus hang_up_bit(Call *call) { return return_int(call, POLLHUP); }
static NativeStatus invalid_bit(Call *call) { return return_int(call, POLLNVAL); }

const NativeEntry selector_natives[] = {
    {EPOLL, "create", open_selector},
    {EPOLL, "ctl", control},
    {EPOLL, "wait(I", await_events},
    {EPOLL, "eventSize", event_size},
    {EPOLL, "eventsOffset", native_zero},
    {EPOLL, "dataOffset", descriptor_offset},
    {NET, "poll(Ljava/io/FileDescriptor;IJ)", poll_endpoint},
    {NET, "pollinValue", input_bit},
    {NET, "polloutValue", output_bit},
    {NET, "pollconnValue", output_bit},
    {NET, "pollerrValue", error_bit},
    {NET, "pollhupValue", hang_up_bit},
    {NET, "pollnvalValue", invalid_bit},
    {POLLER, "<clinit>", native_nothing},
    {POLLER, "poll(IIJ", park_for_endpoint},
    {POLLER, "pollSelector", park_for_selector},
    {POLLER, "stopPoll(I)", connection_close_early},
    {POLLER, "stopPoll(II)", native_nothing}, // it follows a shutdown, which has ended the wait
    {0},
};
