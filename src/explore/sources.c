// Makes the guest's symbolic files, arguments and drawn values from the current input.
#include "explore/sources.h"

#include "base/text.h"
#include "explore/method/script.h"
#include "explore/path.h"
#include "jdk/io/overlay.h"
#include "machine/machine.h"
#include "shadow/models.h"

#define VERIFIER "org/sosy_lab/sv_benchmarks/Verifier"

typedef struct {
    Symbol name;
    uint32_t most;
    bool is_wide, is_argument;
} Text;

Sources sources;

static const Launch *guest;
static uint32_t longest_drawn_text;
static VECTOR(Text) texts; // of this run

void sources_name(Strings *arguments) {
    Strings named = {0};
    for (size_t i = 0; i < arguments->count; i++) {
        const char *argument = arguments->items[i];
        VECTOR_EACH (source, inputs.sources)
            if (source->kind == SOURCE_FILE && source->argument == i)
                argument = format_text("cupper-%s.bin", source->name);
        VECTOR_PUSH(named, (char *)argument);
    }
    *arguments = named;
}

static void fill_byte(Ref array, uint32_t index, Expr variable) {
    heap[array + ARRAY_DATA + index] = (uint8_t)map_get(&path.input, variable);
    if (!path.is_concrete) shadow_store(array + ARRAY_DATA + index, 'B', variable);
}

static bool is_too_long(Thread *thread, const char *name, uint32_t most) {
    if (expr_evaluate(text_length(name, most), &path.input) <= LARGEST_SIZE) return false;
    path_note_inexact(thread, "a path needs a string of more than %d characters", LARGEST_SIZE);
    return true;
}

// These give 0 for a text that is too long to try.
static Ref concrete_text(const char *name, uint32_t most, Chars *chars) {
    if (is_too_long(vm.current, name, most)) return 0;
    text_chars(name, most, &path.input, chars);
    return string_of_chars(chars->items, chars->count);
}

// The length stays symbolic, so code that never looks at it has one path for all lengths.
static Ref symbolic_text(Thread *thread, Text text) {
    text.is_wide = text.most && path_choose(symbol_format("%s.wide", text.name), 2, false);
    path.at.is_exotic |= text.is_wide;
    if (is_too_long(thread, text.name, text.most)) return 0;
    Expr length = text_length(text.name, text.most);
    uint64_t count = expr_evaluate(length, &path.input);
    undo_log_host(&texts.count, sizeof texts.count);
    VECTOR_PUSH(texts, text);
    Ref bytes = primitive_array_new('B', NULL, (int32_t)(count << text.is_wide));
    for (uint32_t i = 0; i < count << text.is_wide; i++)
        fill_byte(bytes, i, text_byte(text.name, i >> text.is_wide, text.is_wide && i % 2));
    shadow_set_length(thread, bytes, expr_binary(EXPR_SHIFT_LEFT, length, expr_int(text.is_wide)));
    Ref string = object_new(CLASS("java/lang/String"));
    set_reference(string, OFFSET("java/lang/String", "value"), bytes);
    set_primitive(string, OFFSET("java/lang/String", "coder"), 1, text.is_wide);
    return string;
}

static Expr has_bits(Expr character, int32_t mask, int32_t bits) {
    return expr_same(expr_binary(EXPR_BIT_AND, character, expr_int(mask)), expr_int(bits));
}

static Expr is_well_formed(const Text *text, uint32_t length) {
    Expr is_carried = expr_bool(true);
    Expr needs_width = expr_bool(!text->is_wide);
    Expr after_high_surrogate = expr_bool(false);
    for (uint32_t i = 0; i < length; i++) {
        Expr high = text->is_wide ? text_byte(text->name, i, true) : expr_constant(SORT_BYTE, 0);
        Expr character = expr_resize(expr_concat(high, text_byte(text->name, i, false)), SORT_INT, false);
        needs_width = expr_or(needs_width, expr_not(has_bits(character, 0xff00, 0)));
        is_carried = expr_and(is_carried, expr_not(has_bits(character, 0xffff, 0)));
        is_carried =
            expr_and(is_carried, expr_relation(EXPR_EQUAL, after_high_surrogate, has_bits(character, 0xfc00, 0xdc00)));
        after_high_surrogate = has_bits(character, 0xfc00, 0xd800);
    }
    return text->is_argument ? expr_and(needs_width, expr_and(is_carried, expr_not(after_high_surrogate)))
                             : needs_width;
}

bool sources_are_possible(Thread *thread) {
    VECTOR_EACH (text, texts) {
        if (!text->is_wide && !text->is_argument) continue;
        Value length = {.term = text_length(text->name, text->most)};
        length.bits = expr_evaluate(length.term, &path.input);
        shadow_pin(thread, length);
        Expr condition = is_well_formed(text, (uint32_t)length.bits);
        if (!shadow_branch(thread, condition, expr_evaluate(condition, &path.input), BRANCH_CHECK)) return false;
    }
    return true;
}

Symbol drawn_name(uint32_t number, char type) { return symbol_format("value%u.%c", number, type); }

Expr drawn_variable(uint32_t number, char type) {
    return expr_variable(drawn_name(number, type), (Sort)(type == 'Z' ? 1 : 8 * type_size(type)));
}

static NativeStatus draw_value(Call *call, Expr *result) {
    if (!action_reach_origin()) return NATIVE_PENDING;
    Draw draw = {.type = *descriptor_result(call->method->descriptor)};
    uint32_t number = counter_next(hash_pair('V', 0));
    Symbol name = drawn_name(number, draw.type);
    sources.has_draws = true;
    if (draw.type == 'L') {
        call->result = path.is_concrete ? concrete_text(name, longest_drawn_text, &draw.chars)
                                        : symbolic_text(call->thread, (Text){name, longest_drawn_text, false, false});
        if (!call->result) return completed(vm_stop(STOP_DISCARD));
    } else {
        Expr variable = drawn_variable(number, draw.type);
        Expr term = expr_width(variable) < SORT_INT
                        ? expr_resize(variable, SORT_INT, draw.type == 'B' || draw.type == 'S')
                        : variable;
        map_slot(&path.input, variable); // so that mutation knows of it
        call->result = draw.bits = expr_evaluate(term, &path.input);
        *result = path.is_concrete ? 0 : term;
    }
    if (path.is_concrete && !script_take_draw(call->thread, draw)) VECTOR_PUSH(sources.draws, draw);
    return NATIVE_DONE;
}

// A trial, which has no shadows, is no part of the path.
static bool reaches(const Source *source, uint32_t wanted) {
    bool holds = stream_length(source, &path.input) >= wanted;
    if (!vm.shadows || wanted <= inputs.min_size || wanted > inputs.size) return holds;
    path.at.is_exotic |= holds && wanted > inputs.usual_size;
    Expr is_short = expr_relation(EXPR_BELOW, source->length, expr_constant(SORT_LENGTH, wanted));
    return !shadow_branch(vm.current, is_short, !holds, BRANCH_CHECK);
}

// A read that is filled only learns that the stream is long enough. The length itself is found by halving, so that the
// search comes to short and long streams early, and has no limit on their number.
static int64_t measure_stream(Ref content, int64_t wanted) {
    Expr length = shadow_note(content);
    const Source *source = NULL;
    VECTOR_EACH (each, inputs.sources)
        if (length && each->length == length) source = each;
    if (!source) return -1;
    uint32_t low = inputs.min_size, high = wanted < inputs.size ? (uint32_t)wanted : inputs.size;
    if (reaches(source, high)) return high;
    for (high--; low < high;) {
        uint32_t middle = (low + high + 1) / 2;
        if (reaches(source, middle))
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

void sources_open(const Launch *launch, uint32_t longest_drawn) {
    static const Model models[] = {{VERIFIER, "nondet*", draw_value}, {SCRIPT_CLASS, "*", script_answer}, {0}};
    guest = launch;
    longest_drawn_text = longest_drawn;
    overlay_measure = measure_stream;
    shadow_add_models(models);
}

static void provide_argument(const Source *source) {
    Chars chars = {0};
    Ref string = path.is_concrete ? concrete_text(source->name, inputs.size, &chars)
                                  : symbolic_text(vm.current, (Text){source->name, inputs.size, false, true});
    set_element(machine_arguments(), (int32_t)source->argument, string);
    VECTOR_FREE(chars);
}

static void provide_stream(const Source *source) {
    // With terms, the state holds for every length, so a snapshot of it serves them all.
    uint32_t count = path.is_concrete ? stream_length(source, &path.input) : inputs.size;
    Ref content = primitive_array_new('B', NULL, (int32_t)count);
    for (uint32_t i = 0; i < count; i++) fill_byte(content, i, source->bytes.items[i]);
    if (!path.is_concrete && source->length) shadow_set_note(content, source->length);
    const char *file = source->kind == SOURCE_FILE ? guest->arguments.items[source->argument] : NULL;
    if (!overlay_provide(file, content)) vm_note_incomplete("the working directory has gone");
}

static Ref draw_counter(void) { return named_cell(CLASS("[I"), hash_pair('V', 0)); }

bool sources_have_drawn(void) { return get_int(draw_counter(), ARRAY_DATA) || script_has_chosen(); }

void sources_rewind(void) {
    set_int(draw_counter(), ARRAY_DATA, 0);
    script_rewind();
    const Class *system = CLASS("java/lang/System");
    Ref in = get_reference(system->statics, OFFSET("java/lang/System", "in"));
    if (!in || class_of(in) != CLASS("java/io/BufferedInputStream")) return;
    set_int(in, OFFSET("java/io/BufferedInputStream", "pos"), 0);
    set_int(in, OFFSET("java/io/BufferedInputStream", "count"), 0);
    set_int(in, OFFSET("java/io/BufferedInputStream", "markpos"), UINT32_MAX);
}

void sources_provide(void) {
    VECTOR_EACH (draw, sources.draws) VECTOR_FREE(draw->chars);
    sources.draws.count = 0;
    script_clear();
    vm.current = vm.threads[0];
    VECTOR_EACH (source, inputs.sources) (source->kind == SOURCE_ARGUMENT ? provide_argument : provide_stream)(source);
}
