#include "check/hoisting.h"

#include "base/shared_memory.h"
#include "machine/machine.h"
#include "machine/state_hash.h"
#include "runtime/initialise.h"
#include "runtime/native.h"

enum { MOST_CANDIDATES = 1 << 14, LONGEST_NAME = 240 };

// By name, since a class that one worker loads is unknown to the others.
static struct {
    atomic_flag lock;
    atomic_uint count;
    unsigned tried_count;
    struct {
        uint64_t id;
        bool is_refused;
        char name[LONGEST_NAME];
    } classes[MOST_CANDIDATES];
} * candidates;

static Strings hoisted;
static bool reached_application;

static void note_initialisation(Class *class) {
    if (!class->in_jdk || class->is_dynamic || class->is_hidden || symbol_length(class->name) >= LONGEST_NAME ||
        !hash_state.is_rooted || vm.facts & FACT_NO_HOISTING) {
        return;
    }
    spin_lock(&candidates->lock);
    unsigned at = 0;
    while (at < candidates->count && candidates->classes[at].id != class->id) at++;
    if (at == candidates->count && at < MOST_CANDIDATES) {
        candidates->classes[at].id = class->id;
        memcpy(candidates->classes[at].name, class->name, symbol_length(class->name));
        candidates->count++;
    }
    spin_unlock(&candidates->lock);
}

void hoisting_open(void) {
    candidates = reserve_shared_pages(sizeof *candidates);
    initialisation_hook = note_initialisation;
}

bool hoisting_has_news(void) { return candidates && candidates->count > candidates->tried_count; }
const Strings *hoisted_classes(void) { return &hoisted; }

static void watch_initialisation(Class *class) { reached_application |= !class->in_jdk; }

bool hoist_class(const char *name) {
    Class *class = loader_peek(&(Class){.loader = LOADER_APPLICATION}, symbol_of(name));
    if (!class || class_is_ready(class)) return class;
    Mark before;
    undo_next_epoch();
    machine_mark(&before);
    __typeof__(initialisation_hook) hook = initialisation_hook;
    Error incomplete = vm.incomplete;
    initialisation_hook = watch_initialisation;
    reached_application = false;
    bool is_done = machine_call(vm.threads[0], METHOD("java/lang/VmLinker", "ensureInitialised"),
                                (Slot[]){class_mirror(class)}, NULL);
    initialisation_hook = hook;
    vm.incomplete = incomplete;
    is_done &= !reached_application && vm.state.thread_count == before.state.thread_count &&
               vm.state.clock_was_read == before.state.clock_was_read;
    if (is_done)
        undo_next_epoch();
    else
        machine_undo(&before);
    return is_done;
}

bool hoisting_apply(void) {
    size_t earlier_count = hoisted.count;
    hoisted.count = 0;
    if (!candidates) return false;
    candidates->tried_count = candidates->count;
    for (unsigned i = 0; i < candidates->count && !(vm.facts & FACT_NO_HOISTING); i++) {
        __typeof__(&candidates->classes[0]) candidate = &candidates->classes[i];
        candidate->is_refused = candidate->is_refused || !hoist_class(candidate->name);
        if (!candidate->is_refused) VECTOR_PUSH(hoisted, candidate->name);
    }
    return hoisted.count != earlier_count;
}
