#include "runtime/classes/initialise.h"

#include "base/map.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/mirror.h"
#include "runtime/classes/mocking.h"
#include "runtime/classes/transformation.h"
#include "runtime/classes/verification.h"
#include "runtime/memory/guest_string.h"
#include "runtime/memory/object.h"
#include "runtime/observers.h"
#include "runtime/ordering/edges.h"
#include "runtime/threads/action_hints.h"
#include "runtime/threads/exception.h"
#include "runtime/threads/family.h"
#include "runtime/threads/guard.h"

// STATICS_PROGRESS. A class that needs no code run to be ready keeps PROGRESS_NONE: touching it changes no state.
enum { PROGRESS_NONE, PROGRESS_DONE, PROGRESS_FAILED, PROGRESS_FIRST_THREAD };

static uint32_t progress(Ref statics) { return get_int(statics, STATICS_PROGRESS); }

Thread *class_initialiser(Ref statics) {
    return progress(statics) >= PROGRESS_FIRST_THREAD ? vm.threads[progress(statics) - PROGRESS_FIRST_THREAD] : NULL;
}

static bool has_default_method(const Class *interface) {
    for (unsigned i = 0; i < interface->method_count; i++) {
        if (!(interface->methods[i].access & (ACC_ABSTRACT | ACC_STATIC))) return true;
    }
    return false;
}

// Counts down through the superinterfaces with default methods, each after its own superinterfaces.
static Class *nth_default_interface(const Class *class, unsigned *index, Map *seen) {
    for (unsigned i = 0; i < class->interface_count; i++) {
        Class *interface = class->interfaces[i];
        if ((*map_slot(seen, handle_of(interface)))++) continue;
        Class *found = nth_default_interface(interface, index, seen);
        if (found) return found;
        if (has_default_method(interface) && (*index)-- == 0) return interface;
    }
    return NULL;
}

Class *class_initialisation_prerequisite(const Class *class, unsigned index) {
    if (class_is_interface(class) || !class->super) return NULL;
    if (index-- == 0) return class->super;
    Map seen = {0};
    Class *interface = nth_default_interface(class, &index, &seen);
    map_free(&seen);
    return interface;
}

static void set_constants(const Class *class) {
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
        if (!field->member || !field->member->constant_value) continue;
        const Constant *constant = &class->file->constants[field->member->constant_value];
        if (constant->tag == CONSTANT_STRING) {
            set_reference(class->statics, field->offset, string_intern(constant->text));
        } else {
            set_primitive(class->statics, field->offset, type_size(field->descriptor[0]), constant->bits);
        }
    }
}

static bool initialise_without_code(Class *class) {
    if (class_is_ready(class)) return true;
    if (progress(class->statics) != PROGRESS_NONE || class_declared_method(class, SYMBOL("<clinit>"), NULL))
        return false;
    Class *prerequisite = NULL;
    for (unsigned i = 0; (prerequisite = class_initialisation_prerequisite(class, i)); i++) {
        if (!initialise_without_code(prerequisite)) return false;
    }
    set_constants(class);
    set_int(class->statics, STATICS_READY, 1);
    return true;
}

static bool throw_failed(Thread *thread, const Class *class) {
    throw_new(thread, "java/lang/NoClassDefFoundError", "Could not initialize class %s", class_java_name(class));
    set_reference(thread->state.exception, OFFSET("java/lang/Throwable", "cause"), box_get(class_failure_box(class)));
    return false;
}

bool class_initialise(Thread *thread, Class *class) {
    if (class_initialiser(class->statics) == thread) return true;
    if (!transformation_precedes_initialising(thread, class) || !class_verify(thread, class)) return false;
    if (initialise_without_code(class)) return edge_use_class(thread, class), true;
    // The initialiser of a class that the JDK spins for a method handle only fetches that class's own constants.
    bool is_private = vm.policies && class->in_jdk && class->is_hidden && class->is_dynamic;
    is_private = is_private || mocking_initialises_quietly(thread, class);
    Action claim = {ACTION_INITIALISE,
                    visible_if(!is_private),
                    TOUCHING({class->statics, STATICS_PROGRESS, ACCESS_WRITE | ACCESS_UNLEARNED}),
                    {GUARD_CLASS, .object = class->statics}};
    if (action_begin(thread, &claim) != AWAIT_READY) return false;
    if (progress(class->statics) == PROGRESS_FAILED) return throw_failed(thread, class);
    if (!thread_call(thread, METHOD("java/lang/VmLinker", "initialise"), (Slot[]){class_mirror(class)}, FRAME_RETRY)) {
        return false;
    }
    OBSERVERS_TELL(initialises, class);
    set_int(class->statics, STATICS_PROGRESS, PROGRESS_FIRST_THREAD + thread->index);
    set_constants(class);
    return false;
}

void class_finish_initialisation(Class *class, bool succeeded) {
    if (phase_switches_threads()) action_note_release(vm.current);
    if (vm.current->state.initialising) family_note_initialiser(vm.current, NULL);
    if (!class->in_jdk) edge_release(vm.current, class->statics, STATICS_READY);
    set_int(class->statics, STATICS_PROGRESS, succeeded ? PROGRESS_DONE : PROGRESS_FAILED);
    set_int(class->statics, STATICS_READY, succeeded);
}
