// Which tests the patterns, the tags and the shard leave.
#pragma once

#include "base/error.h"

// Reads them from the request. False, with the reason, if one is malformed.
bool selection_open(Error *error);

// Whether any of them was given.
bool selection_narrows(void);

// `name` is "Class#method", or a class for all its tests. `owner` is the class through which it was found, such as a
// suite. `tags` has one on each line, or is NULL if they are not known.
// In doubt a test is wanted, so that none is lost in silence.
bool selection_wants(const char *name, const char *owner, const char *tags);

// Whether a pattern excludes the whole class.
bool selection_excludes(const char *class);

// Whether a pattern includes a class that is nested in this one.
bool selection_names_nested(const char *class);

// It depends on the text and the number of shards alone, so a test stays in its shard when others come and go.
bool selection_has_in_shard(const char *text);
