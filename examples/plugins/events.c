// A choice generator behind a native method: every sequence of events that a door's state machine allows.
//
//   cc -shared -fPIC events.c -o events.so
//   cupper check --plugin events.so Door.java
#include <cupper/plugin.h>

enum { CLOSED, OPEN, LOCKED, STATES, EVENTS_IN_EACH = 2 };

static const struct {
    const char *event;
    int next;
} machine[STATES][EVENTS_IN_EACH] = {
    [CLOSED] = {{"open", OPEN}, {"lock", LOCKED}},
    [OPEN] = {{"close", CLOSED}, {"knock", OPEN}},
    [LOCKED] = {{"unlock", CLOSED}, {"knock", LOCKED}},
};

static const CupperHost *host;

static const char *start(const CupperHost *given) {
    host = given;
    return NULL;
}

// The machine's state is part of the program's, so the search ends once both have been seen together.
static void next_event(const CupperInstruction *call) {
    (void)call;
    int64_t state = host->load("door");
    int32_t choice = host->choose(EVENTS_IN_EACH, "event");
    if (choice < 0) return;
    host->store("door", machine[state][choice].next);
    host->give(host->string(machine[state][choice].event));
}

static const CupperNative natives[] = {{"Door", "nextEvent", next_event}, {0}};

const CupperPlugin cupper_plugin = {CUPPER_PLUGIN_VERSION, .start = start, .natives = natives};
