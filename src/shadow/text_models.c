// Models that keep text from multiplying paths: comparing it, and printing it.
#include "shadow/models.h"

// One condition for the whole content, in place of a branch for each byte.
static NativeStatus equal_bytes(Call *call, Expr *result) {
    Ref first = argument_reference(call, 0);
    Ref second = argument_reference(call, 1);
    if (!first || !second || !shadow_heap_has_terms() ||
        !(has_symbolic_contents(first) || has_symbolic_contents(second)))
        return NATIVE_DECLINED;
    Value length = shadow_length(first);
    Value other_length = shadow_length(second);
    Expr same = expr_same(value_term(length, SORT_INT), value_term(other_length, SORT_INT));
    if (!shadow_branch(call->thread, same, length.bits == other_length.bits, BRANCH_JUMP))
        return return_int(call, false);
    if (other_length.term) shadow_pin(call->thread, length);
    same = expr_bool(true);
    for (uint32_t at = ARRAY_DATA; at < ARRAY_DATA + length.bits; at++)
        same = expr_and(same, expr_same(value_term(shadow_value_at(first + at, 'B'), SORT_INT),
                                        value_term(shadow_value_at(second + at, 'B'), SORT_INT)));
    *result = expr_as_bits(same);
    return return_int(call, memcmp(array_data(first), array_data(second), length.bits) == 0);
}

// What goes to the standard streams is no part of the state. For any other stream the native declines.
static NativeStatus print(Call *call, Expr *result) {
    *result = 0;
    native_accesses.policy = ACCESSES_MODELLED;
    NativeStatus status = run_real_native(call);
    Ref string = call->method->argument_slots > 1 ? argument_reference(call, 1) : 0;
    // It also declines for half a surrogate pair; whether it does must not depend on values that the path leaves open.
    if (status == NATIVE_DECLINED && string && has_symbolic_contents(string)) {
        Slot argument = call->arguments[1];
        call->arguments[1] = string_intern(SYMBOL(""));
        status = run_real_native(call);
        call->arguments[1] = argument;
    }
    return status == NATIVE_DECLINED ? run_bytecode(call) : status;
}

const Model text_models[] = {
    {"java/lang/StringLatin1", "equals", equal_bytes},
    {"java/io/PrintStream", "write(Ljava/lang/String;)", print},
    {"java/io/PrintStream", "writeln(Ljava/lang/String;)", print},
    {"java/io/PrintStream", "newLine", print},
    {0},
};
