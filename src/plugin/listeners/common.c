// What several listeners need: settings, JPF's patterns and its headings.
#include "classfile/descriptor.h"
#include "plugin/listeners/listeners.h"

bool setting_is_on(const char *key, bool usual) {
    const char *value = plugin_host.setting(key);
    return value ? strcmp(value, "true") == 0 : usual;
}

void setting_list(const char *key, Strings *list) {
    if (plugin_host.setting(key)) text_split(plugin_host.setting(key), ",;", list);
}

bool setting_number(const char *key, double *number, Error *error) {
    const char *value = plugin_host.setting(key);
    if (!value || strcmp(value, "MAX") == 0) return true;
    char *end = NULL;
    *number = strtod(value, &end);
    return (end != value && !*end) || error_set(error, "%s needs a number, not '%s'", key, value);
}

const char *setting_part(const char *group, const char *name, const char *part) {
    char *key = format_text("%s.%s.%s", group, name, part);
    const char *value = plugin_host.setting(key);
    free(key);
    return value;
}

bool setting_part_number(const char *group, const char *name, const char *part, double *number, Error *error) {
    char *key = format_text("%s.%s.%s", group, name, part);
    bool valid = setting_number(key, number, error);
    free(key);
    return valid;
}

bool any_pattern_matches(const Strings *patterns, const char *text) {
    VECTOR_EACH (pattern, *patterns)
        if (text_matches(*pattern, text)) return true;
    return false;
}

char *parameters_text(const char *descriptor) {
    static const char letters[] = "ZBCSIJFD";
    static const char *const primitives[] = {"boolean", "byte", "char", "short", "int", "long", "float", "double"};
    Bytes text = {0};
    bytes_append(&text, "(", 1);
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        size_t dimensions = strspn(type, "[");
        const char *element = type + dimensions;
        const char *name = *element == 'L' ? element + 1 : primitives[strchr(letters, *element) - letters];
        if (text.count > 1) bytes_append(&text, ",", 1);
        bytes_append(&text, name, strcspn(name, ";"));
        while (dimensions--) bytes_append(&text, "[]", 2);
    }
    bytes_append(&text, ")", 2);
    text_replace((char *)text.items, '/', '.');
    return (char *)text.items;
}

bool method_matches(const char *pattern, const char *class_name, const char *method, const char *descriptor) {
    char *parameters = parameters_text(descriptor);
    char *name = format_text("%s.%s%s", class_name, method, strchr(pattern, '(') ? parameters : "");
    bool matches = text_matches(pattern, name);
    free(name);
    free(parameters);
    return matches;
}

const char *place_in_trace(const CupperPlace *place) {
    static char *text;
    free(text);
    text = place->file && place->line >= 0
               ? format_text("%s.%s(%s:%d)", place->class_name, place->method, place->file, place->line)
               : format_text("%s.%s(Unknown Source)", place->class_name, place->method);
    return text;
}

void print_heading(const char *title) {
    printf("\n====================================================== %s\n", title);
}
