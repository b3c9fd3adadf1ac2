// The program's own modules, which the JDK has found on the module path as it booted; and who may link to whom.
#pragma once

#include "base/error.h"
#include "base/vector.h"
#include "classfile/class_path.h"
#include "classfile/lookup.h"
#include "runtime/classes/class.h"
#include "runtime/threads/thread.h"

typedef struct {
    Symbol name, location;      // the latter is a folder or jar
    Symbol version, main_class; // or NULL
} ProgramModule;

// Call while booting, for each module that is not the JDK's. The packages have slashes.
void program_module_add(ProgramModule module, const Symbol *packages, size_t package_count);

// NULL if the boot layer has no such module, or it is the JDK's.
const ProgramModule *program_module_named(Symbol name);

// The one that has the package of a class or file ("a/B.class"), or NULL.
const ProgramModule *program_module_holding(const char *name);

// Appends a class's file ("a/B.class") to `content`: from the module that has its package, patches first, or else from
// the class path. `origin` receives the folder or jar, and may be NULL.
Lookup program_read_class(const char *file, Bytes *content, const char **origin, Error *error);

// Visits the class files of the program's modules, and then those of the class path.
void program_read_all_classes(ClassVisitor visit);

// Says where a class was looked for in vain, and gives false. Its name has dots.
bool program_lacks_class(const char *name, Error *error);

// To whom a module grants something, if not to one Module object.
enum { TO_EVERYONE = 0, TO_ALL_UNNAMED = 1 };

// What the JDK tells the machine of its Module objects. A NULL package stands for all of them.
void module_add_reads(Ref module, Ref other);
void module_add_exports(Ref module, Symbol package, Ref other);

// Throws IllegalAccessError unless the modules allow `context` to name the public class (JVMS 5.4.4).
bool modules_permit(Thread *thread, const Class *context, const Class *class);
