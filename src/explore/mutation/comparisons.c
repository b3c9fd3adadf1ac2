// An observer looks at each instruction. That is slow, and done once for each specimen of the pool.
#include "explore/mutation/comparisons.h"

#include "explore/mutation/quick.h"
#include "explore/mutation/words.h"
#include "interp/edges.h"
#include "runtime/observers.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_SWAPS = 4000, MOST_PER_BRANCH = 3, LONGEST_TEXT = 64, LARGEST_MAP = 1024 };

typedef enum { COMPARES_NOTHING = 1, COMPARES_ARGUMENTS, LOOKS_UP_KEY, HASHES_TEXT } Comparing;

static Swaps *found;
static Map seen; // in this run

static void add(const void *old, size_t old_size, const void *new, size_t new_size, uint64_t key, bool is_text) {
    if (!old_size || found->count == MOST_SWAPS || (old_size == new_size && memcmp(old, new, old_size) == 0)) return;
    Swap swap = {.is_text = is_text, .key = hash_pair(key, hash_bytes(new, new_size))};
    if ((*map_slot(&seen, hash_pair(swap.key, hash_bytes(old, old_size)) | 1))++) return;
    part_replace(&swap.old, 0, 0, old, old_size);
    part_replace(&swap.new, 0, 0, new, new_size);
    VECTOR_PUSH(*found, swap);
}

static size_t size_of_number(int64_t number) {
    size_t size = 1;
    while (size < 8 && (uint64_t)number >> 8 * size && number != sort_signed((Sort)(8 * size), (uint64_t)number))
        size *= 2;
    return size;
}

// In both orders of bytes, and in decimal.
static void add_numbers(int64_t old, int64_t new, uint64_t key) {
    size_t size = size_of_number(old) > size_of_number(new) ? size_of_number(old) : size_of_number(new);
    uint64_t old_reversed = __builtin_bswap64((uint64_t)old) >> (64 - 8 * size);
    uint64_t new_reversed = __builtin_bswap64((uint64_t) new) >> (64 - 8 * size);
    add(&old, size, &new, size, key, false);
    add(&old_reversed, size, &new_reversed, size, key, false);
    char old_text[24], new_text[24];
    size_t old_length = (size_t)snprintf(old_text, sizeof old_text, "%" PRId64, old);
    size_t new_length = (size_t)snprintf(new_text, sizeof new_text, "%" PRId64, new);
    add(old_text, old_length, new_text, new_length, key, false);
}

static bool is_open(const Instruction *branch) {
    return !edge_of(branch, EDGE_TAKEN)->seen || !edge_of(branch, EDGE_NOT_TAKEN)->seen;
}

static bool is_worth_a_look(const Instruction *at) { return ++*map_slot(&seen, handle_of(at)) <= MOST_PER_BRANCH; }

static void watch_numbers(const Instruction *branch, int64_t first, int64_t second, bool is_constant) {
    if (!is_open(branch) || !is_worth_a_look(branch)) return;
    // Just past the other side is on the far side of any test.
    int64_t step = opcode_has(branch->op, TESTS_EQUAL) ? 0 : first <= second ? 1 : -1;
    add_numbers(first, (int64_t)((uint64_t)second + (uint64_t)step), handle_of(branch));
    if (!is_constant) add_numbers(second, (int64_t)((uint64_t)first - (uint64_t)step), handle_of(branch));
}

static void watch_switch(const Instruction *at, int32_t selector) {
    const Switch *table = handle_target(at->x);
    if (!is_worth_a_look(at)) return;
    for (const SwitchCase *each = table->cases; each < table->cases + table->count; each++)
        if (!edge_of(at + each->jump, EDGE_CASE)->seen) add_numbers(selector, each->key, handle_of(at));
}

// Of a short string in Latin-1, or a short byte[]; else none. They are the guest's own.
static Bytes content_of(Ref object) {
    if (object && class_of(object) == CLASS("java/lang/String") &&
        !get_byte(object, OFFSET("java/lang/String", "coder")))
        object = get_reference(object, OFFSET("java/lang/String", "value"));
    if (!object || class_of(object) != CLASS("[B") || array_length(object) > LONGEST_TEXT) return (Bytes){0};
    return (Bytes){heap + object + ARRAY_DATA, (size_t)array_length(object)};
}

static void add_texts(Bytes old, Bytes new, uint64_t key) {
    if (new.count) add(old.items, old.count, new.items, new.count, key, true);
}

// A text that the program has by itself is older than the run.
static void watch_texts(Ref first, Ref second, uint64_t key) {
    for (Ref sides[] = {first, second, first}, *side = sides; side < sides + 2; side++) {
        Bytes content = content_of(side[0]);
        if (side[0] < undo.floor) words_add(WORDS_COMPARED, content.items, content.count);
        if (side[0] < undo.floor || side[1] >= undo.floor) add_texts(content_of(side[1]), content, key);
    }
}

static void watch_lookup(Ref map, Ref wanted, uint64_t key) {
    Ref table = get_reference(map, OFFSET("java/util/HashMap", "table"));
    if (!content_of(wanted).count || map >= undo.floor || !table || array_length(table) > LARGEST_MAP) return;
    for (int32_t i = 0; i < array_length(table); i++) {
        for (Ref node = array_reference(table, i); node;
             node = get_reference(node, OFFSET("java/util/HashMap$Node", "next"))) {
            Bytes content = content_of(get_reference(node, OFFSET("java/util/HashMap$Node", "key")));
            words_add(WORDS_COMPARED, content.items, content.count);
            add_texts(content_of(wanted), content, key);
        }
    }
}

// A switch on strings goes by their hashes first, and its cases are among the class's constants.
static void watch_hash(const Frame *caller, Ref text) {
    const Instruction *next = caller->at + 1;
    const ClassFile *file = caller->method->owner->file;
    if (!file || next->op != OP_LOOKUP_SWITCH || !is_worth_a_look(caller->at)) return;
    const Switch *table = handle_target(next->x);
    for (const Constant *constant = file->constants; constant < file->constants + file->constant_count; constant++) {
        if (constant->tag != CONSTANT_STRING) continue;
        Bytes content = {(uint8_t *)constant->text, symbol_length(constant->text)};
        uint32_t hash = 0;
        VECTOR_EACH (byte, content) hash = 31 * hash + *byte;
        for (const SwitchCase *each = table->cases; each < table->cases + table->count; each++) {
            if (each->key != (int32_t)hash) continue;
            words_add(WORDS_COMPARED, content.items, content.count);
            if (!edge_of(next + each->jump, EDGE_CASE)->seen) add_texts(content_of(text), content, handle_of(next));
        }
    }
}

static Comparing comparing_of(const Method *method) {
    static const char *const of_strings[] = {"equals",        "equalsIgnoreCase", "startsWith",
                                             "endsWith",      "compareTo",        "contains",
                                             "contentEquals", "indexOf",          "compareToIgnoreCase"};
    bool takes_object = method->descriptor[1] == 'L' || method->descriptor[1] == '[';
    if (method->owner->name == SYMBOL("java/util/HashMap") && method->name == SYMBOL("getNode")) return LOOKS_UP_KEY;
    if (method->owner->name == SYMBOL("java/util/Arrays") && method->descriptor == SYMBOL("([B[B)Z"))
        return COMPARES_ARGUMENTS;
    if (method->owner != CLASS("java/lang/String")) return COMPARES_NOTHING;
    for (size_t i = 0; takes_object && !(method->access & ACC_STATIC) && i < COUNT_OF(of_strings); i++)
        if (strcmp(method->name, of_strings[i]) == 0) return COMPARES_ARGUMENTS;
    return method->name == SYMBOL("hashCode") ? HASHES_TEXT : COMPARES_NOTHING;
}

static void watch_call(const Thread *thread, const Frame *frame) {
    static Map kinds;
    uint64_t *kind = map_slot(&kinds, handle_of(frame->method));
    if (!*kind) *kind = comparing_of(frame->method);
    if (*kind == COMPARES_NOTHING || frame == thread->frames) return;
    const Frame *context = application_frame(thread);
    uint64_t key = context ? handle_of(context->at) : 0;
    if (*kind == HASHES_TEXT) watch_hash(frame - 1, (Ref)frame->registers[0]);
    if (*kind == LOOKS_UP_KEY) watch_lookup((Ref)frame->registers[0], (Ref)frame->registers[1], key);
    if (*kind == COMPARES_ARGUMENTS) watch_texts((Ref)frame->registers[0], (Ref)frame->registers[1], key);
}

static bool watch_instruction(Thread *thread) {
    const Frame *frame = thread_top(thread);
    const Instruction *at = frame->at;
    const Slot *r = frame->registers;
    if (at == frame->method->code->instructions && frame->method->owner->in_jdk) watch_call(thread, frame);
    if (opcode_has(at->op, IS_SWITCH)) {
        watch_switch(at, (int32_t)r[at->b]);
    } else if (at->op == OP_LCMP && opcode_has(at[1].op, IS_CONDITIONAL)) {
        watch_numbers(at + 1, (int64_t)r[at->b], (int64_t)r[at->c], false);
    } else if (opcode_has(at->op, TESTS_EQUAL | TESTS_LESS | TESTS_GREATER) && !frame->method->owner->in_jdk) {
        bool is_constant = !opcode_has(at->op, READS_C);
        watch_numbers(at, (int32_t)r[at->b], is_constant ? (int32_t)at->x : (int32_t)r[at->c], is_constant);
    }
    return true;
}

void comparisons_watch(const Specimen *specimen, uint64_t patience, Swaps *swaps) {
    static const Observer watching = {.instruction = watch_instruction};
    found = swaps;
    observers_add(&watching);
    quick_run(specimen, patience);
    observers_remove(&watching);
    found = NULL;
    map_free(&seen);
}

void swaps_free(Swaps *swaps) {
    VECTOR_EACH (swap, *swaps) {
        VECTOR_FREE(swap->old);
        VECTOR_FREE(swap->new);
    }
    VECTOR_FREE(*swaps);
}
