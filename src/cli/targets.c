#include "cli/targets.h"

#include "base/files.h"
#include "cli/junit/junit.h"
#include "cli/target.h"

// What the launch points to lives as long as the process.
static Strings kept;

// A unique id may hold slashes and further #.
static bool prepare_one(const Command *command, const Strings *jpf_words, Error *error) {
    const char *whole = request.target, *mark = whole ? strstr(whole, "#" JUNIT_UNIQUE_ID) : NULL;
    if (mark) {
        VECTOR_PUSH(kept, format_text("%.*s", (int)(mark - whole), whole));
        request.target = VECTOR_LAST(kept);
        request.launch.test = mark + 1;
    }
    bool is_ready = target_prepare(command, jpf_words, error);
    request.target = whole;
    return is_ready;
}

// False if the target is a program.
static bool keep_tests(void) {
    if (!request.launch.test && !request.stress_tests.count) return false;
    VECTOR_PUSH(request.tests.targets,
                (TestTarget){request.target, request.launch, request.check, request.source_path, request.stress_tests});
    return true;
}

// Each target starts from what the options have said, as if it were the only one.
static void begin_again(const Request *blank, const char *word) {
    TestRequest tests = request.tests;
    VECTOR_EACH (name, request.neighbours) VECTOR_PUSH(kept, *name);
    VECTOR_FREE(request.neighbours);
    request = *blank;
    request.tests = tests;
    request.target = word;
}

static Strings copy_of(const Strings *strings) {
    Strings copy = {0};
    VECTOR_EACH (text, *strings) VECTOR_PUSH(copy, *text);
    return copy;
}

bool targets_prepare(const Command *command, const Strings *jpf_words, Error *error) {
    static Strings words;
    static Request blank;
    bool is_check = strcmp(command->name, "check") == 0;
    bool is_jpf = request.is_jpf || jpf_words->count || (request.target && path_has_extension(request.target, ".jpf"));
    if (!is_check || is_jpf || request.target_kind != TARGET_ANY) {
        bool is_ready = prepare_one(command, jpf_words, error);
        if (is_ready && is_check) keep_tests();
        return is_ready;
    }
    words = request.launch.arguments;
    request.launch.arguments = (Strings){0};
    blank = request;
    request.launch.settings = copy_of(&blank.launch.settings);
    if (!prepare_one(command, jpf_words, error)) return false;
    if (!keep_tests()) {
        request.launch.arguments = words;
        return true;
    }
    VECTOR_EACH (word, words) {
        if (**word == '-' || path_has_extension(*word, ".jpf"))
            return error_set(error, "tests take no arguments, but %s follows the target; options go before it", *word);
        begin_again(&blank, *word);
        request.launch.settings = copy_of(&blank.launch.settings);
        if (!prepare_one(command, jpf_words, error)) return false;
        if (!keep_tests())
            return error_set(
                error, "only further tests may follow tests, but %s has a main method or is not on the class path",
                *word);
    }
    return true;
}
