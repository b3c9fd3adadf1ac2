// Where the class files of the program's classes come from, whether or not they are loaded.
#pragma once

#include "runtime/classes/appended.h"
#include "runtime/classes/class.h"

// Appends the file from the class path, the module path or an agent's jars. The boot loader has only the last.
Lookup class_bytes_find(LoaderId loader, Symbol name, Bytes *content, AppendedSource *source, Error *error);

// The folder or jar in which the application loader would find the class, or NULL. It is not loaded.
Symbol class_bytes_source(Symbol name);

// The content hash of its file on the class path or module path, if there is one.
bool class_bytes_hash(Symbol name, uint64_t *hash);

// Each appends a class file: the one that a built-in loader finds, or the one that a class was defined from. False if
// the file has gone, which stops the machine.
bool class_bytes_read(LoaderId loader, Symbol name, Bytes *content);
bool class_bytes_of(const Class *class, Bytes *content);

// Keeps the file of a class that the program defines, for class_bytes_of.
void class_bytes_keep(const ClassFile *file, const uint8_t *bytes, size_t size);
