// Sorts the listeners and properties of a configuration into those that cupper has, can do without, and must refuse.
#include "base/text.h"
#include "jpf/keys.h"
#include "jpf/mapping.h"
#include "plugin/plugins.h"

static const char *const DEFAULT_PROPERTIES[] = {".vm.NotDeadlockedProperty", ".vm.NoUncaughtExceptionsProperty"};

// These only print, so the verdict is the same without them.
static const char ONLY_PRINT[] =
    ",CallMonitor,CGMonitor,ErrorTraceGenerator,HeapTracker,InsnCounter,LockedStackDepth,LogConsole,MethodAnalyzer,"
    "NullTracker,ObjectTracker,OverlappingMethodAnalyzer,ReferenceLocator,SearchStats,StackTracker,"
    "StateCountEstimator,StateSpaceAnalyzer,VarRecorder,VarTracker,";

static bool only_prints(const char *name) {
    static const char package[] = ".listener.";
    char *listed = format_text(",%s,", strncmp(name, package, strlen(package)) == 0 ? name + strlen(package) : "");
    bool found = strstr(ONLY_PRINT, listed);
    free(listed);
    return found;
}

static bool detect_races(Mapping *mapping) {
    mapping_list(mapping, "race.include", &mapping->options->race_include);
    mapping_list(mapping, "race.exclude", &mapping->options->race_exclude);
    return mapping->options->races = true;
}

static bool apply_budgets(Mapping *mapping) {
    return mapping_duration(mapping, "budget.max_time", &mapping->options->time_limit) &&
           mapping_limit(mapping, "budget.max_heap", &mapping->options->memory_limit) &&
           mapping_limit(mapping, "budget.max_depth", &mapping->options->depth_limit);
}

// The search breaks long loops and matches their states by itself.
static bool filter_idle_loops(Mapping *mapping) {
    const Entry *action = mapping_entry(mapping, "idle.action");
    mapping_accept(mapping, "idle.max_backjumps");
    if (action && strcmp(action->value, "prune") == 0) {
        VECTOR_PUSH(mapping->launch->settings, "cupper.prunes_loops=true");
        return true;
    }
    return !action || strcmp(action->value, "break") == 0 || strcmp(action->value, "warn") == 0 ||
           strcmp(action->value, "yield") == 0 || mapping_reject(mapping, action, "break, yield, warn or prune");
}

static bool use_listener(Mapping *mapping, const Entry *entry, const char *class_name) {
    const char *name = jpf_abbreviated(class_name);
    if (strcmp(name, ".listener.PreciseRaceDetector") == 0) return detect_races(mapping);
    if (strcmp(name, ".listener.BudgetChecker") == 0 && !apply_budgets(mapping)) return false;
    if (strcmp(name, ".listener.IdleFilter") == 0 || strcmp(name, ".listener.SimpleIdleFilter") == 0)
        return filter_idle_loops(mapping);
    if (strcmp(name, ".listener.ChoiceSelector") == 0) {
        return mapping_entry(mapping, "choice.use_trace") ||
               error_set(mapping->error, "%s: cupper's ChoiceSelector needs choice.use_trace", entry->origin);
    }
    const char *keys = plugin_listener_keys(name);
    if (keys) mapping_accept(mapping, keys);
    if (keys || strcmp(name, DEFAULT_PROPERTIES[0]) == 0 || strcmp(name, DEFAULT_PROPERTIES[1]) == 0) return true;
    if (only_prints(name)) {
        jpf_warn(entry, "names %s, which cupper leaves out; it only prints", class_name);
        return true;
    }
    return error_set(mapping->error,
                     "%s: cupper cannot run %s, which could change the verdict. Listeners written in Java against "
                     "JPF's internals must become C plug-ins: see docs/plugins.md",
                     entry->origin, class_name);
}

static bool use_all(Mapping *mapping, const char *key, size_t *default_properties) {
    Strings names = {0};
    mapping_list(mapping, key, &names);
    bool valid = true;
    VECTOR_EACH (name, names) {
        valid = valid && use_listener(mapping, mapping_entry(mapping, key), *name);
        for (size_t i = 0; i < COUNT_OF(DEFAULT_PROPERTIES); i++)
            if (strcmp(jpf_abbreviated(*name), DEFAULT_PROPERTIES[i]) == 0) *default_properties |= 1U << i;
    }
    strings_free(&names);
    return valid;
}

bool map_listeners(Mapping *mapping) {
    size_t named = 0;
    if (!use_all(mapping, "search.properties", &named) || !use_all(mapping, "listener", &named)) return false;
    const Entry *properties = config_entry(mapping->config, "search.properties");
    return !properties || named == (1U << COUNT_OF(DEFAULT_PROPERTIES)) - 1 ||
           error_set(mapping->error, "%s: search.properties must keep %s and %s, which cupper always checks",
                     properties->origin, DEFAULT_PROPERTIES[0], DEFAULT_PROPERTIES[1]);
}
