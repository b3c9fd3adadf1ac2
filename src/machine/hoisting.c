#include "machine/hoisting.h"

#include "base/shared_memory.h"
#include "machine/fingerprint/state_hash.h"
#include "machine/machine.h"
#include "runtime/classes/initialise.h"
#include "runtime/native.h"
#include "runtime/observers.h"

enum { MOST_CANDIDATES = 1 << 14, LONGEST_NAME = 240 };

// By name, since a class that one worker loads is unknown to the others.
typedef struct {
    uint64_t id;
    uint8_t is_refused;
    char name[LONGEST_NAME];
} Candidate;

static struct {
    atomic_flag lock;
    atomic_uint count;
    unsigned tried_count;
    Candidate classes[MOST_CANDIDATES];
} * candidates;

static Strings hoisted;
static bool reached_application;

static void add_candidate(uint64_t id, const char *name) {
    spin_lock(&candidates->lock);
    unsigned at = 0;
    while (at < candidates->count && candidates->classes[at].id != id) at++;
    if (at == candidates->count && at < MOST_CANDIDATES) {
        candidates->classes[at] = (Candidate){id};
        memcpy(candidates->classes[at].name, name, strnlen(name, LONGEST_NAME - 1));
        candidates->count++;
    }
    spin_unlock(&candidates->lock);
}

static void note_initialisation(Class *class) {
    if (!class->in_jdk || class->is_dynamic || class->is_hidden || symbol_length(class->name) >= LONGEST_NAME ||
        !hash_state.is_rooted || vm.facts & FACT_NO_HOISTING) {
        return;
    }
    add_candidate(class->id, class->name);
}

void hoisting_open(void) {
    candidates = reserve_shared_pages(sizeof *candidates);
    static const Observer collecting = {.initialises = note_initialisation};
    observers_add(&collecting);
}

bool hoisting_has_news(void) { return candidates && candidates->count > candidates->tried_count; }
const Strings *hoisted_classes(void) { return &hoisted; }

static void watch_initialisation(Class *class) { reached_application |= !class->in_jdk; }

bool hoist_class(const char *name) {
    Class *class = loader_peek(&(Class){.loader = LOADER_APPLICATION}, symbol_of(name));
    if (!class || class_is_ready(class)) return class;
    Mark before;
    machine_mark(&before);
    static const Observer watching = {.initialises = watch_initialisation};
    Error incomplete = vm.incomplete;
    observers_add(&watching);
    reached_application = false;
    bool is_done = machine_call(vm.threads[0], METHOD("java/lang/VmLinker", "ensureInitialised"),
                                (Slot[]){class_mirror(class)}, NULL);
    observers_remove(&watching);
    vm.incomplete = incomplete;
    is_done &= !reached_application && vm.state.thread_count == before.state.thread_count &&
               vm.state.clock_was_read == before.state.clock_was_read;
    if (!is_done) machine_undo(&before);
    return is_done;
}

bool hoisting_apply(void) {
    size_t earlier_count = hoisted.count;
    hoisted.count = 0;
    if (!candidates) return false;
    candidates->tried_count = candidates->count;
    for (unsigned i = 0; i < candidates->count && !(vm.facts & FACT_NO_HOISTING); i++) {
        Candidate *candidate = &candidates->classes[i];
        candidate->is_refused = candidate->is_refused || !hoist_class(candidate->name);
        if (!candidate->is_refused) VECTOR_PUSH(hoisted, candidate->name);
    }
    return hoisted.count != earlier_count;
}

typedef struct {
    uint32_t count, tried_count, hoisted_count;
} PackedCounts;

void hoisting_pack(Bytes *bytes) {
    PackedCounts counts = {0};
    if (candidates) counts = (PackedCounts){candidates->count, candidates->tried_count, (uint32_t)hoisted.count};
    PACK(bytes, counts);
    if (counts.count) bytes_append(bytes, candidates->classes, counts.count * sizeof(Candidate));
}

static bool unpack_candidates(Packed *packed, bool replaces) {
    PackedCounts counts;
    if (!UNPACK(packed, counts) || (counts.count && !candidates)) return false;
    if (replaces && candidates) {
        hoisted.count = 0;
        candidates->count = 0;
        candidates->tried_count = counts.tried_count;
    }
    for (Candidate given; counts.count--;) {
        if (!UNPACK(packed, given)) return false;
        add_candidate(given.id, given.name);
        if (!replaces) continue;
        Candidate *added = &candidates->classes[candidates->count - 1];
        added->is_refused = given.is_refused;
        if (!added->is_refused && hoisted.count < counts.hoisted_count) VECTOR_PUSH(hoisted, added->name);
    }
    return true;
}

bool hoisting_merge(Packed *packed) { return unpack_candidates(packed, false); }
bool hoisting_adopt(Packed *packed) { return unpack_candidates(packed, true); }
