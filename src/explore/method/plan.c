// Has the guest's planner work out the arguments of --method, and answers its questions.
#include "explore/method/plan.h"

#include "base/text.h"
#include "explore/findings.h"
#include "explore/java_source.h"
#include "explore/method/subtypes.h"

#define PLANNER "cupper/method/MethodCall"

// The words of an answer. The first is "planned"; or "refused", with a reason; or "subtypes", with a class.
enum { WORD_KIND, WORD_SUBJECT, WORD_LAYOUT, WORD_FIRST_FORM };

MethodPlan method_plan;

static bool initialise_planner(void) {
    Method *load =
        loader_known_method("java/lang/Class", "forName(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;");
    Slot arguments[] = {string_new(class_name_dotted(SYMBOL(PLANNER))), true,
                        built_in_loader_object(LOADER_APPLICATION)};
    return machine_call(vm.threads[0], load, arguments, NULL);
}

// Gives the array of the answer's words, or 0.
static Ref ask(const char *method, const Strings *words) {
    Slot request = array_new(CLASS("[Ljava/lang/String;"), (int32_t)words->count), answer = 0;
    for (size_t i = 0; i < words->count; i++) set_element((Ref)request, (int32_t)i, string_new(words->items[i]));
    return machine_call(vm.threads[0], loader_known_method(PLANNER, method), &request, &answer) ? (Ref)answer : 0;
}

static Symbol word_of(Ref answer, int32_t index) { return string_to_symbol(array_reference(answer, index)); }

static Ref ask_for_plan(const ClassFile *file, const Member *method) {
    Strings words = {0};
    VECTOR_PUSH(words, (char *)class_name_dotted(file->name));
    VECTOR_PUSH(words, (char *)method->name);
    VECTOR_PUSH(words, (char *)symbol_format("%u", inputs.size));
    VECTOR_PUSH(words, findings.options->target.name ? "target" : "method");
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        VECTOR_PUSH(words, (char *)class_name_dotted(symbol_of_bytes(type, (size_t)(descriptor_skip(type) - type))));
        method_plan.parameter_count++;
    }
    Ref answer = initialise_planner() ? ask("plan", &words) : 0;
    while (answer && word_of(answer, WORD_KIND) == SYMBOL("subtypes")) {
        words.count = 0;
        VECTOR_PUSH(words, (char *)word_of(answer, WORD_SUBJECT));
        subtypes_list(words.items[0], class_name_dotted(file->name), &words);
        answer = ask("resume", &words);
    }
    subtypes_forget();
    VECTOR_FREE(words);
    return answer;
}

bool method_plan_call(const ClassFile *file, const Member *method, Error *error) {
    const char *name = findings.options->method;
    Ref answer = ask_for_plan(file, method);
    if (!answer) {
        Ref thrown = vm.threads[0]->state.exception;
        return error_set(error, "the arguments of %s could not be planned: %s", name,
                         thrown ? class_java_name(class_of(thrown)) : vm.problem.text);
    }
    if (word_of(answer, WORD_KIND) == SYMBOL("refused"))
        return error_set(error, "%s cannot be called: %s", name, word_of(answer, WORD_SUBJECT));
    method_plan.has_receiver = !(method->access & ACC_STATIC) && !findings.options->target.name;
    method_plan.input_space = string_to_text(array_reference(answer, WORD_SUBJECT));
    method_plan.layout = string_to_text(array_reference(answer, WORD_LAYOUT));
    for (int32_t i = WORD_FIRST_FORM; i < array_length(answer); i++)
        VECTOR_PUSH(method_plan.forms, java_code(array_reference(answer, i)));
    return true;
}
