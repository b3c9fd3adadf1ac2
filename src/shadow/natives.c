// Calls a method that has a native or a model, and applies the rule for natives that have no model.
#include "shadow/models.h"

#include "base/files.h"

enum { MOST_TABLES = 16, ADDED_TABLES = MOST_TABLES - 5 };

NativeAccesses native_accesses;
uint8_t *shadow_model_numbers;

static const Model *tables[MOST_TABLES] = {
    [ADDED_TABLES] = call_models, memory_models, number_models, text_models, zip_models};
static Modelling *numbered[UINT8_MAX + 1];

void shadow_add_models(const Model *table) {
    size_t place = MOST_TABLES;
    while (place && tables[place - 1]) place--;
    if (!place) fatal("too many tables of models");
    tables[place - 1] = table;
}

static bool matches(const Model *model, const Method *method) {
    const Class *owner = method->owner;
    bool makes_text =
        owner->is_hidden && owner->is_trusted && text_ends_with(method->descriptor, ")Ljava/lang/String;");
    bool has_class = *model->class_name ? owner->in_jdk && strcmp(model->class_name, owner->name) == 0 : makes_text;
    if (!has_class && strcmp(model->class_name, ANY_CLASS) != 0) return false;
    size_t length = strcspn(model->signature, "(*");
    const char *rest = model->signature + length;
    if (strncmp(model->signature, method->name, length) != 0) return false;
    return (*rest == '*' || !method->name[length]) && text_starts_with(method->descriptor, rest + (*rest == '*'));
}

static bool is_added[UINT8_MAX + 1]; // by number

static uint8_t number_of(Modelling *function, bool is_from_analysis) {
    uint8_t number = NO_MODEL + 1;
    while (numbered[number] && numbered[number] != function) number++;
    numbered[number] = function;
    is_added[number] = is_from_analysis;
    return number;
}

static uint8_t number_for(const Method *method) {
    for (size_t i = 0; i < MOST_TABLES; i++)
        for (const Model *model = tables[i]; model && model->class_name; model++)
            if (matches(model, method)) return number_of(model->function, i < ADDED_TABLES);
    return is_predicate(method) ? number_of(model_predicate, false) : NO_MODEL;
}

// Calls `visit` on the symbolic length and elements of a string or an array until that gives true, and says whether
// it did.
static bool visit_contents(Thread *thread, Ref object, bool (*visit)(Thread *, uint32_t, char)) {
    if (object && class_of(object) == CLASS("java/lang/String")) object = string_bytes(object);
    const Class *class = object ? class_of(object) : NULL;
    if (!class || !class_is_array(class)) return false;
    if (shadow_length(object).term && visit(thread, object + ARRAY_LENGTH_OFFSET, 'I')) return true;
    uint32_t size = (uint32_t)array_length(object) << class->element_shift;
    if (type_is_reference(class->element_type) || shadow_range_is_concrete(object + ARRAY_DATA, size)) return false;
    for (uint32_t at = object + ARRAY_DATA; at < object + ARRAY_DATA + size; at += 1U << class->element_shift)
        if (shadow_load(at, class->element_type) && visit(thread, at, class->element_type)) return true;
    return false;
}

static bool pin_at(Thread *thread, uint32_t address, char type) {
    shadow_pin(thread, shadow_value_at(address, type));
    return false;
}

static bool stop_at(Thread *thread, uint32_t address, char type) {
    (void)thread;
    (void)address;
    (void)type;
    return true;
}

void pin_contents(Thread *thread, Ref object) { visit_contents(thread, object, pin_at); }
bool has_symbolic_contents(Ref object) { return visit_contents(NULL, object, stop_at); }

void pin_length(Thread *thread, Ref array) {
    if (array && class_is_array(class_of(array))) shadow_pin(thread, shadow_length(array));
}

void pin_parameters(const Call *call, unsigned count) {
    unsigned slot = !(call->method->access & ACC_STATIC);
    for (const char *type = call->method->descriptor + 1; *type != ')' && count--; type = descriptor_skip(type)) {
        Value argument = argument_value(call, slot);
        if (type_is_reference(*type))
            pin_length(call->thread, (Ref)argument.bits);
        else
            shadow_pin(call->thread, argument);
        slot += type_slots(*type);
    }
}

static bool visit_reference_arguments(const Call *call, bool (*visit)(Thread *, uint32_t, char)) {
    unsigned slot = !(call->method->access & ACC_STATIC);
    if (!shadow_heap_has_terms()) return false;
    if (slot && visit_contents(call->thread, argument_reference(call, 0), visit)) return true;
    for (const char *type = call->method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        if (type_is_reference(*type) && visit_contents(call->thread, argument_reference(call, slot), visit))
            return true;
        slot += type_slots(*type);
    }
    return false;
}

NativeStatus run_real_native(Call *call) {
    if (call->method->native) return native_run(call);
    return native_only_serves_jni(call->method) ? NATIVE_DONE : NATIVE_DECLINED;
}

NativeStatus run_bytecode(Call *call) {
    thread_push_bytecode(call->thread, call->method, call->arguments, 0);
    return NATIVE_PENDING;
}

NativeStatus model_opaque(Call *call, Expr *result) {
    *result = 0;
    if (!call->method->native) return run_bytecode(call);
    pin_parameters(call, UINT32_MAX);
    NativeStatus status = native_run(call);
    return status == NATIVE_DECLINED ? run_bytecode(call) : status;
}

NativeStatus model_transfer(Call *call, Expr *result) {
    native_accesses.policy = ACCESSES_MODELLED;
    return model_opaque(call, result);
}

NativeStatus model_bytecode(Call *call, Expr *result) {
    *result = 0;
    bool is_symbolic = !call->method->native || visit_reference_arguments(call, stop_at);
    unsigned slot = !(call->method->access & ACC_STATIC);
    for (const char *type = call->method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        is_symbolic = is_symbolic || argument_term(call, slot);
        slot += type_slots(*type);
    }
    return is_symbolic ? run_bytecode(call) : NATIVE_DECLINED;
}

static NativeStatus run_unmodelled(Call *call) {
    if (!call->method->native || !native_entry(call->method->native)->function) return run_real_native(call);
    // One that only watches has no say in the result, so it need not pin what it looks at.
    if (native_entry(call->method->native)->is_dormant) {
        native_accesses.policy = ACCESSES_MODELLED;
        return native_run(call);
    }
    pin_parameters(call, UINT32_MAX);
    visit_reference_arguments(call, pin_at);
    uint32_t depth = call->thread->state.depth;
    NativeStatus status = native_run(call);
    // It may have handed over, with arguments of its own making.
    if (call->thread->state.depth > depth) shadow_clear_arguments(thread_top(call->thread));
    return status;
}

void shadow_clear_arguments(const Frame *frame) {
    for (unsigned i = 0; i < frame->method->argument_slots; i++) *shadow_register(&frame->registers[i]) = 0;
}

bool shadow_is_modelled_by_analysis(const Method *method) {
    uint8_t *number = shadow_model_number(method);
    if (!*number) *number = number_for(method);
    return is_added[*number];
}

void shadow_invoke(Thread *thread, Method *method, Slot *arguments) {
    if (!method->is_bound) native_bind(method);
    uint8_t *number = shadow_model_number(method);
    if (!*number) *number = number_for(method);
    Call call = {thread, method, arguments, 0};
    Frame *frame = thread_top(thread);
    Expr result = 0;
    native_accesses = (NativeAccesses){0};
    NativeStatus status = *number == NO_MODEL ? NATIVE_DECLINED : numbered[*number](&call, &result);
    if (status == NATIVE_DECLINED) status = run_unmodelled(&call);
    if (status == NATIVE_DECLINED) status = run_bytecode(&call);
    if (status == NATIVE_DONE) {
        frame->registers[frame->at->b] = call.result;
        *shadow_register(&frame->registers[frame->at->b]) = shadow_of(result);
        frame->at++;
    }
}

// The interpreter's own accesses come here too, and have been dealt with.
static bool is_in_native(void) { return vm.current && vm.current->native; }

void shadow_native_load(uint32_t address, char type) {
    if (!is_in_native()) return;
    native_accesses.loaded_type = type;
    native_accesses.loaded = shadow_value_at(address, type);
    if (native_accesses.policy == ACCESSES_COPY) vm.current->state.carried_term = native_accesses.loaded.term;
    if (native_accesses.policy == ACCESSES_PIN && !type_is_reference(type))
        shadow_pin(vm.current, native_accesses.loaded);
}

// The native may write through the pointer too, so the pinned terms must not outlive it.
void shadow_native_peek(Ref array) {
    if (!is_in_native() || native_accesses.policy != ACCESSES_PIN || array == native_accesses.peeked) return;
    native_accesses.peeked = array;
    if (!class_is_array(class_of(array))) return;
    pin_contents(vm.current, array);
    if (!type_is_reference(class_of(array)->element_type))
        shadow_clear(array + ARRAY_DATA, object_size(array) - ARRAY_DATA);
}

void shadow_native_store(uint32_t address, const void *source, size_t size) {
    if (!is_in_native()) return;
    uintptr_t from = (uintptr_t)source - (uintptr_t)heap;
    Expr *carried = &vm.current->state.carried_term;
    if (size <= sizeof(Slot)) native_accesses.stored_type = type_of_size((unsigned)size);
    native_accesses.stored_address = address;
    if (from < HEAP_SPAN)
        shadow_copy(address, (uint32_t)from, size);
    else if (*carried)
        shadow_store(address, type_of_size((unsigned)size), *carried);
    else
        shadow_clear(address, size);
    *carried = 0;
}
