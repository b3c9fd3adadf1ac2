// Locates a JDK and reads its `lib/modules` file.
#pragma once

#include "base/symbol.h"
#include "classfile/class_path.h"

typedef struct {
    char *home;             // absolute, links resolved
    char *version;          // "17.0.15"
    int release;            // 17
    uint64_t identity;      // changes when the JDK is moved or updated in place
    const uint8_t *modules; // the whole jimage file, mapped read-only
    size_t modules_size;
} Jdk;

// Opens `home`; when that is NULL, JAVA_HOME, else the JDK of the `java` on the PATH. Starts no process.
bool jdk_open(Jdk *jdk, const char *home, Error *error);
void jdk_close(Jdk *jdk);

// Appends the class `name` ("java/lang/Object") to `content`, and gives its module's name.
Lookup jdk_read_class(const Jdk *jdk, const char *name, Bytes *content, Symbol *module, Error *error);

// Calls `visit` with the name of each class of the JDK, in no special order.
void jdk_list_classes(const Jdk *jdk, void (*visit)(const char *name, void *context), void *context);
