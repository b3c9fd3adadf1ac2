// Runs the decoder's passes and moves their result into the arena.
#include "code/decoder.h"
#include "code/superinstructions.h"

#include <stdarg.h>
#include <stdio.h>

void decoder_reject(Decoder *decoder, const char *format, ...) {
    char reason[sizeof decoder->error->text];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    error_set(decoder->error, "%s.%s%s at offset %u: %s", decoder->file->name, decoder->method->name,
              decoder->method->descriptor, decoder->position, reason);
    longjmp(decoder->escape, 1);
}

void decoder_limit(Decoder *decoder, size_t amount, size_t limit, const char *what) {
    if (amount > limit) decoder_reject(decoder, CODE_TOO_LARGE ": over %zu %s", limit, what);
}

static int32_t distance_to_label(const Decoder *decoder, size_t from, int32_t label) {
    return (int32_t)decoder->labels.items[label] - (int32_t)from;
}

static void resolve_labels(Decoder *decoder) {
    for (size_t i = 0; i < decoder->steps.count; i++) {
        Instruction *instruction = &decoder->steps.items[i].instruction;
        if (!opcode_has(instruction->op, IS_JUMP)) continue;
        instruction->k = distance_to_label(decoder, i, instruction->k);
        if (!opcode_has(instruction->op, IS_SWITCH)) continue;
        Switch *table = handle_target(instruction->x);
        for (uint32_t j = 0; j < table->count; j++) {
            table->cases[j].jump = distance_to_label(decoder, i, table->cases[j].jump);
        }
    }
    VECTOR_EACH (ranked, decoder->handlers) ranked->handler.target = decoder->labels.items[ranked->handler.target];
}

static const Code *publish(Decoder *decoder) {
    size_t count = decoder->steps.count, map_words = (decoder->register_count + 31U) / 32;
    decoder_limit(decoder, count * 2 * map_words, MAX_TABLE_ENTRIES, "words of register maps");
    uint32_t *maps = arena_allocate(count * 2 * map_words * sizeof *maps);
    liveness_compute(decoder, maps, map_words);

    uint16_t *positions = arena_allocate(count * sizeof *positions);
    Handler *handlers = arena_allocate(decoder->handlers.count * sizeof *handlers);
    Code *code = arena_allocate(sizeof *code);
    *code = (Code){
        .instructions = arena_allocate(count * sizeof(Instruction)),
        .positions = positions,
        .handlers = handlers,
        .maps = maps,
        .instruction_count = (uint32_t)count,
        .handler_count = (uint32_t)decoder->handlers.count,
        .register_count = decoder->register_count,
        .stack_base = decoder->stack_base,
        .map_words = (uint16_t)map_words,
    };
    for (size_t i = 0; i < count; i++) {
        code->instructions[i] = decoder->steps.items[i].instruction;
        positions[i] = decoder->steps.items[i].position;
    }
    for (size_t i = 0; i < count; i++) superinstruction_choose(code, &code->instructions[i]);
    for (size_t i = 0; i < decoder->handlers.count; i++) handlers[i] = decoder->handlers.items[i].handler;
    return code;
}

// Stops after verifying, unless `code` is wanted.
static bool run_passes(Decoder *decoder, const Code **code) {
    if (setjmp(decoder->escape)) return false;
    flow_find_blocks(decoder);
    verify_method(decoder);
    if (!code) return true;
    translate_method(decoder);
    handlers_collect(decoder);
    resolve_labels(decoder);
    *code = publish(decoder);
    return true;
}

static void free_scratch(Decoder *decoder) {
    void *scratch[] = {
        decoder->span_at,        decoder->spans.items,     decoder->covers.items, decoder->contexts.items,
        decoder->blocks.items,   decoder->states.items,    decoder->frame,        decoder->unions.items,
        decoder->values,         decoder->steps.items,     decoder->reads.items,  decoder->labels.items,
        decoder->handlers.items, decoder->latest_handlers,
    };
    for (size_t i = 0; i < COUNT_OF(scratch); i++) free(scratch[i]);
    map_free(&decoder->joins);
}

static bool decode(Decoder decoder, const Code **code) {
    decoder.code = decoder.method->code;
    bool is_sound = run_passes(&decoder, code);
    free_scratch(&decoder);
    return is_sound;
}

bool code_verify(const ClassFile *file, const Member *method, const ClassHierarchy *hierarchy, Error *error) {
    return decode((Decoder){file, method, .hierarchy = hierarchy, .error = error}, NULL);
}

const Code *code_decode(const ClassFile *file, const Member *method, const ClassHierarchy *hierarchy, Error *error) {
    const Code *code = NULL;
    decode((Decoder){file, method, .hierarchy = hierarchy, .error = error}, &code);
    return code;
}

const Code *code_decode_keeping_locals(const ClassFile *file, const Member *method, Error *error) {
    const Code *code = NULL;
    decode((Decoder){file, method, .keeps = KEEPS_LOCALS, .error = error}, &code);
    return code;
}

const Code *code_decode_keeping_scopes(const ClassFile *file, const Member *method, Error *error) {
    const Code *code = NULL;
    decode((Decoder){file, method, .keeps = KEEPS_SCOPES, .error = error}, &code);
    return code;
}
