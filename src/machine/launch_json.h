// A launch and the classes that it loaded, as stored files hold them.
#pragma once

#include "base/error.h"
#include "machine/launch.h"

#include <jansson.h>

// JSON cannot hold a name that is not UTF-8, so each byte is written as the character of that number.
json_t *bytes_to_json(const char *text);
json_t *strings_to_json(const Strings *strings);

// A copy that lives as long as the process; NULL unless it is a string.
const char *bytes_from_json(const json_t *json);

// NULL unless the bytes are JSON, which an editor may have given a byte order mark.
json_t *json_from_file_content(const uint8_t *bytes, size_t size);

// Both need the machine open. The first makes all paths absolute. The second leaves them, and adds those of the
// sources.
json_t *launch_to_json(const Launch *launch);
json_t *launch_to_json_as_given(const Launch *launch);

// False if it is damaged.
bool launch_from_json(const json_t *json, Launch *launch);

// The JDK's version, and a hash for each class that has been loaded from the class path.
json_t *classes_to_json(void);

// False, with the first difference, unless the open machine has those classes.
bool classes_match_json(const json_t *json, Error *error);

// The same on any JDK.
bool own_classes_match_json(const json_t *json, Error *error);
