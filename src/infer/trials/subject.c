#include "infer/trials/subject.h"

#include "infer/describe/describe.h"
#include "infer/trials/digest.h"
#include "runtime/classes/loader.h"

#include <inttypes.h>

enum { MOST_UNTESTED_PATHS = 24 };

void subject_describe(SubjectMethod *method) {
    const Method *code = method->record->method;
    json_decref(method->json);
    prove_allow(method->spent);
    method->json = describe_in_json(&method->contract);
    bool is_exported = code->access & (ACC_PUBLIC | ACC_PROTECTED) && code->owner->access & ACC_PUBLIC;
    json_object_set_new(method->json, "exported", json_boolean(is_exported));
    json_object_set_new(method->json, "code", json_sprintf("%016" PRIx64, code_digest(code)));
}

void subject_infer(Subject *subject, bool refines) {
    Expr invariant = term_join(subject->invariants.items, subject->invariants.count, EXPR_AND);
    VECTOR_EACH (method, subject->methods) {
        contract_free(&method->contract);
        prove_allow((Allowance){0});
        contract_infer(method->record, invariant, refines, &method->contract);
        method->spent = prove_allow((Allowance){0});
        subject_describe(method);
    }
    subject->is_stale = subject->is_guarded = false;
}

static bool has_item(const json_t *list, const json_t *item) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_array_get(list, i), item)) return true;
    return false;
}

// Nearly every method has an untested null argument, for which the duty says enough.
static bool has_untested_outcome(const Contract *contract) {
    const Summary *summary = summary_of(contract->record->method);
    if (contract->gaps.count || expr_is(contract->uncovered, false) || summary->paths.count > MOST_UNTESTED_PATHS)
        return false;
    VECTOR_EACH (path, summary->paths)
        if (path->thrown != CLASS("java/lang/NullPointerException") && !path->is_vague && !path->gap &&
            possible(expr_and(contract->invariant, expr_and(path->condition, contract->uncovered))))
            return true;
    return false;
}

void subject_add_untested(const Subject *subject) {
    VECTOR_EACH (method, subject->methods) {
        prove_allow((Allowance){0});
        if (!has_untested_outcome(&method->contract)) continue;
        Contract refined;
        contract_infer(method->record, method->contract.invariant, true, &refined);
        json_t *json = describe_in_json(&refined), *untested = json_array();
        const json_t *cases = json_object_get(json, "cases");
        for (size_t i = 0; i < json_array_size(cases); i++)
            if (!has_item(json_object_get(method->json, "cases"), json_array_get(cases, i)))
                json_array_append(untested, json_array_get(cases, i));
        if (json_array_size(untested)) json_object_set(method->json, "untested", untested);
        json_decref(untested);
        json_decref(json);
        contract_free(&refined);
    }
}

static json_t *invariants_json(const Class *class, const Exprs *invariants) {
    json_t *list = json_array();
    VECTOR_EACH (invariant, *invariants) {
        char *java = describe_invariant(class, *invariant, false);
        json_array_append_new(list, json_string(java));
        free(java);
    }
    return list;
}

json_t *subject_json(const Subject *subject) {
    Printer printer = {subject->class};
    print_identifier(&printer, class_java_name(subject->class));
    char *name = printer_take(&printer);
    prove_allow((Allowance){0});
    json_t *json =
        json_pack("{sssoso}", "name", name, "invariants", invariants_json(subject->class, &subject->invariants),
                  "until_overflow", invariants_json(subject->class, &subject->until_overflow));
    free(name);
    return json;
}

json_t *subjects_json(const Subjects *subjects) {
    json_t *methods = json_array(), *classes = json_array();
    VECTOR_EACH (subject, *subjects) {
        json_array_append_new(classes, subject_json(subject));
        VECTOR_EACH (method, subject->methods) json_array_append(methods, method->json);
    }
    return json_pack("{soso}", "methods", methods, "classes", classes);
}

void subjects_free(Subjects *subjects) {
    VECTOR_EACH (subject, *subjects) {
        VECTOR_EACH (method, subject->methods) {
            contract_free(&method->contract);
            json_decref(method->json);
        }
        VECTOR_FREE(subject->methods);
        VECTOR_FREE(subject->invariants);
        VECTOR_FREE(subject->until_overflow);
    }
    VECTOR_FREE(*subjects);
}
