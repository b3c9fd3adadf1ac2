#include "explore/sinks/disabled.h"

#include "explore/sinks/sinks.h"

// Nothing of the input or the program is written here, so nothing needs escaping.
void sink_disable_test(FILE *out, const Finding *finding) {
    FindingKind kind = finding->kind;
    if (!finding_is_at_sink(finding) && !sinks_were_risked(&kind)) return;
    const char *deed = kind == FINDING_COMMAND_INJECTION ? "start a command"
                       : kind == FINDING_SQL_INJECTION   ? "send a query"
                       : kind == FINDING_PATH_TRAVERSAL  ? "touch a file"
                                                         : "load a class";
    (void)fprintf(
        out, "\n    @org.junit.jupiter.api.Disabled(\"This would really %s that the input %s. Use cupper replay.\")",
        deed, finding_is_at_sink(finding) ? "shapes" : "may shape");
}
