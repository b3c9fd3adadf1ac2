// The page of a run of several tests. Each test's process makes a part, and their parent joins the parts.
#pragma once

#include "report/report.h"

#include <jansson.h>

// What the page shows of the result's errors, with their source files. It is plain data, fit to go to another process.
json_t *page_part(Report *report, const Result *result);

// `tests` is an array with an object for each test of the run. These members are read, and no others:
//   name
//   verdict       "ok", "error", "incomplete" or "skipped"
//   reason        optional
//   assumptions   optional: as in the JSON result
//   page          optional: its page_part
// `title` names the run. `summary` is a line such as "3 ok, 1 failed, 0 incomplete, 0 skipped".
bool page_write_run(const char *title, const char *summary, const json_t *tests, const char *path, Error *error);
