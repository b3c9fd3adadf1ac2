// Walks field and method descriptors that are known to be well formed.
#pragma once

#include "base/symbol.h"

#include <stdbool.h>

// Steps over one type. The parameters of `d` are `for (p = d + 1; *p != ')'; p = descriptor_skip(p))`.
const char *descriptor_skip(const char *type);

const char *descriptor_result(const char *method_descriptor);

// Registers that the parameters take, without a receiver; long and double take two.
unsigned descriptor_parameter_slots(const char *method_descriptor);

// The class name for the reference type at `type`: "java/lang/String", or an array's descriptor.
Symbol descriptor_class_name(const char *type);

// The type at `type` as Java source has it, with dots: "int[]", "java.util.Map$Entry".
Symbol descriptor_source_name(const char *type);

// A class name with dots for slashes, as Class.getName gives it.
Symbol class_name_dotted(Symbol name);

static inline bool type_is_reference(char type) { return type == 'L' || type == '['; }
static inline unsigned type_slots(char type) { return type == 'J' || type == 'D' ? 2 : type != 'V'; }
