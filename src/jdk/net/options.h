// A socket's options. The first six have an effect here; the others are only kept.
#pragma once

#include "runtime/native.h"

typedef enum {
    OPTION_SEND_BUFFER,
    OPTION_RECEIVE_BUFFER,
    OPTION_REUSE_ADDRESS,
    OPTION_REUSE_PORT,
    OPTION_LINGER,
    OPTION_NO_DELAY,
    OPTION_KEEP_ALIVE,
    OPTION_KEEP_ALIVE_TIME,
    OPTION_KEEP_ALIVE_INTERVAL,
    OPTION_KEEP_ALIVE_PROBES,
    OPTION_QUICK_ACK,
    OPTION_URGENT_INLINE,
    OPTION_TRAFFIC_CLASS,
    OPTION_COUNT,
} Option;

// Gives a new socket those of its listener, or with 0 the defaults.
void options_inherit(Ref socket, Ref listener);

int32_t option_of(Ref socket, Option option);
void option_set(Ref socket, Option option, int32_t value);
