// Models that keep text from multiplying paths: comparing it, searching it, changing its case and writing numbers.
#include "shadow/models.h"

#include "base/files.h"
#include "runtime/memory/guest_string.h"

#include <inttypes.h>
#include <stdio.h>

#define LATIN1_DATA "java/lang/CharacterDataLatin1"

enum { MOST_COMPARISONS = 1 << 16, DECIMAL = 10 };
static const char *const CASE_MAPPINGS[] = {"toLowerCase", "toUpperCase", "toUpperCaseEx"};

Value same_bytes(Thread *thread, Ref first, Ref second) {
    Value length = shadow_length(first);
    Value other_length = shadow_length(second);
    Expr same = expr_same(value_term(length, SORT_INT), value_term(other_length, SORT_INT));
    if (!shadow_branch(thread, same, length.bits == other_length.bits, BRANCH_JUMP)) return (Value){false, 0};
    if (other_length.term) shadow_pin(thread, length);
    same = expr_bool(true);
    for (uint32_t at = ARRAY_DATA; at < ARRAY_DATA + length.bits; at++)
        same = expr_and(same, expr_same(value_term(shadow_value_at(first + at, 'B'), SORT_INT),
                                        value_term(shadow_value_at(second + at, 'B'), SORT_INT)));
    return (Value){memcmp(array_data(first), array_data(second), length.bits) == 0, same};
}

// One condition for the whole content, in place of a branch for each byte.
static NativeStatus equal_bytes(Call *call, Expr *result) {
    Ref first = argument_reference(call, 0);
    Ref second = argument_reference(call, 1);
    if (!first || !second || !shadow_heap_has_terms() ||
        !(has_symbolic_contents(first) || has_symbolic_contents(second)))
        return NATIVE_DECLINED;
    Value same = same_bytes(call->thread, first, second);
    *result = same.term ? expr_as_bits(same.term) : 0;
    return return_int(call, (int32_t)same.bits);
}

typedef struct {
    Ref bytes;
    int32_t count;
    bool is_wide;
} Characters;

static Value character_at(Characters text, int32_t index) {
    Value value =
        shadow_value_at(text.bytes + ARRAY_DATA + ((uint32_t)index << text.is_wide), text.is_wide ? 'C' : 'B');
    if (text.is_wide) return value;
    return (Value){value.bits & UINT8_MAX, value.term ? expr_binary(EXPR_BIT_AND, value.term, expr_int(UINT8_MAX)) : 0};
}

static bool fits(Characters text) { return text.count > 0 && text.count <= array_length(text.bytes) >> text.is_wide; }

// (text, its length, part, its length, start). The real loops take a path for each pattern of near misses.
static NativeStatus find_part(Call *call, Expr *result) {
    bool is_wide = call->method->owner != CLASS("java/lang/StringLatin1");
    Characters text = {argument_reference(call, 0), argument_int(call, 1), is_wide};
    Characters part = {argument_reference(call, 2), argument_int(call, 3),
                       is_wide && !strstr(call->method->name, "Latin1")};
    if (!(has_symbolic_contents(text.bytes) || has_symbolic_contents(part.bytes))) return NATIVE_DECLINED;
    pin_parameters(call, UINT32_MAX);
    int32_t start = argument_int(call, 4);
    if (!text.bytes || !part.bytes || !fits(text) || !fits(part) || start < 0 || start > text.count - part.count ||
        (int64_t)text.count * part.count > MOST_COMPARISONS)
        return NATIVE_DECLINED;
    // From the place that is tried last to the one that is tried first.
    int32_t step = text_starts_with(call->method->name, "last") ? 1 : -1;
    int32_t found = -1;
    *result = expr_int(found);
    for (int32_t place = step > 0 ? 0 : text.count - part.count; place != start + step; place += step) {
        Expr matches = expr_bool(true);
        bool holds = true;
        for (int32_t i = 0; i < part.count; i++) {
            Value one = character_at(text, place + i);
            Value other = character_at(part, i);
            matches = expr_and(matches, expr_same(value_term(one, SORT_INT), value_term(other, SORT_INT)));
            holds = holds && one.bits == other.bits;
        }
        *result = expr_ite(matches, expr_int(place), *result);
        if (holds) found = place;
    }
    return return_int(call, found);
}

// (number, end, bytes) writes the digits backwards from the end, and gives the start. The real code divides by
// multiplying and looks pairs of digits up, which is far harder on a solver.
static NativeStatus write_digits(Call *call, Expr *result) {
    Sort sort = call->method->descriptor[1] == 'J' ? SORT_LONG : SORT_INT;
    unsigned slot = type_slots(call->method->descriptor[1]);
    Expr term = argument_term(call, 0);
    Ref bytes = argument_reference(call, slot + 1);
    if (!term || !bytes || access_needs_gate(bytes)) return NATIVE_DECLINED;
    char digits[sizeof "-9223372036854775808"];
    int64_t number = sort_signed(sort, call->arguments[0]);
    int32_t count = snprintf(digits, sizeof digits, "%" PRId64, number);
    int32_t start = argument_int(call, slot) - count;
    bool is_wide = strstr(call->method->owner->name, "UTF16") || strstr(call->method->name, "UTF16");
    shadow_pin(call->thread, argument_value(call, slot));
    pin_length(call->thread, bytes);
    bool is_negative =
        shadow_branch(call->thread, expr_relation(EXPR_LESS, term, expr_constant(sort, 0)), number < 0, BRANCH_JUMP);
    uint64_t power = 1;
    Expr terms[sizeof digits] = {0};
    for (int32_t i = count - 1; i >= is_negative; i--, power *= DECIMAL) {
        Expr digit = expr_binary(EXPR_REMAINDER, expr_binary(EXPR_DIVIDE, term, expr_constant(sort, power)),
                                 expr_constant(sort, DECIMAL));
        // The mask changes nothing, but gives the term bounds.
        digit = expr_resize(is_negative ? expr_unary(EXPR_NEGATE, digit) : digit, SORT_INT, true);
        terms[i] = shadow_of(expr_binary(EXPR_BIT_OR, expr_binary(EXPR_BIT_AND, digit, expr_int(0xf)), expr_int('0')));
        if (power > sort_mask(sort) / 2 / DECIMAL) continue;
        Expr next = expr_constant(sort, is_negative ? -power * DECIMAL : power * DECIMAL);
        Expr is_last = is_negative ? expr_relation(EXPR_LESS, next, term) : expr_relation(EXPR_LESS, term, next);
        shadow_branch(call->thread, is_last, i == is_negative, BRANCH_JUMP);
    }
    if (start < 0 || start + count > array_length(bytes) >> is_wide) return NATIVE_DECLINED;
    for (int32_t i = 0; i < count; i++) {
        uint32_t offset = ARRAY_DATA + ((uint32_t)(start + i) << is_wide);
        access_store(bytes, offset, is_wide ? 'C' : 'B', (uint8_t)digits[i]);
        shadow_store(bytes + offset, is_wide ? 'C' : 'B', terms[i]);
    }
    *result = 0;
    return return_int(call, start);
}

// For each method that was tabulated, its results for the Latin-1 characters.
static Map character_tables;

void shadow_tabulate_characters(bool (*run)(Thread *, Method *, const Slot *, Slot *)) {
    const Class *class = CLASS(LATIN1_DATA);
    Slot arguments[] = {get_reference(class->statics, OFFSET(LATIN1_DATA, "instance")), 0};
    static uint64_t tables[COUNT_OF(CASE_MAPPINGS)][UINT8_MAX + 1];
    for (size_t i = 0; arguments[0] && i < COUNT_OF(CASE_MAPPINGS); i++) {
        Method *method = loader_known_method(LATIN1_DATA, CASE_MAPPINGS[i]);
        bool is_whole = true;
        for (arguments[1] = 0; is_whole && arguments[1] <= UINT8_MAX; arguments[1]++)
            is_whole = run(vm.current, method, arguments, &tables[i][arguments[1]]);
        if (is_whole) *map_slot(&character_tables, handle_of(method)) = (uintptr_t)tables[i];
    }
}

static const uint64_t *table_of(const Method *method) {
    return (const uint64_t *)(uintptr_t)map_get(&character_tables,
                                                handle_of(method)); // NOLINT(performance-no-int-to-ptr)
}

// A table has no branches, where the real code has three for each character.
static NativeStatus map_character(Call *call, Expr *result) {
    const uint64_t *table = table_of(call->method);
    Expr character = argument_term(call, 1);
    if (!table || !character) return NATIVE_DECLINED;
    Expr is_listed = expr_relation(EXPR_BELOW, character, expr_int(UINT8_MAX + 1));
    if (!shadow_branch(call->thread, is_listed, call->arguments[1] <= UINT8_MAX, BRANCH_JUMP)) return NATIVE_DECLINED;
    *result = expr_lookup(SORT_INT, table, UINT8_MAX + 1, character);
    return return_long(call, (int64_t)table[call->arguments[1]]);
}

static bool has_own_casing(Ref locale) {
    Ref base = get_reference(locale, OFFSET("java/util/Locale", "baseLocale"));
    Symbol language = string_to_symbol(get_reference(base, OFFSET("sun/util/locale/BaseLocale", "language")));
    return language == SYMBOL("tr") || language == SYMBOL("az") || language == SYMBOL("lt");
}

static Value mapped_character(const uint64_t *table, Value character) {
    Expr term = character.term ? expr_lookup(SORT_INT, table, UINT8_MAX + 1, character.term) : 0;
    return (Value){(uint32_t)table[character.bits], shadow_of(term)};
}

// (string, its bytes, locale). The real code looks for the first character that changes, which takes a path for each
// place and each kind of character before it.
static NativeStatus change_case(Call *call, Expr *result) {
    const char *mapping = call->method->name == SYMBOL("toUpperCase") ? "toUpperCaseEx" : "toLowerCase";
    const uint64_t *table = table_of(loader_known_method(LATIN1_DATA, mapping));
    Ref bytes = argument_reference(call, 1), locale = argument_reference(call, 2);
    if (!table || !locale || !has_symbolic_contents(bytes) || has_own_casing(locale)) return NATIVE_DECLINED;
    pin_length(call->thread, bytes);
    Characters text = {bytes, array_length(bytes)};
    Expr stays_narrow = expr_bool(true), stays_same = expr_bool(true);
    bool is_narrow = true, is_same = true;
    for (int32_t i = 0; i < text.count; i++) {
        Value old = character_at(text, i), mapped = mapped_character(table, old);
        Expr term = value_term(mapped, SORT_INT);
        stays_narrow = expr_and(stays_narrow, expr_relation(EXPR_BELOW, term, expr_int(UINT8_MAX + 1)));
        stays_same = expr_and(stays_same, expr_same(term, value_term(old, SORT_INT)));
        is_narrow = is_narrow && mapped.bits <= UINT8_MAX;
        is_same = is_same && mapped.bits == old.bits;
    }
    if (!shadow_branch(call->thread, stays_narrow, is_narrow, BRANCH_JUMP)) return NATIVE_DECLINED;
    *result = 0;
    if (shadow_branch(call->thread, stays_same, is_same, BRANCH_JUMP))
        return return_reference(call, argument_reference(call, 0));
    Ref changed = primitive_array_new('B', NULL, text.count), string = object_new(CLASS("java/lang/String"));
    for (int32_t i = 0; i < text.count; i++) {
        Value mapped = mapped_character(table, character_at(text, i));
        access_store(changed, ARRAY_DATA + (uint32_t)i, 'B', mapped.bits);
        shadow_store(changed + ARRAY_DATA + (uint32_t)i, 'B', mapped.term);
    }
    set_reference(string, OFFSET("java/lang/String", "value"), changed);
    return return_reference(call, string);
}

const Model text_models[] = {
    {"java/lang/String", "intern", model_intern},
    {"java/lang/StringLatin1", "equals", equal_bytes},
    {"java/lang/StringLatin1", "indexOf([BI[BII)", find_part},
    {"java/lang/StringLatin1", "lastIndexOf([BI[BII)", find_part},
    {"java/lang/StringUTF16", "indexOfUnsafe", find_part},
    {"java/lang/StringUTF16", "indexOfLatin1Unsafe", find_part},
    {"java/lang/StringUTF16", "lastIndexOf*([BI[BII)", find_part},
    {"java/lang/Integer", "getChars(II[B)", write_digits},
    {"java/lang/Long", "getChars(JI[B)", write_digits},
    {"java/lang/StringUTF16", "getChars(II[B)", write_digits},
    {"java/lang/StringUTF16", "getChars(JI[B)", write_digits},
    {"jdk/internal/util/DecimalDigits", "uncheckedGetChars*", write_digits},
    {"java/lang/StringLatin1", "toLowerCase(Ljava/lang/String;[BLjava/util/Locale;)", change_case},
    {"java/lang/StringLatin1", "toUpperCase(Ljava/lang/String;[BLjava/util/Locale;)", change_case},
    {LATIN1_DATA, "to*(I)I", map_character},
    // What goes to the standard streams is no part of the state. For any other stream the native declines.
    {"java/io/PrintStream", "write(Ljava/lang/String;)", model_transfer},
    {"java/io/PrintStream", "writeln(Ljava/lang/String;)", model_transfer},
    {0},
};
