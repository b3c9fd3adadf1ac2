// The texts of --help and --version.
#include "cli/help.h"

#include "classfile/jdk_home.h"
#include "cli/java_flags.h"

static const char TARGETS[] =
    "TARGET is a class on the class path, X.jar, X.java (compiled with the JDK's javac) or X.jpf.\n"
    "Tests are a target too: a class, Class#method or a folder of classes. `check` takes several such targets.\n"
    "java's own flags, -jar and -m among them, mean what they mean there, and @FILE stands for the words in FILE.\n"
    "Settings for a .jpf file go before it, as +key=value.\n";

static const char EXIT_CODES[] = "Exit codes:\n"
                                 "  0  no error, and the search was exhaustive\n"
                                 "  1  an error was found in the program\n"
                                 "  2  bad usage or bad input\n"
                                 "  3  no error found, but incomplete; the report says why\n";

void help_overview(void) {
    printf("cupper finds defects in Java bytecode.\n\nUsage: cupper COMMAND [options] TARGET [args...]\n\nCommands:\n");
    for (const Command *const *command = commands; *command; command++)
        printf("  %-9s %s\n", (*command)->name, (*command)->summary);
    printf("\n%s\nExamples:\n", TARGETS);
    for (const Command *const *command = commands; *command; command++)
        printf("%.*s\n", (int)strcspn((*command)->examples, "\n"), (*command)->examples);
    printf("\n%s\n`cupper COMMAND --help` lists a command's options; `cupper --version` names the JDK.\n", EXIT_CODES);
}

void help_command(const Command *command) {
    bool has_target = command->groups & OPTIONS_LAUNCH;
    printf("Usage: cupper %s [options] %s\n\n%c%s.\n%s\nOptions:\n", command->name,
           has_target ? "TARGET [args...]" : "FILE", command->summary[0] - 'a' + 'A', command->summary + 1,
           has_target ? TARGETS : "");
    options_explain(command->options, 0);
    options_explain(shared_options, command->groups);
    printf("\nExamples:\n%s", command->examples);
    if (!has_target) return;
    printf("\nFlags of java:\n");
    java_flags_explain();
}

void help_version(const char *java_home) {
    printf("cupper %s\n", CUPPER_VERSION);
    Jdk jdk;
    Error error;
    if (!jdk_open(&jdk, java_home, &error)) {
        printf("no JDK: %s\n", error.text);
        return;
    }
    printf("JDK %s at %s\n", jdk.version, jdk.home);
    jdk_close(&jdk);
}
