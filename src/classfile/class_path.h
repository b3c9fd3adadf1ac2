// Finds files in the folders and jars of a class path.
#pragma once

#include "base/error.h"
#include "base/vector.h"
#include "classfile/lookup.h"

typedef struct ClassPath ClassPath;

// `path` is as for `java -cp`, `dir/*` included; manifests' Class-Path is followed. `release` selects among the
// versions in a multi-release jar. Entries that do not exist are passed over; a damaged jar gives NULL. An empty
// path has no entries.
ClassPath *class_path_open(const char *path, int release, Error *error);

// The same for the folders and jars of one module, whose manifests add nothing.
ClassPath *class_path_open_module(const char *path, int release, Error *error);

void class_path_close(ClassPath *path);

// The absolute entries after expanding `dir/*`, joined by ':', without those that manifests add.
const char *class_path_text(const ClassPath *path);

// Appends the file `name` ("a/B.class", in UTF-8) to `content`. `origin` receives the folder or jar that had it.
// Safe in a forked child while the parent reads too.
Lookup class_path_read(ClassPath *path, const char *name, Bytes *content, const char **origin, Error *error);

// Its folders and jars in order, with those that manifests add; NULL past the last.
const char *class_path_entry(const ClassPath *path, size_t index);

// Whether it has a package of that name ("com"), or one below that.
bool class_path_has_package(const ClassPath *path, const char *name);

// Calls `visit` with the name ("a/B") of each class in one folder or jar, in sorted order.
bool class_path_list(const char *folder_or_jar, void (*visit)(const char *name, void *context), void *context,
                     Error *error);

// `name` is as "a/B", and `content` is NULL if the file cannot be read.
typedef void (*ClassVisitor)(const char *name, const char *origin, const Bytes *content);

// Visits the class files of one folder or jar after another. A name can come again; the first time counts.
void class_path_read_all(ClassPath *path, ClassVisitor visit);

// A value from the manifest of its first entry, which the caller frees, or NULL.
char *class_path_first_attribute(const ClassPath *path, const char *key);

// The manifest's Main-Class, which the caller frees; NULL, with the reason, when there is none.
char *jar_main_class(const char *jar, Error *error);
