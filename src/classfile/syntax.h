// Tells whether text is a legal name or descriptor (JVMS 4.2, 4.3 and 4.4.7).
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Class files before version 48 may spell a character with more bytes than it needs.
bool is_modified_utf8(const uint8_t *bytes, size_t length, bool allow_overlong);

bool is_field_name(const char *text);
bool is_method_name(const char *text);

// "java/lang/String", or an array's descriptor.
bool is_class_name(const char *text);

bool is_field_descriptor(const char *text);
bool is_method_descriptor(const char *text);
