// Matches patterns, and tells test methods and generated ones from the rest.
#include "infer/choosing.h"

#include "base/files.h"
#include "base/text.h"
#include "runtime/classes/application.h"

static bool matches(const Strings *patterns, const char *class_name, const char *method_name) {
    char *dotted = format_text("%s#%s", class_name, method_name);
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

bool name_is_chosen(const char *class_name, const char *method_name, const InferOptions *options) {
    return !matches(&options->exclude, class_name, method_name) &&
           (!options->include.count || matches(&options->include, class_name, method_name));
}

bool method_is_chosen(const Method *method, const InferOptions *options) {
    Symbol owner = class_java_name(method->owner);
    if (is_generated(method) || is_test_method(method) || !name_is_chosen(owner, method->name, options)) return false;
    return options->include.count ||
           (!text_starts_with(owner, "cupper.contracts.") && class_is_of_application(method->owner));
}
