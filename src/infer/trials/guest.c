#include "infer/trials/guest.h"

#include "base/map.h"
#include "interp/interpreter.h"
#include "runtime/native.h"
#include "runtime/observers.h"
#include "runtime/threads/action.h"

// A class that is stopped in its initialiser would be of no use afterwards, so that gets more fuel.
enum { MOST_REFILLS = 64, MOST_STOPS = 256, FUEL_AFTER_A_STOP = 1 << 16 };

static bool is_calling;

bool guest_is_calling(void) { return is_calling; }

Ref guest_box(char type, Slot value) {
    static const char letters[] = "ZBSCIJFD";
    static const char *const names[] = {"java/lang/Boolean", "java/lang/Byte", "java/lang/Short", "java/lang/Character",
                                        "java/lang/Integer", "java/lang/Long", "java/lang/Float", "java/lang/Double"};
    static Field *fields[COUNT_OF(names)];
    if (type == 'V' || type_is_reference(type)) return type == 'V' ? 0 : (Ref)value;
    size_t index = (size_t)(strchr(letters, type) - letters);
    if (!fields[index]) fields[index] = loader_known_field(names[index], "value");
    Ref box = object_new(fields[index]->owner);
    set_primitive(box, fields[index]->offset, type_size(type), value);
    return box;
}

Ref guest_json(const json_t *json) {
    if (json_is_string(json)) return string_new(json_string_value(json));
    if (json_is_integer(json)) return guest_box('J', (Slot)json_integer_value(json));
    if (json_is_boolean(json)) return guest_box('Z', json_is_true(json));
    if (!json_is_array(json) && !json_is_object(json)) return 0;
    size_t length = 1 + json_array_size(json) + 2 * json_object_size(json);
    Ref array = array_new(CLASS("[Ljava/lang/Object;"), (int32_t)length);
    int32_t count = 0;
    set_element(array, count++, string_intern(json_is_array(json) ? SYMBOL("[") : SYMBOL("{")));
    for (size_t i = 0; i < json_array_size(json); i++) set_element(array, count++, guest_json(json_array_get(json, i)));
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach((json_t *)json, key, member) {
        set_element(array, count++, string_new(key));
        set_element(array, count++, guest_json(member));
    }
    return array;
}

static json_t *host_json(Ref object) {
    if (!object) return json_null();
    if (class_of(object) == CLASS("java/lang/Boolean"))
        return json_boolean(get_byte(object, OFFSET("java/lang/Boolean", "value")));
    if (class_of(object) == CLASS("java/lang/Long"))
        return json_integer((json_int_t)get_long(object, OFFSET("java/lang/Long", "value")));
    if (class_of(object) == CLASS("java/lang/String")) {
        char *text = string_to_text(object);
        json_t *json = json_string(text);
        free(text);
        return json;
    }
    INVARIANT(class_of(object) == CLASS("[Ljava/lang/Object;"));
    bool is_list = string_char_at(array_reference(object, 0), 0) == '[';
    json_t *json = is_list ? json_array() : json_object();
    for (int32_t i = 1; i < array_length(object); i++) {
        Symbol key = is_list ? NULL : string_to_symbol(array_reference(object, i++));
        json_t *item = host_json(array_reference(object, i));
        (void)(is_list ? json_array_append_new(json, item) : json_object_set_new(json, key, item));
    }
    return json;
}

// A recursion has no loop that would use the fuel up.
static bool count_call(Thread *thread) {
    if (!is_calling || thread_top(thread)->method->owner->in_jdk) return false;
    if (--vm.budget <= 0) vm_stop(STOP_BUDGET);
    return true;
}

static bool initialises_class(const Thread *thread, uint32_t base) {
    for (uint32_t i = base; i < thread->state.depth; i++)
        if (thread->frames[i].method->name == SYMBOL("<clinit>")) return true;
    return false;
}

static void note_stop(GuestCall *call) {
    if (call->failure.text[0]) return;
    error_set(&call->failure, "%s",
              vm.stop == STOP_BUDGET   ? "it takes too long"
              : vm.stop == STOP_SWITCH ? "it waits"
              : vm.stop == STOP_EXIT   ? "it exits"
                                       : vm.problem.text);
}

// To stop it is to throw an error in it, so that it lets go of its locks.
static void run_to_return(GuestCall *call, uint32_t base) {
    Thread *thread = call->thread;
    for (unsigned refills = 0, stops = 0;;) {
        vm.budget = stops ? FUEL_AFTER_A_STOP : call->fuel;
        interpret_plain(thread);
        if (vm.stop == STOP_RETURNED) return;
        if (vm.stop == STOP_BUDGET && !stops && initialises_class(thread, base) && refills++ < MOST_REFILLS) continue;
        note_stop(call);
        if (++stops == MOST_STOPS) _Exit(1);
        throw_plain(thread, "java/lang/InternalError");
    }
}

static bool run(GuestCall *call, Method *method, const Slot *arguments) {
    Thread *thread = call->thread;
    uint32_t base = thread->state.depth, hashes = vm.state.identity_count;
    int64_t budget = vm.budget;
    Slot *registers = call->registers ? call->registers : thread_free_registers(thread);
    if (method->argument_slots) memcpy(registers, arguments, method->argument_slots * sizeof *arguments);
    call->failure.text[0] = 0;
    vm.current = thread;
    gate.turn = (Turn){.choice = -1};
    is_calling = true;
    if (thread_push(thread, method, registers, FRAME_STOP)) run_to_return(call, base);
    is_calling = false;
    INVARIANT(thread->state.depth == base);
    if (thread->state.exception && !call->failure.text[0]) {
        Ref message = get_reference(thread->state.exception, OFFSET("java/lang/Throwable", "detailMessage"));
        error_set(&call->failure, "%s%s%s", class_java_name(class_of(thread->state.exception)), message ? ": " : "",
                  message ? string_to_symbol(message) : "");
    }
    thread->state.exception = 0;
    vm.budget = budget;
    vm.state.identity_count = hashes; // so that the tests get the hashes of their first run
    return !call->failure.text[0];
}

json_t *guest_call(GuestCall *call, const char *method, const Slot *arguments) {
    const char *dot = strchr(method, '.');
    Symbol owner = symbol_format("cupper/trials/%.*s", (int)(dot - method), method);
    return run(call, loader_known_method(owner, dot + 1), arguments) ? host_json((Ref)vm.returned) : NULL;
}

bool guest_open(const char *name, const json_t *packages, Error *error) {
    static const Observer counting = {.enters = count_call};
    observers_add(&counting);
    GuestCall call = {vm.threads[0], .fuel = FUEL_FOR_READING};
    Slot arguments[] = {class_mirror(loader_known_class(symbol_format("cupper/trials/%s", name)))};
    bool is_open = run(&call, METHOD("java/lang/VmLinker", "ensureInitialised"), arguments);
    for (size_t i = 0; is_open && i < json_array_size(packages); i++)
        is_open = run(&call, METHOD("java/lang/VmManifest", "grant"),
                      (Slot[]){guest_json(json_array_get(packages, i)), true});
    *error = call.failure;
    return is_open;
}

json_t *guest_closed_packages(void) {
    json_t *packages = json_array();
    Map seen = {0};
    for (size_t i = 0; i < loader_class_count(); i++) {
        const Class *class = loader_class_at(i);
        if (class->in_jdk || !class->module || !class->file || !strchr(class->name, '/')) continue;
        int length = (int)(strrchr(class->name, '/') - class->name);
        Symbol word = symbol_format("%s/%.*s", class->module, length, class_java_name(class));
        if (!(*map_slot(&seen, handle_of(word)))++) json_array_append_new(packages, json_string(word));
    }
    map_free(&seen);
    return packages;
}
