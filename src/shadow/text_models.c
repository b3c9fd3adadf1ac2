// Models that keep text from multiplying paths: comparing it, searching it, changing its case and printing it.
#include "shadow/models.h"

#include "base/files.h"

#define LATIN1_DATA "java/lang/CharacterDataLatin1"

enum { MOST_COMPARISONS = 1 << 16 };
static const char *const CASE_MAPPINGS[] = {"toLowerCase", "toUpperCase", "toUpperCaseEx"};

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

typedef struct {
    Ref bytes;
    int32_t count;
    bool is_wide;
} Characters;

static Value character_at(Characters text, int32_t index) {
    Value value = shadow_value_at(text.bytes + ARRAY_DATA + ((uint32_t)index << text.is_wide), text.is_wide ? 'C' : 'B');
    if (text.is_wide) return value;
    return (Value){value.bits & UINT8_MAX, value.term ? expr_binary(EXPR_BIT_AND, value.term, expr_int(UINT8_MAX)) : 0};
}

static bool fits(Characters text) { return text.count > 0 && text.count <= array_length(text.bytes) >> text.is_wide; }

// (text, its length, part, its length, start). The real loops take a path for each pattern of near misses.
static NativeStatus find_part(Call *call, Expr *result) {
    bool is_wide = call->method->owner != CLASS("java/lang/StringLatin1");
    Characters text = {argument_reference(call, 0), argument_int(call, 1), is_wide};
    Characters part = {argument_reference(call, 2), argument_int(call, 3), is_wide && !strstr(call->method->name, "Latin1")};
    if (shadow_observer.read || !(has_symbolic_contents(text.bytes) || has_symbolic_contents(part.bytes))) return NATIVE_DECLINED;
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

// A table has no branches, so changing a text's case is one path and not three for each character.
static NativeStatus map_character(Call *call, Expr *result) {
    const uint64_t *table = (const uint64_t *)(uintptr_t)map_get(&character_tables, handle_of(call->method)); // NOLINT(performance-no-int-to-ptr)
    Expr character = argument_term(call, 1);
    if (!table || !character) return NATIVE_DECLINED;
    Expr is_listed = expr_relation(EXPR_BELOW, character, expr_int(UINT8_MAX + 1));
    if (!shadow_branch(call->thread, is_listed, call->arguments[1] <= UINT8_MAX, BRANCH_JUMP)) return NATIVE_DECLINED;
    *result = expr_lookup(SORT_INT, table, UINT8_MAX + 1, character);
    return return_long(call, (int64_t)table[call->arguments[1]]);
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
    {"java/lang/StringLatin1", "indexOf([BI[BII)", find_part},
    {"java/lang/StringLatin1", "lastIndexOf([BI[BII)", find_part},
    {"java/lang/StringUTF16", "indexOfUnsafe", find_part},
    {"java/lang/StringUTF16", "indexOfLatin1Unsafe", find_part},
    {"java/lang/StringUTF16", "lastIndexOf*([BI[BII)", find_part},
    {LATIN1_DATA, "to*(I)I", map_character},
    {"java/io/PrintStream", "write(Ljava/lang/String;)", print},
    {"java/io/PrintStream", "writeln(Ljava/lang/String;)", print},
    {"java/io/PrintStream", "newLine", print},
    {0},
};
