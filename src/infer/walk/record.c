// The hooks that follow the running program. They do no symbolic work, so a call on a known path costs one look-up.
#include "infer/walk/record.h"

#include "base/hash.h"
#include "base/map.h"
#include "runtime/native.h"
#include "runtime/observers.h"

enum { KEPT_ITERATIONS = 4, MOST_EVENTS = 2000, USUAL_TRACES = 64, MOST_TRACES = 400 };

typedef enum {
    SCOPE_METHOD, // a frame of the program's own code
    SCOPE_CALL,   // a call that such a frame is making, whatever runs it
    SCOPE_ASIDE,  // class initialisation and linking, which are no part of the call that needs them
} ScopeKind;

typedef struct {
    ScopeKind kind;
    uint32_t depth; // of its frame; for a call, of the caller's
    const Method *method;
    Ref heap_top; // objects below it are older than the scope
    // The outermost scope whose older objects were written while this one ran: by any code, and by the program's.
    uint32_t disturbed, disturbed_by_program;
    uint32_t at;
    size_t first_event, first_loop;
    bool overflowed, wrapped;
    const Trace *callee;
    uint64_t name;
} Scope;

typedef struct {
    uint32_t header, iterations;
    size_t kept_events;
} OpenLoop;

typedef struct {
    VECTOR(Scope) scopes;
    VECTOR(TraceEvent) events;
    VECTOR(OpenLoop) loops;
    uint32_t depth;
    uint32_t format_depth; // of the outermost running `String.format`, or 0
    size_t next_moved;     // the first scope whose `heap_top` the running collection has not passed
} Recorder;

MethodRecords method_records;
static VECTOR(Recorder) recorders;
static Map records_by_method, traces_by_hash, seen_edges;
static VECTOR(const Trace *) all_traces;
static uint64_t collection_seen = UINT64_MAX;
static bool heap_moved;
static CallNamer *name_call;

static MethodRecord *record_of(const Method *method) {
    uint64_t *number = map_slot(&records_by_method, handle_of(method));
    if (!*number) {
        VECTOR_PUSH(method_records, allocate(sizeof(MethodRecord)));
        VECTOR_LAST(method_records)->method = method;
        *number = method_records.count;
    }
    return method_records.items[*number - 1];
}

static uint64_t trace_key(const Method *method, CallFacts facts, const TraceEvent *events, size_t count) {
    uint64_t flags = facts.wrote | facts.program_wrote << 1 | facts.returned_new << 2 | facts.has_events << 3;
    uint64_t key = hash_pair((uint64_t)handle_of(method) << 32 | handle_of(facts.thrown), flags);
    return (count ? hash_pair(key, hash_bytes(events, count * sizeof *events)) : key) | 1;
}

static const Trace *trace_store(uint64_t key, const Method *method, CallFacts facts, const TraceEvent *events,
                                size_t count) {
    Trace *trace = allocate(sizeof *trace + count * sizeof *events);
    *trace = (Trace){method, facts, count};
    if (count) memcpy(trace->events, events, count * sizeof *events);
    *map_slot(&traces_by_hash, key) = (uintptr_t)trace;
    VECTOR_PUSH(all_traces, trace);
    return trace;
}

static const Trace *trace_without_events(const Method *method, CallFacts facts) {
    facts.has_events = false;
    uint64_t key = trace_key(method, facts, NULL, 0);
    const Trace *known = (const Trace *)(uintptr_t)map_get(&traces_by_hash, key);
    return known ? known : trace_store(key, method, facts, NULL, 0);
}

// Whether some instruction went a way that no stored trace of the method has.
static bool note_edges(const Method *method, const TraceEvent *events, size_t count) {
    size_t before = seen_edges.count;
    for (size_t i = 0; i < count; i++) {
        uint64_t place = (uint64_t)handle_of(method) << 32 | events[i].at;
        map_slot(&seen_edges, hash_pair(place, (uint64_t)handle_of(events[i].thrown) << 32 | events[i].target) | 1);
    }
    return seen_edges.count > before;
}

static const Trace *finish_method(const Recorder *recorder, const Scope *scope, CallFacts facts) {
    MethodRecord *record = record_of(scope->method);
    size_t count = recorder->events.count - scope->first_event;
    const TraceEvent *events = count ? recorder->events.items + scope->first_event : NULL;
    record->calls++;
    record->wrote |= facts.wrote;
    record->wrapped |= scope->wrapped;
    facts.has_events = true;
    uint64_t key = trace_key(scope->method, facts, events, count);
    const Trace *trace = scope->overflowed ? NULL : (const Trace *)(uintptr_t)map_get(&traces_by_hash, key);
    if (trace) return trace;
    if (scope->overflowed || record->traces.count >= MOST_TRACES ||
        (!note_edges(scope->method, events, count) && record->traces.count >= USUAL_TRACES)) {
        record->lost_calls++;
        return trace_without_events(scope->method, facts);
    }
    VECTOR_PUSH(record->first_calls, scope->name);
    VECTOR_PUSH(record->traces, trace_store(key, scope->method, facts, events, count));
    return VECTOR_LAST(record->traces);
}

static void add_event(Recorder *recorder, TraceEvent event) {
    Scope *scope = &VECTOR_LAST(recorder->scopes);
    scope->overflowed |= recorder->events.count - scope->first_event >= MOST_EVENTS;
    if (!scope->overflowed) VECTOR_PUSH(recorder->events, event);
}

static void open_scope(Recorder *recorder, ScopeKind kind, uint32_t depth, const Method *method) {
    uint32_t undisturbed = (uint32_t)recorder->scopes.count + 1;
    VECTOR_PUSH(recorder->scopes, (Scope){kind, depth, method, heap_tops.top, undisturbed, undisturbed,
                                          .first_event = recorder->events.count, .first_loop = recorder->loops.count});
}

static void close_scope(Recorder *recorder, Class *thrown, Ref result) {
    Scope scope = VECTOR_POP(recorder->scopes);
    size_t index = recorder->scopes.count;
    if (scope.kind == SCOPE_ASIDE) return;
    CallFacts facts = {thrown, scope.disturbed <= index, scope.disturbed_by_program <= index, result >= scope.heap_top};
    const Trace *trace = scope.kind == SCOPE_METHOD ? finish_method(recorder, &scope, facts) : scope.callee;
    recorder->events.count = scope.first_event;
    recorder->loops.count = scope.first_loop;
    if (!index) return;
    Scope *outer = &VECTOR_LAST(recorder->scopes);
    outer->wrapped |= scope.wrapped;
    if (scope.disturbed < outer->disturbed) outer->disturbed = scope.disturbed;
    if (scope.disturbed_by_program < outer->disturbed_by_program)
        outer->disturbed_by_program = scope.disturbed_by_program;
    if (scope.kind == SCOPE_CALL) {
        if (!trace || scope.method == outer->method) trace = trace_without_events(scope.method, facts);
        add_event(recorder, (TraceEvent){outer->at, 0, thrown, trace});
    } else if (outer->kind == SCOPE_CALL && outer->method == scope.method && outer->depth + 1 == scope.depth) {
        outer->callee = trace;
    }
}

static void note_write(Recorder *recorder, Ref object, bool by_program) {
    if (!recorder->scopes.count || !object) return;
    // Formatting fills the JDK's caches of locales, which no program can tell.
    if (recorder->format_depth && !by_program) return;
    Scope *scopes = recorder->scopes.items;
    Scope *top = &VECTOR_LAST(recorder->scopes);
    uint32_t *outermost = by_program ? &top->disturbed_by_program : &top->disturbed;
    if (*outermost > recorder->scopes.count) *outermost = (uint32_t)recorder->scopes.count;
    while (*outermost && object < scopes[*outermost - 1].heap_top) --*outermost;
    if (*outermost < top->disturbed) top->disturbed = *outermost;
}

// A native's writes are not seen one by one, so it counts as writing whatever it might.
static void note_native(Recorder *recorder, const Method *callee, const Slot *arguments) {
    Symbol owner = callee->owner->name;
    Symbol name = callee->name;
    if (name == SYMBOL("arraycopy")) {
        if (arguments[4]) note_write(recorder, (Ref)arguments[2], false);
    } else if (owner == SYMBOL("jdk/internal/misc/Unsafe")) {
        bool writes = strstr(name, "put") == name || strstr(name, "And") || strstr(name, "Memory");
        Ref target = callee->descriptor[1] == 'L' ? (Ref)arguments[strstr(name, "copy") ? 4 : 1] : 0;
        if (writes) note_write(recorder, target ? target : PERMANENT_START, false);
    } else if (owner == SYMBOL("java/lang/invoke/VarHandle")) {
        Ref target = type_is_reference(callee->descriptor[1]) ? (Ref)arguments[1] : 0;
        if (strstr(name, "set") || strstr(name, "And")) note_write(recorder, target ? target : PERMANENT_START, false);
    } else if (owner == SYMBOL("java/lang/reflect/Array") && name[0] == 's') {
        note_write(recorder, (Ref)arguments[0], false);
    } else if (strstr(owner, "java/io/") == owner || strstr(owner, "sun/nio/ch/") == owner ||
               strstr(owner, "sun/nio/fs/") == owner || strstr(owner, "java/util/concurrent/") == owner ||
               name == SYMBOL("start0")) {
        note_write(recorder, PERMANENT_START, false);
    }
}

static bool is_program_code(const Method *method) { return !method->owner->in_jdk && !method->owner->is_hidden; }

static bool is_formatting(const Method *method) {
    return method->owner->name == SYMBOL("java/lang/String") &&
           (method->name == SYMBOL("format") || method->name == SYMBOL("formatted"));
}

static void note_call(Recorder *recorder, const Frame *frame, bool is_traced) {
    const Instruction *at = frame->at;
    const Slot *arguments = frame->registers + at->a;
    Method *callee = handle_target(at->x);
    if (at->op != OP_CALL_STATIC && !arguments[0]) return;
    if (at->op == OP_CALL_VIRTUAL && header_of((Ref)arguments[0])->class_handle != (Handle)at->k) {
        Method *selected = class_select_method(class_of((Ref)arguments[0]), frame->method->owner->resolved[at->c]);
        if (selected) callee = selected;
    }
    if (is_traced) open_scope(recorder, SCOPE_CALL, recorder->depth, callee);
    if (!callee->is_bound) native_bind(callee);
    if (callee->native) note_native(recorder, callee, arguments);
}

// A long loop keeps its first iterations and its last.
static void note_iteration(Recorder *recorder, uint32_t index, uint32_t header) {
    size_t first = VECTOR_LAST(recorder->scopes).first_loop;
    while (recorder->loops.count > first && VECTOR_LAST(recorder->loops).header > header) recorder->loops.count--;
    if (recorder->loops.count == first || VECTOR_LAST(recorder->loops).header != header)
        VECTOR_PUSH(recorder->loops, (OpenLoop){header});
    OpenLoop *loop = &VECTOR_LAST(recorder->loops);
    bool skips = loop->iterations >= KEPT_ITERATIONS;
    if (skips) recorder->events.count = loop->kept_events;
    add_event(recorder, (TraceEvent){index, header, .skips_iterations = skips});
    if (skips) return;
    loop->iterations++;
    loop->kept_events = recorder->events.count;
}

static int32_t jump_distance(const Instruction *at, const Slot *registers) {
    int32_t left = (int32_t)registers[at->b];
    if (opcode_has(at->op, IS_SWITCH)) {
        const Switch *table = handle_target(at->x);
        for (uint32_t i = 0; i < table->count; i++)
            if (table->cases[i].key == left) return table->cases[i].jump;
        return at->k;
    }
    int32_t right = opcode_has(at->op, HAS_CONSTANT) ? (int32_t)at->x : 0;
    if (opcode_has(at->op, READS_C)) right = (int32_t)registers[at->c];
    OpcodeProperty passed = left < right ? TESTS_LESS : left > right ? TESTS_GREATER : TESTS_EQUAL | TESTS_SAME;
    return opcode_has(at->op, passed) != opcode_has(at->op, IS_NEGATED) ? at->k : 1;
}

static bool wraps(const Instruction *at, const Slot *registers) {
    int32_t narrow = 0;
    int64_t wide = 0;
    switch (at->op) {
    case OP_IADD: return __builtin_add_overflow((int32_t)registers[at->b], (int32_t)registers[at->c], &narrow);
    case OP_IADD_K: return __builtin_add_overflow((int32_t)registers[at->b], (int32_t)at->bits, &narrow);
    case OP_ISUB: return __builtin_sub_overflow((int32_t)registers[at->b], (int32_t)registers[at->c], &narrow);
    case OP_LADD: return __builtin_add_overflow((int64_t)registers[at->b], (int64_t)registers[at->c], &wide);
    case OP_LADD_K: return __builtin_add_overflow((int64_t)registers[at->b], (int64_t)at->bits, &wide);
    case OP_LSUB: return __builtin_sub_overflow((int64_t)registers[at->b], (int64_t)registers[at->c], &wide);
    default: return false;
    }
}

static void follow_instruction(Recorder *recorder, const Frame *frame, bool is_traced) {
    const Instruction *at = frame->at;
    uint32_t index = (uint32_t)(at - frame->method->code->instructions);
    if (is_traced) VECTOR_LAST(recorder->scopes).at = index;
    if (at->op == OP_LOOP) {
        if (is_traced) note_iteration(recorder, index, index + (uint32_t)at->k);
    } else if (opcode_has(at->op, IS_CONDITIONAL | IS_SWITCH)) {
        if (is_traced) add_event(recorder, (TraceEvent){index, index + (uint32_t)jump_distance(at, frame->registers)});
    } else if (opcode_has_both(at->op, USES_ELEMENT, STORES_A)) {
        Ref array = (Ref)frame->registers[at->b];
        if (array && (uint32_t)frame->registers[at->c] < (uint32_t)array_length(array))
            note_write(recorder, array, is_traced);
    } else if (opcode_has_both(at->op, USES_FIELD, STORES_A)) {
        if (!((const Field *)handle_target(at->x))->is_cache)
            note_write(recorder, (Ref)frame->registers[at->b], is_traced);
    } else if (at->op == OP_PUT_STATIC_LINKED) {
        note_write(recorder, (Ref)at->k, is_traced);
    } else if (opcode_has(at->op, IS_ARITHMETIC)) {
        if (wraps(at, frame->registers) && (is_traced || frame->method->name == SYMBOL("sum")))
            VECTOR_LAST(recorder->scopes).wrapped = true;
    } else if (opcode_has(at->op, IS_CALL)) {
        note_call(recorder, frame, is_traced);
    } else if (at->op == OP_RETURN || at->op == OP_RETURN_VOID) {
        bool gives_object = is_traced && type_is_reference(*descriptor_result(frame->method->descriptor));
        while (recorder->scopes.count && VECTOR_LAST(recorder->scopes).depth == recorder->depth)
            close_scope(recorder, NULL, gives_object ? (Ref)frame->registers[at->b] : 0);
        recorder->depth--;
    }
}

static void move_object(Ref from, Ref to, uint32_t size) {
    (void)size;
    VECTOR_EACH (recorder, recorders) {
        if (collection_seen != vm.collections) recorder->next_moved = 0;
        while (recorder->next_moved < recorder->scopes.count &&
               recorder->scopes.items[recorder->next_moved].heap_top <= from)
            recorder->scopes.items[recorder->next_moved++].heap_top = to;
    }
    collection_seen = vm.collections;
    heap_moved = true;
}

// Scopes in which no object survived now begin at the heap's top.
static void finish_collection(void) {
    VECTOR_EACH (recorder, recorders)
        while (recorder->next_moved < recorder->scopes.count)
            recorder->scopes.items[recorder->next_moved++].heap_top = heap_tops.top;
    heap_moved = false;
}

static Recorder *recorder_of(const Thread *thread) {
    if (UNLIKELY(heap_moved)) finish_collection();
    while (UNLIKELY(recorders.count <= thread->index)) VECTOR_PUSH(recorders, (Recorder){0});
    return &recorders.items[thread->index];
}

// The caller runs again: its call is over, or has yet to begin because a class had to be initialised.
static void resume_caller(Recorder *recorder, const Frame *frame) {
    const Scope *call = &VECTOR_LAST(recorder->scopes);
    const Instruction *at = frame->method->code->instructions + call[-1].at;
    if (at == frame->at) {
        recorder->scopes.count--;
        return;
    }
    bool gives_object = type_is_reference(*descriptor_result(call->method->descriptor));
    close_scope(recorder, NULL, gives_object ? (Ref)frame->registers[at->b] : 0);
}

static bool before_instruction(Thread *thread) {
    Recorder *recorder = recorder_of(thread);
    uint32_t depth = thread->state.depth;
    if (UNLIKELY(recorder->depth > depth)) { // a new thread has taken the place of one that ended
        recorder->scopes.count = recorder->events.count = recorder->loops.count = 0;
        recorder->depth = 0;
    }
    if (recorder->format_depth > recorder->depth) recorder->format_depth = 0;
    while (recorder->depth < depth) {
        const Frame *entered = &thread->frames[recorder->depth++];
        if (!recorder->format_depth && is_formatting(entered->method)) recorder->format_depth = recorder->depth;
        if (entered->flags & FRAME_RETRY) open_scope(recorder, SCOPE_ASIDE, recorder->depth, NULL);
        if (!is_program_code(entered->method)) continue;
        open_scope(recorder, SCOPE_METHOD, recorder->depth, entered->method);
        VECTOR_LAST(recorder->scopes).name = name_call(thread, recorder->depth);
    }
    if (!recorder->scopes.count) {
        uint16_t op = thread_top(thread)->at->op;
        recorder->depth -= op == OP_RETURN || op == OP_RETURN_VOID;
        return true;
    }
    const Scope *scope = &VECTOR_LAST(recorder->scopes);
    bool is_traced = scope->depth == depth && scope->kind != SCOPE_ASIDE;
    if (is_traced && scope->kind == SCOPE_CALL) resume_caller(recorder, thread_top(thread));
    follow_instruction(recorder, thread_top(thread), is_traced);
    return true;
}

static void after_unwinding(Thread *thread, Ref exception) {
    Recorder *recorder = recorder_of(thread);
    Class *thrown = class_of(exception);
    uint32_t depth = thread->state.depth;
    for (bool from_call = false; recorder->scopes.count;) {
        const Scope *scope = &VECTOR_LAST(recorder->scopes);
        ScopeKind kind = scope->kind;
        if (scope->depth < depth) break;
        if (kind == SCOPE_METHOD && !from_call) add_event(recorder, (TraceEvent){scope->at, 0, thrown});
        if (scope->depth == depth && kind != SCOPE_CALL) break;
        from_call = kind == SCOPE_CALL;
        close_scope(recorder, thrown, 0);
    }
    if (recorder->depth > depth) recorder->depth = depth;
}

void record_start(CallNamer *namer) {
    static const Observer recording = {
        .instruction = before_instruction, .caught = after_unwinding, .moved = move_object};
    name_call = namer;
    observers_add(&recording);
}

bool record_of_calls(const Method *method, CallFacts *facts) {
    bool seen = false;
    *facts = (CallFacts){0};
    VECTOR_EACH (trace, all_traces) {
        const Method *ran = (*trace)->method;
        if (ran->name != method->name || ran->descriptor != method->descriptor) continue;
        // A class may take its implementation of an interface from a superclass that knows nothing of it.
        if (!class_is_interface(method->owner) && !class_is_subtype(ran->owner, method->owner)) continue;
        seen = true;
        facts->wrote |= (*trace)->facts.wrote;
        facts->program_wrote |= (*trace)->facts.program_wrote;
        facts->returned_new |= (*trace)->facts.returned_new;
    }
    return seen;
}
