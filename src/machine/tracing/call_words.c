#include "machine/tracing/call_words.h"

#include "base/text.h"
#include "machine/labels.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/mocking.h"

// These explain a schedule even where no other thread has used the same object.
static const char *const SYNCHRONISING_CALLS[] = {
    "Thread.start",
    "Thread.join",
    "Thread.interrupt",
    "Thread.suspend",
    "Thread.resume",
    "VirtualThread.start",
    "Thread.startVirtualThread",
    "ThreadBuilders$*.start",
    "Object.wait",
    "Object.notify*",
    "System.exit",
    "Runtime.exit",
    "Runtime.halt",
    "*Lock.*lock*",
    "*Lock.*Lock",
    "LockSupport.*park*",
    "*Executor*.submit",
    "*Executor*.execute",
    "*Executor*.invoke*",
    "*Executor*.schedule*",
    "*Executor*.shutdown*",
    "ForkJoin*.fork",
    "ForkJoinPool.submit",
    "ForkJoinPool.execute",
    "CompletableFuture.*Async",
};

static bool is_synchronising(const Method *callee) {
    if (!callee->owner->in_jdk) return false;
    Symbol name = symbol_format("%s.%s", label_class(callee->owner), callee->name);
    for (size_t i = 0; i < COUNT_OF(SYNCHRONISING_CALLS); i++)
        if (text_matches(SYNCHRONISING_CALLS[i], name)) return true;
    return false;
}

static bool only_boxes(const Method *callee) {
    return class_is_box(callee->owner) && strchr(callee->descriptor, 'L') != callee->descriptor + 1 &&
           (callee->name == SYMBOL("valueOf") || text_ends_with(callee->name, "Value"));
}

// A copy, as in `new ArrayList<>(shared)`, reads what other threads change. A `super(...)` is no call of its own.
static bool is_telling_constructor(const Method *callee, Ref receiver) {
    Class *class = class_of(receiver);
    if (class != callee->owner || class_is_subtype(class, CLASS("java/lang/Throwable"))) return false;
    return !class->in_jdk || (strpbrk(callee->descriptor, "L[") && class != CLASS("java/lang/Thread"));
}

static char *operation_text(const Method *callee, const Slot *arguments) {
    Strings texts = {0};
    for (const char *type = callee->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        VECTOR_PUSH(texts, label_value(*arguments, *type));
        arguments += type_slots(*type);
    }
    char *list = text_join(&texts, ", "),
         *text = format_text("%s(%s)", callee->name[0] == '<' ? "" : callee->name, list);
    free(list);
    strings_free(&texts);
    return text;
}

bool call_put_in_words(const Frame *frame, Event *event, char *result_type) {
    const Instruction *at = frame->at;
    bool is_virtual = at->op == OP_CALL_VIRTUAL, is_static = at->op == OP_CALL_STATIC;
    Method *named = is_virtual ? frame->method->owner->resolved[at->c] : handle_target(at->x);
    Ref receiver = is_static ? 0 : (Ref)frame->registers[at->a];
    if (named->owner->is_hidden || (!is_static && !receiver)) return false;
    bool constructs = named->name[0] == '<';
    if (constructs && (!receiver || !is_telling_constructor(named, receiver))) return false;
    const Method *callee = is_virtual ? class_select_method(class_of(receiver), named) : named;
    if (!callee || only_boxes(callee)) return false;
    if (layer_of_caller(callee) <= layer_of_caller(frame->method) && !call_uses_mock(named, receiver)) return false;
    *event = (Event){.kind = EVENT_CALL, .synchronises = is_synchronising(callee)};
    event->has_receiver = receiver && !constructs;
    event->subject = event->has_receiver ? label_value(receiver, 'L')
                                         : format_text(constructs ? "new %s" : "%s", label_class(named->owner));
    event->operation = operation_text(named, frame->registers + at->a + !is_static);
    *result_type = *descriptor_result(named->descriptor);
    return true;
}
