#include "runtime/native.h"

#include "base/hash.h"
#include "base/map.h"
#include "classfile/built_in.h"
#include "runtime/classes/editions.h"
#include "runtime/classes/initialise.h"
#include "runtime/traits.h"

const NativeEntry *const *native_tables;

static bool is_for_any_class(const NativeEntry *entry) { return strcmp(entry->class_name, ANY_CLASS) == 0; }

// Most methods have no entry, and are spared the search.
static bool may_have_entries(const Method *method) {
    static IN_IMAGE Map names = {.in_arena = true}; // of classes, and of the methods of any class
    for (size_t table = 0, is_new = !names.count; is_new && native_tables[table]; table++) {
        for (const NativeEntry *entry = native_tables[table]; entry->class_name; entry++) {
            Symbol name = is_for_any_class(entry) ? symbol_of_bytes(entry->signature, strcspn(entry->signature, "("))
                                                  : symbol_of(entry->class_name);
            *map_slot(&names, handle_of(name)) = 1;
        }
    }
    return (method->owner->in_jdk && map_get(&names, handle_of(method->owner->name))) ||
           map_get(&names, handle_of(method->name));
}

bool native_entry_names(const NativeEntry *entry, Symbol name, Symbol descriptor) {
    if (entry->signature[0] == '*') return true;
    size_t length = symbol_length(name);
    if (strncmp(entry->signature, name, length) != 0) return false;
    const char *start = entry->signature + length;
    return !*start || (*start == '(' && !strncmp(start, descriptor, strlen(start)));
}

static bool matches(const NativeEntry *entry, const Method *method) {
    return native_entry_names(entry, method->name, method->descriptor) &&
           (is_for_any_class(entry) || (method->owner->in_jdk && !strcmp(entry->class_name, method->owner->name)));
}

static bool is_hidden(const Method *method) {
    const Class *owner = method->owner;
    if (owner->is_hidden) return true;
    if (!owner->in_jdk) return false;
    return built_in_class(BUILT_IN_VM, owner->name) ||
           attributes_have_annotation(owner->file, method->member->attributes,
                                      SYMBOL("Ljdk/internal/vm/annotation/Hidden;"));
}

static uint32_t handle_of_entry(uint32_t table, const NativeEntry *entry) {
    return (table + 1) << 16 | (uint32_t)(entry - native_tables[table]);
}

void native_bind(Method *method) {
    method->is_bound = true;
    method->is_hidden = is_hidden(method);
    traits_bind(method);
    // A task is no part of whatever runs it.
    if (method->name == SYMBOL("run")) method->inherited_sections &= ~SECTION_FUSED;
    if (!may_have_entries(method)) return;
    for (uint32_t table = 0; native_tables[table]; table++) {
        for (const NativeEntry *entry = native_tables[table]; entry->class_name; entry++) {
            if (entry->is_dormant || !matches(entry, method)) continue;
            if (entry->section & FRAME_SECTION) method->section = (uint8_t)entry->section;
            if (entry->section == SECTION_OUTSIDE) method->inherited_sections &= ~SECTION_FUSED;
            method->ends_fused_step |= entry->ends_fused_step;
            method->is_stepwise |= entry->is_stepwise;
            if (!method->native && (entry->function || entry->redirect)) {
                method->native = handle_of_entry(table, entry);
            }
        }
    }
}

static void wake(uint32_t table, const NativeEntry *entry) {
    Class *class = loader_known_class(entry->class_name);
    for (Method *method = class->methods; method < class->methods + class->method_count; method++) {
        if (!matches(entry, method)) continue;
        if (!method->is_bound) native_bind(method);
        INVARIANT(!method->native);
        method->native = handle_of_entry(table, entry);
        method->entry = NULL;
        method->traits |= TRAIT_USES_ONLY_ARGUMENTS; // so that what can be hoisted stays the same
    }
}

void natives_wake(const NativeEntry *table) {
    uint32_t number = 0;
    while (native_tables[number] != table) number++;
    for (const NativeEntry *entry = table; entry->class_name; entry++) {
        if (entry->is_dormant) wake(number, entry);
    }
}

static NativeStatus redirect(Call *call, const char *target) {
    Method *method = call->method;
    if (!method->redirect) {
        const char *dot = strchr(target, '.');
        method->redirect = loader_known_method(symbol_of_bytes(target, (size_t)(dot - target)), dot + 1);
    }
    Class *owner = method->redirect->owner;
    if (!class_is_ready(owner) && !class_initialise(call->thread, owner)) return NATIVE_PENDING;
    return call_instead(call, method->redirect);
}

NativeStatus native_run(Call *call) {
    const NativeEntry *entry = native_entry(call->method->native);
    call->thread->native = call->method;
    NativeStatus status = entry->function ? entry->function(call) : redirect(call, entry->redirect);
    call->thread->native = NULL;
    gate.may_be_retry &= status == NATIVE_DECLINED;
    // A constructor's native only watches, or hands over to another constructor.
    if (UNLIKELY(call->method->replacement) && status != NATIVE_DECLINED && call->method->name[0] != '<') {
        call->thread->state.exception = 0;
        return completed(vm_unsupported("an agent's new body for %s.%s, which cupper has its own code for",
                                        class_java_name(call->method->owner), call->method->name));
    }
    return status;
}

// These tell the JDK's C libraries where fields and functions are, and there are no such libraries here.
bool native_only_serves_jni(const Method *method) {
    return method->owner->in_jdk && (method->name == SYMBOL("registerNatives") || method->name == SYMBOL("initIDs") ||
                                     method->name == SYMBOL("initNative"));
}

void method_invoke(Thread *thread, Method *method, Slot *arguments) {
    if (UNLIKELY(vm.facts & FACT_REDEFINITION) && !edition_begin_call(thread, method)) return;
    method = method_in_force(method);
    if (!method->is_bound) native_bind(method);
    Call call = {thread, method, arguments, 0};
    Frame *frame = thread_top(thread);
    NativeStatus status = NATIVE_DECLINED;
    if (method->native)
        status = native_run(&call);
    else if (method->access & ACC_NATIVE && native_only_serves_jni(method))
        status = NATIVE_DONE;
    if (status == NATIVE_DECLINED) {
        thread_push_bytecode(thread, method, arguments, 0);
    } else if (status == NATIVE_DONE) {
        frame->registers[frame->at->b] = call.result;
        frame->at++;
    }
}

NativeStatus call_instead(Call *call, Method *method) {
    thread_push(call->thread, method, call->arguments, 0);
    return NATIVE_PENDING;
}

NativeStatus call_helper_instead(Call *call, Method *helper) {
    return class_initialise(call->thread, helper->owner) ? call_instead(call, helper) : NATIVE_PENDING;
}

NativeStatus call_then_retry(Call *call, Method *method, const Slot *arguments) {
    thread_call(call->thread, method, arguments, FRAME_RETRY);
    return NATIVE_PENDING;
}

const Frame *native_caller(const Thread *thread, unsigned skip) {
    for (uint32_t i = thread->state.depth; i-- > 0;) {
        if (!thread->frames[i].method->is_hidden && skip-- == 0) return &thread->frames[i];
    }
    return NULL;
}

NativeStatus native_nothing(Call *call) { return return_int(call, 0); }
NativeStatus native_zero(Call *call) { return return_int(call, 0); }
NativeStatus native_one(Call *call) { return return_int(call, 1); }
