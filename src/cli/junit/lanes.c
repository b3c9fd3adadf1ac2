#include "cli/junit/lanes.h"

#include "base/seconds.h"
#include "cli/junit/channel.h"
#include "cli/junit/interrupt.h"
#include "cli/junit/search.h"
#include "cli/junit/servers.h"
#include "cli/request.h"
#include "search/resources.h"

#include <poll.h>
#include <signal.h>
#include <unistd.h>

// With less, a lane's own JVM and framework would take most of it.
#define LEAST_MEMORY_OF_SLOT (UINT64_C(256) << 20)

typedef struct {
    Channel channel;
    bool is_busy;
    uint64_t ticket;
} Lane;

static VECTOR(Lane) lanes;

Capacity lanes_capacity(void) {
    const CheckOptions *options = &request.check;
    Capacity capacity = {
        .workers = options->workers ? (unsigned)options->workers : resources_cores(options->neighbours),
        .memory = options->memory_limit ? options->memory_limit : resources_memory(options->neighbours)};
    uint64_t fitting = capacity.memory / LEAST_MEMORY_OF_SLOT;
    capacity.slots = fitting < capacity.workers ? (unsigned)fitting : capacity.workers;
    // What tests or listeners print must not be mixed.
    if (!capacity.slots || options->observer || options->show_output) capacity.slots = 1;
    return capacity;
}

static _Noreturn void serve(Channel parent) {
    interrupt_ignore();
    Bytes message = {0}, reply = {0};
    for (bool goes_on = true; goes_on && channel_receive(parent, &message); reply.count = 0) {
        TestOrder order = order_unpack(packed_of(&message));
        if (order.allowance.run_left) order.deadline = monotonic_seconds() + order.allowance.run_left;
        test_search_run(&order, &reply);
        goes_on = channel_send(parent, packed_of(&reply));
    }
    servers_end();
    _exit(0);
}

static void end_lane(Lane *lane) {
    if (lane->is_busy) kill(lane->channel.process, SIGKILL);
    channel_close(lane->channel);
    *lane = VECTOR_POP(lanes);
}

static Lane *idle_lane(void) {
    VECTOR_EACH (lane, lanes)
        if (!lane->is_busy) return lane;
    Channel channel = channel_fork();
    if (!channel.process) serve(channel);
    VECTOR_PUSH(lanes, (Lane){.channel = channel});
    return &VECTOR_LAST(lanes);
}

// A search that takes the memory of several slots takes that of their idle lanes too.
void lanes_start(uint64_t ticket, Packed order) {
    static Capacity capacity;
    if (!capacity.slots) capacity = lanes_capacity();
    Lane *lane = idle_lane();
    lane->is_busy = true;
    lane->ticket = ticket;
    Channel channel = lane->channel;
    bool is_wide = order_unpack(order).allowance.memory > capacity.memory / capacity.slots;
    for (size_t i = lanes.count; is_wide && i-- > 0;)
        if (!lanes.items[i].is_busy) end_lane(&lanes.items[i]);
    channel_send(channel, order); // if the lane has died, waiting for its reply shows that
}

bool lanes_await(int milliseconds, uint64_t *ticket, Bytes *reply) {
    static VECTOR(struct pollfd) sockets;
    sockets.count = 0;
    VECTOR_EACH (lane, lanes)
        VECTOR_PUSH(sockets, (struct pollfd){lane->is_busy ? lane->channel.socket : -1, POLLIN, 0});
    if (poll(sockets.items, sockets.count, milliseconds) <= 0) return false;
    Lane *lane = lanes.items;
    while (!sockets.items[lane - lanes.items].revents) lane++;
    *ticket = lane->ticket;
    if (channel_receive(lane->channel, reply))
        lane->is_busy = false;
    else
        end_lane(lane);
    return true;
}

void lanes_end(void) {
    VECTOR_EACH (lane, lanes)
        if (lane->is_busy) kill(lane->channel.process, SIGKILL);
    while (lanes.count) end_lane(&VECTOR_LAST(lanes));
    VECTOR_FREE(lanes);
}
