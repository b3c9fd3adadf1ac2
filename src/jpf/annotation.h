// Reads the target's class before the machine is open, for its @JPFConfig.
#pragma once

#include "classfile/lookup.h"
#include "jpf/config.h"

// Appends the file of a class, named with dots, to `content`.
Lookup read_class_file(const char *class_path, const char *class_name, Bytes *content);

// The last layer of the configuration. A missing or damaged class is left for the machine to report.
bool config_load_annotation(Config *config, const char *class_path, const char *class_name, Error *error);
