// Models of the natives that hand their arguments on to another method, and of those that reach one variable.
#include "shadow/models.h"

#include "base/files.h"

#define UNSAFE "jdk/internal/misc/Unsafe"
#define VARIABLE_HANDLE "java/lang/invoke/VarHandle"
#define METHOD_HANDLE "java/lang/invoke/MethodHandle"
#define UNSAFE_PLACE "(Ljava/lang/Object;J"

enum { REFLECTED_BITS = 3, MOST_PARAMETERS = 256 };

// The frame that the native pushed over its own arguments, or NULL.
static const Frame *handed_to(const Call *call, uint32_t depth) {
    const Frame *top = call->thread->state.depth > depth ? thread_top(call->thread) : NULL;
    return top && top->registers == call->arguments && !(top->flags & FRAME_RETRY) ? top : NULL;
}

// The arguments stay where they are, and one may be added.
static NativeStatus forward(Call *call, Expr *result) {
    *result = 0;
    uint32_t depth = call->thread->state.depth;
    NativeStatus status = run_real_native(call);
    const Frame *callee = handed_to(call, depth);
    for (unsigned i = call->method->argument_slots; callee && i < callee->method->argument_slots; i++)
        *shadow_register(&callee->registers[i]) = 0;
    return status;
}

// The primitive parameters come in a long[].
static NativeStatus call_reflected(Call *call, Expr *result) {
    *result = 0;
    uint32_t depth = call->thread->state.depth;
    uint32_t address = argument_reference(call, REFLECTED_BITS) + ARRAY_DATA;
    native_accesses.policy = ACCESSES_MODELLED;
    NativeStatus status = run_real_native(call);
    const Frame *callee = handed_to(call, depth);
    if (!callee) return status;
    shadow_clear_arguments(callee);
    const Slot *slot = callee->registers + !(callee->method->access & ACC_STATIC);
    for (const char *type = callee->method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        if (!type_is_reference(*type))
            *shadow_register(slot) = shadow_load(address, type_slots(*type) == 2 ? 'J' : 'I');
        slot += type_slots(*type);
        address += sizeof(int64_t);
    }
    return status;
}

typedef struct {
    Value value;
    Sort sort;
} Parameter;

static Expr term_in(Parameter parameter, Sort sort) {
    return expr_resize(value_term(parameter.value, parameter.sort), sort, true);
}

static Expr reversed(Expr term, char type) {
    Expr swapped = expr_extract(term, 0, SORT_BYTE);
    for (unsigned i = 1; i < type_size(type); i++)
        swapped = expr_concat(swapped, expr_extract(term, SORT_BYTE * i, SORT_BYTE));
    return type_size(type) < sizeof(int32_t) ? expr_resize(swapped, SORT_INT, type == 'S') : swapped;
}

static ExprOp update_of(const char *name) {
    static const struct {
        const char *prefix;
        ExprOp op;
    } updates[] = {{"getAndAdd", EXPR_ADD},
                   {"getAndBitwiseOr", EXPR_BIT_OR},
                   {"getAndBitwiseAnd", EXPR_BIT_AND},
                   {"getAndBitwiseXor", EXPR_BIT_XOR}};
    for (size_t i = 0; i < COUNT_OF(updates); i++)
        if (text_starts_with(name, updates[i].prefix)) return updates[i].op;
    return EXPR_CONSTANT;
}

// Relates the one load and the one store that the native has made to its values, the last of which is the new one.
static Expr follow_access(const Call *call, const Parameter *values, unsigned count, bool is_reversed) {
    const char *name = call->method->name;
    bool only_stores = text_starts_with(name, "set") || text_starts_with(name, "put");
    const char *type = only_stores ? &native_accesses.stored_type : &native_accesses.loaded_type;
    Sort sort = type_size(*type) == sizeof(int64_t) ? SORT_LONG : SORT_INT;
    Value loaded = only_stores ? (Value){0} : native_accesses.loaded;
    if (count == 2 && type_is_reference(*type))
        doubt_identity(call->thread, (Ref)loaded.bits, (Ref)values[0].value.bits);
    if (!loaded.term && !(count && (values[0].value.term || values[count - 1].value.term))) return 0;
    Expr old = expr_as_bits(value_term(loaded, sort));
    if (count == 2)
        shadow_branch(call->thread, expr_same(old, term_in(values[0], sort)), native_accesses.stored_type, BRANCH_JUMP);
    if (native_accesses.stored_type) {
        Expr fresh = term_in(values[count - 1], sort);
        if (update_of(name)) fresh = expr_binary(update_of(name), old, fresh);
        shadow_store(native_accesses.stored_address, *type, shadow_of(is_reversed ? reversed(fresh, *type) : fresh));
    }
    if (only_stores || strstr(name, "ompareAndSet")) return 0;
    if (is_reversed) old = reversed(old, *type);
    return *descriptor_result(call->method->descriptor) == 'J' ? expr_resize(old, SORT_LONG, true) : old;
}

// The parameters say where the variable is, and then come as many values as the method's name calls for.
static NativeStatus access_variable(Call *call, Expr *result, bool is_reversed) {
    const char *name = call->method->name;
    unsigned wanted =
        strstr(name, "ompareAnd") ? 2 : !text_starts_with(name, "get") || text_starts_with(name, "getAnd");
    Parameter parameters[MOST_PARAMETERS];
    unsigned count = 0;
    unsigned slot = 1;
    for (const char *type = call->method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        parameters[count++] = (Parameter){argument_value(call, slot), type_slots(*type) == 2 ? SORT_LONG : SORT_INT};
        slot += type_slots(*type);
    }
    if (count < wanted) return NATIVE_DECLINED;
    // Unsafe does not look at an array's length.
    if (call->method->owner != CLASS(UNSAFE) || (count > wanted && parameters[count - wanted - 1].value.term))
        pin_parameters(call, count - wanted);
    native_accesses.policy = ACCESSES_MODELLED;
    NativeStatus status = forward(call, result);
    if (status == NATIVE_DONE) *result = follow_access(call, parameters + count - wanted, wanted, is_reversed);
    return status == NATIVE_DECLINED ? run_bytecode(call) : status;
}

static NativeStatus through_unsafe(Call *call, Expr *result) {
    return call->method->native ? access_variable(call, result, false) : NATIVE_DECLINED;
}

static NativeStatus through_handle(Call *call, Expr *result) {
    if (!call->method->native) return NATIVE_DECLINED;
    Ref handle = argument_reference(call, 0);
    const Field *big_endian = class_find_field(class_of(handle), SYMBOL("be"), NULL);
    return access_variable(call, result, big_endian && get_byte(handle, big_endian->offset));
}

const Model call_models[] = {
    {UNSAFE, "get*" UNSAFE_PLACE, through_unsafe},
    {UNSAFE, "put*" UNSAFE_PLACE, through_unsafe},
    {UNSAFE, "compareAnd*" UNSAFE_PLACE, through_unsafe},
    {VARIABLE_HANDLE, "get*", through_handle},
    {VARIABLE_HANDLE, "set*", through_handle},
    {VARIABLE_HANDLE, "compareAnd*", through_handle},
    {VARIABLE_HANDLE, "weakCompareAnd*", through_handle},
    {METHOD_HANDLE, "invoke*", forward},
    {METHOD_HANDLE, "linkTo*", forward},
    {"java/lang/invoke/VmLinkage", "callDynamic", forward},
    {"jdk/internal/reflect/VmCallAccessor", "callFor*", call_reflected},
    {0},
};
