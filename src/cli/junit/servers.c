#include "cli/junit/servers.h"

#include "base/hash.h"
#include "base/process.h"
#include "check/check.h"
#include "cli/junit/channel.h"
#include "cli/request.h"
#include "jdk/junit.h"
#include "machine/machine.h"
#include "search/limits.h"

#include <math.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>

// A start that was too slow is tried again once an order has this many times the time.
#define WORTH_A_NEW_START 1.5

enum { WATCH_MICROSECONDS = 20000 };

typedef struct {
    char *prefix;        // of the selections that it serves
    Channel channel;     // without a process if it has failed, and then its tests start from this process
    double too_slow_for; // the time that it had, if it has failed for want of more
} Server;

static VECTOR(Server) servers;
static unsigned known_parts; // of the selection, that this process's machine has run with

static const char *selection_of(const TestOrder *order) { return order->test + 1; }

// The framework's own start counts against no test. A class's set-up gets as much time as the test after it.
static double time_for_start(const TestOrder *order) {
    double limit = !known_parts            ? order_time_left(order)
                   : order->allowance.turn ? order->allowance.turn
                                           : order_time_limit(order);
    return limit ? limit : INFINITY;
}

static int stop(Server *server) {
    int status = server->channel.process ? channel_close(server->channel) : 0;
    server->channel.process = 0;
    return status;
}

void servers_end(void) {
    VECTOR_EACH (server, servers) stop(server), free(server->prefix);
    VECTOR_FREE(servers);
}

static void watch_limits(int signal_number) {
    (void)signal_number;
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    if (limits_elapsed() > limits_time()) _exit(EXIT_SLOW_START);
    if ((uint64_t)usage.ru_maxrss << 10 > limits_memory_ceiling()) _exit(1);
}

static void watch_every(suseconds_t microseconds) {
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = watch_limits, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, microseconds}, {0, microseconds}}, NULL);
}

// A fork takes a time that grows with the pages in use.
static void trim_heap(void) {
    size_t page = (size_t)getpagesize(), start = (heap_tops.top + page - 1) / page * page;
    madvise(heap + start, HEAP_SPAN - start, MADV_DONTNEED);
}

// It runs the user's code. If that ends the program or takes too much memory, each test's own search is to say so.
static bool run_common_start(const TestOrder *order) {
    static Launch launch;
    limits_start(time_for_start(order), order->allowance.memory, 0);
    if (!known_parts++) {
        launch = order_launch(order);
        if (!check_open(&launch, &request.check, &(Error){0})) return false;
    }
    junit_selection = selection_of(order);
    watch_every(WATCH_MICROSECONDS);
    Stop stop = STOP_NONE;
    do stop = machine_run_to_pause();
    while (!stop && junit_pause() < (int)known_parts);
    watch_every(0);
    trim_heap();
    return !stop || stop == STOP_ORIGIN;
}

static _Noreturn void serve(const TestOrder *first, TestSearcher *searcher, Channel parent) {
    servers.count = 0; // they are the parent's
    bool goes_on = run_common_start(first);
    for (Bytes message = {0}; goes_on && channel_receive(parent, &message);) {
        TestOrder order = order_unpack(packed_of(&message));
        int status = servers_search(&order, searcher);
        goes_on = channel_send(parent, (Packed){(const uint8_t *)&status, sizeof status});
    }
    servers_end();
    _exit(0);
}

static void start(Server *server, const TestOrder *order, TestSearcher *searcher) {
    server->too_slow_for = 0;
    server->channel = channel_fork();
    if (!server->channel.process) serve(order, searcher, server->channel);
}

// Two targets can share a machine if it is opened in the same way for both.
static bool needs_another_machine(const TestOrder *order) {
    static uint64_t present;
    const char *class_path = request.tests.targets.items[order->target].launch.class_path;
    uint64_t earlier = present;
    present = hash_pair(hash_text(class_path), hash_text(order->suite_classes));
    return present != earlier;
}

static Server *server_for(const TestOrder *order, TestSearcher *searcher) {
    if (needs_another_machine(order)) servers_end();
    const char *selection = selection_of(order);
    char *prefix = format_text("%.*s", (int)selection_prefix(selection, known_parts + 1), selection);
    VECTOR_EACH (server, servers) {
        if (strcmp(server->prefix, prefix) != 0) continue;
        free(prefix);
        if (server->too_slow_for && time_for_start(order) >= WORTH_A_NEW_START * server->too_slow_for)
            start(server, order, searcher);
        return server;
    }
    if (known_parts) servers_end(); // kinds of tests take turns, but groups do not
    VECTOR_PUSH(servers, (Server){.prefix = prefix});
    start(&VECTOR_LAST(servers), order, searcher);
    return &VECTOR_LAST(servers);
}

// A listener, and whoever reads the program's output, must see each test from its very start.
static bool can_share_more(const TestOrder *order) {
    if (known_parts) return known_parts < SELECTION_PARTS - 1 && junit_pause() == (int)known_parts;
    return order->test[0] == '>' && !request.check.observer && !request.check.show_output;
}

static bool ask(Server *server, const TestOrder *order, int *status) {
    double time = time_for_start(order);
    Bytes message = {0};
    order_pack(&message, order);
    bool has_replied = channel_send(server->channel, packed_of(&message)) && channel_receive(server->channel, &message);
    Packed reply = packed_of(&message);
    has_replied = has_replied && UNPACK(&reply, *status);
    VECTOR_FREE(message);
    if (!has_replied && stop(server) == W_EXITCODE(EXIT_SLOW_START, 0)) server->too_slow_for = time;
    return has_replied;
}

int servers_search(const TestOrder *order, TestSearcher *searcher) {
    int status = 0;
    Server *server = can_share_more(order) ? server_for(order, searcher) : NULL;
    if (server && server->channel.process && ask(server, order, &status)) return status;
    if (server && server->too_slow_for) return W_EXITCODE(EXIT_SLOW_START, 0);
    pid_t child = fork_dependent();
    if (child == 0) {
        if (known_parts) junit_selection = selection_of(order);
        searcher(order, known_parts);
    }
    if (child < 0 || waitpid(child, &status, 0) != child) fatal_out_of_memory("a process for the tests");
    return status;
}
