// java.lang.System and Runtime, and the JDK's questions about the virtual machine itself.
#include "jdk/lang/system.h"

#include "base/files.h"
#include "jdk/concurrent/task_failures.h"
#include "jdk/lang/clearing.h"
#include "jdk/management/memory.h"
#include "runtime/allowed.h"
#include "runtime/hotspot_switches.h"
#include "runtime/memory/collector.h"
#include "runtime/native.h"
#include "runtime/threads/action_hints.h"
#include "runtime/threads/clock.h"

#include <unistd.h>

#define ARRAY_STORE "java/lang/ArrayStoreException"
#define OUT_OF_BOUNDS "java/lang/ArrayIndexOutOfBoundsException"

static Symbol element_name(const Class *array) {
    return type_is_reference(array->element_type) ? "object array" : array->element->name;
}

static bool check_copy_types(Thread *thread, Ref from, Ref to) {
    if (!from || !to) return throw_plain(thread, "java/lang/NullPointerException");
    const Class *source = class_of(from), *target = class_of(to);
    if (!class_is_array(source) || !class_is_array(target)) {
        return throw_new(thread, ARRAY_STORE, "arraycopy: %s type %s is not an array",
                         class_is_array(source) ? "destination" : "source",
                         class_java_name(class_is_array(source) ? target : source));
    }
    return source == target || (type_is_reference(source->element_type) && type_is_reference(target->element_type)) ||
           throw_new(thread, ARRAY_STORE, "arraycopy: type mismatch: can not copy %s[] into %s[]", element_name(source),
                     element_name(target));
}

static bool check_start(Thread *thread, const char *role, Ref array, int32_t index) {
    return index >= 0 || throw_new(thread, OUT_OF_BOUNDS, "arraycopy: %s index %d out of bounds for %s[%d]", role,
                                   index, element_name(class_of(array)), array_length(array));
}

static bool check_end(Thread *thread, const char *role, Ref array, int64_t end) {
    return end <= array_length(array) ||
           throw_new(thread, OUT_OF_BOUNDS, "arraycopy: last %s index %lld out of bounds for %s[%d]", role,
                     (long long)end, element_name(class_of(array)), array_length(array));
}

static bool throw_misfit(Thread *thread, Class *source, Class *target) {
    Symbol from = class_java_name(source), to = class_java_name(target);
    if (!class_is_subtype(target, source)) {
        return throw_new(thread, ARRAY_STORE, "arraycopy: type mismatch: can not copy %s[] into %s[]", from, to);
    }
    return throw_new(thread, ARRAY_STORE,
                     "arraycopy: element type mismatch: can not cast one of the elements of %s[] to the type of the "
                     "destination array, %s",
                     from, to);
}

static NativeStatus array_copy(Call *call) {
    Thread *thread = call->thread;
    Ref from = argument_reference(call, 0), to = argument_reference(call, 2);
    int32_t from_index = argument_int(call, 1), to_index = argument_int(call, 3), count = argument_int(call, 4);
    if (!check_copy_types(thread, from, to) || !check_start(thread, "source", from, from_index) ||
        !check_start(thread, "destination", to, to_index)) {
        return NATIVE_PENDING;
    }
    if (count < 0) return completed(throw_new(thread, OUT_OF_BOUNDS, "arraycopy: length %d is negative", count));
    if (!check_end(thread, "source", from, (int64_t)from_index + count) ||
        !check_end(thread, "destination", to, (int64_t)to_index + count)) {
        return NATIVE_PENDING;
    }
    Class *source = class_of(from), *target = class_of(to);
    int32_t fitting = class_is_subtype(source, target) ? count : 0;
    for (; fitting < count; fitting++) {
        Ref element = array_reference(from, from_index + fitting);
        if (element && !object_is_instance(element, target->element)) break;
    }
    unsigned shift = source->element_shift;
    uint32_t misfit = ARRAY_DATA + ((uint32_t)(from_index + fitting) << shift); // it is read, though not copied
    if (fitting < count && !access_begin(thread, from, misfit, CELL_SIZE, ACCESS_READ)) return NATIVE_PENDING;
    return completed(access_copy(thread, from, ARRAY_DATA + ((uint32_t)from_index << shift), to,
                                 ARRAY_DATA + ((uint32_t)to_index << shift), (uint32_t)fitting, 1U << shift) &&
                     (fitting == count || throw_misfit(thread, source->element, target->element)));
}

static NativeStatus nano_time(Call *call) {
    int64_t now = 0;
    return clock_read(call->thread, false, &now) ? return_long(call, now) : NATIVE_PENDING;
}

static NativeStatus time_in_milliseconds(Call *call) {
    int64_t now = 0;
    return clock_read(call->thread, true, &now) ? return_long(call, now / 1000000) : NATIVE_PENDING;
}

static NativeStatus time_adjustment(Call *call) {
    int64_t now = 0, offset = argument_long(call, 0), second = 1000000000;
    if (!clock_read(call->thread, true, &now)) return NATIVE_PENDING;
    bool is_near = offset > now / second - UINT32_MAX && offset < now / second + UINT32_MAX;
    return return_long(call, is_near ? (now / second - offset) * second + now % second : -1);
}

static NativeStatus set_stream(Call *call, uint32_t offset) {
    Ref statics = CLASS("java/lang/System")->statics;
    if (!access_begin(call->thread, statics, offset, CELL_SIZE, ACCESS_WRITE | ACCESS_SYNCHRONISING))
        return NATIVE_PENDING;
    if (phase_backtracks()) action_learn_fact(FACT_NO_HOISTING); // an initialiser may keep the stream
    set_reference(statics, offset, argument_reference(call, 0));
    return NATIVE_DONE;
}

static NativeStatus set_in(Call *call) { return set_stream(call, OFFSET("java/lang/System", "in")); }
static NativeStatus set_out(Call *call) { return set_stream(call, OFFSET("java/lang/System", "out")); }
static NativeStatus set_err(Call *call) { return set_stream(call, OFFSET("java/lang/System", "err")); }

NativeStatus changes_setting(Call *call) {
    if (phase_backtracks() && !thread_top(call->thread)->method->owner->in_jdk) action_learn_fact(FACT_NO_HOISTING);
    return NATIVE_DECLINED;
}

// The program may have fetched the system's properties before the origin.
static NativeStatus changes_properties(Call *call) {
    const Class *system = CLASS("java/lang/System");
    bool are_system =
        argument_reference(call, 0) == get_reference(system->statics, OFFSET("java/lang/System", "props"));
    return are_system ? changes_setting(call) : NATIVE_DECLINED;
}

static NativeStatus collect(Call *call) {
    if (hotspot_switch("DisableExplicitGC", false)) return NATIVE_DONE;
    if (vm.phase != PHASE_RUN) return memory_count_request(call) ? clearing_on_request(call) : NATIVE_PENDING;
    if (call->thread->state.midway.stage == STAGE_NONE) collect_garbage(false);
    return completed(action_give_way(call->thread, ACTION_YIELD)); // the reference handler may have work now
}

static NativeStatus halt(Call *call) {
    if (!action_begin(call->thread, &(Action){ACTION_EXIT, VISIBLE_ALWAYS})) return NATIVE_PENDING;
    vm.exit_code = argument_int(call, 0);
    if (!no_failure_is_unread(call->thread)) return NATIVE_PENDING;
    return completed(
        vm_stop(vm.is_checking && vm.exit_code && !kind_is_allowed("exit") ? STOP_FAILED_EXIT : STOP_EXIT));
}

static NativeStatus library_file_name(Call *call) {
    if (!argument_reference(call, 0)) return completed(throw_plain(call->thread, "java/lang/NullPointerException"));
    return return_reference(call, string_new(symbol_format("lib%s.so", string_to_symbol(argument_reference(call, 0)))));
}

// The caller of the caller-sensitive method, past the machinery of reflection and method handles.
static NativeStatus caller_class(Call *call) {
    const Thread *thread = call->thread;
    uint32_t depth = thread->state.depth - thread_top(thread)->method->is_stub;
    while (depth-- > 2) {
        const Method *method = thread->frames[depth - 1].method;
        const Class *owner = method->owner;
        bool is_lambda = owner->is_hidden && !owner->is_dynamic;
        bool is_machinery = owner->loader == LOADER_BOOT && !is_lambda &&
                            (method->is_hidden || text_starts_with(owner->name, "jdk/internal/reflect/") ||
                             (owner->name == SYMBOL("java/lang/reflect/Method") && method->name == SYMBOL("invoke")));
        if (!method->is_stub && !is_machinery) return return_reference(call, class_mirror(method->owner));
    }
    return return_reference(call, class_mirror(thread->frames[0].method->owner));
}

static NativeStatus latest_user_loader(Call *call) {
    for (uint32_t i = call->thread->state.depth; i-- > 0;) {
        const Class *owner = call->thread->frames[i].method->owner;
        if (owner->loader >= LOADER_APPLICATION) return return_reference(call, class_loader_object(owner));
    }
    return return_reference(call, 0);
}

// Logging libraries find their caller this way.
static NativeStatus class_context(Call *call) {
    action_note_trace(call->thread, true, true);
    unsigned count = 0;
    for (uint32_t i = 0; i < call->thread->state.depth; i++) count += !call->thread->frames[i].method->is_hidden;
    Ref classes = array_new(CLASS("[Ljava/lang/Class;"), (int32_t)count);
    for (uint32_t i = 0; i < call->thread->state.depth; i++) {
        const Method *method = call->thread->frames[i].method;
        if (!method->is_hidden) set_element(classes, (int32_t)--count, class_mirror(method->owner));
    }
    return return_reference(call, classes);
}

static NativeStatus user_id(Call *call) { return return_long(call, getuid()); }
static NativeStatus group_id(Call *call) { return return_long(call, getgid()); }

const NativeEntry system_natives[] = {
    {"java/lang/System", "arraycopy", array_copy},
    {"java/lang/System", "nanoTime", nano_time},
    {"java/lang/System", "currentTimeMillis", time_in_milliseconds},
    {"jdk/internal/misc/VM", "getNanoTimeAdjustment", time_adjustment},
    {"java/lang/System", "setIn0", set_in},
    {"java/lang/System", "setOut0", set_out},
    {"java/lang/System", "setErr0", set_err},
    {"java/lang/System", "setProperty", changes_setting, .is_essential = true},
    {"java/lang/System", "clearProperty", changes_setting, .is_essential = true},
    {"java/lang/System", "setProperties", changes_setting, .is_essential = true},
    {"java/lang/System", "getProperties", changes_setting, .is_essential = true},
    {"java/util/Properties", "setProperty", changes_properties, .is_essential = true},
    {"java/util/Properties", "put", changes_properties, .is_essential = true},
    {"java/util/Properties", "putAll", changes_properties, .is_essential = true},
    {"java/util/Properties", "putIfAbsent", changes_properties, .is_essential = true},
    {"java/util/Properties", "load", changes_properties, .is_essential = true},
    {"java/util/Properties", "remove", changes_properties, .is_essential = true},
    {"java/util/Properties", "clear", changes_properties, .is_essential = true},
    {"java/util/Locale", "setDefault", changes_setting, .is_essential = true},
    {"java/util/TimeZone", "setDefault", changes_setting, .is_essential = true},
    {"java/lang/System", "mapLibraryName", library_file_name},
    {"java/lang/Runtime", "gc", collect},
    {"java/lang/Shutdown", "beforeHalt", native_nothing},
    {"java/lang/Shutdown", "logRuntimeExit", native_nothing}, // logs at a level that is off
    {"java/lang/Shutdown", "halt0", halt},
    {"jdk/internal/reflect/Reflection", "getCallerClass", caller_class},
    {"java/lang/SecurityManager", "getClassContext", class_context},
    {"jdk/internal/misc/VM", "initialize", native_nothing},
    {"jdk/internal/misc/VM", "latestUserDefinedLoader0", latest_user_loader},
    {"jdk/internal/misc/VM", "getuid", user_id},
    {"jdk/internal/misc/VM", "geteuid", user_id},
    {"jdk/internal/misc/VM", "getgid", group_id},
    {"jdk/internal/misc/VM", "getegid", group_id},
    // There is no class-data archive.
    {"jdk/internal/misc/CDS", "isDumpingClassList0", native_zero},
    {"jdk/internal/misc/CDS", "isDumpingArchive0", native_zero},
    {"jdk/internal/misc/CDS", "isSharingEnabled0", native_zero},
    {"jdk/internal/misc/CDS", "getCDSConfigStatus", native_zero},
    {"jdk/internal/misc/CDS", "needsClassInitBarrier0", native_zero},
    {"jdk/internal/misc/CDS", "initializeFromArchive", native_nothing},
    {"jdk/internal/misc/CDS", "getRandomSeedForDumping", native_zero},
    {"jdk/internal/vm/ContinuationSupport", "isSupported0", native_zero},
    {"jdk/internal/vm/ForeignLinkerSupport", "isSupported0", native_zero},
    {0},
};
