// JPF's annotations on the program's classes.
#pragma once

#include "runtime/classes/class.h"

#define JPF_CONFIG "Lgov/nasa/jpf/annotation/JPFConfig;"

// The key whose value is the class whose @JPFConfig is among the settings.
#define CONFIGURED_CLASS "cupper.configured"

// Whether @FilterField leaves the field out of state matching.
bool field_is_filtered(const Field *field);

// Whether the class has @JPFConfig. Appends its "key=value" strings, unless `settings` is NULL.
bool class_file_settings(const ClassFile *file, Constants *settings);

// Settings that come once the search has begun are too late, and could have changed the verdict.
void class_check_settings(const Class *class);
