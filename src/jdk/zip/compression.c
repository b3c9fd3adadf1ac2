// Inflater and Deflater, on zlib.
//
// zlib's state is full of host pointers, so it stays outside the guest, as a cache. The guest's state is the list of
// steps that a stream has taken; when backtracking leaves the cache at another step, the list is played again.
#include "base/hash.h"
#include "jdk/slots.h"
#include "jdk/span.h"
#include "shadow/inflating.h"

#define ZLIB_CONST
#include <zlib.h>

#define INFLATER "java/util/zip/Inflater"
#define DEFLATER "java/util/zip/Deflater"

enum { STREAMS = 'Z', MEMORY_LEVEL = 8 };
enum { STEP_PREVIOUS, STEP_INPUT, STEP_REFERENCES };

typedef enum { START, SET_DICTIONARY, SET_PARAMETERS, PROCESS } Operation;

typedef struct {
    uint64_t history; // a hash of this step and those before it
    int32_t operation, deflates, level, strategy, window_bits, flush;
    uint32_t input_size, output_size; // as offered; only the input that was taken is kept
} Step;

typedef struct {
    z_stream zlib;
    uint64_t history;
    bool deflates;
} Stream;

static VECTOR(Stream *) streams;

static int perform(Stream *stream, const Step *step, const uint8_t *input, uint8_t *output) {
    z_stream *zlib = &stream->zlib;
    if (step->operation == START) {
        (stream->deflates ? deflateEnd : inflateEnd)(zlib);
        *stream = (Stream){.deflates = step->deflates};
        return step->deflates
                   ? deflateInit2(zlib, step->level, Z_DEFLATED, step->window_bits, MEMORY_LEVEL, step->strategy)
                   : inflateInit2(zlib, step->window_bits);
    }
    if (step->operation == SET_DICTIONARY) {
        zlib->avail_in = 0;
        return (stream->deflates ? deflateSetDictionary : inflateSetDictionary)(zlib, input, step->input_size);
    }
    zlib->next_in = input;
    zlib->avail_in = step->input_size;
    zlib->next_out = output;
    zlib->avail_out = step->output_size;
    if (step->operation == SET_PARAMETERS) return deflateParams(zlib, step->level, step->strategy);
    return (stream->deflates ? deflate : inflate)(zlib, step->flush);
}

// With an inflation, that hears of each step too.
static void replay(Stream *stream, Ref last, Inflation *inflation) {
    VECTOR(Ref) steps = {0};
    for (Ref step = last; step; step = record_get(step, STEP_PREVIOUS)) VECTOR_PUSH(steps, step);
    while (steps.count) {
        Ref record = VECTOR_POP(steps), taken = record_get(record, STEP_INPUT);
        const Step *step = record_data(record);
        uint8_t *input = allocate((size_t)step->input_size + step->output_size + 1);
        if (taken) memcpy(input, array_data(taken), (size_t)array_length(taken));
        int status = perform(stream, step, input, input + step->input_size);
        if (inflation && step->operation == SET_DICTIONARY && status == Z_OK)
            inflation_add_dictionary(inflation, input, step->input_size);
        if (inflation && step->operation == PROCESS) {
            inflation_add_input(vm.current, inflation, input, step->input_size - stream->zlib.avail_in);
            inflation_add_output(vm.current, inflation, 0, step->output_size - stream->zlib.avail_out);
        }
        stream->history = step->history;
        free(input);
    }
    VECTOR_FREE(steps);
}

// The JDK holds the stream's lock during each call, so the stream itself needs no scheduling point.
static Stream *stream_numbered(int32_t number) {
    while (streams.count <= (size_t)number) VECTOR_PUSH(streams, allocate(sizeof(Stream)));
    Stream *stream = streams.items[number];
    Ref last = slot_get(STREAMS, number);
    if (phase_is_analysis() && last && ((const Step *)record_data(last))->history != stream->history)
        replay(stream, last, NULL);
    return stream;
}

static int take_step(int32_t number, Step step, const uint8_t *input, uint8_t *output) {
    Stream *stream = stream_numbered(number);
    if (step.operation == START) inflation_end(number);
    int status = perform(stream, &step, input, output);
    if (status == Z_MEM_ERROR) fatal_out_of_memory("memory for zlib");
    if (!phase_is_analysis() && step.operation != START) return status;
    Ref previous = step.operation == START ? 0 : slot_get(STREAMS, number);
    uint32_t taken = step.input_size - stream->zlib.avail_in;
    step.history =
        hash_pair(previous ? stream->history : 0, hash_pair(hash_bytes(&step, sizeof step), hash_bytes(input, taken)));
    stream->history = step.history;
    Ref record = record_new(&step, sizeof step, STEP_REFERENCES);
    record_set(record, STEP_PREVIOUS, previous);
    if (taken) record_set(record, STEP_INPUT, primitive_array_new('B', input, (int32_t)taken));
    slot_set(STREAMS, number, record);
    return status;
}

static NativeStatus start(Call *call) {
    bool deflates = call->method->owner == CLASS(DEFLATER);
    Step step = {.operation = START,
                 .deflates = deflates,
                 .level = deflates ? argument_int(call, 0) : 0,
                 .strategy = deflates ? argument_int(call, 1) : 0,
                 .window_bits = argument_int(call, deflates ? 2 : 0) ? -MAX_WBITS : MAX_WBITS};
    int32_t number = slot_add(STREAMS, 1, 0);
    if (take_step(number, step, NULL, NULL) == Z_OK) return return_long(call, number);
    slot_set(STREAMS, number, 0);
    return completed(throw_plain(call->thread, "java/lang/IllegalArgumentException"));
}

// The stream that an argument names, or 0 if it did not complete.
static int32_t number_argument(const Call *call, unsigned slot) {
    if (slot_get(STREAMS, argument_long(call, slot))) return argument_int(call, slot);
    return throw_plain(call->thread, "java/lang/NullPointerException");
}

// A deflater keeps the level and strategy that it was last given.
static NativeStatus reset(Call *call) {
    int32_t number = number_argument(call, 0);
    if (!number) return NATIVE_PENDING;
    if (!phase_is_analysis()) {
        (streams.items[number]->deflates ? deflateReset : inflateReset)(&streams.items[number]->zlib);
        return NATIVE_DONE;
    }
    const Step *step = NULL, *parameters = NULL;
    for (Ref record = slot_get(STREAMS, number); record; record = record_get(record, STEP_PREVIOUS)) {
        step = record_data(record);
        if (!parameters && (step->operation == START || step->operation == SET_PARAMETERS)) parameters = step;
    }
    if (!parameters) fatal("a zlib stream has no first step");
    take_step(number, (Step){0, START, step->deflates, parameters->level, parameters->strategy, step->window_bits},
              NULL, NULL);
    return NATIVE_DONE;
}

static NativeStatus end(Call *call) {
    int32_t number = number_argument(call, 0);
    if (!number) return NATIVE_PENDING;
    slot_set(STREAMS, number, 0);
    inflation_end(number);
    Stream *stream = stream_numbered(number);
    (stream->deflates ? deflateEnd : inflateEnd)(&stream->zlib);
    stream->history = 0;
    return NATIVE_DONE;
}

static NativeStatus checksum(Call *call) {
    int32_t number = number_argument(call, 0);
    return number ? return_int(call, (int32_t)stream_numbered(number)->zlib.adler) : NATIVE_PENDING;
}

// Either an array, an offset and a length, or an address and a length: three slots in both cases.
static bool span_argument(const Call *call, unsigned slot, bool is_array, unsigned mode, Span *span) {
    int32_t size = argument_int(call, slot + 2);
    return is_array ? span_of_array(call->thread, argument_reference(call, slot), argument_int(call, slot + 1), size,
                                    mode, span)
                    : span_of_address(call->thread, call->arguments[slot], (uint32_t)size, mode, span);
}

static NativeStatus set_dictionary(Call *call) {
    Span words;
    int32_t number = number_argument(call, 0);
    if (!number || !span_argument(call, 2, call->method->descriptor[2] == '[', ACCESS_READ, &words))
        return NATIVE_PENDING;
    int status = take_step(number, (Step){.operation = SET_DICTIONARY, .input_size = words.size}, words.bytes, NULL);
    if (status == Z_OK && inflation_of(number)) inflation_add_dictionary(inflation_of(number), words.bytes, words.size);
    return completed(status == Z_OK || throw_plain(call->thread, "java/lang/IllegalArgumentException"));
}

typedef struct {
    int status;
    uint64_t taken, given;
    const char *message;
} Progress;

// What follows the stream's terms, from the first input that has any; or NULL.
static Inflation *inflation_for(Thread *thread, int32_t number, Span input) {
    if (!vm.shadows || inflation_of(number)) return inflation_of(number);
    if (!input.object || shadow_range_is_concrete(input.object + input.offset, input.size)) return NULL;
    Stream *stream = stream_numbered(number);
    Ref last = slot_get(STREAMS, number), first = last;
    uint64_t recorded = 0;
    for (Ref step = last; step; step = record_get(step, STEP_PREVIOUS)) {
        if (record_get(step, STEP_INPUT)) recorded += (uint64_t)array_length(record_get(step, STEP_INPUT));
        first = step;
    }
    if (recorded < stream->zlib.total_in) {
        shadow_inexact(thread, "symbolic data went into an Inflater that was in use before the search");
        return NULL;
    }
    Inflation *inflation = inflation_begin(number, ((const Step *)record_data(first))->window_bits > 0);
    replay(stream, last, inflation);
    return inflation;
}

// The method's name says whether its input and output are "Bytes" or a "Buffer". False if it did not complete.
static bool process(Call *call, Step step, Progress *progress) {
    static Bytes output;
    Span from, to;
    Symbol name = call->method->name;
    int32_t number = number_argument(call, 1);
    if (!number || !span_argument(call, 3, strstr(name, "flateBytes"), ACCESS_READ, &from) ||
        !span_argument(call, 6, name[symbol_length(name) - 1] == 's', ACCESS_WRITE, &to)) {
        return false;
    }
    step.input_size = from.size;
    step.output_size = to.size;
    VECTOR_RESERVE(output, (size_t)to.size + 1);
    Inflation *inflation = call->method->owner == CLASS(INFLATER) ? inflation_for(call->thread, number, from) : NULL;
    int status = take_step(number, step, from.bytes, output.items);
    const z_stream *zlib = &streams.items[number]->zlib;
    *progress = (Progress){status, from.size - zlib->avail_in, to.size - zlib->avail_out, zlib->msg};
    if (inflation) inflation_add_input(call->thread, inflation, from.bytes, progress->taken);
    set_bytes(to.object, to.offset, output.items, progress->given);
    if (inflation) inflation_add_output(call->thread, inflation, to.object + to.offset, progress->given);
    return true;
}

static NativeStatus return_progress(Call *call, Progress progress, bool last_flag) {
    bool is_finished = progress.status == Z_STREAM_END;
    return return_long(call, (int64_t)(progress.taken | progress.given << 31 | (uint64_t)is_finished << 62 |
                                       (uint64_t)last_flag << 63));
}

static NativeStatus inflate_some(Call *call) {
    Progress progress;
    if (!process(call, (Step){.operation = PROCESS, .flush = Z_SYNC_FLUSH}, &progress)) return NATIVE_PENDING;
    if (progress.status != Z_DATA_ERROR) return return_progress(call, progress, progress.status == Z_NEED_DICT);
    set_int(argument_reference(call, 0), OFFSET(INFLATER, "inputConsumed"), (uint32_t)progress.taken);
    set_int(argument_reference(call, 0), OFFSET(INFLATER, "outputConsumed"), (uint32_t)progress.given);
    return completed(
        throw_object(call->thread, throwable_new(call->thread, "java/util/zip/DataFormatException", progress.message)));
}

// The last argument packs whether to change the parameters, the strategy and the level.
static NativeStatus deflate_some(Call *call) {
    int32_t packed = argument_int(call, 10);
    Step step = {.operation = packed & 1 ? SET_PARAMETERS : PROCESS,
                 .level = packed >> 3,
                 .strategy = packed >> 1 & 3,
                 .flush = argument_int(call, 9)};
    Progress progress;
    if (!process(call, step, &progress)) return NATIVE_PENDING;
    if (progress.status == Z_STREAM_ERROR)
        return completed(throw_new(call->thread, "java/lang/InternalError", "zlib refused to deflate"));
    return return_progress(call, progress, packed & 1 && progress.status == Z_BUF_ERROR);
}

const NativeEntry compression_natives[] = {
    {INFLATER, "init", start},
    {INFLATER, "reset(J)", reset},
    {INFLATER, "end(J)", end},
    {INFLATER, "getAdler(J)", checksum},
    {INFLATER, "setDictionary(J", set_dictionary},
    {INFLATER, "setDictionaryBuffer", set_dictionary},
    {INFLATER, "inflateBytesBytes", inflate_some},
    {INFLATER, "inflateBytesBuffer", inflate_some},
    {INFLATER, "inflateBufferBytes", inflate_some},
    {INFLATER, "inflateBufferBuffer", inflate_some},
    {DEFLATER, "init", start},
    {DEFLATER, "reset(J)", reset},
    {DEFLATER, "end(J)", end},
    {DEFLATER, "getAdler(J)", checksum},
    {DEFLATER, "setDictionary(J", set_dictionary},
    {DEFLATER, "setDictionaryBuffer", set_dictionary},
    {DEFLATER, "deflateBytesBytes", deflate_some},
    {DEFLATER, "deflateBytesBuffer", deflate_some},
    {DEFLATER, "deflateBufferBytes", deflate_some},
    {DEFLATER, "deflateBufferBuffer", deflate_some},
    {0},
};
