// Opens the machine on a JDK and a program.
#include "base/files.h"
#include "base/hash.h"
#include "base/process.h"
#include "base/shared_memory.h"
#include "base/text.h"
#include "jdk/hooks.h"
#include "jdk/instrument/agents.h"
#include "jdk/junit.h"
#include "jdk/lang/assertions.h"
#include "jdk/lang/preview.h"
#include "jdk/lang/properties.h"
#include "jdk/natives.h"
#include "machine/boot.h"
#include "machine/image.h"
#include "machine/machine.h"
#include "machine/module_flags.h"
#include "runtime/classes/application.h"
#include "runtime/classes/modules.h"
#include "runtime/native.h"

#include <errno.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define DEFAULT_HEAP ((Ref)2 << 30)

enum { EARLY_PROCESSORS = 2 };
enum { FIRST_NURSERY = 32 << 20, SMALLEST_HEAP = 4 << 20, SMALLEST_BUDGET = 64 << 20 };

static void write_output(int descriptor, const uint8_t *bytes, size_t size) {
    fflush(stdout);
    for (ssize_t written = 0; size; bytes += written, size -= (size_t)written) {
        written = write(descriptor, bytes, size);
        vm.output_errors[descriptor] = written < 0 && errno != EINTR ? errno : 0;
        if (vm.output_errors[descriptor]) return;
        if (written < 0) written = 0;
    }
}

void machine_discard_output(int descriptor, const uint8_t *bytes, size_t size) {
    (void)descriptor;
    hooks_note_output(bytes, size);
}

void machine_show_output(int descriptor, const uint8_t *bytes, size_t size) {
    hooks_note_output(bytes, size);
    write_output(descriptor, bytes, size);
}

void machine_limit_heap(uint64_t bytes) {
    uint64_t most = HEAP_END - 2 * MOVABLE_START;
    if (vm.heap_asked && vm.heap_asked < bytes) bytes = vm.heap_asked;
    vm.heap_limit = MOVABLE_START + (Ref)(!bytes                  ? DEFAULT_HEAP
                                          : bytes < SMALLEST_HEAP ? SMALLEST_HEAP
                                          : bytes < most          ? bytes
                                                                  : most);
    vm.collect_at = heap_tops.top + FIRST_NURSERY < vm.heap_limit ? heap_tops.top + FIRST_NURSERY : vm.heap_limit;
}

void machine_budget_heap(uint64_t bytes) {
    if (bytes && bytes < vm.heap_limit - MOVABLE_START)
        vm.heap_budget = MOVABLE_START + (Ref)(bytes < SMALLEST_BUDGET ? SMALLEST_BUDGET : bytes);
}

static bool open_jdk(const Launch *launch, Error *error) {
    if (!jdk_open(&vm.jdk, launch->java_home, error)) return false;
    if (vm.jdk.release != 17 && vm.jdk.release != 21 && vm.jdk.release != 25) {
        return error_set(error, "the JDK at %s is release %d; cupper runs on 17, 21 and 25", vm.jdk.home,
                         vm.jdk.release);
    }
    properties_of_host(&vm.properties);
    VECTOR_EACH (pair, launch->properties) {
        if (property_affects_boot(*pair)) VECTOR_PUSH(vm.properties, *pair);
    }
    module_flags_as_properties(launch, &vm.properties);
    assertions_configure(&launch->assertions);
    preview_is_enabled = launch->enables_preview;
    uint64_t flags = launch->enables_preview;
    VECTOR_EACH (flag, launch->assertions) flags = hash_pair(flags, hash_text(*flag));
    natives_install();
    machine_limit_heap(0);
    vm.output = write_output;
    return image_load(flags, module_files_digest(launch), error);
}

char *machine_main_class_of_module(const Launch *launch, Error *error) {
    struct {
        Error error, name;
    } *answer = reserve_shared_pages(sizeof *answer);
    const char *name = module_flag_value(launch, "--module");
    pid_t child = fork_dependent(); // this process may open the machine but once
    if (child == 0) {
        if (!open_jdk(launch, &answer->error)) _exit(0);
        const ProgramModule *module = program_module_named(symbol_of(name));
        if (module && module->main_class) error_set(&answer->name, "%s", module->main_class);
        _exit(error_set(&answer->error, "the module %s names no main class; give -m %s/CLASS", name, name));
    }
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
    char *main_class = answer->name.text[0] ? format_text("%s", answer->name.text) : NULL;
    *error = answer->error;
    munmap(answer, sizeof *answer);
    return main_class;
}

static bool grant_as_manifest_says(const char *key, bool opens, Error *error) {
    char *list = class_path_first_attribute(vm.class_path, key);
    bool is_done = !list || machine_call(vm.current, METHOD("java/lang/VmManifest", "grant"),
                                         (Slot[]){string_new(list), opens}, NULL);
    free(list);
    vm.stop = STOP_NONE;
    return is_done || error_set(error, "the manifest's %s could not be applied", key);
}

static Ref string_array(const char *const *items, size_t count) {
    Ref array = array_new(CLASS("[Ljava/lang/String;"), (int32_t)count);
    for (size_t i = 0; i < count; i++) set_element(array, (int32_t)i, string_new(items[i]));
    return array;
}

// The target and its arguments, as the launcher tells them to the program.
static Symbol command_of(const Launch *launch) {
    const char *module = module_flag_value(launch, "--module");
    Strings words = {0};
    VECTOR_PUSH(words, launch->runs_jar ? class_path_entry(vm.class_path, 0)
                       : module         ? symbol_format("%s/%s", module, launch->main_class)
                                        : launch->main_class);
    VECTOR_EACH (word, launch->arguments) VECTOR_PUSH(words, *word);
    char *text = text_join(&words, " ");
    Symbol command = symbol_of(text);
    free(text);
    VECTOR_FREE(words);
    return command;
}

// Keys and values in turn.
static Ref late_properties(const Launch *launch) {
    Strings words = {0};
    VECTOR_PUSH(words, "java.class.path");
    VECTOR_PUSH(words, class_path_text(vm.class_path));
    if (vm.revision >= REVISION_PLATFORM) {
        VECTOR_PUSH(words, "sun.java.command");
        VECTOR_PUSH(words, command_of(launch));
    }
    if (module_flag_value(launch, "--module")) {
        VECTOR_PUSH(words, "jdk.module.main.class");
        VECTOR_PUSH(words, launch->main_class);
    }
    VECTOR_EACH (pair, launch->properties) {
        size_t length = strcspn(*pair, "=");
        if (property_affects_boot(*pair) || !length) continue;
        VECTOR_PUSH(words, symbol_of_bytes(*pair, length));
        VECTOR_PUSH(words, *pair + length + ((*pair)[length] != 0));
    }
    Ref array = string_array(words.items, words.count);
    VECTOR_FREE(words);
    return array;
}

static Class *load_main_class(const Launch *launch, Error *error) {
    char *name = format_text("%s", launch->main_class);
    for (char *dot = name; (dot = strchr(dot, '.'));) *dot = '/';
    bool missing = name[0] == '[';
    Class *class = missing ? NULL
                           : loader_load(vm.current, built_in_loader_object(LOADER_APPLICATION),
                                         string_to_symbol(string_new(name)), &missing);
    free(name);
    Ref thrown = vm.current->state.exception;
    if (missing) {
        program_lacks_class(launch->main_class, error);
    } else if (thrown) {
        error_set(error, "class %s cannot be loaded: %s: %s", launch->main_class, class_java_name(class_of(thrown)),
                  string_to_symbol(get_reference(thrown, OFFSET("java/lang/Throwable", "detailMessage"))));
    } else if (!class && vm.stop) {
        *error = vm.problem;
    }
    return class;
}

static bool find_entry(const Launch *launch, EntryPoint *found, Error *error) {
    Class *class = load_main_class(launch, error);
    if (!class) return false;
    const char *module = module_flag_value(launch, "--module");
    if (module && !class->in_jdk && class->module != symbol_of(module))
        return error_set(error, "class %s is not in the module %s", launch->main_class, module);
    Symbol name = symbol_of(launch->entry ? launch->entry : "main");
    const Method *entry = class_find_method(class, name, SYMBOL("([Ljava/lang/String;)V"));
    // Release 25 also starts a `main` without parameters, or one that is not static; 21 does as a preview.
    bool is_lenient = launch->entry || vm.jdk.release >= 25 || (vm.jdk.release == 21 && launch->enables_preview);
    if (!entry && is_lenient) entry = class_find_method(class, name, SYMBOL("()V"));
    bool is_static = entry && entry->access & ACC_STATIC;
    const Method *constructor = is_static ? NULL : class_declared_method(class, SYMBOL("<init>"), SYMBOL("()V"));
    if (!entry || (!is_static && (!is_lenient || !constructor))) {
        return error_set(error, "class %s has no method static void %s(String[])", launch->main_class, name);
    }
    *found = (EntryPoint){class, constructor, entry};
    return true;
}

static Launch after_agents;

static bool find_entry_after_agents(EntryPoint *found, Error *error) { return find_entry(&after_agents, found, error); }

// The jar that is run, if it brings an agent of its own.
static const char *launcher_agent(const Launch *launch) {
    char *agent = launch->runs_jar ? class_path_first_attribute(vm.class_path, "Launcher-Agent-Class") : NULL;
    const char *jar = agent ? class_path_entry(vm.class_path, 0) : NULL;
    free(agent);
    return jar;
}

static bool start_main(const Launch *launch, Error *error) {
    EntryPoint entry = {0};
    if (launch->agents.count || launcher_agent(launch)) {
        after_agents = *launch;
        entry = agents_launcher(&after_agents.agents, launcher_agent(launch), find_entry_after_agents);
    } else if (!find_entry(launch, &entry, error)) {
        return false;
    }
    Slot arguments[] = {class_mirror(entry.class), handle_of(entry.constructor), handle_of(entry.method),
                        string_array(launch->arguments.items, launch->arguments.count), late_properties(launch)};
    return thread_call(vm.current, METHOD("java/lang/VmThreads", "runMain"), arguments, FRAME_STOP);
}

// The guest's runner takes the selection, and then the classes.
static bool start_tests(const Launch *launch, Error *error) {
    // Agents are to see the class being loaded.
    if (!launch->arguments.count && !launch->agents.count && !load_main_class(launch, error)) return false;
    Launch runner = *launch;
    runner.main_class = "cupper.junit.Main";
    runner.arguments = (Strings){0};
    VECTOR_PUSH(runner.arguments, launch->test);
    VECTOR_PUSH(runner.arguments, launch->main_class);
    VECTOR_EACH (name, launch->arguments) VECTOR_PUSH(runner.arguments, *name);
    bool started = start_main(&runner, error);
    VECTOR_FREE(runner.arguments);
    return started;
}

// Nothing of the test is known to the machine until the runner asks.
static bool start_selected_test(const Launch *launch, Error *error) {
    Launch runner = *launch;
    runner.main_class = "cupper.junit.Selected";
    runner.arguments = (Strings){0};
    junit_selection = launch->test + 1;
    return start_main(&runner, error);
}

static void heed_misfits(void) {
    vm.policies = !misfits.policy;
    if (misfits.policy && phase_is_analysis()) {
        (void)fprintf(stderr,
                      "cupper: warning: JDK %s lacks %s, so the library's real code runs, as with --no-policies\n",
                      vm.jdk.version, misfits.policy);
    }
    if (misfits.essential)
        vm_note_incomplete("JDK %s lacks %s, which cupper must watch", vm.jdk.version, misfits.essential);
}

static int count_carriers(const Launch *launch) {
    static const char key[] = "jdk.virtualThreadScheduler.parallelism=";
    long count = 0;
    VECTOR_EACH (pair, launch->properties) {
        if (text_starts_with(*pair, key)) count = strtol(*pair + strlen(key), NULL, 10);
    }
    return count > 0 && count <= MAX_THREADS ? (int)count : vm.processors;
}

Ref machine_arguments(void) { return (Ref)vm.threads[0]->frames[0].registers[3]; }

bool machine_open(const Launch *launch, Phase phase, Error *error) {
    if (launch->revision > REVISION_LATEST)
        return error_set(error, "this run was recorded by a later release of cupper");
    if (!open_jdk(launch, error)) return false;
    (void)fputs(boot_notices, stderr);
    INVARIANT(phase == PHASE_RUN || phase == PHASE_PRELUDE);
    vm.phase = phase;
    vm.class_path = class_path_open(launch->class_path ? launch->class_path : ".", vm.jdk.release, error);
    if (!vm.class_path) return false;
    char *directory = getcwd(NULL, 0);
    if (!directory) return error_set(error, "cannot find the working directory: %s", strerror(errno));
    properties_set_directory(directory);
    free(directory);
    vm.revision = launch->revision ? launch->revision : REVISION_LATEST;
    vm.heap_asked = launch->heap_size;
    machine_limit_heap(launch->heap_size);
    threads_set_stack_size(launch->stack_size < INT64_MAX ? (int64_t)launch->stack_size : INT64_MAX);
    VECTOR_EACH (name, launch->allowed) VECTOR_PUSH(vm.allowed, *name);
    VECTOR_EACH (flag, launch->jvm_flags) VECTOR_PUSH(vm.jvm_flags, *flag);
    vm.reducing = true;
    heed_misfits();
    vm.processors = launch->processors                ? launch->processors
                    : vm.revision < REVISION_FAITHFUL ? EARLY_PROCESSORS
                                                      : DEFAULT_PROCESSORS;
    vm.timeouts_last = launch->timeouts == TIMEOUTS_LAST;
    vm.follows_java_model = launch->memory_model == MEMORY_JAVA;
    const char *swaps_fail = launch_setting(launch, "cupper.weak_cas_fails");
    vm.weak_swaps_fail = launch->spurious_wakeups || (swaps_fail && strcmp(swaps_fail, "true") == 0);
    vm.stall = launch_stall(launch);
    vm.carriers =
        vm.jdk.release == 21 && phase_is_analysis() && vm.revision >= REVISION_FAITHFUL ? count_carriers(launch) : 0;
    vm.spurious_wakeups = launch->spurious_wakeups;
    VECTOR_EACH (setting, launch->settings) VECTOR_PUSH(vm.settings, *setting);
    vm.enumerate_random = launch->enumerate_random;
    vm.fixes_random = launch_setting(launch, "cg.enumerate_random") && !launch->enumerate_random;
    if (launch->runs_jar &&
        !(grant_as_manifest_says("Add-Exports", false, error) && grant_as_manifest_says("Add-Opens", true, error)))
        return false;
    if (launch->test && launch->test[0] == '>') return start_selected_test(launch, error);
    application_add_target(launch->main_class);
    for (size_t i = 0; launch->test && i < launch->arguments.count; i++)
        application_add_target(launch->arguments.items[i]);
    return launch->test ? start_tests(launch, error) : start_main(launch, error);
}
