// Which methods get a contract.
#pragma once

#include "infer/infer.h"
#include "runtime/classes/class.h"

// By --include and --exclude alone.
bool name_is_chosen(const char *class_name, const char *method_name, const InferOptions *options);
bool method_is_chosen(const Method *method, const InferOptions *options);
