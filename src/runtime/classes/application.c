#include "runtime/classes/application.h"

#include "base/files.h"
#include "base/map.h"
#include "base/text.h"
#include "runtime/classes/class_bytes.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/test_frameworks.h"

typedef enum { OWNER_UNKNOWN, OWNER_APPLICATION, OWNER_LIBRARY } Owner;

static Strings targets; // whose sources are yet to be looked up
static Map owners;      // by source

void application_add_target(const char *name) {
    char *internal = format_text("%s", name);
    text_replace(internal, '.', '/');
    VECTOR_PUSH(targets, symbol_of(internal));
    free(internal);
}

// Whoever has started them. Which classes the search loads depends on its history, so those do not count.
static void add_loaded_tests(void) {
    static size_t examined;
    for (; examined < loader_class_count(); examined++) {
        const Class *class = loader_class_at(examined);
        if (class->source && !class->is_late && class_declares_tests(class))
            *map_slot(&owners, handle_of(class->source)) = OWNER_APPLICATION;
    }
}

static Owner owner_of(const Class *class) {
    Symbol source = class->source;
    if (vm.revision >= REVISION_THOROUGH) add_loaded_tests();
    while (targets.count) {
        Symbol own = class_bytes_source(VECTOR_POP(targets));
        if (own) *map_slot(&owners, handle_of(own)) = OWNER_APPLICATION;
    }
    uint64_t *owner = map_slot(&owners, handle_of(source));
    if (*owner == OWNER_UNKNOWN) *owner = is_folder(source) ? OWNER_APPLICATION : OWNER_LIBRARY;
    bool is_late_test =
        *owner == OWNER_LIBRARY && class->is_late && vm.revision >= REVISION_THOROUGH && class_declares_tests(class);
    return is_late_test ? OWNER_APPLICATION : (Owner)*owner;
}

bool class_is_of_application(const Class *class) { return class->source && owner_of(class) == OWNER_APPLICATION; }

bool class_is_of_library(const Class *class) { return class->source && owner_of(class) == OWNER_LIBRARY; }
