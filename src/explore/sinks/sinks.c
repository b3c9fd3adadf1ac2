#include "explore/sinks/sinks.h"

#include "base/files.h"
#include "base/text.h"
#include "explore/branches.h"
#include "explore/path.h"
#include "explore/sinks/calls.h"
#include "explore/sinks/folders.h"
#include "solver/solver.h"

enum { DISTINGUISHING_FRAMES = 3, MOST_LISTED_TEXTS = 8, PLAIN_LETTER = 'a', MOST_PLAINING_STEPS = 1 << 26 };

// After so many texts that only mutation has brought to a sink, the input is run with terms.
enum { FIRST_REFERRAL = 2, SECOND_REFERRAL = 8, LAST_REFERRAL = 64 };
static const double DETOUR_SECONDS = 0.25;

static struct {
    bool is_search, follows_terms, wants_round;
    Map detoured;           // the identities of the sinks for which a harmful input has been queued
    Map plain;              // the calls whose text has not looked shaped, by identity and place in their run
    Map texts, text_counts; // the uses that have been met, and by identity how many of them only mutation met
} sinks;

// Where the last run that stopped at a sink did so.
static struct {
    FindingKind kind;
    uint64_t identity;
    Phrase text;
    bool is_bytes, has_terms;
    Symbol owner, method; // what the application called
} stopped;

// Under the undo log: the ASCII characters of the input's that a native has read. What it makes of them has no terms.
static bool was_pinned[128];

// Under the undo log: of a run without terms, whose input may have been harmful for all that is known.
static FindingKind risk;
static bool has_seen_suspect_name;

// Under the undo log: how many queries and files a run with terms has come to; and how many texts with an outline.
static uint32_t uses_so_far, outlines_so_far;

void sinks_open(bool is_search) {
    sinks.is_search = is_search;
    sinks.follows_terms = !is_search;
    sink_calls_watch();
}

bool sinks_begin_round(void) {
    bool does = sinks.wants_round;
    sinks.follows_terms |= does;
    sinks.wants_round = false;
    return does;
}

bool sinks_follow(Expr term) { return sinks.follows_terms && !term_is_of_length(term); }

void sinks_note_pin(const Thread *thread, Expr pin) {
    if (!sinks.follows_terms || !thread->native || term_is_of_length(pin)) return;
    Expr value = expr_operand(pin, 1);
    if (expr_op(pin) == EXPR_EQUAL && expr_is_constant(value) && expr_node(value)->bits < COUNT_OF(was_pinned))
        UNDOABLE_SET(was_pinned[expr_node(value)->bits], true);
}

bool sinks_see_terms(void) { return !path.is_concrete && !path.is_off_tree; }

static Expr sink_variable(void) { return expr_variable("sink", SORT_LONG); }

bool sinks_are_expected(const Assignment *input) { return map_get(input, sink_variable()); }

void sinks_expect_none(Assignment *input) {
    if (sinks_are_expected(input)) *map_slot(input, sink_variable()) = 0;
}

// The same in every process.
static uint64_t identity_of(const SinkUse *use) {
    const Thread *thread = use->call->thread;
    uint64_t identity = use->kind;
    for (uint32_t depth = thread->state.depth, wanted = DISTINGUISHING_FRAMES; depth && wanted; depth--) {
        const Frame *frame = &thread->frames[depth - 1];
        if (frame->method->owner->in_jdk || frame->method->owner->is_hidden) continue;
        identity = hash_pair(identity, hash_pair(frame->method->id, frame_position(frame)));
        wanted--;
    }
    return identity | 1;
}

static bool stop_at(const SinkUse *use) {
    const Thread *thread = use->call->thread;
    stopped.kind = use->kind;
    stopped.identity = identity_of(use);
    stopped.is_bytes = use->is_bytes;
    stopped.has_terms = sinks_see_terms();
    stopped.text.count = 0;
    VECTOR_EACH (character, use->text) VECTOR_PUSH(stopped.text, *character);
    const Method *called = use->call->method;
    for (uint32_t depth = thread->state.depth; depth && called->owner->in_jdk; depth--) {
        if (!thread->frames[depth - 1].method->owner->in_jdk) break;
        called = thread->frames[depth - 1].method;
    }
    stopped.owner = class_java_name(use->interface ? use->interface : called->owner);
    stopped.method = use->interface ? use->call->method->name : called->name;
    error_set(&vm.problem, "%s", finding_kind_name(use->kind));
    return vm_stop(STOP_PROPERTY);
}

static bool may_hold_pinned_input(const Phrase *text) {
    VECTOR_EACH (character, *text)
        if (!character->term && character->bits < COUNT_OF(was_pinned) && was_pinned[character->bits]) return true;
    return false;
}

static Answer answer_for(Expr goal, uint32_t path_length, Assignment *input) {
    Exprs query = {0};
    solver_slice(path.conditions.items, path_length, goal, &query);
    Answer answer = solver_check(query.items, query.count, DETOUR_SECONDS, input);
    VECTOR_FREE(query);
    return answer;
}

// Of the harmful inputs, one made of these characters is the easiest to understand.
static void prefer_familiar(const SinkUse *use, uint32_t path_length, Assignment *input) {
    static const char *const alphabets[] = {"aqz;./", "aqz;./'", "aqz;./' \"$*"};
    for (size_t tried = 0; tried < COUNT_OF(alphabets); tried++) {
        Expr goal = use->harm;
        for (size_t i = 0; i < use->text.count; i++)
            if (phrase_is_input(&use->text, i)) goal = expr_and(goal, phrase_among(&use->text, i, alphabets[tried]));
        if (answer_for(goal, path_length, input) == ANSWER_SAT) return;
    }
}

// The search would come to the harmful side in time. But the harmless one often fails first, for want of such a file or
// class, and that would be all that is reported. True if both inputs are now queued, the harmful one to run next.
static bool queue_detour(const SinkUse *use, uint32_t path_length) {
    uint64_t identity = hash_pair(identity_of(use), use->only_steers) | 1;
    if (!sinks.is_search || map_get(&sinks.detoured, identity)) return false;
    Assignment harmful = {0};
    assignment_copy(&harmful, &path.input);
    bool is_found = answer_for(use->harm, path_length, &harmful) == ANSWER_SAT;
    if (is_found) {
        prefer_familiar(use, path_length, &harmful);
        *map_slot(&sinks.detoured, identity) = 1;
        branches_add_seed(&path.input);
        branches_add_seed(&harmful);
    }
    map_free(&harmful);
    return is_found;
}

static void note_risk(const SinkUse *use) {
    if (use->only_steers && use->is_suspect && !has_seen_suspect_name) UNDOABLE_SET(has_seen_suspect_name, true);
    bool is_suspect =
        use->is_suspect || use->is_risky || (use->kind == FINDING_PATH_TRAVERSAL && has_seen_suspect_name);
    if (is_suspect && !use->only_steers && use->kind != FINDING_CLASS_LOADING && !risk) UNDOABLE_SET(risk, use->kind);
}

bool sinks_were_risked(FindingKind *kind) {
    *kind = risk;
    return risk;
}

// Mutation cannot tell whose the characters are, but a text that varies from input to input is worth a look.
static void note_text(const SinkUse *use) {
    uint64_t identity = hash_pair(identity_of(use), use->only_steers) | 1;
    if (map_get(&sinks.text_counts, identity) >= LAST_REFERRAL) return;
    uint64_t name = phrase_hash(identity, &use->text);
    if (map_get(&sinks.texts, name)) return;
    // The input's own texts are endless.
    if (path.is_off_tree || !phrase_has_input(&use->text)) *map_slot(&sinks.texts, name) = 1;
    if (!path.is_off_tree) return;
    uint64_t count = ++*map_slot(&sinks.text_counts, identity);
    if (count == FIRST_REFERRAL || count == SECOND_REFERRAL || count == LAST_REFERRAL) branches_add_seed(&path.input);
}

// A decoder may write a quote or a dot as a constant. That shows in a text that other inputs leave plain. A query with
// an open quote is then the input's doing, while ".." may be one of the program's own choices.
static bool is_shaped_through_constants(const SinkUse *use) {
    if (use->only_steers || (use->kind != FINDING_SQL_INJECTION && use->kind != FINDING_PATH_TRAVERSAL)) return false;
    uint64_t key = hash_pair(identity_of(use), uses_so_far) | 1;
    UNDOABLE_SET(uses_so_far, uses_so_far + 1);
    if (!use->looks_shaped) *map_slot(&sinks.plain, key) = 1;
    if (!use->looks_shaped || !use->is_suspect || !path.at.length) return false;
    bool is_query = use->kind == FINDING_SQL_INJECTION, was_plain = map_get(&sinks.plain, key);
    if (is_query != was_plain)
        path_note_inexact(use->call->thread, "the program's own characters may hide a %s",
                          finding_kind_name(use->kind));
    return is_query && was_plain;
}

// Whatever else a decoder writes as constants shows as more outlines than a program would choose among.
static bool has_too_many_outlines(const SinkUse *use) {
    static Map outlines, counts; // by sink and place in the run
    if (!use->outline || !sinks.is_search) return false;
    uint64_t key = hash_pair(identity_of(use), outlines_so_far) | 1;
    UNDOABLE_SET(outlines_so_far, outlines_so_far + 1);
    return !(*map_slot(&outlines, hash_pair(key, use->outline) | 1))++ && ++*map_slot(&counts, key) > MOST_LISTED_TEXTS;
}

// A filter may refuse the markers and let other harm through. That is ruled out only if few texts look harmful, and
// each has a path of its own, as with a list of allowed ones.
static bool may_harm_without_markers(const SinkUse *use) {
    if (!use->unmarked_harm || !sinks.is_search || *path.inexact.text) return false;
    static Map texts, counts; // of those that look harmful; by sink
    if (expr_evaluate(use->unmarked_harm, &path.input) &&
        !(*map_slot(&texts, phrase_hash(identity_of(use), &use->text)))++ &&
        ++*map_slot(&counts, identity_of(use)) > MOST_LISTED_TEXTS)
        return true;
    Assignment other = {0};
    assignment_copy(&other, &path.input);
    Answer answer = answer_for(expr_and(use->unmarked_harm, phrase_differs(&use->text)), path.at.length, &other);
    map_free(&other);
    return answer != ANSWER_UNSAT;
}

bool sink_admits(const SinkUse *use) {
    Thread *thread = use->call->thread;
    if (sinks.is_search && (path.is_off_tree || !path.is_concrete)) note_text(use);
    if (!sinks_see_terms()) {
        note_risk(use);
        bool is_named = !use->only_steers && sinks_are_expected(&path.input) &&
                        map_get(&path.input, sink_variable()) == phrase_hash(identity_of(use), &use->text);
        return !is_named || stop_at(use);
    }
    if (!sinks.follows_terms && (phrase_has_input(&use->text) || (use->is_suspect && path.at.length))) {
        sinks.wants_round = true;
        return vm_stop(STOP_DISCARD);
    }
    uint32_t path_length = path.at.length, new_nodes = path.new_nodes;
    if (shadow_branch(thread, use->harm, expr_evaluate(use->harm, &path.input), BRANCH_CHECK)) {
        if (use->only_steers && use->kind == FINDING_PATH_TRAVERSAL) folders_note_escape(&use->text);
        return use->only_steers || stop_at(use);
    }
    if (is_shaped_through_constants(use)) return stop_at(use);
    if (use->is_suspect && !use->only_steers && !*path.inexact.text && may_hold_pinned_input(&use->text))
        path_note_inexact(thread, "a value was made concrete, which may hide a %s", finding_kind_name(use->kind));
    if (has_too_many_outlines(use))
        path_note_inexact(thread, "the program's own characters may hide a %s", finding_kind_name(use->kind));
    if (may_harm_without_markers(use))
        path_note_inexact(thread, "a filter that refuses the markers may hide a %s", finding_kind_name(use->kind));
    bool is_new_fork = path.new_nodes > new_nodes && tree_node(tree_node(path.at.node)->parent)->child_count == 1;
    return !is_new_fork || !queue_detour(use, path_length) || vm_stop(STOP_DISCARD);
}

uint64_t sink_identity(void) { return stopped.identity; }

static bool keeps_to_path(Evaluation *conditions, const Assignment *input) {
    evaluation_load(conditions, input);
    evaluation_run(conditions);
    VECTOR_EACH (root, conditions->roots)
        if (!conditions->values[*root]) return false;
    return true;
}

// What a seed or the solver has left beside the marker could mean something to a real shell or database.
static void make_plain(Assignment *input) {
    Evaluation conditions;
    evaluation_open(&conditions, path.conditions.items, path.at.length);
    size_t steps = 0;
    VECTOR_EACH (character, stopped.text) {
        Expr variable = character->term ? expr_node(character->term)->only_variable : 0;
        if (!variable || variable == EXPR_SEVERAL || expr_sort(variable) != SORT_BYTE) continue;
        uint64_t before = map_get(input, variable);
        if (before == PLAIN_LETTER || (steps += conditions.slots.count) > MOST_PLAINING_STEPS) continue;
        *map_slot(input, variable) = PLAIN_LETTER;
        if (!keeps_to_path(&conditions, input)) *map_slot(input, variable) = before;
    }
    evaluation_close(&conditions);
}

void sink_make_witness(Assignment *input) {
    if (!stopped.has_terms) return;
    make_plain(input);
    VECTOR_EACH (character, stopped.text)
        if (character->term) character->bits = expr_evaluate(character->term, input);
    *map_slot(input, sink_variable()) = phrase_hash(stopped.identity, &stopped.text);
}

static char *stopped_text(void) {
    Bytes bytes = {0};
    VECTOR(uint16_t) chars = {0};
    VECTOR_EACH (character, stopped.text) {
        VECTOR_PUSH(bytes, (uint8_t)character->bits);
        VECTOR_PUSH(chars, (uint16_t)character->bits);
    }
    char *text = stopped.is_bytes ? bytes_to_text(bytes.items, bytes.count)
                                  : string_to_text(string_of_chars(chars.items, chars.count));
    VECTOR_FREE(chars);
    VECTOR_FREE(bytes);
    return text;
}

void sink_describe(Finding *finding) {
    free(finding->exception);
    finding->exception = NULL;
    finding->kind = stopped.kind;
    finding->sink = format_text("%s.%s", stopped.owner, stopped.method);
    finding->sink_text = stopped_text();
    Strings lines = {0};
    VECTOR_PUSH(lines, format_text("%s", finding_kind_name(finding->kind)));
    VECTOR_EACH (place, finding->threads.items[finding->thread].stack)
        VECTOR_PUSH(lines, format_text(place->line > 0 ? "\tat %s.%s(%s:%d)" : "\tat %s.%s(%s)", place->class_name,
                                       place->method, place->file ? place->file : "Unknown Source", place->line));
    finding->stack_trace = text_join(&lines, "\n");
    strings_free(&lines);
}
