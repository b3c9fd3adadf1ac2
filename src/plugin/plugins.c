// Finds the built-in listeners by JPF's names, and loads plug-ins.
#include "plugin/plugins.h"

#include "base/files.h"
#include "plugin/internal.h"
#include "plugin/listeners/listeners.h"

#include <dlfcn.h>

Plugins plugins;

static const char NEEDED_PLUGIN[] = "cupper.plugin";

static const struct {
    const char *name;
    const CupperPlugin *plugin;
    const char *keys;
} LISTENERS[] = {
    {".listener.AssertionProperty", &assertion_property, ""},
    {".listener.BitFlipListener", &bit_flipper, ""},
    {".listener.BudgetChecker", &budget_checker, "budget.max_state,budget.max_new_states,budget.max_insn"},
    {".listener.ChoiceTracker", &choice_tracker, ""},
    {".listener.CoverageAnalyzer", &coverage_analyzer, "coverage.include,coverage.exclude,coverage.show_methods"},
    {".listener.DeadlockAnalyzer", &deadlock_analyzer, "deadlock.format"},
    {".listener.ExceptionInjector", &exception_injector, "ei.exception"},
    {".listener.ExecTracker", &exec_tracker, "et.print_insn"},
    {".listener.MethodTracker", &method_tracker, ""},
    {".listener.NumericValueChecker", &numeric_value_checker, "range.*"},
    {".listener.OOMEInjector", &memory_refuser, "oome.*"},
    {".listener.Perturbator", &perturbator, "perturb.*"},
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
    {"cupper.prunes_loops", NULL, &idle_pruner},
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

static bool add_built_in(bool with_watchers, Error *error) {
    Strings names = {0};
    setting_list("search.properties", &names);
    setting_list("listener", &names);
    bool valid = true;
    VECTOR_EACH (name, names)
        for (size_t i = 0; valid && i < COUNT_OF(LISTENERS); i++)
            if (strcmp(LISTENERS[i].name, jpf_abbreviated(*name)) == 0 &&
                (with_watchers || !LISTENERS[i].plugin->only_watches))
                valid = add(LISTENERS[i].plugin, *name, error);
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

static bool follows_search(const CupperPlugin *plugin) {
    return plugin_watches_program(plugin) || plugin->round_started || plugin->advanced || plugin->backtracked ||
           plugin->finished;
}

bool plugins_start(Launch *launch, const Strings *files, CheckOptions *options, Error *error) {
    plugins.launch = launch;
    if (!add_built_in(true, error)) return false;
    VECTOR_EACH (file, *files) {
        if (!load(*file, error)) return false;
        if (!VECTOR_LAST(plugins.all)->only_watches)
            VECTOR_PUSH(launch->settings, format_text("%s=%s", NEEDED_PLUGIN, *file));
    }
    if (plugins.all.count) options->observer = &plugin_error_observer;
    VECTOR_EACH (plugin, plugins.all)
        if (follows_search(*plugin)) options->observer = &plugin_observer;
    return true;
}

static const Strings *replay_files;

// A replay file is data, so it never loads a shared object by itself.
static bool start_recorded(const Launch *launch, Error *error) {
    const char *needed = launch_setting(launch, NEEDED_PLUGIN);
    if (needed && !replay_files->count)
        return error_set(error, "this error was found with a plug-in; add --plugin %s", needed);
    // Listeners read the recorded settings, unless the replay was given the same keys.
    static Launch merged;
    VECTOR_EACH (setting, launch->settings) VECTOR_PUSH(merged.settings, *setting);
    const Launch *asked = plugins.launch;
    plugins.launch = &merged;
    if (!add_built_in(false, error)) return false;
    VECTOR_EACH (setting, asked->settings) VECTOR_PUSH(merged.settings, *setting);
    VECTOR_EACH (file, *replay_files)
        if (!load(*file, error)) return false;
    plugin_observer.search_started();
    return true;
}

bool plugins_replay(const char *file, Launch *launch, const Strings *files, Result *result, Error *error) {
    static Launch asked;
    asked = *launch;
    plugins.launch = &asked;
    replay_files = files;
    replay_opened = start_recorded;
    bool is_replayed = add_built_in(true, error) && check_replay(file, launch, result, error);
    if (is_replayed) PLUGINS_TELL(finished);
    VECTOR_EACH (finding, result->findings) plugin_observer.error_described(finding);
    return is_replayed;
}
