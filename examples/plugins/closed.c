// A property: nothing is written to a java.io.Writer after one was closed.
//
//   cc -shared -fPIC closed.c -o closed.so
//   cupper check --plugin closed.so LateWrite.java
#include <cupper/plugin.h>
#include <string.h>

static const CupperHost *host;

static const char *start(const CupperHost *given) {
    host = given;
    return NULL;
}

static bool calls_writer(const CupperInstruction *seen) {
    return seen->operation == CUPPER_CALL && host->is_instance(seen->object, "java.io.Writer");
}

// The order of these calls among threads matters to the property, even where it does not to the program.
static void instruction(const CupperInstruction *seen) {
    if (calls_writer(seen)) host->switch_point();
}

static void executed(const CupperInstruction *seen) {
    if (!calls_writer(seen)) return;
    if (strcmp(seen->member, "close") == 0) host->store("closed", 1);
    if (strcmp(seen->member, "write") == 0 && host->load("closed"))
        host->fail("NoWriteAfterClose", "%s.%s writes to a closed writer", seen->place.class_name, seen->place.method);
}

const CupperPlugin cupper_plugin = {CUPPER_PLUGIN_VERSION, .start = start, .instruction = instruction,
                                    .executed = executed};
