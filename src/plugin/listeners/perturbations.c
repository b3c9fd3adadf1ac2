// Perturbator and BitFlipListener, which try other values than those that the program computes.
//
// Each chooses before an instruction, keeps the choice in a variable, and applies it once the instruction has run.
#include "base/files.h"
#include "base/symbol.h"
#include "plugin/listeners/listeners.h"

static const char *variable(const char *purpose, const CupperInstruction *seen, unsigned depth) {
    return symbol_format("%s.%u.%u", purpose, seen->thread, depth);
}

static void choose_for_later(const char *purpose, const CupperInstruction *seen, int32_t count) {
    int32_t choice = plugin_host.choose(count, purpose);
    if (choice >= 0) plugin_host.store(variable(purpose, seen, 0), choice + 1);
}

// -1 if there is none.
static int64_t take_choice(const char *purpose, const CupperInstruction *seen) {
    int64_t choice = plugin_host.load(variable(purpose, seen, 0)) - 1;
    plugin_host.store(variable(purpose, seen, 0), 0);
    return choice;
}

typedef struct {
    bool is_field;
    const char *pattern;
    const char *location; // "File.java:12", or NULL
    double delta;
} Perturbation;

static VECTOR(Perturbation) perturbations;

static bool read_perturbations(const char *key, const char *kind, Error *error) {
    Strings names = {0};
    setting_list(key, &names);
    bool valid = true;
    VECTOR_EACH (name, names) {
        Perturbation read = {strcmp(kind, "field") == 0, setting_part("perturb", *name, kind),
                             setting_part("perturb", *name, "location")};
        const char *class_name = setting_part("perturb", *name, "class");
        if (!read.pattern || !class_name || !text_ends_with(class_name, ".perturb.IntOverUnder"))
            valid = error_set(error, "perturb.%s needs a %s, and the class .perturb.IntOverUnder", *name, kind);
        valid = valid && setting_part_number("perturb", *name, "delta", &read.delta, error);
        VECTOR_PUSH(perturbations, read);
    }
    strings_free(&names);
    return valid;
}

static const char *start(const CupperHost *host) {
    static Error error;
    if (host->setting("perturb.params")) return "perturb.params is not supported";
    bool valid = read_perturbations("perturb.fields", "field", &error) &&
                 read_perturbations("perturb.returns", "method", &error);
    return valid ? NULL : error.text;
}

// Of the int that this read or call gives: its number from 1, or 0.
static size_t perturbation_of(const CupperInstruction *seen) {
    bool is_field = seen->operation == CUPPER_READ;
    if (!text_ends_with(seen->descriptor, is_field ? "I" : ")I") || seen->descriptor[0] == '[') return 0;
    VECTOR_EACH (each, perturbations) {
        const char *file = seen->place.file ? seen->place.file : "";
        if (each->is_field != is_field ||
            (each->location && strcmp(each->location, symbol_format("%s:%d", file, seen->place.line)) != 0))
            continue;
        if (is_field ? text_matches(each->pattern, symbol_format("%s.%s", seen->owner, seen->member))
                     : method_matches(each->pattern, seen->owner, seen->member, seen->descriptor))
            return (size_t)(each - perturbations.items) + 1;
    }
    return 0;
}

// A call leaves word for the return, in a variable of the callee's depth.
static const Perturbation *due_at(const CupperInstruction *seen) {
    size_t number = 0;
    if (seen->operation == CUPPER_READ) number = perturbation_of(seen);
    if (seen->operation == CUPPER_RETURN && seen->operands[0].type == 'I')
        number = (size_t)plugin_host.load(variable("Perturbator.call", seen, seen->depth));
    return number ? &perturbations.items[number - 1] : NULL;
}

static void choose_perturbation(const CupperInstruction *seen) {
    if (seen->operation == CUPPER_CALL)
        plugin_host.store(variable("Perturbator.call", seen, seen->depth + 1), (int64_t)perturbation_of(seen));
    if (due_at(seen)) choose_for_later("Perturbator", seen, 3);
}

static void perturb(const CupperInstruction *seen) {
    const Perturbation *due = due_at(seen);
    if (!due) return;
    CupperValue value = seen->operation == CUPPER_READ ? seen->result : seen->operands[0];
    value.integer += (1 - take_choice("Perturbator", seen)) * (int64_t)due->delta;
    plugin_host.change(0, value);
    if (seen->operation == CUPPER_RETURN) plugin_host.store(variable("Perturbator.call", seen, seen->depth), 0);
}

const CupperPlugin perturbator = {CUPPER_PLUGIN_VERSION, .start = start, .instruction = choose_perturbation,
                                  .executed = perturb};

typedef struct {
    unsigned argument;
    int64_t count, width; // of the bits to flip, and of all; the count is 0 if there is nothing to do
} Flip;

// As in JPF, only the last annotated parameter counts.
static Flip flip_of(const CupperInstruction *seen) {
    static const char types[] = "ZBCSIJ";
    static const int widths[] = {1, 8, 16, 16, 32, 64};
    Flip flip = {0};
    for (unsigned i = 0; seen->operation == CUPPER_CALL && plugin_host.argument(i).type; i++) {
        CupperValue marked = plugin_host.annotation(i, "gov.nasa.jpf.annotation.BitFlip");
        const char *type = strchr(types, plugin_host.argument(i).type);
        if (marked.type) flip = (Flip){i, marked.type == 'I' ? marked.integer : 1, type ? widths[type - types] : 0};
    }
    return flip;
}

static int64_t subsets(int64_t size, int64_t members) {
    int64_t count = 1;
    for (int64_t i = 0; i < members; i++) count = count * (size - i) / (i + 1);
    return count;
}

static void choose_bits(const CupperInstruction *seen) {
    enum { MOST_FLIPS = 7 };
    Flip flip = flip_of(seen);
    if (flip.count < 0 || flip.count > MOST_FLIPS || flip.count > flip.width)
        plugin_host.incomplete(true, "@BitFlip in %s.%s needs an integer, and up to 7 of its bits", seen->owner,
                               seen->member);
    else if (flip.count)
        choose_for_later("BitFlip", seen, (int32_t)subsets(flip.width, flip.count));
}

static void flip_bits(const CupperInstruction *seen) {
    Flip flip = flip_of(seen);
    int64_t rank = flip.count ? take_choice("BitFlip", seen) : -1;
    if (rank < 0) return;
    CupperValue value = plugin_host.argument(flip.argument);
    for (int64_t bit = flip.width; flip.count && bit-- > 0;) {
        if (rank < subsets(bit, flip.count)) continue;
        rank -= subsets(bit, flip.count--);
        value.integer ^= (int64_t)(UINT64_C(1) << bit);
    }
    plugin_host.change(flip.argument, value);
}

const CupperPlugin bit_flipper = {CUPPER_PLUGIN_VERSION, .instruction = choose_bits, .executed = flip_bits};
