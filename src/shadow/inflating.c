// Reads the formats of RFC 1950 and 1951 beside zlib.
//
// A stored byte keeps its term. A literal becomes a table of the literals whose codes are as long, so that the solver
// can change it and leave the rest of the stream in place. Code tables and matches are pinned. Whatever else zlib has
// taken, because the stream is broken or stops short, is pinned too; so this need not know why zlib refuses it.
#include "shadow/inflating.h"

#include "shadow/checksums.h"

#include <zlib.h>

enum { LONGEST_CODE = 15, LONGEST_OPEN_CODE = 10, END_OF_BLOCK = 256, LONGEST_MATCH = 258 };
enum { LITERAL_SYMBOLS = 288, DISTANCE_SYMBOLS = 32, LAST_LENGTH_SYMBOL = 285, LAST_DISTANCE_SYMBOL = 29 };
enum { BLOCK_STORED, BLOCK_FIXED, BLOCK_DYNAMIC };
enum { DEFLATED = 8, LARGEST_WINDOW = 7, HEADER_MODULUS = 31, HAS_DICTIONARY = 0x20 };

typedef enum {
    PART_WRAPPER,
    PART_DICTIONARY_NAME,
    PART_BLOCK_HEADER,
    PART_STORED_LENGTH,
    PART_STORED,
    PART_CODE_TABLES,
    PART_SYMBOLS,
    PART_TRAILER,
    PART_END,
    PART_BROKEN,
} Part;

// A canonical Huffman code.
typedef struct {
    uint16_t counts[LONGEST_CODE + 1]; // by length
    uint16_t symbols[LITERAL_SYMBOLS]; // in the order of their codes
} Huffman;

// A byte, and its term of 8 bits or 0.
typedef struct {
    Expr term;
    uint8_t bits;
} Octet;

typedef struct {
    Part part;
    bool is_last_block;
    size_t position, pinned_to; // in bits of the input
    size_t input_count, output_count;
    size_t given;  // how much of `output` is the dictionary, or has been given by zlib
    size_t summed; // how much of it `checksum` stands for
    Value checksum;
    Value stored_length;
    uint32_t stored_count;
} Cursor;

// The vectors only grow along a path, so it is enough that undoing restores their counts in the cursor.
struct Inflation {
    int32_t stream;
    bool has_wrapper;
    Cursor at;
    Huffman literals, distances;
    VECTOR(Octet) input, output;
};

static VECTOR(Inflation *) inflations;
static size_t inflation_count; // on this path

Inflation *inflation_begin(int32_t stream, bool has_wrapper) {
    if (inflation_count == inflations.count) VECTOR_PUSH(inflations, allocate(sizeof(Inflation)));
    Inflation *inflation = inflations.items[inflation_count];
    UNDOABLE_SET(inflation_count, inflation_count + 1);
    inflation->stream = stream;
    inflation->has_wrapper = has_wrapper;
    inflation->at = (Cursor){.part = has_wrapper ? PART_WRAPPER : PART_BLOCK_HEADER, .checksum = {1, 0}};
    return inflation;
}

Inflation *inflation_of(int32_t stream) {
    for (size_t i = inflation_count; i--;)
        if (inflations.items[i]->stream == stream) return inflations.items[i];
    return NULL;
}

void inflation_end(int32_t stream) {
    Inflation *inflation = inflation_of(stream);
    if (inflation) UNDOABLE_SET(inflation->stream, 0);
}

static void prepare_change(Inflation *inflation) {
    undo_log_host(&inflation->at, sizeof inflation->at);
    inflation->input.count = inflation->at.input_count;
    inflation->output.count = inflation->at.output_count;
}

static void put(Inflation *inflation, Octet byte) {
    VECTOR_PUSH(inflation->output, byte);
    inflation->at.output_count++;
}

static Expr byte_term(Octet byte) { return shadow_of(byte.term) ? byte.term : expr_constant(SORT_BYTE, byte.bits); }

void inflation_add_input(Thread *thread, Inflation *inflation, const uint8_t *bytes, size_t size) {
    uintptr_t address = (uintptr_t)bytes - (uintptr_t)heap;
    prepare_change(inflation);
    for (size_t i = 0; i < size; i++) {
        Expr term = address < HEAP_SPAN ? shadow_load((uint32_t)(address + i), 'B') : 0;
        Octet byte = {term ? expr_extract(term, 0, SORT_BYTE) : 0, bytes[i]};
        VECTOR_PUSH(inflation->input, byte);
        // zlib's state cannot be recomputed for another input.
        if (term) shadow_branch(thread, expr_same(byte.term, expr_constant(SORT_BYTE, byte.bits)), true, BRANCH_LAYOUT);
    }
    inflation->at.input_count += size;
}

// The trailer does not sum it.
void inflation_add_dictionary(Inflation *inflation, const uint8_t *bytes, size_t size) {
    prepare_change(inflation);
    // zlib puts it after what it has given, which may be in the middle of a match.
    if (inflation->at.output_count > inflation->at.given) inflation->at.part = PART_BROKEN;
    if (inflation->at.part == PART_BROKEN) return;
    for (size_t i = 0; i < size; i++) put(inflation, (Octet){.bits = bytes[i]});
    inflation->at.summed = inflation->at.given = inflation->at.output_count;
}

static bool has_bits(const Inflation *inflation, size_t count) {
    return inflation->at.position + count <= 8 * inflation->at.input_count;
}

static uint32_t bits_at(const Inflation *inflation, size_t position, unsigned count) {
    uint32_t bits = 0;
    for (unsigned i = 0; i < count; i++, position++)
        bits |= (uint32_t)(inflation->input.items[position / 8].bits >> position % 8 & 1) << i;
    return bits;
}

// As an int.
static Expr term_at(const Inflation *inflation, size_t position, unsigned count) {
    Expr term = 0;
    for (unsigned width = 0; count; count -= width, position += width) {
        width = count < 8 - position % 8 ? count : 8 - position % 8;
        Expr piece = expr_extract(byte_term(inflation->input.items[position / 8]), position % 8, width);
        term = term ? expr_concat(piece, term) : piece;
    }
    return expr_resize(term, SORT_INT, false);
}

// The bits must be there.
static Value take(Inflation *inflation, unsigned count) {
    size_t position = inflation->at.position;
    inflation->at.position += count;
    return (Value){bits_at(inflation, position, count), term_at(inflation, position, count)};
}

// For bits that the caller pins. Past the input's end they are zeros, and the position says so.
static uint32_t take_bits(Inflation *inflation, unsigned count) {
    uint32_t bits = has_bits(inflation, count) ? bits_at(inflation, inflation->at.position, count) : 0;
    inflation->at.position += count;
    return bits;
}

// One condition for them all, since few other values would make sense.
static void pin_bits(Thread *thread, Inflation *inflation, size_t from, size_t to) {
    Expr same = expr_bool(true);
    if (from < inflation->at.pinned_to) from = inflation->at.pinned_to;
    if (to > 8 * inflation->at.input_count) to = 8 * inflation->at.input_count;
    for (unsigned width = 0; from < to; from += width) {
        width = to - from < 8 - from % 8 ? (unsigned)(to - from) : 8 - from % 8;
        same = expr_and(same,
                        expr_same(term_at(inflation, from, width), expr_int((int32_t)bits_at(inflation, from, width))));
        inflation->at.pinned_to = from + width;
    }
    shadow_branch(thread, same, true, BRANCH_PIN);
}

// Pins what was taken since `start`. If that ran past the input, goes back to wait for more, and gives false.
static bool settle(Thread *thread, Inflation *inflation, size_t start) {
    pin_bits(thread, inflation, start, inflation->at.position);
    if (has_bits(inflation, 0)) return true;
    inflation->at.position = start;
    return false;
}

static bool go_to(Inflation *inflation, Part part) {
    inflation->at.part = part;
    if (part == PART_STORED_LENGTH || part == PART_TRAILER) inflation->at.position += -inflation->at.position % 8;
    return true;
}

static bool equals(Thread *thread, Value value, uint32_t constant) {
    return shadow_branch(thread, expr_same(value.term, expr_int((int32_t)constant)), value.bits == constant,
                         BRANCH_JUMP);
}

static bool exceeds(Thread *thread, Value value, uint32_t bound) {
    return shadow_branch(thread, expr_relation(EXPR_LESS, expr_int((int32_t)bound), value.term), value.bits > bound,
                         BRANCH_JUMP);
}

static Value take_big_endian(Inflation *inflation, unsigned size) {
    Value whole = {0};
    for (unsigned i = 0; i < size; i++, inflation->at.position += 8) {
        Octet byte = inflation->input.items[inflation->at.position / 8];
        whole = (Value){whole.bits << 8 | byte.bits, i ? expr_concat(whole.term, byte_term(byte)) : byte_term(byte)};
    }
    return (Value){whole.bits, expr_resize(whole.term, SORT_INT, false)};
}

static Value field_of(Value value, unsigned lowest, unsigned width) {
    return (Value){value.bits >> lowest & sort_mask((Sort)width),
                   expr_resize(expr_extract(value.term, lowest, width), SORT_INT, false)};
}

// Each `read_` function gives false if it has to wait for input.
static bool read_wrapper(Thread *thread, Inflation *inflation) {
    if (!has_bits(inflation, 16)) return false;
    Value header = take_big_endian(inflation, 2);
    Value check = {header.bits % HEADER_MODULUS, expr_binary(EXPR_REMAINDER, header.term, expr_int(HEADER_MODULUS))};
    if (!equals(thread, check, 0) || !equals(thread, field_of(header, 8, 4), DEFLATED) ||
        exceeds(thread, field_of(header, 12, 4), LARGEST_WINDOW))
        return go_to(inflation, PART_END);
    bool is_plain = equals(thread, field_of(header, __builtin_ctz(HAS_DICTIONARY), 1), 0);
    return go_to(inflation, is_plain ? PART_BLOCK_HEADER : PART_DICTIONARY_NAME);
}

static bool read_dictionary_name(Thread *thread, Inflation *inflation) {
    if (!has_bits(inflation, 32)) return false;
    shadow_pin(thread, take(inflation, 32));
    return go_to(inflation, PART_BLOCK_HEADER);
}

static void make_code(Huffman *code, const uint8_t *lengths, unsigned count) {
    unsigned used = 0;
    memset(code, 0, sizeof *code);
    for (unsigned length = 1; length <= LONGEST_CODE; length++) {
        for (unsigned symbol = 0; symbol < count; symbol++) {
            if (lengths[symbol] != length) continue;
            code->counts[length]++;
            code->symbols[used++] = (uint16_t)symbol;
        }
    }
}

static bool use_codes(Inflation *inflation, const uint8_t *lengths, unsigned literals, unsigned distances) {
    undo_log_host(&inflation->literals, sizeof(Huffman));
    undo_log_host(&inflation->distances, sizeof(Huffman));
    make_code(&inflation->literals, lengths, literals);
    make_code(&inflation->distances, lengths + literals, distances);
    return go_to(inflation, PART_SYMBOLS);
}

static bool use_fixed_codes(Inflation *inflation) {
    static const struct {
        uint16_t end;
        uint8_t length;
    } runs[] = {{144, 8}, {256, 9}, {280, 7}, {LITERAL_SYMBOLS, 8}, {LITERAL_SYMBOLS + DISTANCE_SYMBOLS, 5}};
    uint8_t lengths[LITERAL_SYMBOLS + DISTANCE_SYMBOLS];
    for (unsigned symbol = 0, run = 0; symbol < sizeof lengths; symbol++) {
        run += symbol == runs[run].end;
        lengths[symbol] = runs[run].length;
    }
    return use_codes(inflation, lengths, LITERAL_SYMBOLS, DISTANCE_SYMBOLS);
}

static bool read_block_header(Thread *thread, Inflation *inflation) {
    if (!has_bits(inflation, 3)) return false;
    inflation->at.is_last_block = equals(thread, take(inflation, 1), 1);
    Value kind = take(inflation, 2);
    if (equals(thread, kind, BLOCK_STORED)) return go_to(inflation, PART_STORED_LENGTH);
    if (equals(thread, kind, BLOCK_FIXED)) return use_fixed_codes(inflation);
    return go_to(inflation, equals(thread, kind, BLOCK_DYNAMIC) ? PART_CODE_TABLES : PART_END);
}

static bool end_block(Inflation *inflation) {
    if (!inflation->at.is_last_block) return go_to(inflation, PART_BLOCK_HEADER);
    return go_to(inflation, inflation->has_wrapper ? PART_TRAILER : PART_END);
}

static bool read_stored_length(Thread *thread, Inflation *inflation) {
    if (!has_bits(inflation, 32)) return false;
    Value length = take(inflation, 16), complement = take(inflation, 16);
    Expr agrees = expr_same(expr_binary(EXPR_BIT_XOR, length.term, expr_int(UINT16_MAX)), complement.term);
    inflation->at.stored_length = length;
    inflation->at.stored_count = 0;
    bool holds = (length.bits ^ complement.bits) == UINT16_MAX;
    return go_to(inflation, shadow_branch(thread, agrees, holds, BRANCH_JUMP) ? PART_STORED : PART_END);
}

// All lengths that reach beyond the input are one case. No other case may name the input's end, since how much zlib
// takes after the block depends on bits that have not been read yet.
static bool read_stored(Thread *thread, Inflation *inflation) {
    Cursor *at = &inflation->at;
    size_t reach = at->stored_count + at->input_count - at->position / 8;
    bool goes_on = at->stored_length.bits > reach;
    if (!goes_on) reach = at->stored_length.bits;
    Expr length = at->stored_length.term, bound = expr_int((int32_t)reach);
    shadow_branch(thread, goes_on ? expr_relation(EXPR_LESS, bound, length) : expr_same(length, bound), true,
                  BRANCH_CASE);
    for (; at->stored_count < reach; at->stored_count++, at->position += 8)
        put(inflation, inflation->input.items[at->position / 8]);
    return !goes_on && end_block(inflation);
}

// Gives -1 for bits that are no code.
static int take_symbol(Inflation *inflation, const Huffman *code) {
    // Of the codes of one length: how far the bits are past the first, and how many shorter ones there are.
    uint32_t offset = 0, shorter = 0;
    for (unsigned length = 1; length <= LONGEST_CODE; length++) {
        offset = offset << 1 | take_bits(inflation, 1);
        if (offset < code->counts[length]) return code->symbols[shorter + offset];
        offset -= code->counts[length];
        shorter += code->counts[length];
    }
    return -1;
}

// False if they are malformed.
static bool take_code_lengths(Inflation *inflation, uint8_t *lengths, unsigned count) {
    static const uint8_t order[] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    static const struct { uint8_t least, extra_bits; } repeats[] = {{3, 2}, {3, 3}, {11, 7}};
    uint8_t own_lengths[COUNT_OF(order)] = {0};
    for (unsigned i = 0, listed = take_bits(inflation, 4) + 4; i < listed; i++)
        own_lengths[order[i]] = (uint8_t)take_bits(inflation, 3);
    Huffman code;
    make_code(&code, own_lengths, COUNT_OF(order));
    for (unsigned filled = 0; filled < count;) {
        int symbol = take_symbol(inflation, &code);
        if (symbol < 0) return false;
        if (symbol <= LONGEST_CODE) {
            lengths[filled++] = (uint8_t)symbol;
            continue;
        }
        unsigned kind = (unsigned)symbol - LONGEST_CODE - 1;
        unsigned times = repeats[kind].least + take_bits(inflation, repeats[kind].extra_bits);
        if (filled + times > count || (!kind && !filled)) return false;
        memset(lengths + filled, kind ? 0 : lengths[filled - 1], times);
        filled += times;
    }
    return true;
}

static bool read_code_tables(Thread *thread, Inflation *inflation) {
    size_t start = inflation->at.position;
    uint8_t lengths[LITERAL_SYMBOLS + DISTANCE_SYMBOLS] = {0};
    unsigned literals = take_bits(inflation, 5) + END_OF_BLOCK + 1, distances = take_bits(inflation, 5) + 1;
    bool is_valid = take_code_lengths(inflation, lengths, literals + distances);
    if (!settle(thread, inflation, start)) return false;
    return is_valid ? use_codes(inflation, lengths, literals, distances) : go_to(inflation, PART_BROKEN);
}

// For each pattern of `length` bits, the literal that it is the code of, or else END_OF_BLOCK.
static void tabulate_literals(const Huffman *code, unsigned length, uint64_t *table) {
    uint32_t first = 0, shorter = 0;
    for (unsigned i = 1; i < length; i++) {
        first = (first + code->counts[i]) << 1;
        shorter += code->counts[i];
    }
    for (uint32_t pattern = 0; pattern < 1U << length; pattern++) table[pattern] = END_OF_BLOCK;
    for (uint32_t i = 0; i < code->counts[length] && code->symbols[shorter + i] < END_OF_BLOCK; i++) {
        // Codes are packed from their highest bit.
        uint32_t pattern = 0;
        for (unsigned bit = 0; bit < length; bit++) pattern = pattern << 1 | ((first + i) >> bit & 1);
        table[pattern] = code->symbols[shorter + i];
    }
}

static bool put_literal(Thread *thread, Inflation *inflation, size_t start, uint8_t literal) {
    static uint64_t table[1 << LONGEST_OPEN_CODE];
    unsigned length = (unsigned)(inflation->at.position - start);
    Expr pattern = length <= LONGEST_OPEN_CODE && has_bits(inflation, 0) ? term_at(inflation, start, length) : 0;
    Octet byte = {.bits = literal};
    if (shadow_of(pattern)) {
        tabulate_literals(&inflation->literals, length, table);
        Expr symbol = expr_lookup(SORT_INT, table, (size_t)1 << length, pattern);
        shadow_branch(thread, expr_relation(EXPR_LESS, symbol, expr_int(END_OF_BLOCK)), true, BRANCH_PIN);
        byte.term = expr_extract(symbol, 0, SORT_BYTE);
    } else if (!settle(thread, inflation, start)) {
        return false;
    }
    put(inflation, byte);
    return true;
}

// Lengths and distances come in groups of 1 << `group_bits` symbols. After two, each has one more extra bit.
static uint32_t take_amount(Inflation *inflation, unsigned symbol, unsigned group_bits) {
    unsigned group = symbol >> group_bits, size = 1U << group_bits;
    return group < 2 ? symbol : ((size + symbol % size) << (group - 1)) + take_bits(inflation, group - 1);
}

static bool read_symbol(Thread *thread, Inflation *inflation) {
    size_t start = inflation->at.position;
    int symbol = take_symbol(inflation, &inflation->literals);
    if (symbol >= 0 && symbol < END_OF_BLOCK) return put_literal(thread, inflation, start, (uint8_t)symbol);
    size_t length = 0, distance = 0;
    if (symbol > END_OF_BLOCK && symbol <= LAST_LENGTH_SYMBOL) {
        length = symbol == LAST_LENGTH_SYMBOL ? LONGEST_MATCH
                                              : 3 + take_amount(inflation, (unsigned)symbol - END_OF_BLOCK - 1, 2);
        int far = take_symbol(inflation, &inflation->distances);
        if (far >= 0 && far <= LAST_DISTANCE_SYMBOL) distance = 1 + take_amount(inflation, (unsigned)far, 1);
    }
    if (!settle(thread, inflation, start)) return false;
    if (symbol == END_OF_BLOCK) return end_block(inflation);
    if (!distance || distance > inflation->output.count) return go_to(inflation, PART_BROKEN);
    while (length--) put(inflation, inflation->output.items[inflation->output.count - distance]);
    return true;
}

static Value sum_output(Inflation *inflation, size_t end) {
    static Exprs terms;
    Value *sum = &inflation->at.checksum;
    Expr before = value_term(*sum, SORT_INT);
    terms.count = 0;
    for (; inflation->at.summed < end; inflation->at.summed++) {
        Octet byte = inflation->output.items[inflation->at.summed];
        VECTOR_PUSH(terms, byte_term(byte));
        sum->bits = adler32(sum->bits, &byte.bits, 1);
    }
    sum->term = adler_term(before, terms.items, terms.count);
    return *sum;
}

static bool read_trailer(Thread *thread, Inflation *inflation) {
    if (!has_bits(inflation, 32)) return false;
    Value field = take_big_endian(inflation, 4), sum = sum_output(inflation, inflation->at.output_count);
    shadow_branch(thread, expr_same(sum.term, field.term), sum.bits == field.bits, BRANCH_JUMP);
    return go_to(inflation, PART_END);
}

static bool read_part(Thread *thread, Inflation *inflation) {
    switch (inflation->at.part) {
    case PART_WRAPPER: return read_wrapper(thread, inflation);
    case PART_DICTIONARY_NAME: return read_dictionary_name(thread, inflation);
    case PART_BLOCK_HEADER: return read_block_header(thread, inflation);
    case PART_STORED_LENGTH: return read_stored_length(thread, inflation);
    case PART_STORED: return read_stored(thread, inflation);
    case PART_CODE_TABLES: return read_code_tables(thread, inflation);
    case PART_SYMBOLS: return read_symbol(thread, inflation);
    case PART_TRAILER: return read_trailer(thread, inflation);
    default: return false;
    }
}

void inflation_add_output(Thread *thread, Inflation *inflation, uint32_t address, size_t size) {
    Cursor *at = &inflation->at;
    prepare_change(inflation);
    size_t first = at->given;
    at->given += size;
    // zlib reads on until it has a byte that it has no room for.
    while (at->output_count <= at->given && read_part(thread, inflation)) continue;
    bool agrees = at->output_count >= at->given;
    for (size_t i = 0; agrees && address && i < size; i++)
        agrees = inflation->output.items[first + i].bits == heap[address + i];
    for (size_t i = 0; agrees && address && i < size; i++) {
        Expr term = shadow_of(inflation->output.items[first + i].term);
        if (term) shadow_store((uint32_t)(address + i), 'B', term);
    }
    if (!agrees) {
        shadow_inexact(thread, "symbolic data could not be followed through inflation");
        at->part = PART_BROKEN;
    }
    if (at->part == PART_BROKEN) pin_bits(thread, inflation, at->position, SIZE_MAX);
}

Expr inflation_checksum(Inflation *inflation) {
    if (!inflation->has_wrapper || inflation->at.given > inflation->at.output_count) return 0;
    prepare_change(inflation);
    return shadow_of(sum_output(inflation, inflation->at.given).term);
}
