#include "machine/hoisting.h"

#include "base/map.h"
#include "base/shared_memory.h"
#include "machine/fingerprint/state_hash.h"
#include "machine/machine.h"
#include "machine/self_contained.h"
#include "runtime/classes/initialise.h"
#include "runtime/classes/mocking.h"
#include "runtime/memory/collector.h"
#include "runtime/native.h"
#include "runtime/observers.h"
#include "runtime/reduction/weak_places.h"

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
static bool reached_application, has_hoisted_application;

// The application's classes that this process has initialised. Most are not self-contained, so they are no news.
static struct {
    Map seen;
    VECTOR(const Class *) classes;
} waiting;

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
    if (class->is_dynamic || class->is_hidden || symbol_length(class->name) >= LONGEST_NAME || !hash_state.is_rooted ||
        vm.facts & FACT_NO_HOISTING) {
        return;
    }
    // A listener must see the application's instructions where they happen.
    if (class->in_jdk)
        add_candidate(class->id, class->name);
    else if (!observers.want_instructions && !class_is_of_mocking(class) &&
             !(*map_slot(&waiting.seen, handle_of(class)))++)
        VECTOR_PUSH(waiting.classes, class);
}

void hoisting_admit_application(void) {
    VECTOR_EACH (class, waiting.classes) add_candidate((*class)->id, (*class)->name);
    waiting.classes.count = 0;
}

void hoisting_open(void) {
    candidates = reserve_shared_pages(sizeof *candidates);
    static const Observer collecting = {.initialises = note_initialisation};
    observers_add(&collecting);
}

bool hoisting_has_news(void) { return candidates && candidates->count > candidates->tried_count; }
bool hoisting_skips_edges(void) { return has_hoisted_application; }
const Strings *hoisted_classes(void) { return &hoisted; }

static void watch_initialisation(Class *class) { reached_application |= !class->in_jdk; }

static bool initialise(Class *class) {
    return machine_call(vm.threads[0], METHOD("java/lang/VmLinker", "ensureInitialised"), (Slot[]){class_mirror(class)},
                        NULL);
}

static bool initialise_within_jdk(Class *class) {
    static const Observer watching = {.initialises = watch_initialisation};
    observers_add(&watching);
    reached_application = false;
    bool is_done = initialise(class);
    observers_remove(&watching);
    return is_done && !reached_application;
}

static Class *class_named(const char *name) {
    return loader_peek(&(Class){.loader = LOADER_APPLICATION}, symbol_of(name));
}

bool hoist_class(const char *name) {
    Class *class = class_named(name);
    if (!class || class_is_ready(class)) return class;
    Mark before;
    machine_mark(&before);
    // Where its objects end up must not depend on when earlier rounds collected garbage.
    collector_plan_first_step();
    Omission incomplete = vm.incomplete;
    bool is_done =
        class->in_jdk ? initialise_within_jdk(class) : initialise_if_self_contained(vm.threads[0], class, initialise);
    vm.incomplete = incomplete;
    is_done &=
        vm.state.thread_count == before.state.thread_count && vm.state.clock_was_read == before.state.clock_was_read;
    if (!is_done) machine_undo(&before);
    return is_done;
}

static void hoist_candidates(bool of_jdk) {
    for (unsigned i = 0; i < candidates->count && !(vm.facts & FACT_NO_HOISTING); i++) {
        Candidate *candidate = &candidates->classes[i];
        const Class *class = candidate->is_refused ? NULL : class_named(candidate->name);
        if (class && class->in_jdk != of_jdk) continue;
        candidate->is_refused = !class || !hoist_class(candidate->name);
        if (!candidate->is_refused) VECTOR_PUSH(hoisted, candidate->name);
    }
}

bool hoisting_apply(void) {
    size_t earlier_count = hoisted.count;
    hoisted.count = 0;
    if (!candidates) return false;
    candidates->tried_count = candidates->count;
    // The JDK's go first, so that one that needs a class of the application still shows it.
    hoist_candidates(true);
    size_t of_jdk = hoisted.count;
    if (!(vm.facts & FACT_WEAK_MEMORY) || weak_may_skip_edges()) hoist_candidates(false);
    has_hoisted_application = hoisted.count > of_jdk;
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
