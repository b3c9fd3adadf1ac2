// The commands of JDWP that cupper answers. Any other gets NOT_IMPLEMENTED, and so does all that would change the run.
#pragma once

#include "debug/wire.h"

typedef void CommandHandler(Query *query, Bytes *out);

typedef enum {
    SET_MACHINE = 1,
    SET_TYPE,
    SET_CLASS,
    SET_ARRAY_TYPE,
    SET_INTERFACE,
    SET_METHOD,
    SET_OBJECT = 9,
    SET_STRING,
    SET_THREAD,
    SET_THREAD_GROUP,
    SET_ARRAY,
    SET_CLASS_LOADER,
    SET_EVENT_REQUEST,
    SET_FRAME,
    SET_CLASS_OBJECT,
    SET_MODULE,
} CommandSet;

typedef struct {
    CommandSet set;
    uint8_t number;
    CommandHandler *handler;
} DebugCommand;

// Each ends with a zeroed entry.
extern const DebugCommand machine_commands[], type_commands[], method_commands[], object_commands[], thread_commands[],
    invoking_commands[];
