// The commands that call the program's methods, as IDEs do to show a value or to evaluate an expression.
//
// The call runs alone, on top of the thread's stack. Its effects last as long as the inspector, so that an iterator can
// be walked call by call. One that cannot finish is undone at once, and throws an IllegalStateException that says why.
#include "debug/commands.h"
#include "debug/type_ids.h"
#include "debug/values.h"
#include "machine/machine.h"
#include "runtime/classes/initialise.h"
#include "runtime/native.h"

enum { MOST_ARGUMENT_SLOTS = 256, INVOKE_NONVIRTUAL = 2 };

// A search gives a path up when the program first asks about these. They only add schedules, so the answers are right.
enum { FACTS_OF_SCHEDULING = FACT_TASK_COUNTS | FACT_THREAD_LIVES | FACT_THREAD_STATES };

typedef struct {
    Thread *thread;
    Method *method;
    Slot arguments[MOST_ARGUMENT_SLOTS];
    Slot result;
    Ref exception;
} Invocation;

static const char *why_it_stopped(void) {
    switch (vm.stop) {
    case STOP_SWITCH: return "would have to wait for another thread";
    case STOP_BUDGET: return "takes too long";
    case STOP_CHOICE: return "makes a choice that the replay does not hold";
    case STOP_UNSUPPORTED: return symbol_format("needs what is unsupported: %s", vm.problem.text);
    case STOP_DISCARD: return "asks about something that cupper has left out of this run, such as the queue of a lock";
    default: return "would end the program";
    }
}

static void run(Invocation *call, Method *method, const Slot *arguments) {
    Thread *thread = call->thread;
    if (!phase_backtracks()) machine_set_origin();
    undo_next_epoch(); // the collector leaves alone what is older, so the debugger's objects stay where they are
    UndoMark start = undo_mark();
    VmState before = vm.state;
    ThreadState resting = thread->state;
    state_hash_unsettle(thread);
    thread->state.exception = 0;
    thread->state.has_attempted = false;
    machine_interpreter = interpret_checking;
    vm.clock_is_held = true;
    vm.facts |= FACTS_OF_SCHEDULING;
    vm.stop = STOP_NONE;
    machine_call(thread, method, arguments, &call->result);
    call->exception = thread->state.exception;
    if (vm.stop && vm.stop != STOP_RETURNED) {
        undo_to(start);
        vm.state = before;
        call->exception = throwable_new(thread, "java/lang/IllegalStateException",
                                        symbol_format("cupper: this call %s", why_it_stopped()));
    }
    if (call->exception) call->result = 0;
    thread->state = resting;
}

static bool initialise(Invocation *call, Class *class) {
    if (!class_is_ready(class))
        run(call, METHOD("java/lang/VmLinker", "ensureInitialised"), (Slot[]){class_mirror(class)});
    return !call->exception;
}

// The method, its arguments, and the options.
static int32_t take_call(Query *query, Invocation *call) {
    Method *method = call->method = take_method_id(query);
    if (method->name == SYMBOL("<clinit>")) query_refuse(query, JDWP_INVALID_METHOD);
    int32_t count = take_count(query);
    unsigned slot = !(method->access & ACC_STATIC);
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        if (count-- == 0) break;
        call->arguments[slot] = take_value(query, type);
        slot += type_slots(*type);
    }
    if (count) query_refuse(query, JDWP_ILLEGAL_ARGUMENT);
    return take_int(query);
}

static void give_outcome(Bytes *out, const Invocation *call) {
    give_value(out, call->result, *descriptor_result(call->method->descriptor));
    give_tagged_object(out, call->exception);
}

static void invoke_static(Query *query, Bytes *out) {
    take_class(query);
    Invocation call = {take_suspended_thread(query)};
    take_call(query, &call);
    if (!(call.method->access & ACC_STATIC)) query_refuse(query, JDWP_INVALID_METHOD);
    if (initialise(&call, call.method->owner)) run(&call, call.method, call.arguments);
    give_outcome(out, &call);
}

static void invoke_on_object(Query *query, Bytes *out) {
    Ref receiver = take_object(query);
    Invocation call = {take_suspended_thread(query), .arguments = {receiver}};
    take_class(query);
    bool is_virtual =
        !(take_call(query, &call) & INVOKE_NONVIRTUAL) && !(call.method->access & (ACC_PRIVATE | ACC_STATIC));
    if (!object_is_instance(receiver, call.method->owner) || call.method->name == SYMBOL("<init>"))
        query_refuse(query, JDWP_INVALID_METHOD);
    Method *selected = is_virtual ? class_select_method(class_of(receiver), call.method) : NULL;
    run(&call, selected ? selected : call.method, call.arguments);
    give_outcome(out, &call);
}

static void new_instance(Query *query, Bytes *out) {
    Class *class = take_class(query);
    Invocation call = {take_suspended_thread(query)};
    take_call(query, &call);
    if (call.method->owner != class || call.method->name != SYMBOL("<init>")) query_refuse(query, JDWP_INVALID_METHOD);
    if (class->access & ACC_ABSTRACT || class == CLASS("java/lang/Class")) query_refuse(query, JDWP_INVALID_CLASS);
    if (initialise(&call, class)) {
        call.arguments[0] = object_new(class);
        run(&call, call.method, call.arguments);
    }
    give_tagged_object(out, call.exception ? 0 : (Ref)call.arguments[0]);
    give_tagged_object(out, call.exception);
}

const DebugCommand invoking_commands[] = {
    {SET_CLASS, 3, invoke_static},
    {SET_CLASS, 4, new_instance},
    {SET_INTERFACE, 1, invoke_static},
    {SET_OBJECT, 6, invoke_on_object},
    {0},
};
