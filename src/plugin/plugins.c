// Finds the built-in listeners by JPF's names, and loads plug-ins.
#include "plugin/plugins.h"

#include "base/files.h"
#include "plugin/internal.h"
#include "plugin/listeners/listeners.h"

#include <dlfcn.h>

Plugins plugins;

static const struct {
    const char *name;
    const CupperPlugin *plugin;
    const char *keys;
} LISTENERS[] = {
    {".listener.AssertionProperty", &assertion_property, ""},
    {".listener.BudgetChecker", &budget_checker, "budget.max_state,budget.max_new_states,budget.max_insn"},
    {".listener.ChoiceTracker", &choice_tracker, ""},
    {".listener.CoverageAnalyzer", &coverage_analyzer, "coverage.include,coverage.exclude,coverage.show_methods"},
    {".listener.DeadlockAnalyzer", &deadlock_analyzer, "deadlock.format"},
    {".listener.ExceptionInjector", &exception_injector, "ei.exception"},
    {".listener.ExecTracker", &exec_tracker, "et.print_insn"},
    {".listener.MethodTracker", &method_tracker, ""},
    {".listener.NumericValueChecker", &numeric_value_checker, "range.*"},
    {".listener.SimpleDot", &simple_dot, "dot.file"},
    {".listener.StackDepthChecker", &stack_depth_checker, "sdc.max_stack_depth"},
    {".listener.StateSpaceDot", &simple_dot, "dot.file"},
    {".listener.StateTracker", &state_tracker, ""},
    {".listener.StopWatchFuzzer", &stop_watch_fuzzer, ""},
    {".listener.TraceStorer", &trace_storer, "trace.file,trace.multiple"},
};

// Those that a key turns on, with this value or with any.
static const struct {
    const char *key, *value;
    const CupperPlugin *plugin;
} SWITCHES[] = {
    {"vm.halt_on_throw", NULL, &halt_on_throw},
    {"vm.enable_assertions", NULL, &assertion_switch},
    {"vm.disable_assertions", NULL, &assertion_switch},
    {"vm.insn_factory.class", ".numeric.NumericInstructionFactory", &numeric_overflow},
    {"jvm.insn_factory.class", ".numeric.NumericInstructionFactory", &numeric_overflow},
};

const char *jpf_abbreviated(const char *class_name) {
    static const char package[] = "gov.nasa.jpf";
    return text_starts_with(class_name, package) ? class_name + strlen(package) : class_name;
}

const char *plugin_listener_keys(const char *name) {
    for (size_t i = 0; i < COUNT_OF(LISTENERS); i++)
        if (strcmp(LISTENERS[i].name, name) == 0) return LISTENERS[i].keys;
    return NULL;
}

static bool add(const CupperPlugin *plugin, const char *name, Error *error) {
    VECTOR_EACH (known, plugins.all)
        if (*known == plugin) return true;
    VECTOR_PUSH(plugins.all, plugin);
    const char *refusal = plugin->start ? plugin->start(&plugin_host) : NULL;
    return !refusal || error_set(error, "%s: %s", name, refusal);
}

static bool add_built_in(Error *error) {
    Strings names = {0};
    setting_list("search.properties", &names);
    setting_list("listener", &names);
    bool valid = true;
    VECTOR_EACH (name, names)
        for (size_t i = 0; valid && i < COUNT_OF(LISTENERS); i++)
            if (strcmp(LISTENERS[i].name, jpf_abbreviated(*name)) == 0) valid = add(LISTENERS[i].plugin, *name, error);
    strings_free(&names);
    for (size_t i = 0; valid && i < COUNT_OF(SWITCHES); i++) {
        const char *value = plugin_host.setting(SWITCHES[i].key);
        if (value && (!SWITCHES[i].value || strcmp(SWITCHES[i].value, jpf_abbreviated(value)) == 0))
            valid = add(SWITCHES[i].plugin, SWITCHES[i].key, error);
    }
    return valid;
}

static bool load(const char *file, Error *error) {
    char *path = path_absolute(file); // dlopen would look for a bare name among the system's libraries
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    free(path);
    if (!library) return error_set(error, "cannot load the plug-in %s", dlerror());
    const CupperPlugin *plugin = dlsym(library, "cupper_plugin");
    if (!plugin) return error_set(error, "%s is no plug-in: it does not define cupper_plugin", file);
    if (plugin->version != CUPPER_PLUGIN_VERSION)
        return error_set(error, "%s is written for version %u of the plug-in interface, and this cupper has version %d",
                         file, plugin->version, CUPPER_PLUGIN_VERSION);
    return add(plugin, file, error);
}

bool plugins_load(const Launch *launch, const Strings *files, Error *error) {
    plugins.launch = launch;
    bool valid = add_built_in(error);
    VECTOR_EACH (file, *files) valid = valid && load(*file, error);
    return valid;
}
