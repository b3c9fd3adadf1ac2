// Reads typed values from JPF's configuration.
#include "jpf/mapping.h"

#include "base/text.h"

const Entry *mapping_entry(Mapping *mapping, const char *key) {
    const Entry *entry = config_entry(mapping->config, key);
    return entry && entry->value && *entry->value ? entry : NULL;
}

bool mapping_reject(Mapping *mapping, const Entry *entry, const char *expected) {
    return error_set(mapping->error, "%s: %s needs %s, not '%s'", entry->origin, entry->key, expected, entry->value);
}

bool mapping_flag(Mapping *mapping, const char *key, bool *flag) {
    const Entry *entry = mapping_entry(mapping, key);
    if (!entry) return true;
    *flag = strcmp(entry->value, "true") == 0;
    return *flag || strcmp(entry->value, "false") == 0 || mapping_reject(mapping, entry, "true or false");
}

// 0 stands for no limit.
bool mapping_limit(Mapping *mapping, const char *key, uint64_t *limit) {
    const Entry *entry = mapping_entry(mapping, key);
    if (!entry || strcmp(entry->value, "MAX") == 0 || strcmp(entry->value, "-1") == 0) return true;
    return text_to_size(entry->value, limit) || mapping_reject(mapping, entry, "a whole number");
}

// Milliseconds, or [h:]m:s.
bool mapping_duration(Mapping *mapping, const char *key, double *seconds) {
    const Entry *entry = mapping_entry(mapping, key);
    if (!entry || strcmp(entry->value, "-1") == 0) return true;
    Strings parts = {0};
    text_split(entry->value, ":", &parts);
    bool valid = parts.count && parts.count <= 3;
    *seconds = 0;
    VECTOR_EACH (part, parts) {
        valid = valid && !(*part)[strspn(*part, "0123456789")];
        *seconds = *seconds * 60 + strtod(*part, NULL);
    }
    if (parts.count == 1) *seconds /= 1000;
    strings_free(&parts);
    return valid || mapping_reject(mapping, entry, "milliseconds or h:m:s");
}

void mapping_list(Mapping *mapping, const char *key, Strings *list) {
    const Entry *entry = mapping_entry(mapping, key);
    if (entry) text_split(entry->value, ",;", list);
}

void mapping_accept(Mapping *mapping, const char *patterns) {
    Strings pieces = {0};
    text_split(patterns, ",", &pieces);
    VECTOR_EACH (entry, mapping->config->entries)
        VECTOR_EACH (pattern, pieces) entry->is_used |= text_matches(*pattern, entry->key);
    strings_free(&pieces);
}
