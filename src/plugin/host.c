// The functions that plug-ins can call.
#include "base/hash.h"
#include "base/map.h"
#include "plugin/internal.h"
#include "runtime/native.h"

#include <stdarg.h>
#include <stdio.h>

static const char *setting(const char *key) { return launch_setting(plugins.launch, key); }

#define FORMAT_INTO(error, format)                                            \
    do {                                                                      \
        va_list arguments;                                                    \
        va_start(arguments, format);                                          \
        (void)vsnprintf((error).text, sizeof(error).text, format, arguments); \
        va_end(arguments);                                                    \
    } while (0)

__attribute__((format(printf, 2, 3))) static void incomplete(bool stop, const char *format, ...) {
    Error reason;
    FORMAT_INTO(reason, format);
    vm_note_incomplete("%s", reason.text);
    plugins.wants_stop |= stop;
}

__attribute__((format(printf, 2, 3))) static void fail(const char *property, const char *format, ...) {
    if (vm.stop) return;
    Error message;
    FORMAT_INTO(message, format);
    error_set(&vm.problem, "%s: %s", property, message.text);
    vm_stop(STOP_PROPERTY);
}

static void discard(void) {
    if (!vm.stop) vm_stop(STOP_DISCARD);
}

static void visit_method(const Method *method, void (*visit)(const CupperInstruction *)) {
    Error ignored; // a method that does not verify can never run, so it has nothing to show
    Method decoded = *method;
    if (!decoded.code) decoded.code = code_decode(method->owner->file, method->member, NULL, &ignored);
    for (uint32_t i = 0; decoded.code && i < decoded.code->instruction_count; i++) {
        CupperInstruction seen = instruction_outline(&decoded, decoded.code->instructions + i);
        visit(&seen);
    }
}

static void each_instruction(void (*visit)(const CupperInstruction *)) {
    for (size_t i = 0; i < loader_class_count(); i++) {
        const Class *class = loader_class_at(i);
        for (unsigned m = 0; !class->in_jdk && !class->is_hidden && m < class->method_count; m++)
            if (class->methods[m].member->code) visit_method(&class->methods[m], visit);
    }
}

Ref plugin_variable(const char *name) { return named_cell(CLASS("[J"), hash_pair(hash_text(name), 'p')); }

static int64_t load(const char *name) { return (int64_t)get_long(plugin_variable(name), ARRAY_DATA); }

static void store(const char *name, int64_t value) {
    set_primitive(plugin_variable(name), ARRAY_DATA, sizeof value, (Slot)value);
}

static const char *name_class_of(CupperObject object) { return object ? class_java_name(class_of(object)) : NULL; }

static bool is_instance(CupperObject object, const char *class_name) {
    if (!object) return false;
    const Class *class = class_of(object);
    for (unsigned i = 0; i < class->all_interface_count; i++)
        if (strcmp(class_java_name(class->all_interfaces[i]), class_name) == 0) return true;
    while (class && strcmp(class_java_name(class), class_name) != 0) class = class->super;
    return class;
}

static CupperValue field(CupperObject object, const char *name) {
    for (const Class *class = object ? class_of(object) : NULL; class; class = class->super) {
        const Field *found = class_declared_field(class, symbol_of(name), NULL);
        if (!found) continue;
        Ref holder = found->access & ACC_STATIC ? class->statics : object;
        return value_of_slot(found->descriptor[0], access_load(holder, found->offset, found->descriptor[0]));
    }
    return (CupperValue){0};
}

static const char *text(CupperObject string) {
    static char *latest;
    free(latest);
    latest = object_is_instance(string, CLASS("java/lang/String")) ? string_to_utf8(string, NULL) : NULL;
    return latest;
}

static CupperValue string(const char *content) { return value_of_slot('L', string_new(content)); }

const CupperHost plugin_host = {
    .setting = setting,
    .incomplete = incomplete,
    .each_instruction = each_instruction,
    .fail = fail,
    .discard = discard,
    .load = load,
    .store = store,
    .class_of = name_class_of,
    .is_instance = is_instance,
    .field = field,
    .text = text,
    .string = string,
    .argument = watch_argument,
    .annotation = watch_annotation,
    .change = watch_change,
    .switch_point = watch_switch_point,
    .choose = watch_choose,
    .give = watch_give,
    .throw_new = watch_throw_new,
};
