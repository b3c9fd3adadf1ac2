// Reads the syntax of java.util.Properties, as people really save it.
#pragma once

#include "base/error.h"
#include "base/vector.h"

typedef struct {
    char *key, *value;
    int line;
} Property;

typedef VECTOR(Property) Properties;

// Appends the assignments in their order. The text is UTF-8, or UTF-16 with a byte-order mark.
// `name` is for messages. The caller frees the properties, also after a failure.
bool properties_parse(const char *name, const uint8_t *data, size_t size, Properties *properties, Error *error);
void properties_free(Properties *properties);
