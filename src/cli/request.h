// What the command line asks for.
#pragma once

#include "check/check.h"

typedef enum { LAYOUT_SHORT, LAYOUT_JPF } ReportLayout;

// What -jar or -m has said of the target.
typedef enum { TARGET_ANY, TARGET_JAR, TARGET_MODULE } TargetKind;

// A target of `check` that is tests. Its members are those that a Request would have for it alone.
typedef struct {
    const char *word;
    Launch launch;
    CheckOptions check;
    const char *source_path;
    Strings stress_tests;
} TestTarget;

typedef struct {
    VECTOR(TestTarget) targets;
    Strings tags, excluded_tags; // expressions
    Strings included, excluded;  // patterns
    const char *shard;           // "I/N", or NULL
    double time_limit;           // for each test, or 0
    bool allows_incomplete;
    const char *xml; // the file to write, or NULL
} TestRequest;

typedef struct {
    const char *target; // as typed
    TargetKind target_kind;
    Strings java_flags; // as typed
    Launch launch;
    CheckOptions check; // its limits, workers and folder serve the other commands too
    const char *source_path;
    Strings neighbours;      // of a source file as the target: its other top-level classes
    Strings stress_tests;    // the classes of the jcstress tests that are the target, if it is such
    const char *json, *html; // files to write, or NULL
    Strings plugins;         // shared objects
    TestRequest tests;
    ReportLayout layout;
    bool is_owner; // the target holds what `explore` calls, so it is not looked at for tests
    bool is_jpf;   // the settings came from a .jpf file, +key=value arguments or the jpf launcher
} Request;

extern Request request;

// Where JPF's layout sends the report in place of standard output, or NULL.
static inline const char *request_report_file(void) {
    return request.layout == LAYOUT_JPF ? launch_setting(&request.launch, "report.console.file") : NULL;
}
