// `cupper deps`: lists the classes that a program needs, and those that are missing.
#include "classfile/descriptor.h"
#include "cli/command.h"
#include "explore/deps.h"
#include "report/report.h"

static bool through_jdk;

static const Option options[] = {
    {"--jdk", NULL, OPTION_FLAG, &through_jdk, .help = "also follow what the JDK's own classes need"},
    {0},
};

static int deps(void) {
    Error error;
    Dependencies found = {0};
    size_t counts[NEEDED_MISSING + 1] = {0};
    if (!dependencies_find(&request.launch, through_jdk, &found, &error)) {
        VECTOR_FREE(found);
        return refuse(&error);
    }
    VECTOR_EACH (class, found) {
        counts[class->provider]++;
        print_plain(stdout, class_name_dotted(class->name));
        putchar('\t');
        if (class->provider == NEEDED_MISSING) {
            printf("MISSING, needed by ");
            print_plain(stdout, class_name_dotted(class->needed_by));
        } else {
            print_plain(stdout, class->origin ? class->origin : "built in");
        }
        putchar('\n');
    }
    printf("%zu from the class path, %zu from the JDK, %zu built in, %zu missing\n", counts[NEEDED_FROM_CLASS_PATH],
           counts[NEEDED_FROM_JDK], counts[NEEDED_BUILT_IN], counts[NEEDED_MISSING]);
    VECTOR_FREE(found);
    return counts[NEEDED_MISSING] ? EXIT_FOUND_ERROR : EXIT_OK;
}

const Command command_deps = {
    .name = "deps",
    .summary = "list the classes that a program needs, and the missing ones",
    .examples = "  cupper deps app.jar\n"
                "  cupper deps -cp 'classes:lib/*' com.example.Main\n",
    .groups = OPTIONS_LAUNCH,
    .options = options,
    .run = deps,
};
