#include "cli/junit/classes.h"

#include "base/text.h"
#include "cli/request.h"
#include "machine/module_flags.h"

static ClassPath *opened;

ClassPath *target_classes(Error *error) {
    if (!opened) opened = class_path_open(launch_search_path(&request.launch), 0, error);
    return opened;
}

void target_classes_close(void) {
    class_path_close(opened);
    opened = NULL;
}

const char *origin_of(ClassPath *path, const char *name, Bytes *content) {
    char *file = format_text("%s.class", name);
    const char *origin = NULL;
    Error ignored; // the machine reports a damaged file when it needs it
    content->count = 0;
    bool found = class_path_read(path, file, content, &origin, &ignored) == LOOKUP_FOUND;
    free(file);
    return found ? origin : NULL;
}

bool has_class(ClassPath *path, const char *name) {
    Bytes content = {0};
    bool found = origin_of(path, name, &content);
    VECTOR_FREE(content);
    return found;
}

bool has_junit(ClassPath *path) {
    return has_class(path, "org/junit/Test") || has_class(path, "org/junit/jupiter/api/Test") ||
           has_class(path, "org/testng/TestNG");
}

bool takes_no_arguments(Error *error) {
    return !request.launch.arguments.count ||
           error_set(error, "tests take no arguments, but %s follows the target; options go before it",
                     request.launch.arguments.items[0]);
}

static const ClassFile *parse_if_found(ClassPath *path, const char *name, bool *is_found) {
    Bytes content = {0};
    Error ignored;
    *is_found = origin_of(path, name, &content);
    const ClassFile *file = *is_found ? class_file_parse(content.items, content.count, &ignored) : NULL;
    VECTOR_FREE(content);
    return file;
}

const ClassFile *parse_class(ClassPath *path, const char *name) { return parse_if_found(path, name, &(bool){0}); }

bool lacks_main(ClassPath *path, const char *name) {
    char *internal = format_text("%s", name);
    text_replace(internal, '.', '/');
    name = symbol_of(internal);
    free(internal);
    for (int depth = 0; name && depth < DEEPEST_HIERARCHY; depth++) {
        bool is_found = false;
        const ClassFile *file = parse_if_found(path, name, &is_found);
        if (!file) return !is_found && depth > 0;
        for (unsigned i = 0; i < file->method_count; i++)
            if (file->methods[i].name == SYMBOL("main")) return false;
        name = file->super_name;
    }
    return true;
}
