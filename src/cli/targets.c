#include "cli/targets.h"

#include "cli/junit/junit.h"
#include "cli/target.h"

// What the launch points to lives as long as the process.
static Strings kept;

// A unique id may hold slashes and further #.
bool targets_prepare(const Command *command, const Strings *jpf_words, Error *error) {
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
