// A first pass settles the methods whose new contracts imply their old ones. The others share the trials of a second.
#include "infer/trials/against.h"

#include "base/files.h"
#include "base/seconds.h"
#include "base/text.h"
#include "infer/describe/describe.h"
#include "infer/trials/guard.h"
#include "infer/trials/guest.h"
#include "infer/trials/questions.h"
#include "infer/trials/standby.h"
#include "infer/trials/testimony.h"
#include "machine/launch_json.h"
#include "machine/machine.h"
#include "runtime/memory/guest_string.h"

enum { LARGEST_RESULT = 1 << 30, HEAP_FOR_TRIALS = 256 << 20 };
enum { TRIALS_IN_ALL = 30000, FEWEST_TRIALS = 100, MOST_TRIALS = 5000 };
static const double SECONDS_FOR_A_METHOD = 120;

static bool is_well_formed(json_t *method) {
    const char *text = NULL;
    json_t *parameters = NULL, *cases = NULL;
    bool is = json_unpack(method, "{sssssssoso}", "class", &text, "name", &text, "returns", &text, "parameters",
                          &parameters, "cases", &cases) == 0 &&
              json_is_array(parameters) && json_is_array(cases);
    for (size_t i = 0; is && i < json_array_size(parameters); i++)
        is = json_unpack(json_array_get(parameters, i), "{ssss}", "name", &text, "type", &text) == 0;
    for (size_t i = 0; is && i < json_array_size(cases); i++)
        is = json_unpack(json_array_get(cases, i), "{ss}", "when", &text) == 0;
    return is;
}

json_t *against_read(const char *path, Error *error) {
    Bytes content = {0};
    bool is_read = file_read(path, LARGEST_RESULT, &content, error);
    json_t *json = is_read ? json_from_file_content(content.items, content.count) : NULL;
    VECTOR_FREE(content);
    const json_t *methods = json_object_get(json, "methods");
    if (is_read && !json_array_size(methods))
        is_read = error_set(error, "%s has no contracts; --against takes what `cupper infer --json` wrote", path);
    if (is_read && json_integer_value(json_object_get(json, "format")) > 1)
        is_read = error_set(error, "%s was written by a later release of cupper", path);
    for (size_t i = 0; is_read && i < json_array_size(methods); i++)
        is_read =
            is_well_formed(json_array_get(methods, i)) || error_set(error, "method %zu of %s is damaged", i + 1, path);
    if (!is_read) json_decref(json);
    return is_read ? json : NULL;
}

static json_t *undecided(const char *reason) { return json_pack("{ssss}", "status", "undecided", "reason", reason); }

static json_t *compare_method(json_int_t index, json_int_t trials) {
    GuestCall call = {vm.threads[0], .fuel = FUEL_FOR_READING};
    json_t *questions = guest_call(&call, "Comparison.ask", (Slot[]){guest_box('J', (Slot)index)});
    json_t *answers = json_array();
    for (size_t i = 0; i < json_array_size(questions); i++)
        json_array_append_new(answers, question_answer(json_array_get(questions, i)));
    json_t *goes_on =
        questions ? guest_call(&call, "Comparison.answer", (Slot[]){guest_json(answers), guest_box('J', (Slot)trials)})
                  : NULL;
    json_decref(questions);
    json_decref(answers);
    if (!goes_on) return undecided(symbol_format("its contracts cannot be compared: %s", call.failure.text));
    GuestCall step = {vm.threads[0], .fuel = FUEL_FOR_A_TRIAL};
    while (!json_is_false(goes_on)) {
        goes_on = guest_call(&step, "Comparison.step", NULL);
        if (!goes_on) json_decref(guest_call(&call, "Comparison.forgetStep", (Slot[]){string_new(step.failure.text)}));
    }
    json_t *verdict = guest_call(&call, "Comparison.verdict", NULL);
    return verdict ? verdict : undecided(call.failure.text);
}

// A job, which replies with a verdict for each of the `indexes`.
static void compare_methods(const json_t *request) {
    GuestCall call = {vm.threads[0], .fuel = FUEL_FOR_READING};
    double deadline = json_number_value(json_object_get(request, "deadline"));
    const json_t *indexes = json_object_get(request, "indexes");
    if (vm.heap_limit > MOVABLE_START + HEAP_FOR_TRIALS) machine_limit_heap(HEAP_FOR_TRIALS);
    bool is_open = guest_open("Comparison", json_object_get(request, "packages"), &call.failure) &&
                   guest_call(&call, "Comparison.open", (Slot[]){guest_json(request)});
    for (size_t i = 0; i < json_array_size(indexes); i++) {
        double left = deadline ? deadline - monotonic_seconds() : SECONDS_FOR_A_METHOD;
        standby_allow(left > 0 && left < SECONDS_FOR_A_METHOD ? left : SECONDS_FOR_A_METHOD);
        standby_reply(!is_open    ? undecided(symbol_format("the old result cannot be read: %s", call.failure.text))
                      : left <= 0 ? undecided("the time limit was reached")
                                  : compare_method(json_integer_value(json_array_get(indexes, i)),
                                                   json_integer_value(json_object_get(request, "trials"))));
    }
}

// Consumes the indexes. A method on which the job ends is left undecided, and another job takes the rest.
static void run_pass(json_t *request, json_t *indexes, json_int_t trials, json_t *verdicts) {
    json_object_set_new(request, "indexes", indexes);
    json_object_set_new(request, "trials", json_integer(trials));
    while (json_array_size(indexes)) {
        bool is_finished = false;
        json_t *replies = standby_run(compare_methods, request, SECONDS_FOR_A_METHOD, &is_finished);
        if (!is_finished) json_array_append_new(replies, undecided("its trials did not end in time"));
        for (size_t i = 0; i < json_array_size(replies) && json_array_size(indexes); i++) {
            json_array_set(verdicts, (size_t)json_integer_value(json_array_get(indexes, 0)),
                           json_array_get(replies, i));
            json_array_remove(indexes, 0);
        }
        json_decref(replies);
    }
}

// The tests may take other paths now, so the new contract is wanted for those that they do not take.
static void add_refinement(json_t *methods, size_t index, const Subjects *subjects) {
    size_t rest = index;
    const Subject *subject = subjects->items;
    for (; rest >= subject->methods.count; subject++) rest -= subject->methods.count;
    const SubjectMethod *method = &subject->methods.items[rest];
    if (expr_is(method->contract.uncovered, false)) return;
    Contract refined;
    prove_allow((Allowance){0});
    contract_infer(method->record, term_join(subject->invariants.items, subject->invariants.count, EXPR_AND), true,
                   &refined);
    // What the guard has dropped would be back among these.
    size_t kept = 0;
    VECTOR_EACH (item, refined.cases) {
        if (!item->is_tested || !strings_contain(&method->contract.gaps, CONTRADICTED))
            refined.cases.items[kept++] = *item;
        else
            effects_free(&item->path.effects);
    }
    refined.cases.count = kept;
    json_t *copy = json_copy(json_array_get(methods, index));
    json_object_set_new(copy, "refined", describe_in_json(&refined));
    json_array_set_new(methods, index, copy);
    contract_free(&refined);
}

static bool has_status(const json_t *verdict, const char *status) {
    const char *own = json_string_value(json_object_get(verdict, "status"));
    return own && strcmp(own, status) == 0;
}

static json_t *find_verdicts(const Against *against, const Subjects *subjects, json_t *present) {
    json_t *request = json_pack("{sOsOsOsososf}", "old", against->old, "new", present, "material", against->material,
                                "properties", strings_to_json(against->properties), "packages", guest_closed_packages(),
                                "deadline", against->deadline);
    json_t *verdicts = json_array(), *chosen = json_array(), *open = json_array();
    size_t count = json_array_size(json_object_get(against->old, "methods"));
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(verdicts, json_null());
        if (against->is_chosen[i]) json_array_append_new(chosen, json_integer((json_int_t)i));
    }
    run_pass(request, chosen, 0, verdicts);
    for (size_t i = 0; i < count; i++) {
        const json_t *verdict = json_array_get(verdicts, i);
        if (!has_status(verdict, "open")) continue;
        json_array_append_new(open, json_integer((json_int_t)i));
        json_int_t index = json_integer_value(json_object_get(verdict, "present"));
        if (index >= 0) add_refinement(json_object_get(present, "methods"), (size_t)index, subjects);
    }
    json_int_t share = TRIALS_IN_ALL / (json_int_t)(json_array_size(open) + 1);
    run_pass(request, open,
             share < FEWEST_TRIALS ? FEWEST_TRIALS
             : share > MOST_TRIALS ? MOST_TRIALS
                                   : share,
             verdicts);
    json_decref(request);
    return verdicts;
}

// "a.B#name(int, a.C)"
static Symbol name_of(const json_t *method) {
    const json_t *parameters = json_object_get(method, "parameters");
    Strings types = {0};
    for (size_t i = 0; i < json_array_size(parameters); i++)
        VECTOR_PUSH(types, json_string_value(json_object_get(json_array_get(parameters, i), "type")));
    char *list = text_join(&types, ", ");
    Symbol name = symbol_format("%s#%s(%s)", json_string_value(json_object_get(method, "class")),
                                json_string_value(json_object_get(method, "name")), list);
    free(list);
    VECTOR_FREE(types);
    return name;
}

// A method that other packages cannot call may have been given another result, or its parameters in another order.
static bool is_same_kind(const json_t *old, const json_t *present) {
    const json_t *olds = json_object_get(old, "parameters"), *news = json_object_get(present, "parameters");
    for (size_t i = 0; !json_is_true(json_object_get(old, "exported")) && i < json_array_size(olds); i++) {
        for (size_t j = 0; j < json_array_size(news); j++)
            if (i != j && json_equal(json_array_get(olds, i), json_array_get(news, j))) return false;
    }
    return json_equal(json_object_get(old, "returns"), json_object_get(present, "returns"));
}

static const SubjectMethod *method_named(const Subjects *subjects, Symbol name) {
    VECTOR_EACH (subject, *subjects) {
        VECTOR_EACH (method, subject->methods)
            if (name_of(method->json) == name) return method;
    }
    return NULL;
}

// A made-up input is the better evidence, since it can be run by itself.
static void add_testimony(const Against *against, const Subjects *subjects, json_t *verdicts) {
    for (size_t i = 0; i < json_array_size(verdicts); i++) {
        const json_t *old = json_array_get(json_object_get(against->old, "methods"), i);
        const json_t *verdict = json_array_get(verdicts, i);
        if (!json_object_get(old, "observations") || json_is_null(verdict) || has_status(verdict, "changed")) continue;
        const SubjectMethod *present = method_named(subjects, name_of(old));
        json_t *change =
            present && is_same_kind(old, present->json) ? testimony_of_change(against->old, old, present) : NULL;
        if (change) json_array_set_new(verdicts, i, change);
    }
}

json_t *against_compare(const Against *against, const Subjects *subjects) {
    json_t *present = subjects_json(subjects), *verdicts = find_verdicts(against, subjects, present);
    add_testimony(against, subjects, verdicts);
    json_t *outcome = json_pack("{s[]s[]s[]s[]s[]s[]s[]}", "changed", "removed", "undecided", "same", "without_case",
                                "gone", "added");
    const json_t *olds = json_object_get(against->old, "methods"), *news = json_object_get(present, "methods");
    Map known = {0};
    for (size_t i = 0; i < json_array_size(olds); i++) {
        json_t *verdict = json_array_get(verdicts, i);
        Symbol name = name_of(json_array_get(olds, i));
        *map_slot(&known, handle_of(name)) = true;
        if (json_is_null(verdict)) continue;
        json_t *entry = json_pack("{ss}", "method", name);
        json_object_update(entry, verdict);
        json_object_del(entry, "status");
        json_array_append_new(json_object_get(outcome, json_string_value(json_object_get(verdict, "status"))), entry);
    }
    for (size_t i = 0; i < json_array_size(news); i++) {
        Symbol name = name_of(json_array_get(news, i));
        if (!map_get(&known, handle_of(name)))
            json_array_append_new(json_object_get(outcome, "added"), json_pack("{ss}", "method", name));
    }
    map_free(&known);
    json_decref(verdicts);
    json_decref(present);
    return outcome;
}
