// Maps JPF's keys and listeners onto cupper's options, and names those that it does not honour.
#include "jpf/keys.h"

#include "base/files.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

static const char JPF_PACKAGE[] = "gov.nasa.jpf";

typedef struct {
    Config *config;
    Launch *launch;
    CheckOptions *options;
    Error *error;
} Mapping;

void jpf_warn(const Entry *entry, const char *format, ...) {
    if (entry->is_ambient) return;
    (void)fprintf(stderr, "cupper: warning: %s: %s ", entry->origin, entry->key);
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(stderr, format, arguments);
    va_end(arguments);
    (void)fputc('\n', stderr);
}

// ".search.DFSearch" for both that and "gov.nasa.jpf.search.DFSearch".
static const char *abbreviated(const char *class_name) {
    return text_starts_with(class_name, JPF_PACKAGE) ? class_name + strlen(JPF_PACKAGE) : class_name;
}

// NULL unless the key has a value.
static const Entry *set_entry(Mapping *mapping, const char *key) {
    const Entry *entry = config_entry(mapping->config, key);
    return entry && entry->value && *entry->value ? entry : NULL;
}

static bool reject_value(Mapping *mapping, const Entry *entry, const char *expected) {
    return error_set(mapping->error, "%s: %s needs %s, not '%s'", entry->origin, entry->key, expected, entry->value);
}

static bool read_flag(Mapping *mapping, const char *key, bool *flag) {
    const Entry *entry = set_entry(mapping, key);
    if (!entry) return true;
    *flag = strcmp(entry->value, "true") == 0;
    return *flag || strcmp(entry->value, "false") == 0 || reject_value(mapping, entry, "true or false");
}

// 0 stands for no limit.
static bool read_limit(Mapping *mapping, const char *key, uint64_t *limit) {
    const Entry *entry = set_entry(mapping, key);
    if (!entry || strcmp(entry->value, "MAX") == 0 || strcmp(entry->value, "-1") == 0) return true;
    return text_to_size(entry->value, limit) || reject_value(mapping, entry, "a whole number");
}

// Milliseconds, or [h:]m:s.
static bool read_duration(Mapping *mapping, const char *key, double *seconds) {
    const Entry *entry = set_entry(mapping, key);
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
    return valid || reject_value(mapping, entry, "milliseconds or h:m:s");
}

static void read_list(Mapping *mapping, const char *key, Strings *list) {
    const Entry *entry = set_entry(mapping, key);
    if (entry) text_split(entry->value, ",;", list);
}

static bool use_listener(Mapping *mapping, const Entry *entry, const char *class_name) {
    const char *name = abbreviated(class_name);
    CheckOptions *options = mapping->options;
    if (strcmp(name, ".listener.PreciseRaceDetector") == 0) return options->races = true;
    if (strcmp(name, ".listener.BudgetChecker") == 0)
        return read_duration(mapping, "budget.max_time", &options->time_limit) &&
               read_limit(mapping, "budget.max_heap", &options->memory_limit) &&
               read_limit(mapping, "budget.max_depth", &options->depth_limit);
    return error_set(mapping->error, "%s: cupper cannot run the listener %s; see docs/jpf.md", entry->origin,
                     class_name);
}

static bool apply_listeners(Mapping *mapping) {
    Strings names = {0};
    read_list(mapping, "listener", &names);
    bool valid = true;
    VECTOR_EACH (name, names) valid = valid && use_listener(mapping, set_entry(mapping, "listener"), *name);
    strings_free(&names);
    return valid;
}

bool jpf_apply_keys(Config *config, Launch *launch, CheckOptions *options, Error *error) {
    Mapping mapping = {config, launch, options, error};
    options->show_output = true;
    read_list(&mapping, "race.include", &options->race_include);
    read_list(&mapping, "race.exclude", &options->race_exclude);
    if (!read_flag(&mapping, "vm.tree_output", &options->show_output) ||
        !read_flag(&mapping, "search.multiple_errors", &options->keep_going) ||
        !read_flag(&mapping, "cg.enumerate_random", &launch->enumerate_random) ||
        !read_limit(&mapping, "search.depth_limit", &options->depth_limit) || !apply_listeners(&mapping))
        return false;
    VECTOR_EACH (entry, config->entries)
        if (!entry->is_used && !text_starts_with(entry->key, "report.console.")) jpf_warn(entry, "is not honoured");
    return true;
}
