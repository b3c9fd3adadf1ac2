#include "infer/trials/standby.h"

#include "base/files.h"
#include "base/process.h"
#include "base/sockets.h"
#include "machine/machine.h"

#include <errno.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>

// The request's text follows.
typedef struct {
    Job *job;
    double seconds;
    size_t size;
} Order;

static pid_t keeper;
static int channel, replies;

void standby_allow(double seconds) {
    time_t whole = (time_t)seconds;
    struct itimerval timer = {.it_value = {whole, (suseconds_t)((seconds - (double)whole) * 1e6) | 1}};
    setitimer(ITIMER_REAL, &timer, NULL);
}

void standby_reply(json_t *reply) {
    char *text = json_dumps(reply, JSON_COMPACT);
    if (text) scratch_append(replies, text, strlen(text) + 1);
    free(text);
    json_decref(reply);
}

static bool has_succeeded(pid_t child) {
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    return child > 0 && status == 0;
}

static void do_job(Order order, const char *text) {
    sigset_t timer;
    sigemptyset(&timer);
    sigaddset(&timer, SIGALRM);
    sigprocmask(SIG_UNBLOCK, &timer, NULL);
    (void)signal(SIGALRM, SIG_DFL);
    standby_allow(order.seconds);
    vm.output = machine_discard_output;
    order.job(json_loadb(text, order.size, JSON_ALLOW_NUL, NULL));
    _exit(0);
}

static void keep(void) {
    for (Order order; socket_receive_all(channel, &order, sizeof order);) {
        char *text = allocate(order.size);
        if (!socket_receive_all(channel, text, order.size)) _exit(0);
        pid_t child = fork_dependent();
        if (child == 0) do_job(order, text);
        bool is_finished = has_succeeded(child);
        free(text);
        socket_send_all(channel, &is_finished, sizeof is_finished);
    }
    _exit(0);
}

bool standby_open(Error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return error_set(error, "cannot make a socket: %s", strerror(errno));
    replies = scratch_open("replies");
    (void)fflush(NULL);
    keeper = fork_dependent();
    if (keeper < 0) return error_set(error, "cannot start a process: %s", strerror(errno));
    channel = ends[keeper == 0];
    close(ends[keeper != 0]);
    if (keeper == 0) keep();
    return true;
}

void standby_close(void) {
    if (keeper <= 0) return;
    close(channel);
    close(replies);
    has_succeeded(keeper);
    keeper = 0;
}

json_t *standby_run(Job *job, const json_t *request, double seconds, bool *is_finished) {
    INVARIANT(keeper > 0);
    char *text = json_dumps(request, JSON_COMPACT);
    if (!text) fatal_out_of_memory("a request");
    Order order = {job, seconds, strlen(text)};
    *is_finished = false;
    if (ftruncate(replies, 0) == 0 && socket_send_all(channel, &order, sizeof order) &&
        socket_send_all(channel, text, order.size))
        socket_receive_all(channel, is_finished, sizeof *is_finished);
    free(text);
    Bytes content = {0};
    scratch_read(replies, &content);
    json_t *all = json_array();
    for (size_t at = 0; at < content.count; at += strlen((const char *)content.items + at) + 1) {
        json_t *reply = json_loads((const char *)content.items + at, 0, NULL);
        if (reply) json_array_append_new(all, reply);
    }
    VECTOR_FREE(content);
    return all;
}
