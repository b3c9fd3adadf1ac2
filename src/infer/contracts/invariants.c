// Finds the largest set of candidates that is inductive: true after each constructor, and kept by each path of each
// method, tested or not. Whatever merely happened to hold in the tests does not survive that.
#include "infer/contracts/candidates.h"
#include "infer/contracts/contract.h"
#include "infer/terms/access.h"
#include "infer/terms/conditions.h"
#include "runtime/classes/loader.h"

typedef struct {
    Class *class;
    Expr self;
    Fields fields;   // that only the class's own code assigns
    Fields arrays;   // whose elements no other code can reach
    Methods entries; // through which other code can change an object
    Exprs candidates;
    bool assumes_no_wrap;
} Search;

static void remove_field(Fields *fields, const Field *field) {
    size_t kept = 0;
    VECTOR_EACH (known, *fields)
        if (*known != field) fields->items[kept++] = *known;
    fields->count = kept;
}

static void add_entry(Search *search, const Method *method) {
    VECTOR_EACH (known, search->entries)
        if (*known == method) return;
    if (instructions_of(method)) VECTOR_PUSH(search->entries, method);
}

static bool names_member(const ClassFile *file, uint16_t index, const Search *search, MemberReference *member) {
    uint8_t tag = file->constants[index].tag;
    if (tag != CONSTANT_FIELD && tag != CONSTANT_METHOD) return false;
    *member = class_file_member(file, index);
    return tag == CONSTANT_FIELD ? class_declared_field(search->class, member->name, member->descriptor) != NULL
                                 : member->class_name == search->class->name;
}

static void drop_fields_stored_by(Search *search, const Method *method) {
    const Code *code = instructions_of(method);
    for (uint32_t i = 0; code && i < code->instruction_count; i++)
        if (code->instructions[i].op == OP_PUTFIELD)
            remove_field(&search->fields, field_named_by(method, &code->instructions[i]));
}

// Takes away the fields that another class assigns, and makes entries of the private methods that it calls.
static void note_outsider(Search *search, const Class *other) {
    bool names_field = false;
    for (uint16_t index = 1; index < other->file->constant_count; index++) {
        MemberReference member;
        if (!names_member(other->file, index, search, &member)) continue;
        const Method *method = class_declared_method(search->class, member.name, member.descriptor);
        if (method && method->access & ACC_PRIVATE) add_entry(search, method);
        if (method) continue;
        names_field = true;
        remove_field(&search->arrays, class_declared_field(search->class, member.name, member.descriptor));
    }
    for (uint16_t i = 0; names_field && i < other->method_count; i++) drop_fields_stored_by(search, &other->methods[i]);
}

// Whether the method, or a private one that it calls, touches the state that invariants are about.
static bool may_change(const Search *search, const Method *method, Map *seen) {
    const Code *code = instructions_of(method);
    if (!code || (*map_slot(seen, handle_of(method)))++) return false;
    for (const Instruction *at = code->instructions; at < code->instructions + code->instruction_count; at++) {
        const Field *field = at->op == OP_PUTFIELD || at->op == OP_GETFIELD ? field_named_by(method, at) : NULL;
        VECTOR_EACH (known, *(at->op == OP_PUTFIELD ? &search->fields : &search->arrays))
            if (*known == field) return true;
        const Method *callee = opcode_has(at->op, IS_CALL) ? callee_named_by(method, at) : NULL;
        if (callee && callee->owner == search->class && callee->access & ACC_PRIVATE && callee->name[0] != '<' &&
            may_change(search, callee, seen))
            return true;
    }
    return false;
}

static bool is_method_handle_target(const Method *method) {
    const ClassFile *file = method->owner->file;
    for (uint16_t index = 1; index < file->constant_count; index++) {
        if (file->constants[index].tag != CONSTANT_METHOD_HANDLE) continue;
        MemberReference member = class_file_member(file, file->constants[index].first);
        if (member.name == method->name && member.descriptor == method->descriptor) return true;
    }
    return false;
}

static void find_entries(Search *search) {
    Class *class = search->class;
    for (uint16_t i = 0; i < class->field_count; i++) {
        const Field *field = &class->fields[i];
        if (field->access & (ACC_STATIC | ACC_SYNTHETIC) || !field->member) continue;
        VECTOR_PUSH(search->fields, field);
        if (field->descriptor[0] == '[') VECTOR_PUSH(search->arrays, field);
    }
    for (size_t i = 0; search->fields.count && i < loader_class_count(); i++) {
        const Class *other = loader_class_at(i);
        if (other != class && other->file && !other->in_jdk && !other->is_hidden) note_outsider(search, other);
    }
    for (uint16_t i = 0; search->fields.count && i < class->method_count; i++) {
        const Method *method = &class->methods[i];
        Map seen = {0};
        bool is_open =
            !(method->access & ACC_PRIVATE) || is_method_handle_target(method) || method->name == SYMBOL("readObject");
        if (method->name == SYMBOL("<init>") || (is_open && may_change(search, method, &seen)))
            add_entry(search, method);
        map_free(&seen);
    }
}

// Whether the path can let other code reach the array in this field, or put there one that other code has.
static bool leaks(const Path *path, const Field *field) {
    Exprs given = {0};
    if (path->result) VECTOR_PUSH(given, path->result);
    VECTOR_EACH (call, path->effects.calls)
        for (Expr link = expr_operand(*call, 0); link; link = expr_operand(link, 1))
            VECTOR_PUSH(given, expr_operand(link, 0));
    VECTOR_EACH (write, path->effects.writes)
        if (write->at.field != field) VECTOR_PUSH(given, write->value);
    bool found = false;
    VECTOR_EACH (value, given) found |= term_meaning(term_core(*value))->field == field;
    VECTOR_EACH (write, path->effects.writes) {
        if (write->at.field != field) continue;
        found |= !effects_fresh(&path->effects, write->value) && !expr_is(write->value, 0);
        VECTOR_EACH (value, given) found |= term_core(*value) == term_core(write->value) && !expr_is(*value, 0);
        VECTOR_PUSH(given, write->value);
    }
    VECTOR_FREE(given);
    return found;
}

static void drop_leaked_arrays(Search *search) {
    for (size_t i = search->arrays.count; i-- > 0;) {
        const Field *field = search->arrays.items[i];
        bool is_kept = false;
        VECTOR_EACH (known, search->fields) is_kept |= *known == field;
        VECTOR_EACH (method, search->entries)
            VECTOR_EACH (path, summary_of(*method)->paths) is_kept &= !leaks(path, field);
        if (!is_kept) remove_field(&search->arrays, field);
    }
}

static Expr invariant_of(const Search *search, Expr object) {
    return term_replace(term_join(search->candidates.items, search->candidates.count, EXPR_AND), search->self, object);
}

static void add_once(Exprs *objects, Expr object) {
    VECTOR_EACH (known, *objects)
        if (*known == object) return;
    VECTOR_PUSH(*objects, object);
}

static bool is_member(const Search *search, Expr object) {
    Class *class = type_class(term_type(object));
    return class && class_is_subtype(class, search->class);
}

// At entry, the invariants hold for the receiver, for parameters of the class, and for the objects that are written.
static Expr assumed(const Search *search, const Method *method, const Path *path, const Exprs *changed) {
    Expr parameters[EXPR_MOST_ARGUMENTS];
    size_t count = term_parameters(method, parameters);
    Exprs objects = {0};
    for (size_t i = method->name[0] == '<'; i < count; i++)
        if (is_member(search, parameters[i])) add_once(&objects, parameters[i]);
    VECTOR_EACH (object, *changed)
        if (!term_means(*object, MEANS_FRESH)) add_once(&objects, *object);
    Expr known = path->condition;
    VECTOR_EACH (object, objects)
        known = expr_and(known, term_implies(term_not_null(*object), invariant_of(search, *object)));
    VECTOR_FREE(objects);
    return known;
}

static void find_changed(const Search *search, const Method *method, const Path *path, Exprs *objects) {
    VECTOR_EACH (write, path->effects.writes) {
        const Meaning *holder = term_meaning(term_core(write->at.object));
        if (write->at.field && write->at.field->owner == search->class && write->at.object && write_is_visible(write))
            add_once(objects, write->at.object);
        if (!write->at.field && holder->kind == MEANS_FIELD && holder->field->owner == search->class)
            add_once(objects, term_argument(term_core(write->at.object), 0));
    }
    // A constructor that throws leaves no object. Another method's new objects are complete where it writes to them.
    VECTOR_EACH (fresh, path->effects.fresh) {
        bool is_receiver = method->name[0] == '<' && fresh == path->effects.fresh.items;
        if (is_member(search, fresh->object) && !fresh->construction &&
            !(path->thrown && (is_receiver || method->name[0] != '<')))
            add_once(objects, fresh->object);
    }
}

// That no sum or difference in the term overflows.
static Expr without_wrap(Expr term) {
    Exprs parts = {0};
    expr_collect((Expr[]){term_unfolded(term)}, 1, &parts);
    Expr holds = expr_bool(true);
    VECTOR_EACH (part, parts) {
        ExprOp op = expr_op(*part);
        Sort sort = expr_sort(*part);
        if ((op != EXPR_ADD && op != EXPR_SUBTRACT) || sort_is_float(sort) || term_mentions(*part, MEANS_BOUND))
            continue;
        holds = expr_and(holds, term_is_exact(op, expr_operand(*part, 0), expr_operand(*part, 1)));
    }
    VECTOR_FREE(parts);
    return holds;
}

static void keep_candidates(Search *search, Expr known, const Exprs *after, const Assignment *model) {
    size_t kept = 0;
    for (size_t i = 0; i < after->count; i++) {
        Expr claim = after->items[i];
        // A model knows only a few instances of each quantifier, so it cannot refute one.
        bool needs_proof = !model || (!term_value(claim, model) && term_mentions(claim, MEANS_FORALL));
        if (needs_proof ? prove(known, claim) : term_value(claim, model))
            search->candidates.items[kept++] = search->candidates.items[i];
    }
    search->candidates.count = kept;
}

// Drops candidates that the path may break for this object. False if it keeps them all.
static bool refute(Search *search, Expr known, const Path *path, Expr object) {
    Effects effects;
    effects_copy(&effects, &path->effects);
    Exprs after = {0};
    size_t kept = 0;
    size_t count = search->candidates.count;
    VECTOR_EACH (candidate, search->candidates) {
        Expr before = term_replace(*candidate, search->self, object);
        Expr now = term_unfolded(effects_evaluate(&effects, before));
        if (expr_is(now, false) && possible(known)) continue;
        bool is_untouched = expr_is(now, false) || (now == before && !term_means(object, MEANS_FRESH));
        VECTOR_PUSH(after, is_untouched ? expr_bool(true) : now);
        search->candidates.items[kept++] = *candidate;
    }
    search->candidates.count = kept;
    Expr all = term_join(after.items, after.count, EXPR_AND);
    for (size_t i = 0; search->assumes_no_wrap && i < after.count; i++)
        known = expr_and(known, without_wrap(after.items[i]));
    for (size_t i = 0; search->assumes_no_wrap && i < effects.writes.count; i++)
        known = expr_and(known, without_wrap(effects.writes.items[i].value));
    Assignment model = {0};
    Answer answer = kept < count ? ANSWER_UNSAT : find_input(expr_and(known, expr_not(all)), &model);
    // A question that was folded to a constant has no model worth reading.
    if (answer == ANSWER_SAT && !expr_is(all, false)) keep_candidates(search, known, &after, &model);
    if (answer != ANSWER_UNSAT && search->candidates.count == count) keep_candidates(search, known, &after, NULL);
    map_free(&model);
    VECTOR_FREE(after);
    effects_free(&effects);
    return search->candidates.count < count;
}

// For a method that cannot be followed: only what it cannot touch stays.
static bool drop_touched(Search *search, const Method *method) {
    size_t kept = 0;
    size_t count = search->candidates.count;
    for (size_t i = 0; i < count && method->name != SYMBOL("<init>"); i++) {
        Expr candidate = search->candidates.items[i];
        Search part = {search->class};
        VECTOR_EACH (field, search->fields) {
            if (!expr_contains(candidate, term_core(term_field(*field, search->self)))) continue;
            VECTOR_PUSH(part.fields, *field);
            if (term_mentions(candidate, MEANS_ELEMENT)) VECTOR_PUSH(part.arrays, *field);
        }
        Map seen = {0};
        if (!may_change(&part, method, &seen)) search->candidates.items[kept++] = candidate;
        map_free(&seen);
        VECTOR_FREE(part.fields);
        VECTOR_FREE(part.arrays);
    }
    search->candidates.count = kept;
    return kept < count;
}

static bool check_method(Search *search, const Method *method) {
    const Summary *summary = summary_of(method);
    bool dropped = !summary->covers_all && drop_touched(search, method);
    VECTOR_EACH (path, summary->paths) {
        Exprs objects = {0};
        if (!path->gap) find_changed(search, method, path, &objects);
        if (path->gap && possible(assumed(search, method, path, &objects))) dropped |= drop_touched(search, method);
        VECTOR_EACH (object, objects)
            while (refute(search, assumed(search, method, path, &objects), path, *object)) dropped = true;
        VECTOR_FREE(objects);
    }
    return dropped;
}

// The first of the candidates that a state with `known` can break, or 0.
static Expr first_open(const Exprs *candidates, Expr known) {
    Assignment model = {0};
    Expr all = term_join(candidates->items, candidates->count, EXPR_AND);
    bool is_open = find_input(expr_and(known, expr_not(all)), &model) == ANSWER_SAT;
    Expr found = 0;
    VECTOR_EACH (candidate, *candidates)
        if (is_open && !found && !term_value(*candidate, &model)) found = *candidate;
    map_free(&model);
    return found;
}

// Puts a constant lower bound with the next upper bound on the same term.
static void join_bounds(Exprs *invariants) {
    size_t kept = 0;
    for (size_t i = 0; i < invariants->count; i++) {
        Expr lower = invariants->items[i];
        Expr middle = term_bounded(lower, false) ? 0 : term_bounded(lower, true);
        size_t upper = i + 1;
        while (middle && upper < invariants->count && term_bounded(invariants->items[upper], false) != middle) upper++;
        if (middle && upper < invariants->count)
            invariants->items[upper] = expr_and(lower, invariants->items[upper]);
        else
            invariants->items[kept++] = lower;
    }
    invariants->count = kept;
}

// Keeps the simplest candidates from which, with `given`, the others follow; in an order in which each can be
// evaluated.
static void minimise(const Exprs *candidates, Expr given, Exprs *invariants) {
    Exprs chosen = {0};
    Exprs ordered = {0};
    Expr next = 0;
    for (Expr known = given; chosen.count < candidates->count && (next = first_open(candidates, known));) {
        VECTOR_PUSH(chosen, next);
        known = expr_and(known, next);
    }
    VECTOR_EACH (candidate, *candidates)
        VECTOR_EACH (one, chosen)
            if (*one == *candidate) add_once(&ordered, *one);
    for (size_t i = ordered.count; i-- > 0;) {
        Expr candidate = ordered.items[i];
        ordered.items[i] = given;
        if (!prove(expr_and(given, term_join(ordered.items, ordered.count, EXPR_AND)), candidate))
            ordered.items[i] = candidate;
    }
    VECTOR_EACH (invariant, ordered) {
        Expr before = expr_and(given, term_join(invariants->items, invariants->count, EXPR_AND));
        Expr shorter = condition_simplified(before, *invariant);
        if (!expr_is(shorter, true) && prove(before, term_defined(shorter))) VECTOR_PUSH(*invariants, shorter);
    }
    join_bounds(invariants);
    VECTOR_FREE(chosen);
    VECTOR_FREE(ordered);
}

static void drop_refuted(Search *search) {
    for (bool dropped = search->candidates.count; dropped;) {
        dropped = false;
        for (unsigned is_method = 0; is_method < 2; is_method++)
            VECTOR_EACH (method, search->entries)
                if (((*method)->name != SYMBOL("<init>")) == is_method) dropped |= check_method(search, *method);
    }
    // If no constructor returns, everything holds and nothing is worth saying.
    if (!possible(invariant_of(search, search->self))) search->candidates.count = 0;
}

void invariants_infer(Class *class, Exprs *invariants, Exprs *until_overflow) {
    Search search = {class, term_this(class), .assumes_no_wrap = true};
    find_entries(&search);
    drop_leaked_arrays(&search);
    if (search.fields.count)
        candidates_propose(class, &search.fields, &search.arrays, &search.entries, &search.candidates);
    drop_refuted(&search);
    Exprs likely = {0};
    VECTOR_EACH (candidate, search.candidates) VECTOR_PUSH(likely, *candidate);
    search.assumes_no_wrap = false;
    drop_refuted(&search);
    minimise(&search.candidates, expr_bool(true), invariants);
    if (likely.count > search.candidates.count)
        minimise(&likely, term_join(invariants->items, invariants->count, EXPR_AND), until_overflow);
    VECTOR_FREE(likely);
    VECTOR_FREE(search.fields);
    VECTOR_FREE(search.arrays);
    VECTOR_FREE(search.entries);
    VECTOR_FREE(search.candidates);
}
