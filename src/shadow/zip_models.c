// Models of java.util.zip's natives: the terms of checksums, and the way to shadow/inflating.h.
#include "shadow/checksums.h"
#include "shadow/inflating.h"
#include "shadow/models.h"

#include <zlib.h>

#define CRC "java/util/zip/CRC32"
#define ADLER "java/util/zip/Adler32"
#define INFLATER "java/util/zip/Inflater"

// The halves of the sum cannot overflow an int within a stretch.
enum { ADLER_MODULUS = 65521, ADLER_STRETCH = 2048 };

static Expr with_int(ExprOp op, Expr term, int32_t constant) { return expr_binary(op, term, expr_int(constant)); }

static Expr crc_table_at(Expr index) {
    static Expr earlier;
    if (earlier) return expr_rebuild(earlier, (Expr[3]){index});
    uint64_t table[UINT8_MAX + 1];
    for (size_t i = 0; i < COUNT_OF(table); i++) table[i] = get_crc_table()[i];
    Expr lookup = expr_lookup(SORT_INT, table, COUNT_OF(table), index);
    if (expr_op(lookup) == EXPR_LOOKUP) earlier = lookup;
    return lookup;
}

static Expr crc_term(Expr sum, const Expr *bytes, size_t count) {
    Expr state = with_int(EXPR_BIT_XOR, sum, -1);
    for (size_t i = 0; i < count; i++) {
        Expr mixed = expr_binary(EXPR_BIT_XOR, state, expr_resize(bytes[i], SORT_INT, false));
        state = expr_binary(EXPR_BIT_XOR, crc_table_at(with_int(EXPR_BIT_AND, mixed, UINT8_MAX)),
                            with_int(EXPR_SHIFT_RIGHT_UNSIGNED, state, 8));
    }
    return with_int(EXPR_BIT_XOR, state, -1);
}

Expr adler_term(Expr sum, const Expr *bytes, size_t count) {
    if (!count) return sum;
    Expr low = with_int(EXPR_BIT_AND, sum, UINT16_MAX), high = with_int(EXPR_SHIFT_RIGHT_UNSIGNED, sum, 16);
    for (size_t done = 1; done <= count; done++) {
        low = expr_binary(EXPR_ADD, low, expr_resize(bytes[done - 1], SORT_INT, false));
        high = expr_binary(EXPR_ADD, high, low);
        if (done % ADLER_STRETCH && done < count) continue;
        low = with_int(EXPR_REMAINDER, low, ADLER_MODULUS);
        high = with_int(EXPR_REMAINDER, high, ADLER_MODULUS);
    }
    return expr_binary(EXPR_BIT_OR, with_int(EXPR_SHIFT_LEFT, high, 16), low);
}

static Expr low_byte(Value value) { return expr_extract(value_term(value, SORT_INT), 0, SORT_BYTE); }

// (sum, byte), (sum, array, offset, count) or (sum, address, offset, count). The real native gives the value.
static NativeStatus checksum(Call *call, Expr *result) {
    static Exprs bytes;
    Value sum = {call->arguments[0], argument_term(call, 0)};
    bool is_one_byte = call->method->argument_slots == 2;
    for (unsigned slot = 1; !is_one_byte && slot < call->method->argument_slots; slot++)
        if (slot != 2 || call->method->descriptor[2] != 'J') shadow_pin(call->thread, argument_value(call, slot));
    native_accesses.policy = ACCESSES_MODELLED;
    NativeStatus status = run_real_native(call);
    uintptr_t start = (uintptr_t)native_accesses.summed - (uintptr_t)heap;
    size_t count = native_accesses.summed_size;
    bool has_terms = is_one_byte ? argument_term(call, 1) != 0
                                 : start < HEAP_SPAN && !shadow_range_is_concrete((uint32_t)start, count);
    if (status != NATIVE_DONE || (!sum.term && !has_terms)) return status;
    bytes.count = 0;
    if (is_one_byte) VECTOR_PUSH(bytes, low_byte(argument_value(call, 1)));
    for (size_t i = 0; i < count; i++) {
        Expr term = has_terms ? shadow_load((uint32_t)(start + i), 'B') : 0;
        VECTOR_PUSH(bytes, low_byte((Value){native_accesses.summed[i], term}));
    }
    *result = (call->method->owner == CLASS(CRC) ? crc_term : adler_term)(value_term(sum, SORT_INT), bytes.items,
                                                                          bytes.count);
    return status;
}

static NativeStatus inflated_checksum(Call *call, Expr *result) {
    NativeStatus status = model_transfer(call, result);
    Inflation *inflation = status == NATIVE_DONE ? inflation_of(argument_int(call, 0)) : NULL;
    if (inflation) *result = inflation_checksum(inflation);
    return status;
}

const Model zip_models[] = {
    {CRC, "update(II)", checksum},
    {CRC, "updateBytes0", checksum},
    {CRC, "updateByteBuffer0", checksum},
    {ADLER, "update(II)", checksum},
    {ADLER, "updateBytes", checksum},
    {ADLER, "updateByteBuffer", checksum},
    {INFLATER, "inflateB*(J", model_transfer},
    {INFLATER, "getAdler(J)", inflated_checksum},
    {0},
};
