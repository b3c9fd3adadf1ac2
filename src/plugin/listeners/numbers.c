// NumericValueChecker, which holds fields and local variables to ranges, and the trap for integer overflow.
#include "plugin/listeners/listeners.h"

#include <math.h>

typedef struct {
    char *pattern;        // of "Class.field" or of a method
    const char *variable; // the pattern of its local variable, or NULL for a field
    double least, most;
} Range;

static VECTOR(Range) ranges;

static bool read_range(const char *name, const char *kind, Error *error) {
    const char *subject = setting_part("range", name, kind);
    const char *colon = subject ? strchr(subject, ':') : NULL;
    if (!subject || !colon != (strcmp(kind, "field") == 0))
        return error_set(error, "range.%s.%s needs %s", name, kind,
                         strcmp(kind, "field") == 0 ? "CLASS.FIELD" : "CLASS.METHOD(TYPES):VARIABLE");
    VECTOR_PUSH(ranges,
                (Range){text_trimmed(subject, strcspn(subject, ":")), colon ? colon + 1 : NULL, -INFINITY, INFINITY});
    return setting_part_number("range", name, "min", &VECTOR_LAST(ranges).least, error) &&
           setting_part_number("range", name, "max", &VECTOR_LAST(ranges).most, error);
}

static bool read_ranges(const char *key, const char *kind, Error *error) {
    Strings names = {0};
    setting_list(key, &names);
    bool valid = true;
    VECTOR_EACH (name, names) valid = valid && read_range(*name, kind, error);
    strings_free(&names);
    return valid;
}

static const char *start(const CupperHost *host) {
    static Error error;
    (void)host;
    return read_ranges("range.fields", "field", &error) && read_ranges("range.vars", "var", &error) ? NULL : error.text;
}

static void check(const Range *range, CupperValue value, const char *name, const CupperPlace *place) {
    if (value.type == 'L') return;
    bool is_real = value.type == 'F' || value.type == 'D';
    long double number = is_real ? (long double)value.real : (long double)value.integer;
    if (!(number < range->least || number > range->most)) return;
    int digits = is_real ? 6 : 0;
    bool is_low = number < range->least;
    plugin_host.fail("gov.nasa.jpf.listener.NumericValueChecker", "%s %s out of range: %.*Lf %c %.*f\n\t at %s",
                     range->variable ? "local variable" : "field", name, digits, number, is_low ? '<' : '>', digits,
                     is_low ? range->least : range->most, place_in_trace(place));
}

static void check_field(const CupperInstruction *write) {
    if (write->operation != CUPPER_WRITE) return;
    char *name = format_text("%s.%s", write->owner, write->member);
    VECTOR_EACH (range, ranges)
        if (!range->variable && text_matches(range->pattern, name))
            check(range, write->operands[0], name, &write->place);
    free(name);
}

static void check_variable(const CupperPlace *place, const char *variable, CupperValue value) {
    VECTOR_EACH (range, ranges)
        if (range->variable && text_matches(range->variable, variable) &&
            method_matches(range->pattern, place->class_name, place->method, place->descriptor))
            check(range, value, variable, place);
}

const CupperPlugin numeric_value_checker = {CUPPER_PLUGIN_VERSION, .start = start, .executed = check_field,
                                            .assigned = check_variable};

static void trap_overflow(const CupperInstruction *instruction) {
    char type = instruction->operands[0].type;
    if (type != 'I' && type != 'J') return;
    __int128 left = instruction->operands[0].integer;
    __int128 right = instruction->operands[1].integer;
    __int128 exact = 0;
    switch (instruction->operation) {
    case CUPPER_ADD: exact = left + right; break;
    case CUPPER_SUBTRACT: exact = left - right; break;
    case CUPPER_MULTIPLY: exact = left * right; break;
    case CUPPER_DIVIDE: exact = right ? left / right : 0; break;
    case CUPPER_NEGATE: exact = -left; break;
    default: return;
    }
    if (exact == (type == 'I' ? (int32_t)exact : (int64_t)exact)) return;
    char *message = format_text("%s overflow in %s", type == 'I' ? "int" : "long", instruction->mnemonic);
    plugin_host.throw_new("java.lang.ArithmeticException", message);
    free(message);
}

const CupperPlugin numeric_overflow = {CUPPER_PLUGIN_VERSION, .instruction = trap_overflow};
