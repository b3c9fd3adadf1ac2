// Builds the exception table over decoded instructions. A range runs from one instruction that can throw to another.
#include "code/decoder.h"

// Adds one instruction to the entry's latest range if that reaches the previous thrower, or else opens a new one.
static void cover(Decoder *decoder, RankedHandler wanted, uint32_t previous_end) {
    uint32_t *latest = &decoder->latest_handlers[wanted.entry];
    Handler *open = *latest ? &decoder->handlers.items[*latest - 1].handler : NULL;
    if (open && open->end == previous_end && open->target == wanted.handler.target) {
        open->end = wanted.handler.end;
        return;
    }
    decoder_limit(decoder, decoder->handlers.count, MAX_TABLE_ENTRIES / 16, "exception ranges");
    VECTOR_PUSH(decoder->handlers, wanted);
    *latest = (uint32_t)decoder->handlers.count;
}

static void cover_step(Decoder *decoder, uint32_t at, uint32_t previous_end) {
    uint32_t block = decoder->steps.items[at].block;
    if (block == NONE) return;
    const Span *span = block_span(decoder, block);
    decoder_spend(decoder, span->cover_count);
    for (uint32_t i = 0; i < span->cover_count; i++) {
        uint16_t rank = decoder->covers.items[span->first_cover + i];
        const ExceptionEntry *entry = &decoder->code->exceptions[rank];
        uint32_t target = flow_target(decoder, block, entry->handler);
        cover(decoder, (RankedHandler){{at, at + 1, target, entry->catch_type}, rank}, previous_end);
    }
    if (decoder->unlock_label == NONE) return;
    cover(decoder, (RankedHandler){{at, at + 1, decoder->unlock_label, 0}, decoder->code->exception_count},
          previous_end);
}

static int compare_ranks(const void *left, const void *right) {
    const RankedHandler *first = left, *second = right;
    if (first->entry != second->entry) return first->entry < second->entry ? -1 : 1;
    return (first->handler.start > second->handler.start) - (first->handler.start < second->handler.start);
}

// A handler that lies before something it covers is entered through a LOOP at the end of the code.
static void route_through_loop(Decoder *decoder, Handler *handler) {
    uint32_t target = decoder->labels.items[handler->target];
    if (target >= handler->end) return;
    Step loop = {{OP_LOOP, .k = (int32_t)handler->target}, .written = NONE, .block = NONE};
    loop.position = (uint16_t)block_span(decoder, handler->target)->start;
    handler->target = (uint32_t)decoder->labels.count;
    VECTOR_PUSH(decoder->labels, (uint32_t)decoder->steps.count);
    VECTOR_PUSH(decoder->steps, loop);
}

void handlers_collect(Decoder *decoder) {
    if (!decoder->code->exception_count && decoder->unlock_label == NONE) return;
    decoder->latest_handlers = allocate((decoder->code->exception_count + 1U) * sizeof *decoder->latest_handlers);
    uint32_t previous_end = 0;
    for (uint32_t at = 0; at < decoder->steps.count; at++) {
        if (!opcode_has(decoder->steps.items[at].instruction.op, CAN_THROW)) continue;
        cover_step(decoder, at, previous_end);
        previous_end = at + 1;
    }
    if (!decoder->handlers.count) return;
    qsort(decoder->handlers.items, decoder->handlers.count, sizeof(RankedHandler), compare_ranks);
    VECTOR_EACH (ranked, decoder->handlers) route_through_loop(decoder, &ranked->handler);
}
