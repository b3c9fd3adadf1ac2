// Runs a VarHandle's access modes straight on the access layer: one scheduling point each, and nothing to link.
//
// That covers fields, array elements and plain views of byte arrays. Any other handle, a call that needs boxing, and
// a call that is going to throw take the JDK's own way, which therefore words every error.
#include "base/files.h"
#include "jdk/concurrent/weak_swaps.h"
#include "jdk/invoke/linkage.h"
#include "jdk/unsafe.h"
#include "runtime/classes/initialise.h"
#include "runtime/threads/action_hints.h"

#define HANDLE "java/lang/invoke/VarHandle"
#define LAZY_HANDLE "java/lang/invoke/LazyInitializingVarHandle"

typedef enum { GET, SET, COMPARE_AND_SET, COMPARE_AND_EXCHANGE, GET_AND_SET, ADD, OR, AND, XOR } Operation;
typedef enum { UNCOVERED, INSTANCE_FIELD, STATIC_FIELD, ELEMENT, BYTE_VIEW } Shape;

// How one call site works on one class of handle. It is cache, kept in the site's Method.
typedef struct {
    const Class *handle_class;
    Class *result_class; // if the result needs a cast, and that is the same class on every path
    uint32_t location, holder_class, value_class; // offsets of the handle's fields
    uint8_t shape, operation, order;
    char type, result;
    bool is_weak;
    uint8_t value_count, value_slots[2];
    bool widens[2], casts_result; // from int to long
} Plan;

static const struct {
    const char *prefix;
    Operation operation;
} operations[] = {
    {"getAndSet", GET_AND_SET},
    {"getAndAdd", ADD},
    {"getAndBitwiseOr", OR},
    {"getAndBitwiseAnd", AND},
    {"getAndBitwiseXor", XOR},
    {"get", GET},
    {"set", SET},
    {"compareAndExchange", COMPARE_AND_EXCHANGE},
    {"", COMPARE_AND_SET},
};

// The JDK's classes are called VarHandleInts$Array, VarHandleByteArrayAsLongs$ArrayHandle and so on.
static const struct {
    const char *name;
    char type;
} value_types[] = {{"References$", 'L'}, {"Ints$", 'I'},   {"Longs$", 'J'},  {"Booleans$", 'Z'}, {"Bytes$", 'B'},
                   {"Chars$", 'C'},      {"Shorts$", 'S'}, {"Floats$", 'F'}, {"Doubles$", 'D'}};

static uint32_t offset_of(const Class *class, const char *name) {
    const Field *field = class_find_field(class, symbol_of(name), NULL);
    return field ? field->offset : 0;
}

static Shape shape_of(const Plan *plan) {
    const char *name = strchr(plan->handle_class->name, '$') + 1;
    bool is_number = !strchr("LZFD", plan->type), is_plain = plan->order == ORDER_PLAIN;
    if ((plan->operation == ADD && !is_number) || (plan->operation > ADD && !is_number && plan->type != 'Z'))
        return UNCOVERED;
    if (!strcmp(name, "Array")) return ELEMENT;
    if (!strcmp(name, "ArrayHandle")) return is_plain ? BYTE_VIEW : UNCOVERED;
    if (plan->operation != GET && !strstr(name, "ReadWrite")) return UNCOVERED;
    if (text_starts_with(name, "FieldInstance")) return INSTANCE_FIELD;
    return text_starts_with(name, "FieldStatic") ? STATIC_FIELD : UNCOVERED;
}

// Whether a register of type `from` serves as one of type `to`, after at most a sign extension to long.
static bool serves_as(char from, char to) {
    if (type_is_reference(from) || type_is_reference(to)) return type_is_reference(from) && type_is_reference(to);
    return from == to || (strchr("BSCI", from) && strchr("IJ", to)) || (from == 'B' && to == 'S');
}

static bool plan_arguments(Plan *plan, Symbol descriptor) {
    const char *coordinates = plan->shape == STATIC_FIELD ? "" : plan->shape == INSTANCE_FIELD ? "L" : "LI";
    const char *type = descriptor + 1;
    unsigned slot = 1;
    for (; *coordinates; coordinates++, slot++, type = descriptor_skip(type)) {
        if (*type == ')' || !serves_as(*type, *coordinates)) return false;
    }
    bool compares = plan->operation == COMPARE_AND_SET || plan->operation == COMPARE_AND_EXCHANGE;
    plan->value_count = plan->operation == GET ? 0 : 1 + compares;
    for (unsigned i = 0; i < plan->value_count; i++, slot += type_slots(*type), type = descriptor_skip(type)) {
        if (*type == ')' || !serves_as(*type, plan->type)) return false;
        plan->value_slots[i] = (uint8_t)slot;
        plan->widens[i] = plan->type == 'J' && *type != 'J';
    }
    if (*type != ')') return false;
    plan->result = type[1];
    plan->casts_result = type_is_reference(type[1]) && strcmp(type + 1, "Ljava/lang/Object;") != 0;
    if (plan->operation == SET || plan->operation == COMPARE_AND_SET)
        return type[1] == (plan->operation == SET ? 'V' : 'Z');
    return type[1] == 'V' || serves_as(plan->type, type[1]);
}

static void make_plan(Plan *plan, const Method *site, const Class *handle_class) {
    *plan = (Plan){.handle_class = handle_class, .is_weak = text_starts_with(site->name, "weak")};
    size_t kind = 0;
    while (!text_starts_with(site->name, operations[kind].prefix)) kind++;
    plan->operation = operations[kind].operation;
    bool is_plain = site->name == SYMBOL("get") || site->name == SYMBOL("set");
    plan->order = is_plain ? ORDER_PLAIN : order_of_name(site->name);
    for (size_t i = 0; i < COUNT_OF(value_types) && text_starts_with(handle_class->name, HANDLE); i++) {
        if (strstr(handle_class->name, value_types[i].name)) plan->type = value_types[i].type;
    }
    if (!plan->type) return;
    plan->shape = shape_of(plan);
    plan->location = offset_of(handle_class, plan->shape == BYTE_VIEW ? "be" : "fieldOffset");
    plan->holder_class = offset_of(handle_class, plan->shape == ELEMENT        ? "arrayType"
                                                 : plan->shape == STATIC_FIELD ? "base"
                                                                               : "receiverType");
    plan->value_class = offset_of(handle_class, plan->shape == ELEMENT ? "componentType" : "fieldType");
    if (!plan_arguments(plan, site->descriptor)) plan->shape = UNCOVERED;
}

static Plan *plan_for(Method *site, const Class *handle_class) {
    if (!site->site) site->site = handle_of(arena_allocate(sizeof(Plan)));
    Plan *plan = handle_target(site->site);
    if (UNLIKELY(plan->handle_class != handle_class)) make_plan(plan, site, handle_class);
    return plan;
}

static Class *class_in(Ref handle, uint32_t offset) { return class_of_mirror(get_reference(handle, offset)); }

// False unless the coordinates name a variable.
static bool locate(const Call *call, const Plan *plan, Ref handle, Ref *object, uint32_t *offset) {
    if (plan->shape == STATIC_FIELD) {
        *object = class_in(handle, plan->holder_class)->statics;
        *offset = get_int(handle, plan->location);
        return true;
    }
    *object = argument_reference(call, 1);
    if (!*object) return false;
    if (plan->shape == INSTANCE_FIELD) {
        *offset = get_int(handle, plan->location);
        return class_is_subtype(class_of(*object), class_in(handle, plan->holder_class));
    }
    bool is_view = plan->shape == BYTE_VIEW;
    bool fits = plan->type == 'L' ? class_is_subtype(class_of(*object), class_in(handle, plan->holder_class))
                                  : class_of(*object)->element_type == (is_view ? 'B' : plan->type);
    int64_t index = argument_int(call, 2);
    *offset = (uint32_t)(ARRAY_DATA + index * (is_view ? 1 : type_size(plan->type)));
    return fits && index >= 0 && index + (is_view ? type_size(plan->type) : 1) <= array_length(*object);
}

// False unless the values have the variable's type.
static bool read_values(const Call *call, const Plan *plan, Ref handle, Ref object, Slot *values) {
    for (unsigned i = 0; i < plan->value_count; i++) {
        values[i] = call->arguments[plan->value_slots[i]];
        if (plan->widens[i]) values[i] = (Slot)(int32_t)values[i];
        if (plan->type != 'L' || !values[i]) continue;
        bool is_stored = plan->shape == ELEMENT && i + 1 == plan->value_count;
        if (!class_is_subtype(class_of((Ref)values[i]),
                              is_stored ? class_of(object)->element : class_in(handle, plan->value_class))) {
            return false;
        }
    }
    return true;
}

static Slot byte_swapped(Slot value, char type) {
    Slot swapped = __builtin_bswap64(value) >> (64 - 8 * type_size(type));
    return type == 'S' ? (uint32_t)(int16_t)swapped : swapped;
}

// Finds the variable's old value too. False if the transition ended.
static bool perform(Thread *thread, const Plan *plan, Variable variable, const Slot *values, Slot *old) {
    Access access = {variable, plan->type, plan->order};
    if (plan->operation == GET) return access_read(thread, access, old);
    if (plan->operation == SET) return access_write(thread, access, values[0]);
    bool compares = plan->operation == COMPARE_AND_SET || plan->operation == COMPARE_AND_EXCHANGE;
    if (!access_update(thread, access, compares ? values : NULL, old)) return false;
    Slot fresh = values[compares];
    switch (plan->operation) {
    case ADD: fresh += *old; break;
    case OR: fresh |= *old; break;
    case AND: fresh &= *old; break;
    case XOR: fresh ^= *old; break;
    default: break;
    }
    if (!compares || *old == values[0]) access_store(variable.object, variable.offset, plan->type, fresh);
    return true;
}

static Class *result_class(const Call *call, Plan *plan) {
    if (plan->result_class) return plan->result_class;
    const Class *caller = call->method->caller;
    Class *class = loader_resolve_type(call->thread, caller, descriptor_result(call->method->descriptor));
    if (class && !class->is_dynamic && !caller->is_dynamic) plan->result_class = class;
    return class;
}

static bool begin(Thread *thread, const Plan *plan, Ref object, uint32_t offset, Slot expected) {
    unsigned mode = order_mode(plan->order) | (plan->operation == GET ? ACCESS_READ : ACCESS_WRITE);
    if (plan->operation > SET) mode |= ACCESS_UPDATES;
    if (plan->operation == ADD) return action_begin_addition(thread, object, offset, plan->type, mode);
    if (plan->operation == COMPARE_AND_SET && gate.turn.is_reduced &&
        access_load(object, offset, plan->type) == expected)
        action_offer_retry(thread, object, offset, mode);
    return access_begin(thread, object, offset, type_size(plan->type), mode);
}

static NativeStatus access_variable(Call *call) {
    Ref handle = argument_reference(call, 0), object = 0;
    if (UNLIKELY(class_of(handle)->name == SYMBOL(LAZY_HANDLE))) {
        if (!class_initialise(call->thread, class_in(handle, OFFSET(LAZY_HANDLE, "refc")))) return NATIVE_PENDING;
        handle = get_reference(handle, OFFSET(LAZY_HANDLE, "target"));
    }
    Plan *plan = plan_for(call->method, class_of(handle));
    uint32_t offset = 0;
    Slot values[2] = {0};
    if (plan->shape == UNCOVERED || get_byte(handle, OFFSET(HANDLE, "exact")) ||
        !locate(call, plan, handle, &object, &offset) || !read_values(call, plan, handle, object, values)) {
        return call_through_linker(call);
    }
    const Class *wanted = plan->casts_result ? result_class(call, plan) : NULL;
    if ((plan->casts_result && !wanted) || !begin(call->thread, plan, object, offset, values[0])) return NATIVE_PENDING;
    NativeStatus weakly = plan->is_weak ? weak_swap(call) : NATIVE_DECLINED;
    if (weakly != NATIVE_DECLINED) return weakly;
    bool swaps = plan->shape == BYTE_VIEW && get_byte(handle, plan->location);
    if (swaps) values[0] = byte_swapped(values[0], plan->type);
    Slot old = 0;
    if (!perform(call->thread, plan, (Variable){object, offset}, values, &old)) return NATIVE_PENDING;
    if (swaps) old = byte_swapped(old, plan->type);
    if (plan->operation == COMPARE_AND_SET) return return_int(call, old == values[0]);
    if (wanted && old && !class_is_subtype(class_of((Ref)old), wanted)) {
        return completed(throw_new(call->thread, "java/lang/ClassCastException", "Cannot cast %s to %s",
                                   class_java_name(class_of((Ref)old)), class_java_name(wanted)));
    }
    return return_long(call, plan->result == 'J' && plan->type != 'J' ? (int32_t)old : (int64_t)old);
}

#define MODE(name) \
    { HANDLE, name "(", access_variable }
#define ORDERED_MODES(name) MODE(name), MODE(name "Acquire"), MODE(name "Release")

const NativeEntry var_handle_natives[] = {
    MODE("get"),
    MODE("getVolatile"),
    MODE("getOpaque"),
    MODE("getAcquire"),
    MODE("set"),
    MODE("setVolatile"),
    MODE("setOpaque"),
    MODE("setRelease"),
    MODE("compareAndSet"),
    MODE("weakCompareAndSetPlain"),
    ORDERED_MODES("weakCompareAndSet"),
    ORDERED_MODES("compareAndExchange"),
    ORDERED_MODES("getAndSet"),
    ORDERED_MODES("getAndAdd"),
    ORDERED_MODES("getAndBitwiseOr"),
    ORDERED_MODES("getAndBitwiseAnd"),
    ORDERED_MODES("getAndBitwiseXor"),
    {0},
};
