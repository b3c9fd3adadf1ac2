// The tests' results in the XML that CI servers read.
#pragma once

#include "base/error.h"

#include <jansson.h>

// `tests` is the "tests" of the JSON result, each still with its "report".
bool junit_xml_write(const json_t *tests, const char *path, Error *error);

// A member of a JSON object as text, or "" if it has none.
static inline const char *text_in(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

// Whether it is incomplete in a way that --allow-incomplete lets pass.
bool is_let_pass(const json_t *test);

size_t count_verdicts(const json_t *tests, const char *verdict);
