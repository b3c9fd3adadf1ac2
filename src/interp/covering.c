// The interpreter for mutation: it has no terms, and counts edges.
#include "interp/edges.h"
#include "shadow/step.h"

#define INTERPRET interpret_covering
#define CHECKING 1

Edge *all_edges;
Edges edges_taken;
const Method *edges_last_calls[LAST_CALLS];
uint64_t jdk_news;

void edges_open(void) {
    all_edges = reserve_pages(NULL, (ARENA_BASE + ARENA_CAPACITY) / sizeof(Instruction) * EDGE_KINDS * sizeof(Edge));
}

void edges_begin_run(void) {
    VECTOR_EACH (edge, edges_taken) (*edge)->count = 0;
    edges_taken.count = 0;
}

void edge_note_covered(const Edge *edge) {
    static const uint8_t marks[EDGE_KINDS] = {COVERED_NOT_TAKEN, COVERED_TAKEN, COVERED_CASE};
    size_t number = (size_t)(edge - all_edges);
    uint8_t *covered = &shadow_coverage[number / EDGE_KINDS], mark = marks[number % EDGE_KINDS];
    if (!(mark & ~*covered)) return;
    *covered |= mark;
    ++*(edge->owner == OWNER_APPLICATION ? &shadow_news : &jdk_news);
}

static __attribute__((noinline)) void take_first(Edge *edge, const Method *method) {
    if (!edge->owner) edge->owner = method->owner->in_jdk ? OWNER_JDK : OWNER_APPLICATION;
    VECTOR_PUSH(edges_taken, edge);
}

static inline __attribute__((always_inline)) void take(const Frame *frame, const Instruction *at, EdgeKind kind) {
    Edge *edge = edge_of(at, kind);
    if (UNLIKELY(!edge->count++)) take_first(edge, frame->method);
}

static inline __attribute__((always_inline)) bool follow_jump(const Frame *frame, const Instruction *at, bool taken) {
    if (taken)
        take(frame, at, EDGE_TAKEN);
    else
        take(frame, at, EDGE_NOT_TAKEN);
    return taken;
}

static inline int32_t follow_case(const Frame *frame, const Instruction *at, int32_t jump) {
    *coverage_of(at) |= COVERED_RUN;
    take(frame, at + jump, EDGE_CASE);
    return jump;
}

static bool is_last_call(const Method *method) {
    return method == edges_last_calls[0] || method == edges_last_calls[1];
}

// False for a method whose calls must go by `invoke`. Its count stays 0, so that each of them comes here.
static __attribute__((noinline)) bool enter_first(Edge *edge, const Method *method) {
    if (!edge->owner && (is_last_call(method) || shadow_is_modelled_by_analysis(method))) {
        edge->count = 0;
        return false;
    }
    take_first(edge, method);
    return true;
}

// The JDK's returns are not worth counting. Their counts are never reset, so they seldom come here.
static __attribute__((noinline)) void return_first(Edge *edge, const Method *caller) {
    if (!caller->owner->in_jdk) take_first(edge, caller);
}

static void invoke(Thread *thread, Method *method, Slot *arguments) {
    if (is_last_call(method)) {
        vm_stop(STOP_EXIT);
    } else if (shadow_is_modelled_by_analysis(method)) {
        // They hold what some run with terms has left.
        memset(arguments + REGISTER_SHADOW_DISTANCE, 0, method->argument_slots * sizeof(Slot));
        shadow_invoke(thread, method, arguments);
    } else {
        method_invoke(thread, method, arguments);
        const Frame *top = thread->state.depth ? thread_top(thread) : NULL;
        if (top && top->method == method && top->at == method->entry) take(top, top->at, EDGE_ENTRY);
    }
}

static void unwind(Thread *thread) {
    exception_unwind(thread);
    if (!thread->state.exception) take(thread_top(thread), thread_top(thread)->at, EDGE_ENTRY);
}

#define TAKEN(name, condition) follow_jump(frame, at, condition)
#define CASE(jump) follow_case(frame, at, jump)
#define UNWIND unwind
#define INVOKE invoke
#define AFTER_LEAVING() \
    if (UNLIKELY(!edge_of(at + 1, EDGE_ENTRY)->count++)) return_first(edge_of(at + 1, EDGE_ENTRY), frame->method)
// Recursion uses up the budget too, so that a long run can be given up.
#define BEFORE_ENTERING(method, entry)                                                                      \
    if (UNLIKELY(--vm.budget <= 0)) goto out_of_calls;                                                      \
    if (UNLIKELY(!edge_of(entry, EDGE_ENTRY)->count++) && !enter_first(edge_of(entry, EDGE_ENTRY), method)) \
    goto unusual_call

#include "interp/body.inc"
