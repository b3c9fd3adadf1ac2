// Records each symbolic branch that is not already implied by the path.
#include "explore/path.h"

#include "explore/sinks/sinks.h"
#include "solver/solver.h"

#include <stdarg.h>
#include <stdio.h>

enum { LONGEST_PATH = 100000, MOST_LENGTHS = 32, VISIT_COUNTERS = 1 << 16, MOST_DECLARATIONS = 1 << 24 };
enum { CONTEXT_FRAMES = 48, HELPER_FRAMES = 3, EXOTIC_WEIGHT = 8 };

Path path;

// How far the path has moved a term's bounds inwards.
typedef struct {
    uint64_t raised, lowered;
} Tightening;

// All these are under the undo log.
static Tightening *tightened; // by term
static bool *is_known;        // by condition
static ByteSet *excluded;     // by declaration: the values of a byte that the path rules out
static uint16_t visits[VISIT_COUNTERS];

static bool is_application(const Frame *frame) {
    return !frame->method->owner->in_jdk && !frame->method->owner->is_hidden;
}

const Frame *application_frame(const Thread *thread) {
    for (uint32_t depth = thread->state.depth; depth && depth + CONTEXT_FRAMES > thread->state.depth; depth--) {
        const Frame *frame = &thread->frames[depth - 1];
        if (is_application(frame)) return frame;
    }
    return NULL;
}

char *path_place(Site site) {
    const Method *method = site.method;
    const Instruction *at = site.at;
    if (!method) return format_text("the start");
    const ClassFile *file = method->owner->file;
    const Bytecode *bytecode = method->member ? method->member->code : NULL;
    int line = bytecode ? bytecode_line(bytecode, method->code->positions[at - method->code->instructions]) : -1;
    if (line < 0 || !file || !file->source_file)
        return format_text("%s.%s", class_java_name(method->owner), method->name);
    return format_text("%s.%s(%s:%d)", class_java_name(method->owner), method->name, file->source_file, line);
}

void path_note_inexact(const Thread *thread, const char *format, ...) {
    if (*path.inexact.text) return;
    char reason[sizeof path.inexact.text / 2];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    const Frame *frame = thread && thread->state.depth ? application_frame(thread) : NULL;
    if (!frame && thread && thread->state.depth) frame = thread_top(thread);
    char *place = frame ? path_place((Site){frame->at, frame->method}) : NULL;
    error_set(&path.inexact, "%s%s%s", reason, place ? " at " : "", place ? place : "");
    free(place);
}

static void note_inexact(Thread *thread, const char *reason) { path_note_inexact(thread, "%s", reason); }

static void append(Expr condition) {
    path.conditions.count = path.at.length++;
    VECTOR_PUSH(path.conditions, condition);
}

// Moves to the child with this condition. True if that is new.
static bool descend(Expr condition, Fork fork) {
    NodeId parent = path.at.node;
    path.at.node = tree_child(parent, condition);
    if (path.at.node) return false;
    path.at.node = tree_add_child(parent, condition);
    path.new_nodes++;
    Node *node = tree_node(parent);
    if (node->goal) goal_at(node->goal)->forks++;
    if (node->child_count == 1) {
        node->fork = (uint8_t)fork;
        node->input = path.input_number;
    } else if (node->fork == FORK_TWO_WAY && tree_child(parent, expr_not(condition))) {
        node->is_closed = true;
    }
    return true;
}

// 0, 1, 2, 3, then one rank for each half power of two.
static unsigned rank_of(unsigned count) {
    if (count < 4) return count;
    unsigned high = 31 - (unsigned)__builtin_clz(count);
    return 2 * high + (count >> (high - 1) & 1);
}

static void reach(uint64_t key) {
    Goal *goal = goal_at(goal_named(key));
    path.new_goals += !goal->is_reached;
    goal->is_reached = true;
}

static Site site_of(const Frame *frame) { return frame ? (Site){frame->at, frame->method} : (Site){0}; }

static void queue(NodeId id, uint64_t key, float weight, const Frame *frame, const Frame *top) {
    if (tree_node(id)->child_count > 1) return;
    Goal *goal = goal_at(tree_node(id)->goal = goal_named(key));
    tree_node(id)->reading = path.at.reading;
    goal->weight = weight;
    goal->application = site_of(frame ? frame : top);
    goal->innermost = site_of(top);
    VECTOR_PUSH(path.report.opened, id);
}

// The last jump tells how far the program got by tests of what is concrete on the path, such as a parser's results.
// Exotic text takes many paths through the JDK, with hard queries, and few programs care.
void path_end_run(Lead followed) {
    path.report.stage =
        (StageName){hash_pair(hash_pair(path.at.own_site, shadow_own_code.last_jump), path.at.is_exotic),
                    path.at.is_exotic ? EXOTIC_WEIGHT : 1};
    path.report.last = path.at.node;
    path.report.input = path.new_nodes ? path.input_number : 0;
    path.report.lead = followed;
    frontier_add_run(&path.report);
    path.report.opened.count = 0;
}

// The program's own code comes from where its outermost frame does, and its libraries from elsewhere.
static void note_own_site(const Thread *thread, const Frame *context) {
    const Frame *outermost = thread->frames;
    if (!context) return;
    while (outermost < context && !(is_application(outermost) && outermost->method->owner->source)) outermost++;
    for (unsigned steps = 0; context->method->owner->source != outermost->method->owner->source; context--)
        if (++steps > CONTEXT_FRAMES) return;
    path.at.own_site = handle_of(context->at);
    shadow_own_code.source = outermost->method->owner->source;
}

// The constant that one byte is tested for, plus 1; or 0.
static uint64_t expected_by(Expr condition) {
    if (expr_op(condition) == EXPR_NOT) condition = expr_operand(condition, 0);
    Expr variable = expr_node(condition)->only_variable, constant = expr_operand(condition, 1);
    bool is_of_byte = variable != EXPR_SEVERAL && expr_sort(variable) == SORT_BYTE;
    return is_of_byte && expr_op(condition) == EXPR_EQUAL && expr_is_constant(constant) ? expr_node(constant)->bits + 1
                                                                                        : 0;
}

uint64_t path_branch_site(const Thread *thread, Expr condition, BranchKind kind) {
    const Frame *top = thread->state.depth ? thread_top(thread) : NULL;
    const Frame *context = application_frame(thread);
    const Frame *caller = context && context > thread->frames ? context - 1 : NULL;
    uint64_t site =
        hash_pair((uint64_t)handle_of(top ? top->at : NULL) << 2 | kind,
                  (uint64_t)handle_of(context ? context->at : NULL) << 32 | handle_of(caller ? caller->at : NULL));
    // A parser in the JDK does all its steps through the same few helpers.
    for (const Frame *frame = top; frame && frame != context && frame > thread->frames && top - frame < HELPER_FRAMES;)
        site = hash_pair(site, handle_of((--frame)->at));
    return kind == BRANCH_JUMP ? hash_pair(site, expected_by(condition)) : site;
}

static void record(const Thread *thread, Expr condition, BranchKind kind) {
    static const Fork forks[] = {[BRANCH_JUMP] = FORK_TWO_WAY,
                                 [BRANCH_CHECK] = FORK_TWO_WAY,
                                 [BRANCH_CASE] = FORK_CASES,
                                 [BRANCH_PIN] = FORK_VALUES};
    const Frame *top = thread->state.depth ? thread_top(thread) : NULL;
    const Frame *context = application_frame(thread);
    uint64_t site = path_branch_site(thread, condition, kind);
    uint16_t *count = &visits[site % VISIT_COUNTERS];
    unsigned rank = rank_of(*count);
    if (*count < UINT16_MAX) UNDOABLE_SET(*count, *count + 1);
    note_own_site(thread, context);
    if (expr_node(condition)->only_variable != EXPR_SEVERAL) path.at.reading = expr_node(condition)->only_variable;
    NodeId parent = path.at.node;
    if (!descend(condition, forks[kind])) return;
    site = hash_pair(site, rank);
    bool negated = expr_op(condition) == EXPR_NOT;
    float weight = (top == context ? 1.0F : 2.0F) * (1.0F + (float)rank / 4) * (kind == BRANCH_PIN ? 2.0F : 1.0F);
    if (forks[kind] == FORK_TWO_WAY) reach(hash_pair(site, negated));
    queue(parent, hash_pair(site, forks[kind] == FORK_TWO_WAY ? !negated : 2), weight, context, top);
}

// Narrows the values of the one byte that the condition names. False if that changes nothing.
static bool narrow(Expr variable, const ByteSet *truth, bool is_kept) {
    if (expr_node(variable)->detail >= MOST_DECLARATIONS) return true;
    ByteSet *before = &excluded[expr_node(variable)->detail];
    ByteSet after;
    unsigned left = 0;
    for (unsigned i = 0; i < COUNT_OF(after.words); i++) {
        after.words[i] = before->words[i] | ~truth->words[i];
        left += (unsigned)__builtin_popcountll(~after.words[i]);
    }
    if (memcmp(before, &after, sizeof after) == 0) return false;
    if (!is_kept) return true;
    UNDOABLE_SET(*before, after);
    if (left == 1 && !sinks_follow(variable)) shadow_fix(variable);
    return true;
}

// A term with one value left is concrete, and so is what it was widened from.
static void fix(Expr term) {
    if (sinks_follow(term)) return;
    shadow_fix(term);
    while (expr_op(term) == EXPR_SIGN_EXTEND || expr_op(term) == EXPR_ZERO_EXTEND)
        shadow_fix(term = expr_operand(term, 0));
}

// Tightens the bounds of the condition's term. False if they imply it already.
static bool tighten(Range range) {
    const ExprNode *node = expr_node(range.term);
    Tightening after = tightened[range.term];
    uint64_t low = (uint64_t)node->low + after.raised;
    uint64_t span = (uint64_t)node->high - after.lowered - low;
    uint64_t first = (range.first - low) & sort_mask(node->sort);
    uint64_t last = (range.last - low) & sort_mask(node->sort);
    bool keeps_low = first == 0 || first > last;
    if (keeps_low && last >= span) return false;
    if (first > last && first <= span) return true; // a hole
    if (!keeps_low) after.raised += first;
    if (last < span) after.lowered += span - last;
    UNDOABLE_SET(tightened[range.term], after);
    if ((uint64_t)node->low + after.raised == (uint64_t)node->high - after.lowered) fix(range.term);
    return true;
}

static void note_length(Expr condition) {
    Expr length = expr_operand(condition, 0);
    if (expr_op(condition) != EXPR_EQUAL || expr_node(length)->high <= UINT8_MAX) return;
    VECTOR_EACH (known, path.lengths)
        if (*known == length) return;
    if (path.lengths.count < MOST_LENGTHS) VECTOR_PUSH(path.lengths, length);
}

bool path_is_selection(const Thread *thread, BranchKind kind) {
    return kind == BRANCH_CASE && thread->state.depth && !opcode_has(thread_top(thread)->at->op, IS_SWITCH);
}

static void branch(Thread *thread, Expr condition, BranchKind kind) {
    if (kind == BRANCH_PIN) sinks_note_pin(thread, condition);
    if (is_known[condition] || path.at.is_cut) return;
    if (kind == BRANCH_LAYOUT) {
        append(condition);
        note_length(condition);
        return;
    }
    const ByteSet *truth = solver_byte_truth(condition);
    // A later branch that a selection settles is still recorded, so that it can be tried for its own sake.
    if (truth && !narrow(expr_node(condition)->only_variable, truth, !path_is_selection(thread, kind))) return;
    if (truth && !truth->words[0] && !truth->words[1] && thread->state.depth && !is_application(thread_top(thread)))
        path.at.is_exotic = true;
    Range range;
    if (solver_range(condition, &range) && !tighten(range) && !truth) return;
    UNDOABLE_SET(is_known[condition], true);
    append(condition);
    path.at.digest = fingerprint_add(path.at.digest, fingerprint_term(condition, 0));
    record(thread, condition, kind);
    if (path.at.length < LONGEST_PATH) return;
    path.at.is_cut = true;
    path_note_inexact(thread, "a path has more than %d branches on the input", LONGEST_PATH);
    vm_stop(STOP_DISCARD);
}

uint32_t path_choose(const char *name, uint32_t count, bool is_scheduling) {
    Expr variable = expr_variable(name, SORT_INT);
    uint32_t value = (uint32_t)(*map_slot(&path.input, variable) %= count);
    if (path.is_concrete || path.is_off_tree) return value;
    Expr condition = expr_same(variable, expr_constant(SORT_INT, value));
    NodeId parent = path.at.node;
    append(condition);
    if (!is_scheduling) path.at.digest = fingerprint_add(path.at.digest, fingerprint_term(condition, 0));
    if (!descend(condition, FORK_CHOICE)) return value;
    tree_node(parent)->alternatives = count;
    tree_node(parent)->is_closed = tree_node(parent)->child_count == count;
    const Frame *frame = is_scheduling && vm.current && vm.current->state.depth ? application_frame(vm.current) : NULL;
    queue(parent, hash_pair(frame ? handle_of(frame->at) : 0, is_scheduling ? 0 : variable), is_scheduling ? 1 : 16,
          frame, frame);
    return value;
}

void path_open(void) {
    is_known = reserve_pages(NULL, EXPR_CAPACITY * sizeof *is_known);
    tightened = reserve_pages(NULL, EXPR_CAPACITY * sizeof *tightened);
    excluded = reserve_pages(NULL, MOST_DECLARATIONS * sizeof *excluded);
    shadow_observer.branch = branch;
    shadow_observer.inexact = note_inexact;
    tree_reset();
}
