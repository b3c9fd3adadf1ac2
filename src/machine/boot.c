#include "machine/boot.h"

#include "base/text.h"
#include "jdk/lang/print.h"
#include "jdk/lang/thread.h"
#include "jdk/natives.h"
#include "machine/machine.h"
#include "machine/turns.h"
#include "runtime/memory/collector.h"
#include "runtime/native.h"

enum { NORMAL_PRIORITY = 5, PAGE_SIZE = 4096 };

IN_IMAGE char boot_notices[LONGEST_NOTICES];

static void keep_notice(int descriptor, const uint8_t *bytes, size_t size) {
    (void)descriptor;
    size_t length = strlen(boot_notices);
    (void)snprintf(boot_notices + length, sizeof boot_notices - length, "%.*s", (int)size, (const char *)bytes);
}

static bool call(const char *class_name, const char *signature, const Slot *arguments) {
    return machine_call(vm.threads[0], loader_known_method(class_name, signature), arguments, NULL);
}

static bool initialise(const char *name) {
    return call("java/lang/VmLinker", "ensureInitialised", (Slot[]){class_mirror(loader_known_class(name))});
}

static bool set_unsafe_constants(void) {
    const char *name = "jdk/internal/misc/UnsafeConstants";
    if (!initialise(name)) return false;
    Ref statics = loader_known_class(name)->statics;
    set_int(statics, OFFSET(name, "ADDRESS_SIZE0"), sizeof(uint64_t));
    set_int(statics, OFFSET(name, "PAGE_SIZE"), PAGE_SIZE);
    set_primitive(statics, OFFSET(name, "UNALIGNED_ACCESS"), 1, true);
    return true;
}

// A Thread's constructor asks the current thread for its defaults, so the first one is its own parent.
static bool make_main_thread(void) {
    const char *group = "java/lang/ThreadGroup", *with_name = "<init>(Ljava/lang/ThreadGroup;Ljava/lang/String;)V";
    Ref system = object_new(CLASS(group)), main = object_new(CLASS(group)), name = string_intern(SYMBOL("main"));
    Ref object = vm.threads[0]->state.object = object_new(CLASS("java/lang/Thread"));
    set_int(object, OFFSET("java/lang/Thread", "vm$thread"), 1);
    const Field *priority = class_declared_field(class_of(object), SYMBOL("priority"), NULL);
    if (priority) set_int(object, priority->offset, NORMAL_PRIORITY);
    if (!call(group, "<init>()V", (Slot[]){system}) || !call(group, with_name, (Slot[]){main, system, name}) ||
        !initialise("java/lang/Thread") || !call("java/lang/Thread", with_name, (Slot[]){object, main, name})) {
        return false;
    }
    thread_object_mark_started(object);
    return true;
}

static bool initialise_all(const char *const *names) {
    for (; *names; names++) {
        if (!initialise(*names)) return false;
    }
    return true;
}

// The application loader gets its class path on first use, in each run.
static void note_loaders(void) {
    const char *loaders = "jdk/internal/loader/ClassLoaders";
    Ref application = get_reference(CLASS(loaders)->statics, OFFSET(loaders, "APP_LOADER"));
    built_in_loader_set(application);
    built_in_loader_set(get_reference(CLASS(loaders)->statics, OFFSET(loaders, "PLATFORM_LOADER")));
    set_reference(application, OFFSET("jdk/internal/loader/BuiltinClassLoader", "ucp"), 0);
}

static bool run_phases(void) {
    static const char *const first[] = {"java/lang/String",    "java/lang/System",      "java/lang/Class",
                                        "java/lang/Throwable", "java/lang/ThreadGroup", NULL};
    static const char *const second[] = {"java/lang/Module", "java/lang/reflect/Method", "java/lang/ref/Finalizer",
                                         NULL};
    static const char *const last[] = {"java/lang/VmThreads",         "java/lang/Thread$State",
                                       "java/lang/AssertionError",    "java/util/concurrent/locks/LockSupport",
                                       "java/lang/StackTraceElement", NULL};
    Slot failed = 0;
    if (!set_unsafe_constants() || !initialise_all(first) || !make_main_thread() || !initialise_all(second) ||
        !call("java/lang/System", "initPhase1", NULL)) {
        return false;
    }
    print_note_standard_streams();
    if (!machine_call(vm.threads[0], METHOD("java/lang/System", "initPhase2"), (Slot[]){true, false}, &failed) ||
        failed || !call("java/lang/System", "initPhase3", NULL) || !initialise_all(last)) {
        return false;
    }
    note_loaders();
    return true;
}

// Only the cache keeps anything of this: its state is undone, so no initialiser runs before the program's settings.
static void warm_up(void) {
    Thread *main = vm.threads[0];
    Mark before;
    vm.output = machine_discard_output;
    vm.origin_top = heap_tops.top;
    vm.fixed_top = HEAP_END;
    vm.phase = PHASE_WARM_UP;
    machine_mark(&before);
    thread_log(main);
    thread_call(main, METHOD("java/lang/VmThreads", "runMain"),
                (Slot[]){class_mirror(CLASS("java/lang/VmWarmUp")), 0,
                         handle_of(METHOD("java/lang/VmWarmUp", "exercise")), 0,
                         array_new(CLASS("[Ljava/lang/String;"), 0)},
                FRAME_STOP);
    turns_run(interpret_checking, 0);
    machine_undo(&before);
    undo_stop();
    vm.phase = PHASE_BOOT;
    vm.origin_top = vm.fixed_top = 0;
}

static bool explain_failure(Error *error) {
    const Thread *main = vm.threads[0];
    Ref thrown = main->state.exception;
    if (!thrown) {
        Strings lines = {0};
        text_split(boot_notices, "\n", &lines);
        char *notices = text_join(&lines, ": ");
        error_set(error, "the JDK did not start: %s", vm.problem.text[0] ? vm.problem.text : notices);
        free(notices);
        strings_free(&lines);
        return false;
    }
    for (Ref cause = 0; (cause = get_reference(thrown, OFFSET("java/lang/Throwable", "cause"))) && cause != thrown;)
        thrown = cause;
    Ref message = get_reference(thrown, OFFSET("java/lang/Throwable", "detailMessage"));
    Ref backtrace = get_reference(thrown, OFFSET("java/lang/Throwable", "backtrace"));
    const Method *method = backtrace && array_length(backtrace) ? handle_target(get_int(backtrace, ARRAY_DATA)) : NULL;
    return error_set(error, "the JDK did not start: %s: %s, in %s.%s", class_java_name(class_of(thrown)),
                     message ? string_to_symbol(message) : "", method ? method->owner->name : "",
                     method ? method->name : "");
}

bool boot_jdk(Error *error) {
    vm.phase = PHASE_BOOT;
    vm.policies = vm.reducing = true;
    vm.changes_real_files = true; // the JDK only reads, and the image must not hold the overlay's records of the host
    vm.output = keep_notice;
    vm.processors = 2;
    vm.collect_at = vm.heap_limit; // C holds references across calls here
    vm.current = thread_create(NULL, 0);
    if (!run_phases()) return explain_failure(error);
    natives_find_misfits();
    collect_garbage(false);
    warm_up();
    return true;
}
