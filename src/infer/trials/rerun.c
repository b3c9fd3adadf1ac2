// The machine stops at a chosen call's entry, and again at its end, which FRAME_STOP arranges. All else runs at full
// speed. Evaluating a clause could disturb only this run, whose one use is to offer calls.
#include "infer/trials/rerun.h"

#include "base/files.h"
#include "base/map.h"
#include "base/seconds.h"
#include "infer/trials/calls.h"
#include "infer/trials/guest.h"
#include "infer/trials/standby.h"
#include "machine/turns.h"
#include "runtime/native.h"
#include "runtime/observers.h"

// Beside each path's first call, a method has some more judged: its first few, and those that look new.
enum { EARLY_CALLS_IN_ALL = 2000, FEWEST_EARLY = 2, MOST_EARLY = 200, FEWEST_SHAPES = 6, MOST_WATCHED_CALLS = 20000 };
enum { CALLS_AFTER_TAMPERING = 8, MOST_TAMPERINGS = 64 };
enum { USUAL_RECORDINGS = 10, MOST_RECORDINGS = 24 };

typedef struct {
    const json_t *contract, *class;
    bool wants_arguments, has_invariants, is_defined;
    size_t firsts_left, calls, shapes, recordings;
} Watched;

typedef struct {
    Watched *watched;
    const Thread *thread;
    uint32_t depth;
    bool is_first, is_judged, is_recorded;
    uint64_t ticket, switches, initialisations;
} Sample;

static struct {
    Watched *methods;
    Map by_id, firsts, looks;
    size_t early_calls, firsts_left;
    double enough;
    Sample entered;
    VECTOR(Sample) open;
    uint64_t tickets, switches, initialisations;
    bool is_preempted[MAX_THREADS];
    const Class *tampered;
    unsigned suspicion, tamperings;
} rerun;

static bool is_new(uint64_t look) { return !(*map_slot(&rerun.looks, look | 1))++; }

// What reflection has written may break an invariant, and need not change any path.
static bool note_tampering(const Frame *frame) {
    if (frame->method->owner->name != SYMBOL("jdk/internal/reflect/VmFieldAccessor") ||
        !text_starts_with(frame->method->name, "set"))
        return false;
    if (!guest_is_calling() && (Ref)frame->registers[1] && rerun.tamperings < MOST_TAMPERINGS) {
        rerun.tampered = class_of((Ref)frame->registers[1]);
        rerun.suspicion = CALLS_AFTER_TAMPERING;
    }
    return true;
}

static bool is_worth_judging(Watched *watched, const Frame *frame) {
    if (rerun.suspicion && watched->has_invariants && class_of((Ref)frame->registers[0]) == rerun.tampered) {
        rerun.tamperings += rerun.suspicion-- == CALLS_AFTER_TAMPERING;
        return true;
    }
    bool has_room = watched->shapes < FEWEST_SHAPES || watched->shapes < rerun.early_calls;
    bool looks_new = has_room && is_new(call_shape(frame));
    watched->shapes += looks_new && watched->calls > rerun.early_calls;
    return looks_new || watched->calls <= rerun.early_calls;
}

static bool enter(Thread *thread) {
    const Frame *frame = thread_top(thread);
    if (frame->method->owner->in_jdk) return note_tampering(frame);
    uint64_t number = map_get(&rerun.by_id, frame->method->id | 1);
    if (!number || guest_is_calling()) return number;
    Watched *watched = &rerun.methods[number - 1];
    Sample sample = {watched, thread, thread->state.depth};
    sample.is_first = watched->firsts_left && map_get(&rerun.firsts, call_name(thread, sample.depth));
    watched->firsts_left -= sample.is_first;
    rerun.firsts_left -= sample.is_first;
    watched->calls++;
    sample.is_judged = watched->contract && (is_worth_judging(watched, frame) || sample.is_first);
    sample.is_recorded = watched->wants_arguments &&
                         watched->recordings < (sample.is_first ? MOST_RECORDINGS : USUAL_RECORDINGS) &&
                         is_new(~call_values(frame));
    if ((sample.is_judged || sample.is_recorded) && !(frame->flags & (FRAME_RETRY | FRAME_STOP)) && !vm.stop) {
        rerun.entered = sample;
        vm_stop(STOP_ORIGIN);
    }
    return watched->firsts_left || watched->calls < MOST_WATCHED_CALLS;
}

// Contracts take classes to be initialised, and an initialiser may write anywhere.
static void note_initialisation(Class *class) { rerun.initialisations += !class->in_jdk && !guest_is_calling(); }

static void reply(const Sample *sample, const char *key, json_t *value) {
    json_int_t index = sample->watched - rerun.methods;
    standby_reply(json_pack("{sIsbso}", "method", index, "is_first", sample->is_first, key, value));
}

// Replies with the failure, if there is one.
static json_t *ask(const Sample *sample, GuestCall call, const char *method, const Slot *arguments) {
    json_t *answer = guest_call(&call, method, arguments);
    if (!answer) reply(sample, "obstacle", json_string(call.failure.text));
    return answer;
}

static void define(const Sample *sample, Thread *thread) {
    Watched *watched = sample->watched;
    Slot arguments[] = {guest_box('J', (Slot)(watched - rerun.methods)),
                        class_mirror(class_original(thread_top(thread)->method->owner)), guest_json(watched->contract),
                        guest_json(watched->class)};
    json_t *problem = ask(sample, (GuestCall){thread, .fuel = FUEL_FOR_READING}, "Guard.define", arguments);
    if (json_is_string(problem)) reply(sample, "obstacle", json_incref(problem));
    json_decref(problem);
    watched->is_defined = true;
}

// A thread that lost its turn in a loop may have left any object half changed.
static bool are_others_at_rest(const Thread *thread) {
    FOR_EACH_LIVE (index)
        if (index != thread->index && rerun.is_preempted[index]) return false;
    return true;
}

static void open_trial(Sample sample, Thread *thread, Ref operands_box, bool is_settled) {
    if (!sample.watched->is_defined) define(&sample, thread);
    sample.ticket = ++rerun.tickets;
    Slot arguments[] = {guest_box('J', (Slot)(sample.watched - rerun.methods)), guest_box('J', sample.ticket),
                        box_get(operands_box), guest_box('Z', is_settled)};
    json_t *is_open = ask(&sample, (GuestCall){thread, .fuel = FUEL_FOR_A_TRIAL}, "Guard.before", arguments);
    if (!json_is_true(is_open)) return;
    sample.switches = rerun.switches;
    sample.initialisations = rerun.initialisations;
    thread_top(thread)->flags |= FRAME_STOP;
    VECTOR_PUSH(rerun.open, sample);
}

static Ref kept_box(void) { return box_named(symbol_hash(SYMBOL("rerun"))); }

// The collector does not keep the arguments that the method never reads, so all are fetched before anything runs.
static void handle_entry(Thread *thread) {
    Sample sample = rerun.entered;
    if (sample.depth != thread->state.depth) return;
    box_set(kept_box(), call_operands(thread_top(thread)));
    bool is_settled = sample.is_judged && sample.watched->has_invariants && call_finds_receiver_settled(thread);
    if (sample.is_recorded) {
        json_t *line =
            ask(&sample, (GuestCall){thread, .fuel = FUEL_FOR_A_TRIAL}, "Guard.record", (Slot[]){box_get(kept_box())});
        sample.watched->recordings++;
        if (json_is_string(line)) reply(&sample, "arguments", json_incref(line));
        json_decref(line);
    }
    if (sample.is_judged && are_others_at_rest(thread)) open_trial(sample, thread, kept_box(), is_settled);
    box_set(kept_box(), 0);
}

static void close_trial(const Sample *sample, Thread *thread, Slot *registers, Ref result) {
    Slot arguments[] = {guest_box('J', sample->ticket), result, box_get(kept_box()),
                        guest_box('Z', sample->initialisations == rerun.initialisations)};
    json_t *answer = ask(sample, (GuestCall){thread, registers, FUEL_FOR_A_TRIAL}, "Guard.after", arguments);
    if (answer) reply(sample, "verdicts", json_incref(json_object_get(answer, "verdicts")));
    if (json_is_string(json_object_get(answer, "obstacle")))
        reply(sample, "obstacle", json_incref(json_object_get(answer, "obstacle")));
    json_decref(answer);
}

// Does what the interpreter would have done for a frame that does not stop it. False if the frame is not a sample's.
static bool handle_exit(Thread *thread) {
    size_t index = rerun.open.count;
    while (index && rerun.open.items[index - 1].thread != thread) index--;
    if (!index || rerun.open.items[index - 1].depth != thread->state.depth + 1) return false;
    Sample sample = rerun.open.items[index - 1];
    memmove(rerun.open.items + index - 1, rerun.open.items + index, (rerun.open.count-- - index) * sizeof sample);
    Frame left = thread->frames[thread->state.depth], *caller = thread_top(thread);
    Ref thrown = thread->state.exception;
    char type = *descriptor_result(left.method->descriptor);
    if (!thrown && type != 'V') caller->registers[caller->at->b] = vm.returned;
    if (!thrown) caller->at++;
    box_set(kept_box(), thrown);
    thread->state.exception = 0;
    // After a throw the caller still stands at its call, whose arguments the collector must not see.
    if (sample.switches == rerun.switches)
        close_trial(&sample, thread, thrown ? left.registers : NULL, thrown ? 0 : guest_box(type, vm.returned));
    else
        reply(&sample, "obstacle", json_string("another thread ran during a call"));
    thread->state.exception = box_get(kept_box());
    box_set(kept_box(), 0);
    return true;
}

static bool has_seen_enough(void) {
    if (rerun.firsts_left) return false;
    VECTOR_EACH (sample, rerun.open)
        if (sample->is_first) return false;
    return monotonic_seconds() > rerun.enough;
}

static void interpret_sampling(Thread *thread) {
    static const Thread *latest;
    // The handler only moves references to their queues, and runs after any collection.
    if (class_of(thread->state.object)->name != SYMBOL("java/lang/ref/Reference$ReferenceHandler")) {
        rerun.switches += thread != latest;
        latest = thread;
    }
    for (bool goes_on = true; goes_on;) {
        interpret_plain(thread);
        goes_on = vm.stop == STOP_ORIGIN || (vm.stop == STOP_RETURNED && handle_exit(thread));
        if (vm.stop == STOP_ORIGIN) handle_entry(thread);
    }
    rerun.is_preempted[thread->index] = vm.stop == STOP_BUDGET;
    if (has_seen_enough()) vm_stop(STOP_EXIT);
}

static void watch(const json_t *request, size_t index) {
    const json_t *method = json_array_get(json_object_get(request, "methods"), index);
    const json_t *firsts = json_object_get(method, "firsts");
    Watched *watched = &rerun.methods[index];
    watched->contract = json_object_get(method, "contract");
    watched->class = json_array_get(json_object_get(request, "classes"),
                                    (size_t)json_integer_value(json_object_get(method, "class")));
    watched->wants_arguments = json_object_get(method, "key");
    watched->has_invariants = watched->contract && !json_is_true(json_object_get(watched->contract, "static")) &&
                              (json_array_size(json_object_get(watched->class, "invariants")) ||
                               json_array_size(json_object_get(watched->class, "until_overflow")));
    watched->firsts_left = json_array_size(firsts);
    rerun.firsts_left += watched->firsts_left;
    for (size_t i = 0; i < json_array_size(firsts); i++)
        *map_slot(&rerun.firsts, (uint64_t)json_integer_value(json_array_get(firsts, i))) = true;
    *map_slot(&rerun.by_id, (uint64_t)json_integer_value(json_object_get(method, "id")) | 1) = index + 1;
}

void rerun_tests(const json_t *request) {
    static const Observer sampling = {.enters = enter, .initialises = note_initialisation};
    size_t count = json_array_size(json_object_get(request, "methods"));
    size_t share = EARLY_CALLS_IN_ALL / (count + 1);
    rerun.early_calls = share < FEWEST_EARLY ? FEWEST_EARLY : share > MOST_EARLY ? MOST_EARLY : share;
    rerun.enough = monotonic_seconds() + json_number_value(json_object_get(request, "enough"));
    rerun.methods = allocate((count + 1) * sizeof *rerun.methods);
    for (size_t i = 0; i < count; i++) watch(request, i);
    Error error;
    if (!guest_open("Guard", json_object_get(request, "packages"), &error))
        fatal("the guard cannot start: %s", error.text);
    observers_add(&sampling);
    turns_run(interpret_sampling, 0);
}
