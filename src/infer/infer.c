// Runs the tests, infers for one class after another, and has the guard check it.
#include "infer/infer.h"

#include "base/files.h"
#include "base/seconds.h"
#include "base/text.h"
#include "infer/choosing.h"
#include "infer/describe/describe.h"
#include "infer/terms/prove.h"
#include "infer/trials/against.h"
#include "infer/trials/calls.h"
#include "infer/trials/guard.h"
#include "infer/trials/junit_tests.h"
#include "infer/trials/standby.h"
#include "infer/trials/testimony.h"
#include "infer/trials/witness.h"
#include "machine/machine.h"
#include "machine/run.h"
#include "runtime/classes/loader.h"

#include <math.h>

// The share of a time limit that the tests may use.
#define TESTS_SHARE 0.7
// And what the guard gets even if nothing is left.
#define GUARD_SHARE 0.1
#define LEAST_GUARD_SECONDS 1.0

static void (*write_output)(int descriptor, const uint8_t *bytes, size_t size);

static void write_errors_only(int descriptor, const uint8_t *bytes, size_t size) {
    if (descriptor != 1) write_output(descriptor, bytes, size);
}

static int compare_records(const void *first, const void *second) {
    const Method *one = (*(MethodRecord *const *)first)->method;
    const Method *other = (*(MethodRecord *const *)second)->method;
    int order = strcmp(one->owner->name, other->owner->name);
    return order ? order : (one > other) - (one < other);
}

static void choose_records(const InferOptions *options, MethodRecords *chosen) {
    VECTOR_EACH (record, method_records)
        if (method_is_chosen((*record)->method, options)) VECTOR_PUSH(*chosen, *record);
    if (chosen->count) qsort(chosen->items, chosen->count, sizeof *chosen->items, compare_records);
}

static void gather_subjects(const MethodRecords *chosen, Subjects *subjects) {
    VECTOR_EACH (record, *chosen) {
        Class *class = (*record)->method->owner;
        if (!subjects->count || VECTOR_LAST(*subjects).class != class) VECTOR_PUSH(*subjects, (Subject){class});
        VECTOR_PUSH(VECTOR_LAST(*subjects).methods, (SubjectMethod){*record});
    }
}

static bool has_instance_method(const Subject *subject) {
    VECTOR_EACH (method, subject->methods)
        if (!(method->record->method->access & ACC_STATIC)) return true;
    return false;
}

static void infer_guarded(Subjects *subjects, const InferOptions *options, double deadline, Guarding *guard) {
    VECTOR_EACH (subject, *subjects) {
        prove_allow((Allowance){0});
        if (has_instance_method(subject))
            invariants_infer(subject->class, &subject->invariants, &subject->until_overflow);
        subject_infer(subject, options->refines);
    }
    for (bool is_any_stale = true; is_any_stale;) {
        double least = fmax(GUARD_SHARE * options->time_limit, LEAST_GUARD_SECONDS);
        guard->most_seconds = deadline ? fmax(deadline - monotonic_seconds(), least) : 0;
        is_any_stale = guard_subjects(guard, subjects);
        VECTOR_EACH (subject, *subjects)
            if (subject->is_stale) subject_infer(subject, options->refines);
    }
}

static void add_method(ClassContract *class, const SubjectMethod *inferred, bool refines) {
    const Method *method = inferred->record->method;
    MethodContract entry = {class->place, describe_signature(method)};
    entry.place.method = method->name;
    entry.place.descriptor = method->descriptor;
    // A constructor's code begins with its own line, but may go on with the fields' initialisers.
    entry.place.line = bytecode_line(method->member->code, 0);
    prove_allow(inferred->spent);
    describe_briefly(&inferred->contract, refines, &entry.lines);
    describe_in_jml(&inferred->contract, &entry.jml);
    VECTOR_PUSH(class->methods, entry);
}

static void add_class(Inference *inference, const Subject *subject, bool refines) {
    const Class *class = subject->class;
    ClassContract entry = {{class_java_name(class), .file = class->file->source_file, .line = -1}};
    prove_allow((Allowance){0});
    VECTOR_EACH (invariant, subject->invariants)
        VECTOR_PUSH(entry.invariants, describe_invariant(class, *invariant, true));
    VECTOR_EACH (invariant, subject->invariants) VECTOR_PUSH(entry.jml, describe_invariant_in_jml(class, *invariant));
    VECTOR_EACH (invariant, subject->until_overflow)
        VECTOR_PUSH(entry.until_overflow, describe_invariant(class, *invariant, true));
    VECTOR_EACH (method, subject->methods) add_method(&entry, method, refines);
    VECTOR_PUSH(inference->classes, entry);
}

static bool is_witnessed(const Method *method, const void *options) {
    return method->member && method_is_chosen(method, options);
}

static RunOutcome run_tests(const Launch *launch, const InferOptions *options, const json_t *old, int *exit_code,
                            Error *error) {
    if (!machine_open(launch, PHASE_RUN, error)) return vm.stop == STOP_UNSUPPORTED ? RUN_INCOMPLETE : RUN_BAD_INPUT;
    if (options->memory_limit) machine_limit_heap(options->memory_limit);
    if (!standby_open(error)) return RUN_BAD_INPUT;
    write_output = vm.output;
    vm.output = write_errors_only;
    record_start(call_name);
    if (old || options->writes_json) witness_start(is_witnessed, options, old);
    return run_opened(options->time_limit * TESTS_SHARE, exit_code, error);
}

static void note_incomplete(Result *result, char *reason) {
    if (result->reason)
        free(reason);
    else
        *result = (Result){VERDICT_INCOMPLETE, reason};
}

static void add_findings(const json_t *outcome, const char *kind, Result *result) {
    const json_t *entries = json_object_get(outcome, kind);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        Finding finding = {FINDING_PROPERTY};
        const char *method = json_string_value(json_object_get(json_array_get(entries, i), "method"));
        finding_set_property(&finding, symbol_format("%s: %s", kind, method));
        VECTOR_PUSH(result->findings, finding);
        result->verdict = VERDICT_ERROR;
    }
}

static json_t *compare(Against against, const InferOptions *options, const Subjects *subjects, Result *result) {
    const json_t *methods = json_object_get(against.old, "methods");
    bool *is_chosen = allocate(json_array_size(methods));
    size_t chosen = 0;
    for (size_t i = 0; i < json_array_size(methods); i++) {
        const char *class = json_string_value(json_object_get(json_array_get(methods, i), "class"));
        const char *name = json_string_value(json_object_get(json_array_get(methods, i), "name"));
        is_chosen[i] = subjects->count && name_is_chosen(class, name, options);
        chosen += is_chosen[i];
    }
    against.is_chosen = is_chosen;
    json_t *outcome = against_compare(&against, subjects);
    free(is_chosen);
    size_t undecided = json_array_size(json_object_get(outcome, "undecided"));
    if (undecided)
        note_incomplete(result,
                        format_text("%zu method%s could not be compared", undecided, undecided == 1 ? "" : "s"));
    if (!chosen) note_incomplete(result, format_text("%s has none of the chosen methods", options->old_result));
    add_findings(outcome, "changed", result);
    add_findings(outcome, "removed", result);
    return outcome;
}

static bool infer_with(const json_t *old, const Launch *launch, const InferOptions *options, Result *result,
                       Inference *inference, Error *error) {
    double start = monotonic_seconds();
    double deadline = options->time_limit ? start + options->time_limit : 0;
    if (!solver_open(error)) return false;
    solver_counts_cpu_time = true;
    RunOutcome outcome = run_tests(launch, options, old, &inference->exit_code, error);
    if (outcome == RUN_BAD_INPUT) return false;
    MethodRecords chosen = {0};
    choose_records(options, &chosen);
    if (outcome == RUN_FINISHED && !chosen.count)
        return error_set(error,
                         options->include.count || options->exclude.count
                             ? "the tests called no method that --include and --exclude choose"
                             : "the tests called no method of their own code; name a library's classes with --include");
    if (outcome == RUN_INCOMPLETE) note_incomplete(result, format_text("the tests did not finish: %s", error->text));
    Subjects subjects = {0};
    gather_subjects(&chosen, &subjects);
    VECTOR_FREE(chosen);
    if (old || options->tests_folder) inference->material = json_array();
    Guarding guard = {monotonic_seconds() - start, .material = inference->material};
    prove_set_deadline(deadline);
    infer_guarded(&subjects, options, deadline, &guard);
    VECTOR_EACH (subject, subjects) add_class(inference, subject, options->refines);
    testimony_attach(&subjects);
    VECTOR_EACH (subject, subjects)
        if (options->writes_json && !options->refines) subject_add_untested(subject);
    inference->json = subjects_json(&subjects);
    json_object_set_new(inference->json, "guard", guard_conclude(&guard, &subjects));
    if (deadline && monotonic_seconds() > deadline)
        note_incomplete(result, format_text("the time limit of %g s was reached, so some contracts are not simplified",
                                            options->time_limit));
    if (guard.is_cut_short)
        note_incomplete(result,
                        format_text("the second run of the tests did not end, so some clauses are not checked"));
    Against against = {old, NULL, inference->material, &launch->properties, deadline};
    if (old) json_object_set_new(inference->json, "against", compare(against, options, &subjects, result));
    subjects_free(&subjects);
    result->statistics.seconds = monotonic_seconds() - start;
    return true;
}

bool infer_program(const Launch *launch, const InferOptions *options, Result *result, Inference *inference,
                   Error *error) {
    if (options->tests_folder && !folder_create(options->tests_folder, error)) return false;
    json_t *old = options->old_result ? against_read(options->old_result, error) : NULL;
    bool is_done = (old || !options->old_result) && infer_with(old, launch, options, result, inference, error);
    json_decref(old);
    witness_free();
    if (!is_done) standby_close();
    return is_done;
}

bool inference_write_tests(const Inference *inference, const char *folder, size_t *count, Error *error) {
    *count = 0;
    return !inference->classes.count || junit_tests_write(folder, inference->json, inference->material, count, error);
}

void inference_free(Inference *inference) {
    VECTOR_EACH (class, inference->classes) {
        VECTOR_EACH (method, class->methods) {
            free(method->signature);
            strings_free(&method->lines);
            specification_free(&method->jml);
        }
        VECTOR_FREE(class->methods);
        strings_free(&class->invariants);
        strings_free(&class->jml);
        strings_free(&class->until_overflow);
    }
    VECTOR_FREE(inference->classes);
    json_decref(inference->json);
    json_decref(inference->material);
    standby_close();
}
