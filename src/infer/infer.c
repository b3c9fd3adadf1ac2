// Runs the tests, chooses the methods to report, and infers for one class after another.
#include "infer/infer.h"

#include "base/files.h"
#include "base/seconds.h"
#include "base/text.h"
#include "infer/describe/describe.h"
#include "infer/terms/prove.h"
#include "machine/machine.h"
#include "machine/run.h"
#include "runtime/classes/application.h"
#include "runtime/classes/loader.h"

// The share of a time limit that the tests may use.
#define TESTS_SHARE 0.7

static void (*write_output)(int descriptor, const uint8_t *bytes, size_t size);

static void write_errors_only(int descriptor, const uint8_t *bytes, size_t size) {
    if (descriptor != 1) write_output(descriptor, bytes, size);
}

static bool matches(const Strings *patterns, const Method *method) {
    char *dotted = format_text("%s#%s", class_java_name(method->owner), method->name);
    text_replace(dotted, '$', '.');
    bool found = false;
    VECTOR_EACH (given, *patterns) {
        char *pattern = format_text("%s%s", *given, strchr(*given, '#') ? "" : "#*");
        text_replace(pattern, '$', '.');
        for (const char *name = dotted; name && !found; name = strchr(name, '.') ? strchr(name, '.') + 1 : NULL)
            found = text_matches(pattern, name);
        free(pattern);
    }
    free(dotted);
    return found;
}

static bool has_junit_annotation(const Method *method) {
    static const char *const annotations[] = {
        "Test",
        "Before",
        "After",
        "BeforeClass",
        "AfterClass",
        "Rule",
        "ClassRule",
        "runners/Parameterized$Parameters",
        "jupiter/api/Test",
        "jupiter/api/BeforeEach",
        "jupiter/api/AfterEach",
        "jupiter/api/BeforeAll",
        "jupiter/api/AfterAll",
        "jupiter/api/RepeatedTest",
        "jupiter/api/TestFactory",
        "jupiter/api/TestTemplate",
        "jupiter/params/ParameterizedTest",
    };
    for (size_t i = 0; i < COUNT_OF(annotations); i++)
        if (attributes_have_annotation(method->owner->file, method->member->attributes,
                                       symbol_format("Lorg/junit/%s;", annotations[i])))
            return true;
    return false;
}

static bool has_testng_annotation(const ClassFile *file, Attributes attributes) {
    static const char *const annotations[] = {
        "Test",         "DataProvider", "Factory",     "BeforeSuite", "AfterSuite",   "BeforeTest",  "AfterTest",
        "BeforeGroups", "AfterGroups",  "BeforeClass", "AfterClass",  "BeforeMethod", "AfterMethod",
    };
    for (size_t i = 0; i < COUNT_OF(annotations); i++)
        if (attributes_have_annotation(file, attributes, symbol_format("Lorg/testng/annotations/%s;", annotations[i])))
            return true;
    return false;
}

// TestNG's annotation on a class makes a test of each public method.
static bool is_for_framework(const Method *method) {
    const ClassFile *file = method->owner->file;
    return has_junit_annotation(method) || has_testng_annotation(file, method->member->attributes) ||
           (method->access & ACC_PUBLIC && has_testng_annotation(file, file->attributes));
}

static bool is_test_method(const Method *method) {
    const Class *owner = method->owner;
    for (uint16_t i = 0; method->name == SYMBOL("<init>") && i < owner->method_count; i++)
        if (owner->methods[i].member && is_for_framework(&owner->methods[i])) return true;
    if (is_for_framework(method)) return true;
    return method->name == SYMBOL("main") &&
           (method->descriptor == SYMBOL("([Ljava/lang/String;)V") || method->descriptor == SYMBOL("()V"));
}

// What javac adds to a class: bridges, lambdas' bodies, initialisers, an enum's methods, and a constructor for no
// fields.
static bool is_generated(const Method *method) {
    const Class *owner = method->owner;
    bool is_constructor = method->name == SYMBOL("<init>");
    if (method->access & ACC_SYNTHETIC || method->name == SYMBOL("<clinit>")) return true;
    if (owner->access & ACC_ENUM)
        return is_constructor || method->name == SYMBOL("values") || method->name == SYMBOL("valueOf");
    bool has_fields = false;
    for (uint16_t i = 0; i < owner->field_count; i++)
        has_fields |= !(owner->fields[i].access & (ACC_STATIC | ACC_SYNTHETIC));
    return is_constructor && !has_fields && method->argument_slots == 1;
}

static bool is_chosen(const Method *method, const InferOptions *options) {
    if (is_generated(method) || is_test_method(method) || matches(&options->exclude, method)) return false;
    if (options->include.count) return matches(&options->include, method);
    return class_is_of_application(method->owner);
}

static int compare_records(const void *first, const void *second) {
    const Method *one = (*(MethodRecord *const *)first)->method;
    const Method *other = (*(MethodRecord *const *)second)->method;
    int order = strcmp(one->owner->name, other->owner->name);
    return order ? order : (one > other) - (one < other);
}

static void choose_records(const InferOptions *options, MethodRecords *chosen) {
    VECTOR_EACH (record, method_records)
        if (is_chosen((*record)->method, options)) VECTOR_PUSH(*chosen, *record);
    if (chosen->count) qsort(chosen->items, chosen->count, sizeof *chosen->items, compare_records);
}

static json_t *describe_invariants(const Class *class, const Exprs *invariants, Strings *lines) {
    json_t *list = json_array();
    VECTOR_EACH (invariant, *invariants) {
        VECTOR_PUSH(*lines, describe_invariant(class, *invariant, true));
        char *java = describe_invariant(class, *invariant, false);
        json_array_append_new(list, json_string(java));
        free(java);
    }
    return list;
}

// Gives the invariants as one condition.
static Expr add_class(Inference *inference, Class *class, bool has_objects) {
    Exprs invariants = {0};
    Exprs until_overflow = {0};
    if (has_objects) invariants_infer(class, &invariants, &until_overflow);
    ClassContract entry = {{class_java_name(class), .file = class->file->source_file, .line = -1}};
    Printer printer = {class};
    print_identifier(&printer, class_java_name(class));
    char *name = printer_take(&printer);
    json_t *json = json_pack("{ss}", "name", name);
    json_object_set_new(json, "invariants", describe_invariants(class, &invariants, &entry.invariants));
    json_object_set_new(json, "until_overflow", describe_invariants(class, &until_overflow, &entry.until_overflow));
    json_array_append_new(json_object_get(inference->json, "classes"), json);
    free(name);
    VECTOR_PUSH(inference->classes, entry);
    Expr all = term_join(invariants.items, invariants.count, EXPR_AND);
    VECTOR_FREE(invariants);
    VECTOR_FREE(until_overflow);
    return all;
}

static bool has_instance_method(const MethodRecords *chosen, const Class *class) {
    VECTOR_EACH (record, *chosen)
        if ((*record)->method->owner == class && !((*record)->method->access & ACC_STATIC)) return true;
    return false;
}

static void add_method(Inference *inference, const MethodRecord *record, Expr invariant, bool refines) {
    const Method *method = record->method;
    ClassContract *class = &VECTOR_LAST(inference->classes);
    Contract contract;
    contract_infer(record, invariant, refines, &contract);
    MethodContract entry = {class->place, describe_signature(method)};
    entry.place.method = method->name;
    entry.place.descriptor = method->descriptor;
    // A constructor's code begins with its own line, but may go on with the fields' initialisers.
    entry.place.line = bytecode_line(method->member->code, 0);
    describe_briefly(&contract, refines, &entry.lines);
    describe_in_jml(&contract, &entry.jml);
    json_array_append_new(json_object_get(inference->json, "methods"), describe_in_json(&contract));
    VECTOR_PUSH(class->methods, entry);
    contract_free(&contract);
}

static RunOutcome run_tests(const Launch *launch, const InferOptions *options, int *exit_code, Error *error) {
    if (!machine_open(launch, PHASE_RUN, error)) return vm.stop == STOP_UNSUPPORTED ? RUN_INCOMPLETE : RUN_BAD_INPUT;
    if (options->memory_limit) machine_limit_heap(options->memory_limit);
    write_output = vm.output;
    vm.output = write_errors_only;
    record_start();
    return run_opened(options->time_limit * TESTS_SHARE, exit_code, error);
}

bool infer_program(const Launch *launch, const InferOptions *options, Result *result, Inference *inference,
                   Error *error) {
    double start = monotonic_seconds();
    double deadline = options->time_limit ? start + options->time_limit : 0;
    if (!solver_open(error)) return false;
    solver_counts_cpu_time = true;
    RunOutcome outcome = run_tests(launch, options, &inference->exit_code, error);
    if (outcome == RUN_BAD_INPUT) return false;
    MethodRecords chosen = {0};
    choose_records(options, &chosen);
    if (outcome == RUN_FINISHED && !chosen.count)
        return error_set(error,
                         options->include.count || options->exclude.count
                             ? "the tests called no method that --include and --exclude choose"
                             : "the tests called no method of their own code; name a library's classes with --include");
    if (outcome == RUN_INCOMPLETE)
        *result = (Result){VERDICT_INCOMPLETE, format_text("the tests did not finish: %s", error->text)};
    inference->json = json_pack("{s[]s[]}", "methods", "classes");
    Expr invariant = 0;
    prove_set_deadline(deadline);
    for (size_t i = 0; i < chosen.count; i++) {
        Class *class = chosen.items[i]->method->owner;
        prove_allow((Allowance){0});
        if (!i || class != chosen.items[i - 1]->method->owner)
            invariant = add_class(inference, class, has_instance_method(&chosen, class));
        prove_allow((Allowance){0});
        add_method(inference, chosen.items[i], invariant, options->refines);
    }
    VECTOR_FREE(chosen);
    result->statistics.seconds = monotonic_seconds() - start;
    if (deadline && start + result->statistics.seconds > deadline && !result->reason) {
        result->verdict = VERDICT_INCOMPLETE;
        result->reason = format_text("the time limit of %g s was reached, so some contracts are not simplified",
                                     options->time_limit);
    }
    return true;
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
        strings_free(&class->until_overflow);
    }
    VECTOR_FREE(inference->classes);
    json_decref(inference->json);
}
