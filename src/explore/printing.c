// Keeps a program's output from adding paths.
//
// What goes to the standard streams is discarded, so a number that is formatted only for them needs no term.
// Otherwise each would take a path for every count of digits, and a double a great many.
#include "explore/printing.h"

#include "code/bootstraps.h"
#include "explore/execute.h"
#include "jdk/lang/print.h"
#include "shadow/models.h"

#define STREAM "java/io/PrintStream"
#define LOGGING_HOOK "java/util/logging/LogManager$Cleaner"

static NativeStatus forget_arguments(Call *call) {
    unsigned slot = !(call->method->access & ACC_STATIC);
    for (const char *type = call->method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        Ref object = type_is_reference(*type) ? argument_reference(call, slot) : 0;
        if (object && class_of(object) == CLASS("java/lang/String") && has_symbolic_contents(object))
            call->arguments[slot] = string_intern(SYMBOL(""));
        *shadow_register(&call->arguments[slot]) = 0;
        slot += type_slots(*type);
    }
    return NATIVE_DECLINED;
}

static NativeStatus print_value(Call *call, Expr *result) {
    *result = 0;
    return print_is_standard(argument_reference(call, 0)) ? forget_arguments(call) : run_bytecode(call);
}

// Whether the next instruction prints the result of this one.
static bool is_printed(const Frame *frame) {
    const ClassFile *file = frame->method->owner->file;
    const Instruction *next = frame->at + 1;
    if ((next->op != OP_INVOKEVIRTUAL && next->op != OP_CALL_VIRTUAL) || next->a + 1 != frame->at->b) return false;
    MemberReference callee = class_file_member(file, next->c);
    return callee.class_name == SYMBOL(STREAM) &&
           (callee.name == SYMBOL("print") || callee.name == SYMBOL("println")) &&
           callee.descriptor == SYMBOL("(Ljava/lang/String;)V") && print_is_standard((Ref)frame->registers[next->a]);
}

// A concatenation, or a record's toString.
static NativeStatus make_text(Call *call, Expr *result) {
    *result = 0;
    const Frame *frame = thread_top(call->thread);
    return !frame->method->is_stub && is_printed(frame) ? forget_arguments(call) : NATIVE_DECLINED;
}

// java.util.logging flushes its handlers in a shutdown hook. In a program that has no other thread, that may as well be
// a call, which spares it the search over schedules.
static NativeStatus start_thread(Call *call, Expr *result) {
    *result = 0;
    const Class *class = class_of(argument_reference(call, 0));
    if (execution.has_threads || class->name != SYMBOL(LOGGING_HOOK)) return NATIVE_DECLINED;
    thread_push_bytecode(call->thread, loader_known_method(LOGGING_HOOK, "run"), call->arguments, 0);
    return NATIVE_PENDING;
}

void printing_open(void) {
    static const Model models[] = {
        {STREAM, "print", print_value},
        {STREAM, "println", print_value},
        {STREAM, "write(Ljava/lang/String;)", print_value},
        {STREAM, "writeln(Ljava/lang/String;)", print_value},
        {"java/lang/Thread", "start()", start_thread},
        {GENERATED_TEXT, BOOTSTRAP_ENTRY, make_text},
        {0},
    };
    shadow_add_models(models);
}
