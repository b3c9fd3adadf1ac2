// Finds the jcstress tests in a target.
#include "base/process.h"
#include "base/text.h"
#include "cli/jcstress/jcstress.h"
#include "cli/junit/classes.h"
#include "cli/options.h"
#include "cli/request.h"
#include "jdk/jcstress.h"

#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>

#define TEST_ANNOTATION "org/openjdk/jcstress/annotations/JCStressTest"

enum { INNER_CLASS_ENTRY_SIZE = 8 };

static const char *const SIGNS_OF_JUNIT[] = {"Lorg/junit/*Test*;", "Lorg/junit/*/RunWith;",
                                             "Lorg/testng/annotations/*;", "junit/framework/TestCase"};

static bool has_sign_of_junit(const ClassFile *file) {
    for (const Constant *constant = file->constants; constant < file->constants + file->constant_count; constant++) {
        for (size_t i = 0; constant->tag == CONSTANT_UTF8 && i < COUNT_OF(SIGNS_OF_JUNIT); i++)
            if (text_matches(SIGNS_OF_JUNIT[i], constant->text)) return true;
    }
    return false;
}

static bool has_junit_tests(ClassPath *path, const ClassFile *file) {
    for (int depth = 0; file && depth < DEEPEST_HIERARCHY; depth++) {
        if (has_sign_of_junit(file)) return true;
        file = file->super_name ? parse_class(path, file->super_name) : NULL;
    }
    return false;
}

static void add_class(Strings *classes, const char *name) {
    char *internal = format_text("%s", name);
    text_replace(internal, '.', '/');
    Symbol symbol = symbol_of(internal);
    free(internal);
    VECTOR_EACH (known, *classes)
        if (*known == symbol) return;
    VECTOR_PUSH(*classes, symbol);
}

static void add_members(Strings *classes, const ClassFile *file) {
    const Attribute *nested = attribute_find(file->attributes, SYMBOL("InnerClasses"));
    for (size_t i = 0; nested && i < read_u16(nested->data); i++) {
        const uint8_t *entry = nested->data + 2 + i * INNER_CLASS_ENTRY_SIZE;
        uint16_t inner = read_u16(entry), outer = read_u16(entry + 2);
        if (outer && file->constants[outer].text == file->name) add_class(classes, file->constants[inner].text);
    }
}

// A folder, a jar or a source file has given all its classes. Anywhere else the arguments are the program's.
static Strings classes_of_target(void) {
    Strings classes = {0};
    add_class(&classes, request.launch.main_class);
    VECTOR_EACH (name, *(request.launch.test ? &request.launch.arguments : &request.neighbours))
        add_class(&classes, *name);
    return classes;
}

// Each name ends with a NUL. False if the target is not for jcstress.
static bool write_tests(ClassPath *path, FILE *stream) {
    if (!request.launch.test && !lacks_main(path, request.launch.main_class)) return false;
    bool may_be_junit = has_junit(path);
    Strings classes = classes_of_target();
    for (size_t i = 0; i < classes.count; i++) {
        const ClassFile *file = parse_class(path, classes.items[i]);
        if (!file) continue;
        if (may_be_junit && has_junit_tests(path, file)) return false;
        if (attributes_have_annotation(file, file->attributes, SYMBOL("L" TEST_ANNOTATION ";")))
            (void)fprintf(stream, "%s%c", classes.items[i], 0);
        add_members(&classes, file);
    }
    return fflush(stream) == 0;
}

static int compare_names(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

static void read_tests(FILE *stream, Strings *tests) {
    char *name = NULL;
    size_t capacity = 0;
    rewind(stream);
    while (getdelim(&name, &capacity, 0, stream) > 0) {
        text_replace(name, '/', '.');
        VECTOR_PUSH(*tests, format_text("%s", name));
    }
    free(name);
    if (tests->count) qsort(tests->items, tests->count, sizeof *tests->items, compare_names);
}

// Parsing fills the arena, where the boot image has yet to be mapped, so a child process does it.
static void find_tests(ClassPath *path, Strings *tests) {
    FILE *stream = fdopen(memfd_create("cupper-tests", MFD_CLOEXEC), "r+");
    pid_t child = stream ? fork_dependent() : -1;
    if (child < 0) fatal_out_of_memory("a process to read the target");
    if (child == 0) _exit(!write_tests(path, stream));
    int status = 0;
    if (waitpid(child, &status, 0) == child && status == 0) read_tests(stream, tests);
    (void)fclose(stream);
}

// The second half is for a test whose user has forgotten jcstress's jar, and is to be told so.
static bool may_have_tests(ClassPath *path) {
    if (request.launch.entry || (request.launch.test && *request.launch.test)) return false;
    if (has_class(path, TEST_ANNOTATION)) return true;
    char *name = format_text("%s", request.launch.main_class);
    text_replace(name, '.', '/');
    Bytes content = {0};
    bool is_mentioned = origin_of(path, name, &content) && content.count &&
                        memmem(content.items, content.count, TEST_ANNOTATION, strlen(TEST_ANNOTATION));
    VECTOR_FREE(content);
    free(name);
    return is_mentioned;
}

bool jcstress_prepare(Error *error) {
    Launch *launch = &request.launch;
    ClassPath *path = target_classes(error);
    if (!path) return false;
    if (may_have_tests(path)) find_tests(path, &request.stress_tests);
    if (!request.stress_tests.count) return true; // `junit_prepare` goes on with the class path
    target_classes_close();
    if (!launch->test && !takes_no_arguments(error)) return false;
    launch->test = NULL;
    launch->main_class = JCSTRESS_DRIVER;
    if (!launch_setting(launch, "cupper.weak_cas_fails")) VECTOR_PUSH(launch->settings, "cupper.weak_cas_fails=true");
    if (!option_given("--timeouts")) launch->timeouts = TIMEOUTS_LAST;
    request.check.keep_going = true;
    request.check.lists_outcomes = true;
    return true;
}
