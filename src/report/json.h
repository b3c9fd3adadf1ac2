// The result as JSON.
#pragma once

#include "base/error.h"
#include "machine/launch.h"
#include "machine/result.h"

#include <jansson.h>

// A JSON string, with U+FFFD for each byte that is not UTF-8; JSON's null for NULL.
json_t *json_text(const char *text);

json_t *finding_json(const Finding *finding);
json_t *result_json(const char *command, const Launch *launch, const Result *result);
bool json_save(const json_t *json, const char *path, Error *error);
