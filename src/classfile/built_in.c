// Finds an embedded class by name.
#include "classfile/built_in.h"

#include <stdlib.h>
#include <string.h>

bool built_in_offers_fuzz;

static int compare_name(const void *name, const void *entry) {
    return strcmp(name, ((const BuiltInClass *)entry)->name);
}

const BuiltInClass *built_in_class(BuiltInSet set, const char *name) {
    static const BuiltInTable *const tables[] = {[BUILT_IN_VM] = &built_in_vm,
                                                 [BUILT_IN_API] = &built_in_api,
                                                 [BUILT_IN_JUNIT] = &built_in_junit,
                                                 [BUILT_IN_FUZZ] = &built_in_fuzz,
                                                 [BUILT_IN_TRIALS] = &built_in_trials};
    if (set == BUILT_IN_FUZZ && !built_in_offers_fuzz) return NULL;
    const BuiltInTable *table = tables[set];
    return bsearch(name, table->classes, table->count, sizeof(BuiltInClass), compare_name);
}
