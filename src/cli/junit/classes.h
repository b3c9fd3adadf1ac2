// What is asked of a target and its class path to tell whether it is tests. Names have slashes.
#pragma once

#include "classfile/class_file.h"
#include "classfile/class_path.h"

enum { DEEPEST_HIERARCHY = 1000 };

// That of the request's launch. It is opened once, and stays open until `target_classes_close`. NULL has a reason.
ClassPath *target_classes(Error *error);
void target_classes_close(void);

// The folder or jar that has the class, or NULL. Valid while the class path is open.
const char *origin_of(ClassPath *path, const char *name, Bytes *content);

bool has_class(ClassPath *path, const char *name);

// Or TestNG.
bool has_junit(ClassPath *path);

// False, with the reason, if arguments follow the target.
bool takes_no_arguments(Error *error);

// The rest fill the arena, where the boot image has yet to be mapped, so they are for a child process.

// NULL if it is missing or damaged.
const ClassFile *parse_class(ClassPath *path, const char *name);

// The name may have dots. A class that cannot be read is not said to lack one.
bool lacks_main(ClassPath *path, const char *name);
