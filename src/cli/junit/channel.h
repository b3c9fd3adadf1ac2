// A child process, and a socket by which it exchanges whole messages with its parent.
#pragma once

#include "base/packed.h"

#include <sys/types.h>

typedef struct {
    pid_t process; // 0 in the child itself
    int socket;
} Channel;

Channel channel_fork(void);

// Each waits, and is false if the other side has ended. A message replaces the content of `message`.
bool channel_send(Channel channel, Packed message);
bool channel_receive(Channel channel, Bytes *message);

// Tells the child that no more is coming, and waits until it has ended with all its descendants. Gives its status, as
// `waitpid` does.
int channel_close(Channel channel);
