#include "cli/junit/channel.h"

#include "base/process.h"
#include "base/sockets.h"

#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>

Channel channel_fork(void) {
    int ends[2];
    (void)fflush(stdout); // a failure stays in the stream, and is said at the end
    pid_t process = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) ? -1 : fork_dependent();
    if (process < 0) fatal_out_of_memory("a process for the tests");
    close(ends[process != 0]);
    return (Channel){process, ends[process == 0]};
}

bool channel_send(Channel channel, Packed message) {
    Bytes whole = {0};
    pack_part(&whole, message);
    bool is_sent = socket_send_all(channel.socket, whole.items, whole.count);
    VECTOR_FREE(whole);
    return is_sent;
}

bool channel_receive(Channel channel, Bytes *message) {
    uint64_t size = 0;
    message->count = 0;
    if (!socket_receive_all(channel.socket, &size, sizeof size)) return false;
    VECTOR_RESERVE(*message, size);
    if (!socket_receive_all(channel.socket, message->items, size)) return false;
    message->count = size;
    return true;
}

// Each descendant has inherited the child's end, so the socket is open for as long as one of them lives.
int channel_close(Channel channel) {
    Bytes unwanted = {0};
    shutdown(channel.socket, SHUT_WR);
    while (channel_receive(channel, &unwanted)) continue;
    VECTOR_FREE(unwanted);
    close(channel.socket);
    int status = 0;
    waitpid(channel.process, &status, 0);
    return status;
}
