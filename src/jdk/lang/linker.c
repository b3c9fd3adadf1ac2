// The natives through which VmLinker, in the guest, drives class initialisation and loading.
#include "runtime/classes/initialise.h"
#include "runtime/native.h"

#define LINKER "java/lang/VmLinker"

static Class *subject(const Call *call) { return class_of_mirror(argument_reference(call, 0)); }

static NativeStatus ensure_initialised(Call *call) { return completed(class_initialise(call->thread, subject(call))); }

static NativeStatus initialise_prerequisite(Call *call) {
    Class *next = class_initialisation_prerequisite(subject(call), (unsigned)argument_int(call, 1));
    return !next || class_initialise(call->thread, next) ? return_int(call, next != NULL) : NATIVE_PENDING;
}

static NativeStatus run_initialiser(Call *call) {
    Method *initialiser = class_declared_method(subject(call), SYMBOL("<clinit>"), SYMBOL("()V"));
    return initialiser && initialiser->access & ACC_STATIC ? call_instead(call, initialiser) : NATIVE_DONE;
}

static NativeStatus finish(Call *call) {
    Ref failure = argument_reference(call, 1);
    if (!vm.reducing && !action_begin(call->thread, &(Action){ACTION_LINK, VISIBLE_ALWAYS})) return NATIVE_PENDING;
    if (failure) box_set(class_failure_box(subject(call)), failure);
    class_finish_initialisation(subject(call), !failure);
    return NATIVE_DONE;
}

static NativeStatus record(Call *call) {
    Class *class = class_of_mirror(argument_reference(call, 1));
    LoaderId loader = loader_id(argument_reference(call, 0));
    if (!loader_begin_access(call->thread, loader, class->name, true) ||
        !loader_may_record(call->thread, loader, class->name, class)) {
        return NATIVE_PENDING;
    }
    loader_record(loader, class->name, class);
    return NATIVE_DONE;
}

static NativeStatus give_up_nest_host(Call *call) {
    UNDOABLE_SET(subject(call)->lacks_nest_host, true);
    return NATIVE_DONE;
}

const NativeEntry linker_natives[] = {
    {LINKER, "ensureInitialised", ensure_initialised},
    {LINKER, "initialisePrerequisite", initialise_prerequisite},
    {LINKER, "runInitialiser", run_initialiser},
    {LINKER, "finish", finish},
    {LINKER, "record", record},
    {LINKER, "giveUpNestHost", give_up_nest_host},
    {0},
};
