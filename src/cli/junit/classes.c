#include "cli/junit/classes.h"

#include "base/text.h"
#include "cli/request.h"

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

const ClassFile *parse_class(ClassPath *path, const char *name) {
    Bytes content = {0};
    Error ignored;
    bool is_found = origin_of(path, name, &content);
    const ClassFile *file = is_found ? class_file_parse(content.items, content.count, &ignored) : NULL;
    VECTOR_FREE(content);
    return file;
}

bool lacks_main(ClassPath *path, const char *name) {
    char *internal = format_text("%s", name);
    text_replace(internal, '.', '/');
    name = symbol_of(internal);
    free(internal);
    for (int depth = 0; name && depth < DEEPEST_HIERARCHY; depth++) {
        if (!has_class(path, name)) return depth > 0;
        const ClassFile *file = parse_class(path, name);
        if (!file) return false;
        for (unsigned i = 0; i < file->method_count; i++)
            if (file->methods[i].name == SYMBOL("main")) return false;
        name = file->super_name;
    }
    return true;
}
