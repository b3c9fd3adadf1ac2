// Reads the main section of a jar's manifest.
#pragma once

#include "base/vector.h"

// The value of `key`, which the caller frees, or NULL.
char *manifest_attribute(const Bytes *manifest, const char *key);

// The path that one URL of a Class-Path names, which the caller frees, or NULL when it is not a local file.
char *manifest_url_path(const char *url, const char *jar_folder);
