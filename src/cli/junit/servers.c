#include "cli/junit/servers.h"

#include "base/process.h"
#include "base/seconds.h"
#include "check/check.h"
#include "cli/junit/interrupt.h"
#include "cli/request.h"
#include "jdk/junit.h"
#include "machine/machine.h"
#include "search/limits.h"

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>

#define SHORTEST_LIMIT 0.001

enum { WATCH_MICROSECONDS = 20000 };

typedef struct {
    char *prefix;  // of the selections that it serves
    pid_t process; // 0 if it has failed, and then its tests start from this process
    FILE *orders, *replies;
    int spare_end; // of the orders, so that to write to one that has died raises no signal
} Server;

static VECTOR(Server) servers;
static unsigned known_parts; // of the selection, that this process's machine has run with

double order_time_limit(const TestOrder *order) {
    return order->deadline ? fmax(order->deadline - monotonic_seconds(), SHORTEST_LIMIT) : 0;
}

static const char *selection_of(const TestOrder *order) { return order->launch->test + 1; }

static bool send_order(FILE *stream, const TestOrder *order) {
    const char *texts[] = {order->launch->main_class, order->launch->test, order->out};
    bool is_sent = fwrite(order, sizeof *order, 1, stream);
    for (size_t i = 0; i < COUNT_OF(texts); i++) is_sent &= fwrite(texts[i], strlen(texts[i]) + 1, 1, stream) == 1;
    return fflush(stream) == 0 && is_sent;
}

// Its texts last until the next one.
static bool receive_order(FILE *stream, TestOrder *order, Launch *launch) {
    static struct {
        char *text;
        size_t room;
    } fields[3];
    if (!fread(order, sizeof *order, 1, stream)) return false;
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (getdelim(&fields[i].text, &fields[i].room, 0, stream) <= 0) return false;
    launch->main_class = fields[0].text;
    launch->test = fields[1].text;
    order->out = fields[2].text;
    order->launch = launch;
    return true;
}

static void close_pipes(const Server *server) {
    if (!server->process) return;
    (void)fclose(server->orders);
    (void)fclose(server->replies);
    close(server->spare_end);
}

// It ends when its orders do.
static void stop(Server *server) {
    close_pipes(server);
    if (server->process) waitpid(server->process, NULL, 0);
    server->process = 0;
}

void servers_end(void) {
    VECTOR_EACH (server, servers) stop(server), free(server->prefix);
    VECTOR_FREE(servers);
}

static void watch_limits(int signal_number) {
    (void)signal_number;
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    if (limits_elapsed() > limits_time() || (uint64_t)usage.ru_maxrss << 10 > limits_memory_ceiling()) _exit(1);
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

// It runs the user's code. If that ends the program or passes a limit, each test's own search is to say so.
static bool run_common_start(const TestOrder *order) {
    limits_start(order_time_limit(order), request.check.memory_limit, request.check.neighbours);
    if (!known_parts++ && !check_open(order->launch, &request.check, &(Error){0})) return false;
    junit_selection = selection_of(order);
    watch_every(WATCH_MICROSECONDS);
    Stop stop = STOP_NONE;
    do stop = machine_run_to_pause();
    while (!stop && junit_pause() < (int)known_parts);
    watch_every(0);
    trim_heap();
    return !stop || stop == STOP_ORIGIN;
}

static _Noreturn void serve(const TestOrder *first, TestSearcher *searcher, FILE *orders, int replies) {
    VECTOR_EACH (other, servers) close_pipes(other), free(other->prefix);
    servers.count = 0;
    Launch launch = *first->launch;
    bool goes_on = run_common_start(first);
    for (TestOrder order; goes_on && receive_order(orders, &order, &launch);) {
        int status = servers_search(&order, searcher);
        goes_on = write(replies, &status, sizeof status) == sizeof status;
    }
    servers_end();
    _exit(0);
}

static FILE *open_end(int descriptor, const char *mode) {
    FILE *stream = fdopen(descriptor, mode);
    if (!stream) fatal_out_of_memory("a pipe");
    return stream;
}

static Server start(const TestOrder *order, TestSearcher *searcher) {
    int orders[2], replies[2];
    if (pipe2(orders, O_CLOEXEC) || pipe2(replies, O_CLOEXEC)) fatal_out_of_memory("a pipe");
    pid_t process = fork_dependent();
    if (process < 0) fatal_out_of_memory("a process for the tests");
    if (process == 0) {
        close(orders[1]);
        close(replies[0]);
        serve(order, searcher, open_end(orders[0], "r"), replies[1]);
    }
    close(replies[1]);
    return (Server){NULL, process, open_end(orders[1], "w"), open_end(replies[0], "r"), orders[0]};
}

static Server *server_for(const TestOrder *order, TestSearcher *searcher) {
    const char *selection = selection_of(order);
    char *prefix = format_text("%.*s", (int)selection_prefix(selection, known_parts + 1), selection);
    VECTOR_EACH (server, servers) {
        if (strcmp(server->prefix, prefix) == 0) return free(prefix), server;
    }
    if (known_parts) servers_end(); // kinds of tests take turns, but groups do not
    Server server = start(order, searcher);
    server.prefix = prefix;
    VECTOR_PUSH(servers, server);
    return &VECTOR_LAST(servers);
}

// A listener, and whoever reads the program's output, must see each test from its very start.
static bool can_share_more(const TestOrder *order) {
    if (known_parts) return known_parts < SELECTION_PARTS - 1 && junit_pause() == (int)known_parts;
    const char *test = order->launch->test;
    return test && test[0] == '>' && !request.check.observer && !request.check.show_output;
}

int servers_search(const TestOrder *order, TestSearcher *searcher) {
    int status = 0;
    Server *server = can_share_more(order) ? server_for(order, searcher) : NULL;
    if (server && server->process) {
        interrupt_aim_at(server->process);
        bool has_replied = send_order(server->orders, order) && fread(&status, sizeof status, 1, server->replies);
        interrupt_aim_at(0);
        if (has_replied) return status;
        stop(server);
    }
    pid_t child = fork_dependent();
    if (child == 0) {
        if (known_parts) junit_selection = selection_of(order);
        searcher(order, known_parts);
    }
    return interrupt_await(child);
}
