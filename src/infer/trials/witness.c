// A call is noted only if its outcome follows from what is noted of it: its input, and the static fields that it read.
#include "infer/trials/witness.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/text.h"
#include "infer/trials/portrait.h"
#include "infer/trials/state_digest.h"
#include "runtime/classes/initialise.h"
#include "runtime/native.h"
#include "runtime/observers.h"

#include <inttypes.h>

enum { MOST_DIGESTED = 1500, MOST_OPENED = 300, MOST_REPEATS = 8, MOST_CANDIDATES = 48, MOST_KEPT = 12 };
enum { MOST_PLACES = 100, MOST_KEPT_PLACES = 24, LONGEST_SUMMARY = 120, MOST_STATICS = 12, MOST_OPERANDS = 16 };

// The JDK's methods whose answers come from outside the call.
static const char *const outside[] = {"java/lang/System.nanoTime",
                                      "java/lang/System.currentTimeMillis",
                                      "java/lang/System.identityHashCode",
                                      "java/lang/System.get*",
                                      "java/lang/Object.hashCode",
                                      "java/lang/Enum.hashCode",
                                      "jdk/internal/misc/VM.getNano*",
                                      "java/lang/Runtime.*",
                                      "java/lang/Process*",
                                      "java/lang/Thread.start*",
                                      "java/lang/Thread.*nterrupted",
                                      "java/lang/Thread.getName",
                                      "java/lang/StackWalker.*",
                                      "java/lang/Throwable.getOurStackTrace",
                                      "java/lang/Class.getDeclared*s",
                                      "java/lang/Class.getMethods",
                                      "java/lang/Class.getFields",
                                      "java/lang/*.getResource*",
                                      "java/lang/ref/WeakReference.*",
                                      "java/util/TimeZone.getDefault*",
                                      "java/util/ResourceBundle.*",
                                      "java/util/ImmutableCollections$Set*.iterator",
                                      "java/util/ImmutableCollections$MapN.entrySet",
                                      "java/*Random*",
                                      "jdk/*andom*",
                                      "java/io/File*",
                                      "java/io/BufferedInputStream.*",
                                      "java/nio/file/Files.*",
                                      "java/net/*Socket*",
                                      "java/net/InetAddress.*",
                                      "sun/nio/ch/*",
                                      "sun/nio/fs/*"};
// And those that the JDK itself uses only for caches.
static const char *const outside_for_programs[] = {"java/lang/*ThreadLocal.*",     "java/lang/Thread.*",
                                                   "java/lang/ScopedValue.*",      "java/lang/reflect/Field.*",
                                                   "java/lang/invoke/VarHandle.*", "java/util/logging/*"};

typedef struct {
    bool is_chosen, is_unsteady;
    size_t digested, opened, repeats;
    json_t *calls;      // by input
    json_t *candidates; // those of them that may become observations
    Map outcomes;       // by input and static fields
    Map ways;           // the branches that its calls have taken, and the sets of them
    VECTOR(bool) is_first_of_branch;
} Witnessed;

typedef struct {
    Symbol names[MOST_OPERANDS];
    char types[MOST_OPERANDS + 1];
    Slot values[MOST_OPERANDS];
} Operands;

typedef struct {
    const Method *method;
    uint32_t depth;
    uint64_t input, path, collections, number;
    size_t first_read;
    Operands operands;
    json_t *before;
    Map branches;
    const Instruction *branch; // the latest, while it is not known where it went
    bool is_spoilt;
} Sample;

typedef struct {
    const Field *field; // NULL if its class had yet to be initialised
    uint64_t digest;
    uint32_t aside;
} Read;

static struct {
    WitnessChoice *is_chosen;
    const void *context;
    Map methods, wanted, kinds, latest_reads;
    VECTOR(Witnessed *) all;
    VECTOR(Sample) open;
    VECTOR(Read) reads;
    const Thread *thread;
    uint32_t depth;
    VECTOR(uint32_t) asides; // the depths of the frames that initialise or link, which are no part of a call
    uint64_t samples;
} witness;

static Witnessed *witnessed(const Method *method) {
    uint64_t *slot = map_slot(&witness.methods, handle_of(method));
    if (!*slot) {
        Witnessed *made = allocate(sizeof *made);
        *made = (Witnessed){witness.is_chosen(method, witness.context), .calls = json_object(), json_array()};
        VECTOR_PUSH(witness.all, made);
        *slot = witness.all.count;
    }
    return witness.all.items[*slot - 1];
}

static uint32_t innermost_aside(void) { return witness.asides.count ? VECTOR_LAST(witness.asides) : 0; }

static void spoil(void) {
    for (size_t i = witness.open.count; i-- && witness.open.items[i].depth > innermost_aside();) {
        if (witness.open.items[i].is_spoilt) return;
        witness.open.items[i].is_spoilt = true;
    }
}

static bool take_operands(const Frame *frame, Operands *operands) {
    const Slot *slot = frame->registers;
    size_t count = 0;
    if (!(frame->method->access & ACC_STATIC))
        operands->names[0] = SYMBOL("this"), operands->types[0] = 'L', operands->values[count++] = *slot++;
    unsigned number = 0;
    for (const char *type = frame->method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        if (count == MOST_OPERANDS) return false;
        operands->names[count] = symbol_format("$%u", ++number);
        operands->types[count] = *type;
        operands->values[count++] = *slot;
        slot += type_slots(*type);
    }
    return true;
}

static void format_digest(char text[static 17], uint64_t digest) { (void)snprintf(text, 17, "%016" PRIx64, digest); }

static void open_sample(const Frame *frame, uint32_t depth) {
    const Method *method = frame->method;
    Witnessed *own = witnessed(method);
    if (!own->is_chosen || own->is_unsteady || own->digested++ >= MOST_DIGESTED) return;
    Sample sample = {method, depth, .collections = vm.collections, .first_read = witness.reads.count};
    if (!take_operands(frame, &sample.operands)) return;
    uint64_t state = state_digest(sample.operands.types, sample.operands.values);
    if (!state) return;
    sample.input = hash_pair(state, hash_pair(hash_text(method->name), hash_text(method->owner->name))) | 1;
    char input[17];
    format_digest(input, sample.input);
    if (json_object_get(own->calls, input) ? own->repeats++ >= MOST_REPEATS
                                           : own->opened++ >= MOST_OPENED && !map_get(&witness.wanted, sample.input))
        return;
    sample.before = json_object();
    sample.number = ++witness.samples;
    portrait_add(sample.before, sample.operands.names, sample.operands.types, sample.operands.values, MOST_PLACES);
    VECTOR_PUSH(witness.open, sample);
}

// NULL if they are too many.
static json_t *statics_of(const Sample *sample, uint64_t *hash) {
    Map seen = {0};
    json_t *statics = json_array();
    for (size_t i = sample->first_read; i < witness.reads.count && json_array_size(statics) <= MOST_STATICS; i++) {
        const Read *read = &witness.reads.items[i];
        if (read->aside >= sample->depth || (read->field && (*map_slot(&seen, handle_of(read->field)))++) ||
            (*map_slot(&seen, read->digest))++)
            continue;
        json_array_append_new(statics, json_integer((json_int_t)(read->digest >> 32)));
        *hash += read->digest;
    }
    map_free(&seen);
    if (json_array_size(statics) <= MOST_STATICS) return statics;
    json_decref(statics);
    return NULL;
}

static json_t *summary_of_input(const json_t *before) {
    Strings parts = {0};
    size_t length = 0;
    const char *place = NULL;
    json_t *text = NULL;
    json_object_foreach((json_t *)before, place, text) {
        const char *shown = json_string_value(text);
        bool is_telling = strcmp(shown, UNSEEN) != 0 && !text_starts_with(shown, OBJECT_OPENING) &&
                          (strcmp(shown, "null") != 0 || !strpbrk(place, ".["));
        if (!is_telling || length > LONGEST_SUMMARY) continue;
        if (text_starts_with(shown, CONSTANT_OPENING)) shown = strrchr(shown, '.') + 1;
        length += strlen(place) + strlen(shown);
        VECTOR_PUSH(parts, length <= LONGEST_SUMMARY || !parts.count ? format_text("%s = %s", place, shown)
                                                                     : format_text("..."));
    }
    char *joined = text_join(&parts, ", ");
    json_t *summary = json_string(joined);
    free(joined);
    strings_free(&parts);
    return summary;
}

// The places that differ from what they were at entry.
static json_t *changes_of(const json_t *before, const json_t *after, bool *is_whole) {
    json_t *changes = json_object(), *text = NULL;
    const char *place = NULL;
    json_object_foreach((json_t *)after, place, text) {
        if (json_equal(text, json_object_get(before, place))) continue;
        *is_whole &= json_object_size(changes) < MOST_KEPT_PLACES;
        if (json_object_size(changes) < MOST_KEPT_PLACES) json_object_set(changes, place, text);
    }
    return changes;
}

static void consider(Witnessed *own, const Sample *sample, json_t *call) {
    bool has_new_branch = false;
    for (size_t i = 0; i < sample->branches.capacity; i++) {
        uint64_t branch = sample->branches.entries[i].key;
        has_new_branch |= branch && !(*map_slot(&own->ways, branch))++;
    }
    uint64_t way = hash_pair(sample->path, json_object_get(call, "throws") != NULL) | 1;
    bool is_new_way = !(*map_slot(&own->ways, way))++;
    size_t count = json_array_size(own->candidates);
    if (!has_new_branch && count >= (is_new_way ? MOST_CANDIDATES : MOST_KEPT)) return;
    json_array_append(own->candidates, call);
    VECTOR_PUSH(own->is_first_of_branch, has_new_branch);
}

static void note_outcome(const Sample *sample, const Class *thrown, Slot result) {
    uint64_t key = sample->input;
    json_t *statics = statics_of(sample, &key);
    if (!statics) return;
    json_t *after = json_object();
    const Operands *operands = &sample->operands;
    char type = *descriptor_result(sample->method->descriptor), input[17];
    bool is_whole = true;
    if (!thrown && type != 'V')
        is_whole = portrait_add(after, (Symbol[]){SYMBOL("\\result")}, (char[]){type, 0}, &result, MOST_PLACES / 2);
    if (!thrown) is_whole &= portrait_add(after, operands->names, operands->types, operands->values, MOST_PLACES);
    format_digest(input, sample->input);
    json_t *changes = changes_of(sample->before, after, &is_whole);
    json_t *call = json_pack("{sssososs*sosbsOso}", "input", input, "shown", summary_of_input(sample->before),
                             "statics", statics, "throws", thrown ? class_java_name(thrown) : NULL, "changes", changes,
                             "whole", is_whole, "before", sample->before, "after", after);
    if (!call) return;
    char *text = json_dumps(changes, JSON_COMPACT);
    Witnessed *own = witnessed(sample->method);
    uint64_t outcome = hash_pair(hash_text(text), handle_of(thrown)) | 1, *known = map_slot(&own->outcomes, key | 1);
    free(text);
    own->is_unsteady |= *known && *known != outcome;
    *known = outcome;
    if (!json_object_get(own->calls, input)) {
        consider(own, sample, call);
        json_object_set(own->calls, input, call);
        if (!map_get(&witness.wanted, sample->input)) json_object_del(call, "before"), json_object_del(call, "after");
    }
    json_decref(call);
}

static void drop_sample(void) {
    Sample sample = VECTOR_POP(witness.open);
    json_decref(sample.before);
    map_free(&sample.branches);
    if (!witness.open.count) witness.reads.count = 0;
}

// Ends the calls above that depth. After a collection the operands have moved, or are gone.
static void leave_to(uint32_t depth, const Class *thrown, Slot result) {
    bool is_by_chance = thrown && class_is_subtype((Class *)thrown, CLASS("java/lang/VirtualMachineError"));
    for (; witness.open.count && VECTOR_LAST(witness.open).depth > depth; drop_sample()) {
        const Sample *sample = &VECTOR_LAST(witness.open);
        // An aside may hand the exception on as another.
        bool is_sure = !is_by_chance && (innermost_aside() <= sample->depth);
        if (is_sure && !sample->is_spoilt && sample->collections == vm.collections)
            note_outcome(sample, thrown, result);
    }
    while (innermost_aside() > depth) witness.asides.count--;
    witness.depth = depth;
}

static bool is_fixed(const Field *field) {
    return field->access & ACC_FINAL &&
           (!type_is_reference(field->descriptor[0]) || field->descriptor == SYMBOL("Ljava/lang/String;"));
}

static void note_static(const Field *field) {
    const Class *owner = field->owner;
    bool is_locale = owner->name == SYMBOL("java/util/Locale") && text_starts_with(field->name, "default");
    if ((owner->in_jdk && !is_locale) || field->is_cache || field->access & ACC_SYNTHETIC) return;
    bool is_ready = class_is_ready(owner);
    uint64_t moment = VECTOR_LAST(witness.open).number << 16 | (innermost_aside() & UINT16_MAX);
    uint64_t *latest = map_slot(&witness.latest_reads, handle_of(field));
    if (*latest == moment) return;
    if (is_ready) *latest = moment;
    char type = field->descriptor[0];
    Slot value = heap_read(owner->statics + field->offset, type_size(type));
    // A switch or a parser may read many constants, which say nothing unless they have state.
    bool is_constant = field->access & ACC_ENUM;
    for (uint16_t i = 0; is_constant && i < owner->field_count; i++)
        is_constant = owner->fields[i].access & ACC_STATIC || is_fixed(&owner->fields[i]);
    if (is_constant) return;
    uint64_t digest = state_digest((char[]){type, 0}, &value);
    if (!digest) spoil();
    if (digest) VECTOR_PUSH(witness.reads, (Read){is_ready ? field : NULL, digest, innermost_aside()});
}

static bool is_among(const char *const *patterns, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (text_matches(patterns[i], name)) return true;
    return false;
}

// What a map holds for a key does not depend on the key's hash, although the order of its entries does.
static bool only_looks_up(const Frame *frame) {
    return frame->method->owner == CLASS("java/util/HashMap") && frame->method->name == SYMBOL("hash") &&
           frame[-1].method->name == SYMBOL("getNode");
}

static void note_call(const Frame *frame) {
    enum { INSIDE = 1, OUTSIDE, OUTSIDE_FOR_PROGRAMS };
    const Instruction *at = frame->at;
    Method *callee = handle_target(at->x);
    Ref receiver = at->op == OP_CALL_VIRTUAL ? (Ref)frame->registers[at->a] : 0;
    if (receiver && header_of(receiver)->class_handle != (Handle)at->k) {
        Method *selected = class_select_method(class_of(receiver), frame->method->owner->resolved[at->c]);
        if (selected) callee = selected;
    }
    if (!callee || !callee->owner->in_jdk || only_looks_up(frame)) return;
    uint64_t *kind = map_slot(&witness.kinds, handle_of(callee));
    if (!*kind) {
        Symbol name = symbol_format("%s.%s", callee->owner->name, callee->name);
        *kind = is_among(outside, COUNT_OF(outside), name)                             ? OUTSIDE
                : is_among(outside_for_programs, COUNT_OF(outside_for_programs), name) ? OUTSIDE_FOR_PROGRAMS
                                                                                       : INSIDE;
    }
    if (*kind == OUTSIDE || (*kind == OUTSIDE_FOR_PROGRAMS && !frame->method->owner->in_jdk)) spoil();
}

static void follow(Sample *sample, const Frame *frame, uint32_t depth) {
    const Instruction *at = frame->at;
    if (sample->depth == depth) {
        uint64_t branch = sample->branch ? hash_pair((uintptr_t)sample->branch, (uintptr_t)at) | 1 : 0;
        if (branch && !(*map_slot(&sample->branches, branch))++) sample->path += branch;
        sample->branch = opcode_has(at->op, IS_CONDITIONAL | IS_SWITCH) ? at : NULL;
    }
    if (sample->is_spoilt || sample->depth < innermost_aside()) return;
    if (at->op == OP_GET_STATIC_WORD || at->op == OP_GET_STATIC_LINKED) note_static(handle_target(at->x));
    if (at->op == OP_CALL_STATIC || at->op == OP_CALL_DIRECT || at->op == OP_CALL_VIRTUAL) note_call(frame);
}

static void turn_to(const Thread *thread) {
    if (thread == witness.thread && witness.depth <= thread->state.depth) return;
    while (witness.open.count) drop_sample();
    witness.thread = thread;
    witness.depth = thread->state.depth;
    witness.asides.count = 0;
}

static bool before_instruction(Thread *thread) {
    turn_to(thread);
    const Frame *frame = thread_top(thread);
    uint32_t depth = thread->state.depth;
    while (witness.depth < depth) {
        const Frame *entered = &thread->frames[witness.depth++];
        if (entered->flags & FRAME_RETRY)
            VECTOR_PUSH(witness.asides, witness.depth);
        else if (entered == frame && !frame->method->owner->in_jdk && !frame->method->owner->is_hidden)
            open_sample(frame, depth);
    }
    if (witness.open.count) follow(&VECTOR_LAST(witness.open), frame, depth);
    if (frame->at->op == OP_RETURN) leave_to(depth - 1, NULL, frame->registers[frame->at->b]);
    if (frame->at->op == OP_RETURN_VOID) leave_to(depth - 1, NULL, 0);
    return true;
}

static void after_unwinding(Thread *thread, Ref exception) {
    if (thread == witness.thread && thread->state.depth < witness.depth)
        leave_to(thread->state.depth, class_of(exception), 0);
}

void witness_start(WitnessChoice *is_chosen, const void *context, const json_t *old) {
    static const Observer watching = {.instruction = before_instruction, .caught = after_unwinding};
    witness.is_chosen = is_chosen;
    witness.context = context;
    const json_t *methods = json_object_get(old, "methods");
    for (size_t i = 0; i < json_array_size(methods); i++) {
        const json_t *observations = json_object_get(json_array_get(methods, i), "observations");
        for (size_t j = 0; j < json_array_size(observations); j++) {
            const char *input = json_string_value(json_object_get(json_array_get(observations, j), "input"));
            if (input) *map_slot(&witness.wanted, strtoull(input, NULL, 16) | 1) = true;
        }
    }
    observers_add(&watching);
}

static const Witnessed *steady_witnessed(const Method *method) {
    uint64_t number = map_get(&witness.methods, handle_of(method));
    return number && !witness.all.items[number - 1]->is_unsteady ? witness.all.items[number - 1] : NULL;
}

json_t *witness_observations(const Method *method) {
    const Witnessed *own = steady_witnessed(method);
    if (!own || !json_array_size(own->candidates)) return NULL;
    size_t firsts = 0;
    VECTOR_EACH (is_first, own->is_first_of_branch) firsts += *is_first;
    json_t *observations = json_array();
    for (size_t i = 0; i < json_array_size(own->candidates) && json_array_size(observations) < MOST_KEPT; i++) {
        bool is_first = own->is_first_of_branch.items[i];
        firsts -= is_first;
        if (!is_first && json_array_size(observations) + firsts >= MOST_KEPT) continue;
        json_t *observation = json_copy(json_array_get(own->candidates, i));
        json_object_del(observation, "before");
        json_object_del(observation, "after");
        if (!json_array_size(json_object_get(observation, "statics"))) json_object_del(observation, "statics");
        json_array_append_new(observations, observation);
    }
    return observations;
}

const json_t *witness_call(const Method *method, const char *input) {
    const Witnessed *own = steady_witnessed(method);
    return own && input ? json_object_get(own->calls, input) : NULL;
}

void witness_free(void) {
    while (witness.open.count) drop_sample();
    VECTOR_EACH (own, witness.all) {
        json_decref((*own)->calls);
        json_decref((*own)->candidates);
        map_free(&(*own)->outcomes);
        map_free(&(*own)->ways);
        VECTOR_FREE((*own)->is_first_of_branch);
        free(*own);
    }
    VECTOR_FREE(witness.all);
    map_free(&witness.methods);
}
