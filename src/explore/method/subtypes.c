// Reads the classes of a folder or jar once, and keeps who extends whom.
#include "explore/method/subtypes.h"

#include "base/map.h"
#include "base/text.h"
#include "classfile/class_path.h"
#include "runtime/classes/modules.h"

typedef struct {
    Symbol parent, child; // with dots
    Symbol origin;        // the child's folder or jar
} Descent;

static VECTOR(Descent) descents;
static Map scanned; // by origin

static Symbol read_class(const char *name, Bytes *content) {
    char *file = format_text("%s", name);
    text_replace(file, '.', '/');
    const char *origin = NULL;
    Lookup lookup = program_read_class(symbol_format("%s.class", file), content, &origin, &(Error){0});
    free(file);
    return lookup == LOOKUP_FOUND && origin ? symbol_of(origin) : NULL;
}

// A class that is damaged, or that an earlier entry of the class path hides, is one that no caller has.
static void note_parents(const char *name, void *origin) {
    Bytes content = {0};
    bool is_here = read_class(name, &content) == origin;
    const ClassFile *file = is_here ? class_file_parse(content.items, content.count, &(Error){0}) : NULL;
    VECTOR_FREE(content);
    for (unsigned i = 0; file && file->super_name && i <= file->interface_count; i++) {
        Symbol parent = i ? file->interfaces[i - 1] : file->super_name;
        VECTOR_PUSH(descents, ((Descent){class_name_dotted(parent), class_name_dotted(file->name), origin}));
    }
}

static Symbol scan_beside(Symbol class_name) {
    Bytes content = {0};
    Symbol origin = read_class(class_name, &content);
    VECTOR_FREE(content);
    if (origin && !(*map_slot(&scanned, handle_of(origin)))++)
        (void)class_path_list(origin, note_parents, (void *)origin, &(Error){0});
    return origin;
}

void subtypes_list(Symbol type, Symbol neighbour, Strings *names) {
    Symbol own = scan_beside(type), other = scan_beside(neighbour);
    Map listed = {0};
    size_t next = names->count;
    for (Symbol parent = type; parent; parent = next < names->count ? names->items[next++] : NULL) {
        VECTOR_EACH (descent, descents) {
            if (descent->parent != parent || (descent->origin != own && descent->origin != other)) continue;
            if (!(*map_slot(&listed, handle_of(descent->child)))++) VECTOR_PUSH(*names, (char *)descent->child);
        }
    }
    map_free(&listed);
}

void subtypes_forget(void) {
    VECTOR_FREE(descents);
    map_free(&scanned);
}
