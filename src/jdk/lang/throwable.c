#include "jdk/lang/throwable.h"

#include "runtime/classes/modules.h"
#include "runtime/hotspot_switches.h"
#include "runtime/native.h"
#include "runtime/threads/action_hints.h"

#define ELEMENT(name) OFFSET("java/lang/StackTraceElement", name)

enum { NATIVE_LINE = -2 };

static NativeStatus fill_in(Call *call) {
    throwable_fill_in(call->thread, argument_reference(call, 0));
    return return_reference(call, argument_reference(call, 0));
}

void stack_trace_element_fill(Ref element, TraceEntry entry) {
    const Method *method = handle_target(entry.method);
    Class *owner = method->owner;
    Ref loader = class_loader_object(owner);
    Ref module = get_reference(class_mirror(owner), OFFSET("java/lang/Class", "module"));
    set_reference(element, ELEMENT("declaringClassObject"), class_mirror(owner));
    set_reference(element, ELEMENT("declaringClass"), string_intern(class_java_name(owner)));
    set_reference(element, ELEMENT("methodName"), string_intern(method->name));
    if (owner->file->source_file) set_reference(element, ELEMENT("fileName"), string_intern(owner->file->source_file));
    if (loader)
        set_reference(element, ELEMENT("classLoaderName"),
                      get_reference(loader, OFFSET("java/lang/ClassLoader", "name")));
    if (module)
        set_reference(element, ELEMENT("moduleName"), get_reference(module, OFFSET("java/lang/Module", "name")));
    const ProgramModule *own = owner->module ? program_module_named(owner->module) : NULL;
    Symbol version = own ? own->version : owner->module ? symbol_of(vm.jdk.version) : NULL;
    if (version) set_reference(element, ELEMENT("moduleVersion"), string_intern(version));
    int line = entry.position < 0 ? NATIVE_LINE : bytecode_line(method->member->code, (uint32_t)entry.position);
    set_int(element, ELEMENT("lineNumber"), (uint32_t)line);
}

static Ref backtrace_of(Ref throwable) { return get_reference(throwable, OFFSET("java/lang/Throwable", "backtrace")); }

// JDK 17 passes the throwable, later ones its backtrace.
static NativeStatus init_elements(Call *call) {
    action_note_trace(call->thread, false, true);
    Ref elements = argument_reference(call, 0), backtrace = argument_reference(call, 1);
    if (backtrace && !class_is_array(class_of(backtrace))) backtrace = backtrace_of(backtrace);
    for (int32_t i = 0; backtrace && i < array_length(elements) && i < array_length(backtrace) / 2; i++) {
        stack_trace_element_fill(array_reference(elements, i), ((const TraceEntry *)array_data(backtrace))[i]);
    }
    return NATIVE_DONE;
}

static NativeStatus null_pointer_message(Call *call) {
    Ref backtrace = backtrace_of(argument_reference(call, 0));
    const TraceEntry *top = backtrace && array_length(backtrace) ? array_data(backtrace) : NULL;
    if (!top || top->position < 0 || !hotspot_switch("ShowCodeDetailsInExceptionMessages", true))
        return return_reference(call, 0);
    const Method *method = handle_target(top->method);
    char *message = code_null_pointer_message(method->owner->file, method->member, (uint32_t)top->position);
    return_reference(call, string_new(message));
    free(message);
    return NATIVE_DONE;
}

const NativeEntry throwable_natives[] = {
    {"java/lang/Throwable", "fillInStackTrace(I)", fill_in},
    {"java/lang/StackTraceElement", "initStackTraceElements", init_elements},
    {"java/lang/NullPointerException", "getExtendedNPEMessage", null_pointer_message},
    {0},
};
