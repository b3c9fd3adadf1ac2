// Finds an embedded class by name.
#include "classfile/built_in.h"

#include <stdlib.h>
#include <string.h>

static int compare_name(const void *name, const void *entry) {
    return strcmp(name, ((const BuiltInClass *)entry)->name);
}

const BuiltInClass *built_in_class(BuiltInSet set, const char *name) {
    const BuiltInTable *table = set == BUILT_IN_VM    ? &built_in_vm
                                : set == BUILT_IN_API ? &built_in_api
                                                      : &built_in_junit;
    return bsearch(name, table->classes, table->count, sizeof(BuiltInClass), compare_name);
}
