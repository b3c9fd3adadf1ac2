#include "infer/trials/guard.h"

#include "base/files.h"
#include "base/text.h"
#include "infer/trials/guest.h"
#include "infer/trials/rerun.h"
#include "infer/trials/standby.h"
#include "runtime/classes/application.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/test_frameworks.h"

// The order of a reply's verdicts. The cases follow, then the invariants, then those until an overflow.
enum { CLAUSE_PURE, CLAUSE_REQUIRES, CLAUSE_FIRST_CASE };
enum { MOST_OBSTACLES = 20 };

// The second run has no recorder, so it is the quicker one.
static const double LEAST_SECONDS = 60, MOST_RATIO = 3, ENOUGH_SECONDS = 2, ENOUGH_RATIO = 0.25;

// A method of the request, with the worst verdict on each clause: NULL, true, or how it failed.
typedef struct {
    const MethodRecord *record;
    Subject *subject;
    SubjectMethod *method;
    const json_t **verdicts;
} Entry;

typedef VECTOR(Entry) Entries;

static size_t invariant_count(const Subject *subject) {
    return subject->invariants.count + subject->until_overflow.count;
}

static size_t clause_count(const Entry *entry) {
    return CLAUSE_FIRST_CASE + entry->method->contract.cases.count + invariant_count(entry->subject);
}

static bool has_clauses(const Subject *subject, const SubjectMethod *method) {
    const Method *code = method->record->method;
    return method->contract.cases.count || method->contract.is_pure ||
           (invariant_count(subject) && !(code->access & (ACC_PRIVATE | ACC_STATIC)));
}

static Symbol outermost_name(const Class *class) {
    const char *simple = path_name(class->name);
    return symbol_of_bytes(class->name, (size_t)(simple - class->name) + 1 + strcspn(simple + 1, "$"));
}

// Inputs are made from the classes beside the subjects, but not from those of the tests.
static bool offers_inputs(const Class *class, const Subjects *subjects) {
    if (class->in_jdk || !class->file || !class->source || class->is_hidden || class->original) return false;
    bool is_beside = class_is_of_application(class);
    VECTOR_EACH (subject, *subjects) {
        if (subject->class == class) return true;
        is_beside |= subject->class->source == class->source;
    }
    const Class *outermost = is_beside ? loader_peek(class, outermost_name(class)) : NULL;
    return outermost && !class_declares_tests(outermost) && !class_declares_tests(class) &&
           !text_starts_with(class->name, "cupper/contracts/");
}

static json_t *key_of(const Method *method) {
    Strings types = {0};
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type))
        VECTOR_PUSH(types, descriptor_source_name(type));
    char *list = text_join(&types, ",");
    json_t *key = json_sprintf("%s#%s(%s)", class_java_name(method->owner), method->name, list);
    free(list);
    VECTOR_FREE(types);
    return key;
}

static json_t *add_entry(json_t *methods, Entries *entries, Entry entry) {
    json_t *firsts = json_array();
    VECTOR_EACH (name, entry.record->first_calls) json_array_append_new(firsts, json_integer((json_int_t)*name));
    json_t *json = json_pack("{sIso}", "id", (json_int_t)entry.record->method->id, "firsts", firsts);
    json_array_append_new(methods, json);
    VECTOR_PUSH(*entries, entry);
    return json;
}

static void ask_for_arguments(json_t *material, const Subjects *subjects, json_t *methods, Entries *entries) {
    Map offering = {0}, numbers = {0};
    for (size_t i = 0; i < loader_class_count(); i++) {
        const Class *class = loader_class_at(i);
        if (!offers_inputs(class, subjects)) continue;
        *map_slot(&offering, handle_of(class)) = true;
        json_array_append_new(material, json_string(class_java_name(class)));
    }
    for (size_t i = 0; i < entries->count; i++)
        *map_slot(&numbers, handle_of(entries->items[i].record->method)) = i + 1;
    VECTOR_EACH (record, method_records) {
        const Method *method = (*record)->method;
        if (!map_get(&offering, handle_of(method->owner)) || method->descriptor[1] == ')' ||
            method->access & ACC_SYNTHETIC)
            continue;
        uint64_t number = map_get(&numbers, handle_of(method));
        json_t *json = number ? json_array_get(methods, number - 1) : add_entry(methods, entries, (Entry){*record});
        json_object_set_new(json, "key", key_of(method));
    }
    map_free(&offering);
    map_free(&numbers);
}

static json_t *make_request(const Guarding *guard, Subjects *subjects, Entries *entries) {
    json_t *methods = json_array(), *classes = json_array();
    VECTOR_EACH (subject, *subjects) {
        if (subject->is_guarded) continue;
        VECTOR_EACH (method, subject->methods) {
            method->calls_checked = method->paths_checked = method->clauses_checked = method->clauses_unchecked = 0;
            if (!has_clauses(subject, method)) continue;
            json_t *json = add_entry(methods, entries, (Entry){method->record, subject, method});
            VECTOR_LAST(*entries).verdicts = allocate(clause_count(&VECTOR_LAST(*entries)) * sizeof(json_t *));
            json_object_set(json, "contract", method->json);
            json_object_set_new(json, "class", json_integer((json_int_t)json_array_size(classes)));
        }
        json_array_append_new(classes, subject_json(subject));
    }
    if (guard->material) ask_for_arguments(guard->material, subjects, methods, entries);
    return json_pack("{sosososf}", "methods", methods, "classes", classes, "packages", guest_closed_packages(),
                     "enough", ENOUGH_SECONDS + ENOUGH_RATIO * guard->test_seconds);
}

static void add_once(json_t *list, json_t *text, size_t most) {
    bool is_new = json_array_size(list) < most;
    for (size_t i = 0; is_new && i < json_array_size(list); i++) is_new = !json_equal(json_array_get(list, i), text);
    if (is_new) json_array_append(list, text);
    json_decref(text);
}

static json_t *about(const Entry *entry, const json_t *text) {
    const Method *method = entry->record->method;
    return json_sprintf("%s#%s: %s", class_java_name(method->owner), method->name, json_string_value(text));
}

static void read_reply(Guarding *guard, const json_t *request, const json_t *reply, const Entries *entries) {
    size_t index = (size_t)json_integer_value(json_object_get(reply, "method"));
    INVARIANT(index < entries->count);
    const Entry *entry = &entries->items[index];
    const json_t *verdicts = json_object_get(reply, "verdicts"), *arguments = json_object_get(reply, "arguments");
    const json_t *key = json_object_get(json_array_get(json_object_get(request, "methods"), index), "key");
    if (json_object_get(reply, "obstacle"))
        add_once(guard->obstacles, about(entry, json_object_get(reply, "obstacle")), MOST_OBSTACLES);
    if (arguments)
        json_array_append_new(guard->material,
                              json_sprintf("%s%s", json_string_value(key), json_string_value(arguments)));
    if (!verdicts) return;
    INVARIANT(json_array_size(verdicts) <= clause_count(entry));
    entry->method->calls_checked++;
    entry->method->paths_checked += json_is_true(json_object_get(reply, "is_first"));
    for (size_t i = 0; i < json_array_size(verdicts); i++) {
        const json_t *verdict = json_array_get(verdicts, i);
        if (!json_is_false(verdict) && !json_is_string(entry->verdicts[i])) entry->verdicts[i] = verdict;
    }
}

static bool fails(Guarding *guard, const Entry *entry, size_t clause) {
    const json_t *verdict = entry->verdicts[clause];
    if (json_is_string(verdict)) json_array_append_new(guard->dropped, about(entry, verdict));
    return json_is_string(verdict);
}

// `requires` only sums up the cases that return, so if it is false by itself none of them is to be trusted.
static void judge_method(Guarding *guard, const Entry *entry) {
    SubjectMethod *method = entry->method;
    Contract *contract = &method->contract;
    INVARIANT(json_array_size(json_object_get(method->json, "cases")) == contract->cases.count);
    for (size_t i = 0; i < CLAUSE_FIRST_CASE + contract->cases.count; i++) {
        if (i == CLAUSE_PURE ? contract->is_pure : i != CLAUSE_REQUIRES || !expr_is(contract->requires, false))
            ++*(entry->verdicts[i] ? &method->clauses_checked : &method->clauses_unchecked);
    }
    bool is_impure = fails(guard, entry, CLAUSE_PURE), may_throw = fails(guard, entry, CLAUSE_REQUIRES), drops = false;
    bool *is_dropped = allocate(contract->cases.count + 1);
    for (size_t i = 0; i < contract->cases.count; i++) {
        is_dropped[i] =
            fails(guard, entry, CLAUSE_FIRST_CASE + i) || (may_throw && !contract->cases.items[i].path.thrown);
        drops |= is_dropped[i];
    }
    if (is_impure) contract->is_pure = contract->is_purity_proved = false;
    prove_allow((Allowance){0});
    if (drops) contract_drop_cases(contract, is_dropped, CONTRADICTED);
    if (drops || is_impure) subject_describe(method);
    free(is_dropped);
}

static bool has_wrapped(const Class *class) {
    VECTOR_EACH (record, method_records) {
        const Method *method = (*record)->method;
        if ((*record)->wrapped && ((*record)->wrote || method->name[0] == '<') &&
            (outermost_name(method->owner) == outermost_name(class) || class_is_subtype(method->owner, class)))
            return true;
    }
    return false;
}

// `first` counts the subject's invariants before these.
static size_t count_kept(Guarding *guard, Subject *subject, const Entries *entries, Exprs *invariants, size_t first) {
    bool is_excused = invariants == &subject->until_overflow && invariants->count && has_wrapped(subject->class);
    size_t kept = 0;
    for (size_t i = 0; i < invariants->count; i++) {
        bool is_checked = false, is_false = false;
        VECTOR_EACH (entry, *entries) {
            if (entry->subject != subject || is_false || is_excused) continue;
            size_t clause = CLAUSE_FIRST_CASE + entry->method->contract.cases.count + first + i;
            is_checked |= entry->verdicts[clause] != NULL;
            is_false = fails(guard, entry, clause);
        }
        subject->invariants_checked += is_checked && !is_false;
        guard->dropped_invariants += is_false;
        if (!is_false) invariants->items[kept++] = invariants->items[i];
    }
    return kept;
}

static void judge_subject(Guarding *guard, Subject *subject, const Entries *entries) {
    subject->invariants_checked = 0;
    size_t strict = count_kept(guard, subject, entries, &subject->invariants, 0);
    subject->until_overflow.count =
        count_kept(guard, subject, entries, &subject->until_overflow, subject->invariants.count);
    subject->is_stale = strict < subject->invariants.count;
    subject->invariants.count = strict;
    subject->is_guarded = true;
    VECTOR_EACH (entry, *entries)
        if (entry->subject == subject && !subject->is_stale) judge_method(guard, entry);
}

bool guard_subjects(Guarding *guard, Subjects *subjects) {
    if (!guard->dropped) guard->dropped = json_array(), guard->obstacles = json_array();
    Entries entries = {0};
    json_t *request = make_request(guard, subjects, &entries);
    double seconds = LEAST_SECONDS + MOST_RATIO * guard->test_seconds;
    if (guard->most_seconds && guard->most_seconds < seconds) seconds = guard->most_seconds;
    bool is_finished = true, is_any_stale = false;
    json_t *replies = entries.count ? standby_run(rerun_tests, request, seconds, &is_finished) : NULL;
    guard->is_cut_short |= !is_finished;
    for (size_t i = 0; replies && i < json_array_size(replies); i++)
        read_reply(guard, request, json_array_get(replies, i), &entries);
    guard->material = NULL;
    VECTOR_EACH (subject, *subjects) {
        if (!subject->is_guarded) judge_subject(guard, subject, &entries);
        is_any_stale |= subject->is_stale;
    }
    VECTOR_EACH (entry, entries) free(entry->verdicts);
    VECTOR_FREE(entries);
    json_decref(replies);
    json_decref(request);
    return is_any_stale;
}

json_t *guard_conclude(Guarding *guard, const Subjects *subjects) {
    size_t checked = guard->dropped_invariants, unchecked = 0, calls = 0, paths = 0, paths_checked = 0;
    VECTOR_EACH (subject, *subjects) {
        checked += subject->invariants_checked;
        unchecked += invariant_count(subject) - subject->invariants_checked;
        VECTOR_EACH (method, subject->methods) {
            checked += method->clauses_checked;
            unchecked += method->clauses_unchecked;
            calls += method->calls_checked;
            paths_checked += method->paths_checked;
            if (method->calls_checked || has_clauses(subject, method)) paths += method->record->traces.count;
        }
    }
    return json_pack("{sIsIsIsIsIsIsoso}", "checked", (json_int_t)checked, "dropped",
                     (json_int_t)json_array_size(guard->dropped), "unchecked", (json_int_t)unchecked, "calls",
                     (json_int_t)calls, "paths", (json_int_t)paths_checked, "paths_unchecked",
                     (json_int_t)(paths - paths_checked), "contradictions", guard->dropped, "obstacles",
                     guard->obstacles);
}
