// Computes which registers are live before each instruction, and which of those hold references.
//
// Both sets flow backwards from the reads. In verified code all reads that a value can reach agree on whether it is a
// reference, so the second set needs no types of its own.
#include "code/decoder.h"

typedef struct {
    Decoder *decoder;
    uint32_t *maps;
    size_t words; // in one set; an instruction has two
} Liveness;

static uint32_t *sets_at(const Liveness *liveness, size_t step) { return liveness->maps + step * 2 * liveness->words; }

// Adds what is live before the step `from`, but for the register `except`.
static bool inherit(const Liveness *liveness, uint32_t *sets, size_t from, uint32_t except) {
    const uint32_t *later = sets_at(liveness, from);
    size_t words = liveness->words;
    uint32_t added = 0;
    decoder_spend(liveness->decoder, words);
    for (size_t i = 0; i < words; i++) {
        uint32_t kept = i == except / 32 ? ~(1U << except % 32) : ~0U;
        added |= later[i] & kept & ~sets[i];
        sets[i] |= later[i] & kept;
        sets[words + i] |= later[words + i] & kept;
    }
    return added;
}

static void mark_reads(const Liveness *liveness, size_t at) {
    const Step *step = &liveness->decoder->steps.items[at];
    uint32_t *sets = sets_at(liveness, at);
    for (uint32_t i = 0; i < step->read_count; i++) {
        Read read = liveness->decoder->reads.items[step->first_read + i];
        sets[read.reg / 32] |= 1U << read.reg % 32;
        sets[liveness->words + read.reg / 32] |= (uint32_t)read.is_reference << read.reg % 32;
    }
}

static bool inherit_from_handlers(const Liveness *liveness, uint32_t *sets, uint32_t block) {
    Decoder *decoder = liveness->decoder;
    const Span *span = block_span(decoder, block);
    bool changed = false;
    for (uint32_t i = 0; i < span->cover_count; i++) {
        const ExceptionEntry *entry = &decoder->code->exceptions[decoder->covers.items[span->first_cover + i]];
        uint32_t target = decoder->labels.items[flow_target(decoder, block, entry->handler)];
        changed |= inherit(liveness, sets, target, decoder->stack_base);
    }
    if (decoder->unlock_label != NONE) {
        changed |= inherit(liveness, sets, decoder->labels.items[decoder->unlock_label], decoder->stack_base);
    }
    return changed;
}

static bool update(const Liveness *liveness, size_t at) {
    const Step *step = &liveness->decoder->steps.items[at];
    const Instruction *instruction = &step->instruction;
    uint32_t *sets = sets_at(liveness, at);
    bool changed = !opcode_has(instruction->op, ENDS_FLOW) && inherit(liveness, sets, at + 1, step->written);
    if (opcode_has(instruction->op, IS_JUMP)) changed |= inherit(liveness, sets, at + (size_t)instruction->k, NONE);
    if (opcode_has(instruction->op, IS_SWITCH)) {
        const Switch *table = handle_target(instruction->x);
        for (uint32_t i = 0; i < table->count; i++) {
            changed |= inherit(liveness, sets, at + (size_t)table->cases[i].jump, NONE);
        }
    }
    if (liveness->decoder->handlers.count && step->block != NONE && opcode_has(instruction->op, CAN_THROW)) {
        changed |= inherit_from_handlers(liveness, sets, step->block);
    }
    return changed;
}

void liveness_compute(Decoder *decoder, uint32_t *maps, size_t map_words) {
    Liveness liveness = {.decoder = decoder, .words = map_words};
    liveness.maps = maps;
    bool has_loop = false, changed;
    for (size_t at = 0; at < decoder->steps.count; at++) {
        mark_reads(&liveness, at);
        has_loop |= decoder->steps.items[at].instruction.op == OP_LOOP;
    }
    do {
        changed = false;
        for (size_t at = decoder->steps.count; at--;) changed |= update(&liveness, at);
    } while (changed && has_loop);
}
