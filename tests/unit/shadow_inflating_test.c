// Any input that meets the conditions recorded for a stream makes zlib take the same steps, and give what the terms
// say.
#include "base/hash.h"
#include "shadow/inflating.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <zlib.h>

#include <cmocka.h>

enum { STREAMS = 600, VARIANTS = 60, PARTINGS = 6, LONGEST_TEXT = 400, MOST_BYTES = 2048 };
enum { INPUT = MOVABLE_START, OUTPUT = INPUT + MOST_BYTES };

typedef struct {
    uint8_t bytes[MOST_BYTES];
    size_t size;
    bool has_wrapper;
    unsigned input_step, output_step;
} Stream;

typedef struct {
    uint64_t steps; // a hash of what each call took, gave and said
    uint8_t bytes[MOST_BYTES];
    size_t size;
    uint32_t checksum;
} Outcome;

static uint64_t seed;
static Exprs conditions;
static Expr variables[MOST_BYTES];

static uint64_t draw(void) { return hash_word(++seed); }

static void note_branch(Thread *thread, Expr condition, BranchKind kind) {
    (void)thread;
    if (kind != BRANCH_LAYOUT) VECTOR_PUSH(conditions, condition);
}

static void refuse_loss(Thread *thread, const char *reason) {
    (void)thread;
    fail_msg("%s", reason);
}

static void change_byte(Stream *stream) {
    stream->bytes[draw() % stream->size] ^= (uint8_t)(draw() % 2 ? 1U << draw() % 8 : draw());
}

// Of one or two blocks of any kind; a third are damaged, and some cut short.
static Stream random_stream(void) {
    static const int strategies[] = {Z_DEFAULT_STRATEGY, Z_FIXED, Z_HUFFMAN_ONLY, Z_RLE};
    static const unsigned steps[] = {1, 3, 40, MOST_BYTES};
    uint8_t text[LONGEST_TEXT];
    unsigned size = draw() % LONGEST_TEXT, letters = 1U << draw() % 9, first_part = draw() % (size + 1);
    for (unsigned i = 0; i < size; i++) text[i] = i > 9 && draw() % 2 ? text[i - 9] : (uint8_t)('a' + draw() % letters);
    Stream stream = {.has_wrapper = draw() % 2, .input_step = steps[draw() % 4], .output_step = steps[draw() % 4]};
    z_stream zlib = {.next_in = text, .avail_in = first_part, .next_out = stream.bytes, .avail_out = MOST_BYTES};
    int level = draw() % 4 ? Z_BEST_COMPRESSION : Z_NO_COMPRESSION;
    assert_int_equal(deflateInit2(&zlib, level, Z_DEFLATED, stream.has_wrapper ? MAX_WBITS : -MAX_WBITS, 8,
                                  strategies[draw() % COUNT_OF(strategies)]),
                     Z_OK);
    deflate(&zlib, draw() % 2 ? Z_NO_FLUSH : Z_BLOCK);
    zlib.avail_in += size - first_part;
    assert_int_equal(deflate(&zlib, Z_FINISH), Z_STREAM_END);
    stream.size = draw() % 8 ? zlib.total_out : 1 + draw() % zlib.total_out;
    deflateEnd(&zlib);
    if (draw() % 3 == 0) change_byte(&stream);
    return stream;
}

static unsigned least(size_t first, size_t second) { return (unsigned)(first < second ? first : second); }

static Outcome inflate_all(const Stream *stream, Inflation *inflation) {
    Outcome outcome = {0};
    z_stream zlib = {.next_in = heap + INPUT, .next_out = heap + OUTPUT};
    memcpy(heap + INPUT, stream->bytes, stream->size);
    assert_int_equal(inflateInit2(&zlib, stream->has_wrapper ? MAX_WBITS : -MAX_WBITS), Z_OK);
    for (int status = Z_OK; status == Z_OK;) {
        const uint8_t *from = zlib.next_in, *to = zlib.next_out;
        zlib.avail_in = least(stream->input_step, stream->size - (size_t)(from - heap - INPUT));
        zlib.avail_out = least(stream->output_step, MOST_BYTES - outcome.size);
        status = inflate(&zlib, Z_SYNC_FLUSH);
        size_t taken = (size_t)(zlib.next_in - from), given = (size_t)(zlib.next_out - to);
        outcome.size += given;
        outcome.steps = hash_pair(hash_pair(outcome.steps, zlib.msg ? hash_text(zlib.msg) : (uint64_t)status),
                                  hash_pair(taken, given));
        if (inflation) inflation_add_input(NULL, inflation, from, taken);
        if (inflation) inflation_add_output(NULL, inflation, (uint32_t)(to - heap), given);
    }
    memcpy(outcome.bytes, heap + OUTPUT, outcome.size);
    outcome.checksum = (uint32_t)zlib.adler;
    inflateEnd(&zlib);
    return outcome;
}

// The roots are the conditions, the bytes of the output, and its checksum. False if a condition fails.
static bool check_variant(Evaluation *evaluation, const Stream *variant, const Outcome *original) {
    Assignment input = {0};
    for (size_t i = 0; i < variant->size; i++) *map_slot(&input, variables[i]) = variant->bytes[i];
    evaluation_load(evaluation, &input);
    evaluation_run(evaluation);
    map_free(&input);
    const uint32_t *root = evaluation->roots.items;
    for (size_t i = original->size + 1; i < evaluation->roots.count; i++)
        if (!evaluation->values[*root++]) return false;
    Outcome outcome = inflate_all(variant, NULL);
    assert_int_equal(outcome.steps, original->steps);
    for (size_t i = 0; i < outcome.size; i++) assert_int_equal((uint8_t)evaluation->values[*root++], outcome.bytes[i]);
    assert_int_equal(evaluation->values[*root], outcome.checksum);
    return true;
}

// Or the tree of paths would have no place for one of the two.
static void check_parting(const Exprs *original, const Stream *variant) {
    conditions.count = 0;
    inflate_all(variant, inflation_begin(1, variant->has_wrapper));
    inflation_end(1);
    size_t same = 0;
    while (same < original->count && same < conditions.count && original->items[same] == conditions.items[same]) same++;
    assert_int_equal(same == original->count, same == conditions.count);
    if (same == original->count) return;
    Assignment input = {0};
    for (size_t i = 0; i < variant->size; i++) *map_slot(&input, variables[i]) = variant->bytes[i];
    assert_false(expr_evaluate(original->items[same], &input));
    map_free(&input);
}

// Gives the number of variants that took the same path.
static unsigned check_stream(const Stream *stream) {
    conditions.count = 0;
    shadow_clear(OUTPUT, MOST_BYTES);
    Inflation *inflation = inflation_begin(1, stream->has_wrapper);
    Outcome outcome = inflate_all(stream, inflation);
    Exprs original = {0};
    VECTOR_EACH (condition, conditions) VECTOR_PUSH(original, *condition);
    for (uint32_t i = 0; i < outcome.size; i++)
        VECTOR_PUSH(conditions, value_term(shadow_value_at(OUTPUT + i, 'B'), SORT_INT));
    VECTOR_PUSH(conditions, value_term((Value){outcome.checksum, inflation_checksum(inflation)}, SORT_INT));
    inflation_end(1);
    Evaluation evaluation;
    evaluation_open(&evaluation, conditions.items, conditions.count);
    assert_true(check_variant(&evaluation, stream, &outcome));
    unsigned alike = 0;
    for (unsigned i = 0; i < VARIANTS; i++) {
        Stream variant = *stream;
        change_byte(&variant);
        alike += check_variant(&evaluation, &variant, &outcome);
        if (i < PARTINGS) check_parting(&original, &variant);
    }
    VECTOR_FREE(original);
    evaluation_close(&evaluation);
    return alike;
}

static void terms_agree_with_zlib(void **state) {
    (void)state;
    heap_reserve();
    shadow_open();
    shadow_observer = (ShadowObserver){note_branch, refuse_loss};
    for (uint32_t i = 0; i < MOST_BYTES; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "%u", i);
        shadow_store(INPUT + i, 'B', variables[i] = expr_variable(name, SORT_BYTE));
    }
    unsigned alike = 0;
    for (unsigned i = 0; i < STREAMS; i++) {
        Stream stream = random_stream();
        alike += check_stream(&stream);
    }
    // To pin everything would pass the rest.
    assert_true(alike > STREAMS * VARIANTS / 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(terms_agree_with_zlib)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
