#include "cli/fuzz_target.h"

#include "base/files.h"
#include "base/process.h"
#include "base/text.h"
#include "cli/junit/classes.h"
#include "cli/request.h"

#include <sys/wait.h>

static bool declares_fuzzer_entry(ClassPath *path, const char *name) {
    char *internal = format_text("%s", name);
    text_replace(internal, '.', '/');
    const ClassFile *file = parse_class(path, internal);
    free(internal);
    for (unsigned i = 0; file && i < file->method_count; i++)
        if (file->methods[i].name == SYMBOL("fuzzerTestOneInput")) return true;
    return false;
}

// Parsing fills the arena, where the boot image has yet to be mapped, so a child process does it. A class with both
// entries is a program if the command line gives it an input.
static bool may_hold_target(ClassPath *path, bool has_input) {
    const char *name = request.launch.main_class;
    pid_t child = fork_dependent();
    if (child == 0) _exit(lacks_main(path, name) || (!has_input && declares_fuzzer_entry(path, name)) ? 0 : 1);
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

bool fuzz_target_recognise(ExploreOptions *options, Error *error) {
    Launch *launch = &request.launch;
    bool has_input = options->standard_input || strings_contain(&launch->arguments, "@@") ||
                     strings_contain(&launch->arguments, "@s");
    options->wanted_target = launch->test;
    launch->test = NULL;
    if (!options->wanted_target && !launch->entry) {
        ClassPath *path = target_classes(error);
        if (!path) return false;
        if (may_hold_target(path, has_input)) options->wanted_target = "";
        target_classes_close();
    }
    return !options->wanted_target || !has_input ||
           error_set(error, "%s is no program with a main method, so @@, @s and --stdin do not apply", request.target);
}
