// Calls the Java in guest/trials, from a job. Such a call runs alone, and is stopped if it blocks or takes too long.
#pragma once

#include "base/error.h"
#include "runtime/threads/thread.h"

#include <jansson.h>

// In loop iterations and calls of the program's methods.
enum { FUEL_FOR_A_TRIAL = 1 << 21, FUEL_FOR_READING = 1 << 30 };

typedef struct {
    Thread *thread;
    Slot *registers; // for its frame; or NULL for those above the top frame
    int64_t fuel;
    Error failure; // why it did not return, or did so only after it was stopped
} GuestCall;

// Loads the class cupper.trials.NAME, and lets it see into the program's modules.
bool guest_open(const char *name, const json_t *packages, Error *error);

// `method` is "Class.name". It is static, and its parameters and result are references. NULL if it failed.
json_t *guest_call(GuestCall *call, const char *method, const Slot *arguments);

// Whether such a call is under way.
bool guest_is_calling(void);

// As guest/trials/host/Json.java has it.
Ref guest_json(const json_t *json);

// `type` is a descriptor letter. A reference stays as it is.
Ref guest_box(char type, Slot value);

// For guest_open: "module/package" for each loaded class of the program's named modules.
json_t *guest_closed_packages(void);
