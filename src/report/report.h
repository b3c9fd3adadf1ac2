// The reports for people: the short one, JPF's layout, and the page.
#pragma once

#include "base/error.h"
#include "machine/launch.h"
#include "report/sources.h"

#include <stdio.h>

// A failed write stays in the stream, for its owner to find with ferror.
typedef struct {
    const Launch *launch;
    Sources sources;
    FILE *stream;
    bool colour;
} Report;

void report_short(Report *report, const Result *result);

// Only the finding, for a report that lists several results.
void report_finding(Report *report, const Finding *finding);

// The lines at which an unfinished search has branched most, if any.
void report_branching(Report *report, const Result *result);

// The program's output belongs between these two. The launch's report.console.* settings choose the topics.
void report_jpf_begin(Report *report);
void report_jpf_end(Report *report, const Result *result);

bool report_html(Report *report, const Result *result, const char *path, Error *error);

// A line that says what the report lacks of the error, if anything.
void print_caveat(Report *report, const Finding *finding, const char *indent);

// What lets its reads be stale.
void print_faults(Report *report, const Finding *finding, const char *indent);

// ", assuming a, b and c", for the last line of an "ok" that relied on any.
void print_assumptions(FILE *stream, const Launch *launch, const Result *result);

void report_print(Report *report, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Spells out control characters, so that a program's text can neither break a line nor steer the terminal.
void print_plain(FILE *stream, const char *text);
