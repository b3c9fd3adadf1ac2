// The shadows of the heap, and what is done to all shadows at once.
#include "runtime/observers.h"
#include "shadow/models.h"

#include <stdarg.h>
#include <stdio.h>

enum { PLACE_BITS = 3, PLACES = 1 << PLACE_BITS, LONGEST_TRAIL = 1 << 30 };

// Somewhere that was given a term. It may have lost it since.
typedef struct {
    uint32_t address, size;
} Span;

typedef struct {
    Ref from, to;
    uint32_t size;
} Relocation;

ShadowObserver shadow_observer;
uint32_t *shadow_bytes;
bool *shadow_fixed;
uint8_t *shadow_coverage;
uint64_t shadow_news;
size_t shadow_trail_length;

static Span *trail; // never moves, since the undo log points into it
static VECTOR(Relocation) relocations;

// A note lies in the shadow of the object's class, which no instruction reads. Its span has size 0.
static uint32_t span_entries(Span span) { return span.size ? span.size : 1; }

static void extend_trail(Span span) {
    undo_log_host(&shadow_trail_length, sizeof shadow_trail_length);
    if (shadow_trail_length == LONGEST_TRAIL) fatal_out_of_memory("symbolic data");
    trail[shadow_trail_length++] = span;
}

bool shadow_range_is_concrete(uint32_t address, size_t size) {
    if (!shadow_trail_length) return true;
    uint32_t any = 0;
    for (size_t i = 0; i < size; i++) any |= shadow_bytes[address + i];
    return !any;
}

static Expr raw_load(uint32_t address, unsigned size) {
    const uint32_t *entries = &shadow_bytes[address];
    Expr whole = 0;
    for (unsigned start = 0, end = 1; start < size; start = end++) {
        uint32_t first = entries[start];
        while (end < size && entries[end] == (first ? first + end - start : 0) && (!first || entries[end] % PLACES))
            end++;
        unsigned width = 8 * (end - start);
        Expr term = first / PLACES;
        if (!first)
            term = expr_constant((Sort)width, heap_read(address + start, end - start));
        else if (width != expr_width(term))
            term = expr_extract(term, 8 * (first % PLACES), width);
        whole = whole ? expr_concat(term, whole) : term;
    }
    return whole;
}

Expr shadow_load(uint32_t address, char type) {
    unsigned size = type_size(type);
    if (!shadow_touches(address, size)) return 0;
    Expr term = shadow_of(raw_load(address, size));
    return term && size < 4 ? shadow_of(expr_resize(term, SORT_INT, type != 'C')) : term;
}

void shadow_clear(uint32_t address, size_t size) {
    if (shadow_range_is_concrete(address, size)) return;
    undo_log_host(&shadow_bytes[address], size * sizeof *shadow_bytes);
    memset(&shadow_bytes[address], 0, size * sizeof *shadow_bytes);
}

void shadow_store(uint32_t address, char type, Expr term) {
    unsigned size = type_size(type);
    if (term && size < 4) term = shadow_of(expr_extract(term, 0, 8 * size));
    if (!term) {
        shadow_clear(address, size);
        return;
    }
    uint32_t *entries = &shadow_bytes[address];
    bool is_on_trail = true;
    undo_log_host(entries, size * sizeof *entries);
    for (unsigned i = 0; i < size; i++) {
        is_on_trail = is_on_trail && entries[i];
        entries[i] = term * PLACES + i;
    }
    if (!is_on_trail) extend_trail((Span){address, size});
}

void shadow_copy(uint32_t to, uint32_t from, size_t size) {
    if (shadow_range_is_concrete(from, size)) {
        shadow_clear(to, size);
        return;
    }
    undo_log_host(&shadow_bytes[to], size * sizeof *shadow_bytes);
    memmove(&shadow_bytes[to], &shadow_bytes[from], size * sizeof *shadow_bytes);
    extend_trail((Span){to, (uint32_t)size});
}

Expr shadow_note(Ref object) { return shadow_bytes[object] / PLACES; }

void shadow_set_note(Ref object, Expr term) {
    UNDOABLE_SET(shadow_bytes[object], term * PLACES);
    extend_trail((Span){object, 0});
}

// A trial has no shadows, and nothing follows its collections.
static void note_relocation(Ref from, Ref to, uint32_t size) {
    if (vm.shadows && shadow_trail_length) VECTOR_PUSH(relocations, (Relocation){from, to, size});
}

static int compare_to_relocation(const void *key, const void *element) {
    uint32_t address = *(const uint32_t *)key;
    const Relocation *relocation = element;
    return address < relocation->from ? -1 : address - relocation->from >= relocation->size;
}

// Lifts every shadow off the part of the heap that was compacted, and puts those of the survivors down again.
static void follow_collection(Ref lowest) {
    VECTOR(uint32_t) lifted = {0};
    size_t count = shadow_trail_length;
    for (size_t i = 0; i < count; i++) {
        Span span = trail[i];
        if (span.address < lowest || shadow_range_is_concrete(span.address, span_entries(span))) continue;
        const Relocation *move = relocations.count ? bsearch(&span.address, relocations.items, relocations.count,
                                                             sizeof *move, compare_to_relocation)
                                                   : NULL;
        if (move) extend_trail((Span){span.address - move->from + move->to, span.size});
        for (uint32_t at = 0; move && at < span_entries(span); at++)
            VECTOR_PUSH(lifted, shadow_bytes[span.address + at]);
    }
    for (size_t i = 0; i < count; i++) {
        Span *span = &trail[i];
        if (span->address < lowest) continue;
        shadow_clear(span->address, span_entries(*span));
        UNDOABLE_SET(*span, ((Span){0, 0}));
    }
    const uint32_t *next = lifted.items;
    for (size_t i = count; next && i < shadow_trail_length; i++) {
        size_t size = span_entries(trail[i]) * sizeof *next;
        undo_log_host(&shadow_bytes[trail[i].address], size);
        memcpy(&shadow_bytes[trail[i].address], next, size);
        next += span_entries(trail[i]);
    }
    VECTOR_FREE(lifted);
    relocations.count = 0;
}

void shadow_open(void) {
    shadow_bytes = reserve_pages(NULL, HEAP_SPAN * sizeof *shadow_bytes);
    trail = reserve_pages(NULL, (size_t)LONGEST_TRAIL * sizeof(Span));
    shadow_fixed = reserve_pages(NULL, EXPR_CAPACITY * sizeof *shadow_fixed);
    shadow_coverage = reserve_pages(NULL, (ARENA_BASE + ARENA_CAPACITY) / sizeof(Instruction));
    shadow_model_numbers = reserve_pages(NULL, (ARENA_BASE + ARENA_CAPACITY) / sizeof(Method) + 1);
    expr_bool(false); // so that node 0 can be read
    static const ShadowHooks hooks = {shadow_native_load, shadow_native_peek,       shadow_native_store,
                                      shadow_copy,        shadow_range_is_concrete, follow_collection};
    vm.shadows = &hooks;
    static const Observer following = {.moved = note_relocation};
    observers_add(&following);
}

bool shadow_branch(Thread *thread, Expr condition, bool holds, BranchKind kind) {
    if (shadow_observer.branch && shadow_of(condition))
        shadow_observer.branch(thread, holds ? condition : expr_not(condition), kind);
    return holds;
}

void shadow_pin(Thread *thread, Value value) {
    if (!shadow_of(value.term)) return;
    Expr constant = expr_constant((Sort)expr_width(value.term), value.bits);
    shadow_branch(thread, expr_same(value.term, constant), true, BRANCH_PIN);
}

void shadow_inexact(Thread *thread, const char *format, ...) {
    char reason[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    if (shadow_observer.inexact) shadow_observer.inexact(thread, reason);
}

void shadow_fix(Expr term) { UNDOABLE_SET(shadow_fixed[term], true); }

static void each_live_register(void (*visit)(const Thread *, Slot *)) {
    for (uint32_t index = 0; index < vm.state.thread_count; index++) {
        const Thread *thread = vm.threads[index];
        for (const Frame *frame = thread->frames; frame < thread->frames + thread->state.depth; frame++) {
            const uint32_t *live = code_live_map(frame->method->code, frame->at);
            for (uint32_t i = 0, count = frame_extent(thread, frame); i < count; i++)
                if (*shadow_register(&frame->registers[i]) && map_has_register(live, i))
                    visit(thread, &frame->registers[i]);
        }
    }
}

static Map *earlier_terms;

static void pin_if_changed(const Thread *thread, Slot *slot) {
    uint64_t *term = map_slot(earlier_terms, (uintptr_t)slot);
    if (*term && *term != *shadow_register(slot)) {
        shadow_pin(vm.threads[thread->index], value_in(slot));
        *shadow_register(slot) = 0;
    } else {
        *term = *shadow_register(slot);
    }
}

void shadow_pin_changed_registers(Map *earlier) {
    earlier_terms = earlier;
    each_live_register(pin_if_changed);
    earlier_terms = NULL;
}

static Exprs wanted;
static VECTOR(Slot *) wanted_registers;

static void want_register(const Thread *thread, Slot *slot) {
    (void)thread;
    VECTOR_PUSH(wanted, *shadow_register(slot));
    VECTOR_PUSH(wanted_registers, slot);
}

void shadow_refresh(const Assignment *assignment) {
    wanted.count = wanted_registers.count = 0;
    each_live_register(want_register);
    for (const Span *span = trail; span < trail + shadow_trail_length; span++)
        for (uint32_t at = span->address; at < span->address + span->size; at++)
            if (shadow_bytes[at]) VECTOR_PUSH(wanted, shadow_bytes[at] / PLACES);
    if (!wanted.count) return;
    Evaluation evaluation;
    evaluation_open(&evaluation, wanted.items, wanted.count);
    evaluation_load(&evaluation, assignment);
    evaluation_run(&evaluation);
    const uint32_t *root = evaluation.roots.items;
    VECTOR_EACH (slot, wanted_registers) **slot = evaluation.values[*root++];
    for (const Span *span = trail; span < trail + shadow_trail_length; span++)
        for (uint32_t at = span->address; at < span->address + span->size; at++)
            if (shadow_bytes[at]) heap[at] = (uint8_t)(evaluation.values[*root++] >> 8 * (shadow_bytes[at] % PLACES));
    evaluation_close(&evaluation);
}

static Fingerprint digest;

static void digest_register(const Thread *thread, Slot *slot) {
    uint64_t place = (uint64_t)(thread->index + 1) << 32 | (uint64_t)(slot - thread->registers);
    if (shadow_of(*shadow_register(slot)))
        digest = fingerprint_add(digest, fingerprint_term(place, *shadow_register(slot)));
}

Fingerprint shadow_digest(void) {
    digest = (Fingerprint){0, 0};
    each_live_register(digest_register);
    bool any_young = false;
    for (const Span *span = trail; span < trail + shadow_trail_length; span++) {
        for (uint32_t at = span->address; at < span->address + span_entries(*span); at++) {
            if (!shadow_of(shadow_bytes[at] / PLACES)) continue;
            digest = fingerprint_add(digest, fingerprint_term(at, shadow_bytes[at]));
            any_young = any_young || at >= vm.fixed_top;
        }
    }
    // The machine's fingerprint forgets where young objects lie, and here it matters which of them holds a term.
    for (Ref object = vm.fixed_top; any_young && object < heap_tops.top; object += object_size(object))
        if (!shadow_range_is_concrete(object, object_size(object)))
            digest = fingerprint_add(digest, fingerprint_term(object, header_of(object)->origin));
    return digest;
}
