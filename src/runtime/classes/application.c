#include "runtime/classes/application.h"

#include "base/files.h"
#include "base/map.h"
#include "base/text.h"
#include "runtime/classes/class_bytes.h"
#include "runtime/classes/loader.h"

typedef enum { OWNER_UNKNOWN, OWNER_APPLICATION, OWNER_LIBRARY } Owner;

static Strings targets; // whose sources are yet to be looked up
static Map owners;      // by source

void application_add_target(const char *name) {
    char *internal = format_text("%s", name);
    text_replace(internal, '.', '/');
    VECTOR_PUSH(targets, symbol_of(internal));
    free(internal);
}

static Owner owner_of(Symbol source) {
    while (targets.count) {
        Symbol own = class_bytes_source(VECTOR_POP(targets));
        if (own) *map_slot(&owners, handle_of(own)) = OWNER_APPLICATION;
    }
    uint64_t *owner = map_slot(&owners, handle_of(source));
    if (*owner == OWNER_UNKNOWN) *owner = is_folder(source) ? OWNER_APPLICATION : OWNER_LIBRARY;
    return (Owner)*owner;
}

bool class_is_of_application(const Class *class) {
    return class->source && owner_of(class->source) == OWNER_APPLICATION;
}

bool class_is_of_library(const Class *class) { return class->source && owner_of(class->source) == OWNER_LIBRARY; }
