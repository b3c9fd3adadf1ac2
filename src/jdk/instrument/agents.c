#include "jdk/instrument/agents.h"

#include "runtime/classes/appended.h"
#include "runtime/classes/mocking.h"

#define AGENTS "java/lang/VmAgents"
#define INSTRUMENTATION "sun/instrument/InstrumentationImpl"

static struct {
    const Strings *agents;
    const char *own_jar;
    EntryFinder *find_main;
} launch;

EntryPoint agents_launcher(const Strings *agents, const char *own_jar, EntryFinder *find_main) {
    launch.agents = agents;
    launch.own_jar = own_jar;
    launch.find_main = find_main;
    return (EntryPoint){CLASS(AGENTS), .method = METHOD(AGENTS, "launch")};
}

static NativeStatus launch_agents(Call *call) {
    Ref array = array_new(CLASS("[Ljava/lang/String;"), (int32_t)launch.agents->count);
    for (int32_t i = 0; i < array_length(array); i++) set_element(array, i, string_new(launch.agents->items[i]));
    return return_reference(call, array);
}

static NativeStatus own_jar(Call *call) { return return_reference(call, string_new(launch.own_jar)); }

static NativeStatus reject_launch(Call *call) {
    return completed(vm_bad_input("-javaagent:%s names no jar with a Premain-Class in its manifest",
                                  string_to_symbol(argument_reference(call, 0))));
}

static NativeStatus find_main(Call *call) {
    EntryPoint entry;
    Error error = {{0}};
    if (!launch.find_main(&entry, &error)) {
        if (!error.text[0]) return NATIVE_PENDING;
        call->thread->state.exception = 0;
        return completed(vm_bad_input("%s", error.text));
    }
    set_int(argument_reference(call, 0), ARRAY_DATA, handle_of(entry.constructor));
    set_int(argument_reference(call, 0), ARRAY_DATA + CELL_SIZE, handle_of(entry.method));
    return return_reference(call, class_mirror(entry.class));
}

// Before release 21 the constructor lacks the last argument.
static NativeStatus construct(Call *call) { return call_instead(call, METHOD(INSTRUMENTATION, "<init>")); }

static NativeStatus invoke(Call *call) {
    const Class *class = class_of(argument_reference(call, 0));
    Symbol name = string_to_symbol(argument_reference(call, 3));
    Method *method = class_find_method(class, name, NULL);
    return method ? call_instead(call, method)
                  : completed(vm_unsupported("agents on a JDK without %s.%s", class_java_name(class), name));
}

static NativeStatus open_jar(Call *call) {
    Ref content = argument_reference(call, 0);
    return return_long(call, (int64_t)appended_open_jar(array_data(content), (size_t)array_length(content)));
}

static NativeStatus open_folder(Call *call) {
    char *path = string_to_utf8(argument_reference(call, 0), NULL);
    return_long(call, (int64_t)appended_open_folder(path));
    free(path);
    return NATIVE_DONE;
}

static NativeStatus attribute(Call *call) {
    char *value = appended_attribute(call->arguments[0], string_to_symbol(argument_reference(call, 2)));
    return_reference(call, string_new(value));
    free(value);
    return NATIVE_DONE;
}

static NativeStatus append(Call *call) {
    LoaderId loader = argument_int(call, 3) ? LOADER_BOOT : LOADER_APPLICATION;
    if (!action_begin(call->thread, &(Action){ACTION_LINK, visible_if(!mocking_is_quiet(call->thread))}))
        return NATIVE_PENDING;
    if (appended_has(loader, call->arguments[0])) return return_int(call, false);
    bool is_done = appended_add(loader, call->arguments[0], string_to_symbol(argument_reference(call, 2)));
    return is_done ? return_int(call, true) : NATIVE_PENDING;
}

const NativeEntry agents_natives[] = {
    {AGENTS, "launchAgents", launch_agents},
    {AGENTS, "ownJar", own_jar},
    {AGENTS, "rejectLaunch", reject_launch},
    {AGENTS, "findMain", find_main},
    {AGENTS, "construct", construct},
    {AGENTS, "invoke", invoke},
    {AGENTS, "openJar", open_jar},
    {AGENTS, "openFolder", open_folder},
    {AGENTS, "attribute", attribute},
    {AGENTS, "append", append},
    {INSTRUMENTATION, "appendToClassLoaderSearch0", .redirect = AGENTS ".appendToSearch"},
    {INSTRUMENTATION, "isRetransformClassesSupported0", .redirect = AGENTS ".canRetransform"},
    // A prefix only tells JNI which function a renamed native is. Calling one is unsupported under either name.
    {INSTRUMENTATION, "setNativeMethodPrefixes", native_nothing},
    {0},
};
