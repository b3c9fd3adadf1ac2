// Reads the jimage format of a JDK's `lib/modules`. Nothing in the file is trusted.
#pragma once

#include "base/error.h"
#include "base/vector.h"
#include "classfile/lookup.h"

typedef struct {
    const uint8_t *redirects, *offsets, *locations, *strings, *content;
    uint32_t table_length, locations_size, strings_size;
    size_t content_size;
} Jimage;

// Checks the header alone, so it is cheap, and there is nothing to close.
bool jimage_open(Jimage *image, const uint8_t *bytes, size_t size, Error *error);

// Appends the class `name` ("java/lang/Object") to `content`. `module` receives a string inside the image.
Lookup jimage_read_class(const Jimage *image, const char *name, Bytes *content, const char **module, Error *error);

// Calls `visit` with the name of each class, in no special order.
void jimage_list_classes(const Jimage *image, void (*visit)(const char *name, void *context), void *context);
