// Cuts bytecode into blocks, checks where it jumps, and gives each call of a subroutine its own copy of them.
#include "code/decoder.h"
#include "code/mnemonics.h"

// What `span_at` holds until the spans are numbered.
enum { STARTS_INSTRUCTION = 1, STARTS_SPAN = 2, ENDS_SPAN = 4, JUMPS = 8 };

static void mark_span(Decoder *decoder, int64_t position, const char *what) {
    if (position < 0 || position >= decoder->code->length || !(decoder->span_at[position] & STARTS_INSTRUCTION)) {
        decoder_reject(decoder, "%s is not the start of an instruction", what);
    }
    decoder->span_at[position] |= STARTS_SPAN;
}

static void mark_instructions(Decoder *decoder) {
    const Bytecode *code = decoder->code;
    for (uint32_t position = 0, length; position < code->length; position += length) {
        decoder->position = position;
        length = bytecode_instruction_length(code, position);
        if (!length) decoder_reject(decoder, "bad or incomplete instruction");
        uint8_t opcode = code->bytes[position + (code->bytes[position] == BC_WIDE)];
        bool jumps = (opcode >= BC_IFEQ && opcode <= BC_LOOKUPSWITCH) || opcode >= BC_IFNULL;
        decoder->span_at[position] =
            STARTS_INSTRUCTION | (jumps ? JUMPS | ENDS_SPAN : 0) | (bytecode_falls_through(opcode) ? 0 : ENDS_SPAN);
    }
}

// True if the method has subroutines.
static bool mark_targets(Decoder *decoder) {
    const Bytecode *code = decoder->code;
    bool has_subroutines = false;
    for (uint32_t position = 0; position < code->length; position++) {
        if (!(decoder->span_at[position] & JUMPS)) continue;
        decoder->position = position;
        Operation operation = operation_at(code, position);
        has_subroutines |= operation.opcode == BC_JSR;
        for (uint32_t i = 0; i < operation_target_count(operation); i++) {
            mark_span(decoder, operation_target(code, operation, i), "a jump's target");
            if (i > 1 && operation_key(code, operation, i - 1) >= operation_key(code, operation, i)) {
                decoder_reject(decoder, "the keys of a switch do not ascend");
            }
        }
    }
    for (const ExceptionEntry *entry = code->exceptions; entry != code->exceptions + code->exception_count; entry++) {
        decoder->position = entry->start;
        if (entry->start >= entry->end) decoder_reject(decoder, "an exception range is empty");
        mark_span(decoder, entry->start, "the start of an exception range");
        if (entry->end != code->length) mark_span(decoder, entry->end, "the end of an exception range");
        mark_span(decoder, entry->handler, "an exception handler");
    }
    return has_subroutines;
}

static void number_spans(Decoder *decoder) {
    bool ended = true;
    for (uint32_t position = 0; position < decoder->code->length; position++) {
        uint32_t marks = decoder->span_at[position];
        if (marks) {
            if (ended || marks & STARTS_SPAN) VECTOR_PUSH(decoder->spans, (Span){.start = position});
            VECTOR_LAST(decoder->spans).last = position;
            ended = marks & ENDS_SPAN;
        }
        VECTOR_LAST(decoder->spans).end = position + 1;
        decoder->span_at[position] = (uint32_t)decoder->spans.count - 1;
    }
    decoder->span_at[decoder->code->length] = (uint32_t)decoder->spans.count;
}

static void list_covers(Decoder *decoder) {
    const Bytecode *code = decoder->code;
    Span *spans = decoder->spans.items;
    size_t total = 0;
    for (uint32_t i = 0; i < code->exception_count; i++) {
        uint32_t first = decoder->span_at[code->exceptions[i].start], end = decoder->span_at[code->exceptions[i].end];
        total += end - first;
        decoder_limit(decoder, total, MAX_TABLE_ENTRIES, "pairs of a block and a handler");
        for (uint32_t span = first; span < end; span++) spans[span].cover_count++;
    }
    VECTOR_RESERVE(decoder->covers, total);
    VECTOR_EACH (span, decoder->spans) {
        span->first_cover = (uint32_t)decoder->covers.count;
        decoder->covers.count += span->cover_count;
        span->cover_count = 0;
    }
    for (uint32_t i = 0; i < code->exception_count; i++) {
        uint32_t end = decoder->span_at[code->exceptions[i].end];
        for (uint32_t span = decoder->span_at[code->exceptions[i].start]; span < end; span++) {
            decoder->covers.items[spans[span].first_cover + spans[span].cover_count++] = (uint16_t)i;
        }
    }
}

typedef VECTOR(uint32_t) SpanList;

static void claim(Decoder *decoder, uint32_t position, uint32_t routine, SpanList *claimed) {
    uint32_t span = decoder->span_at[position];
    if (span == decoder->spans.count || decoder->spans.items[span].routine != NONE) return;
    decoder->spans.items[span].routine = routine;
    VECTOR_PUSH(*claimed, span);
}

// Callers claim spans before the subroutines that they call. So a jump or a throw out of a subroutine arrives in the
// caller's own blocks, and does not copy the rest of the method.
static void assign_routines(Decoder *decoder) {
    const Bytecode *code = decoder->code;
    SpanList routines = {0}, waiting = {0};
    VECTOR_EACH (span, decoder->spans) span->routine = NONE;
    claim(decoder, 0, 0, &routines);
    for (size_t next = 0; next < routines.count; next++) {
        uint32_t routine = routines.items[next];
        VECTOR_PUSH(waiting, routine);
        while (waiting.count) {
            const Span *span = &decoder->spans.items[VECTOR_POP(waiting)];
            Operation last = operation_at(code, span->last);
            if (last.opcode == BC_JSR) claim(decoder, (uint32_t)last.value, decoder->span_at[last.value], &routines);
            for (uint32_t i = 0; i < operation_target_count(last); i++) {
                claim(decoder, (uint32_t)operation_target(code, last, i), routine, &waiting);
            }
            if (last.opcode == BC_JSR || bytecode_falls_through(last.opcode))
                claim(decoder, last.next, routine, &waiting);
            for (uint32_t i = 0; i < span->cover_count; i++) {
                claim(decoder, code->exceptions[decoder->covers.items[span->first_cover + i]].handler, routine,
                      &waiting);
            }
        }
    }
    VECTOR_FREE(routines);
    VECTOR_FREE(waiting);
}

static uint32_t add_context(Decoder *decoder, Context context) {
    decoder_limit(decoder, decoder->blocks.count + decoder->spans.count, MAX_BLOCKS, "blocks with subroutines inlined");
    uint32_t first_block = (uint32_t)decoder->blocks.count;
    VECTOR_PUSH(decoder->contexts, context);
    VECTOR_RESERVE(decoder->blocks, decoder->spans.count);
    for (size_t i = 0; i < decoder->spans.count; i++) VECTOR_PUSH(decoder->blocks, (Block){.successor = NONE});
    return first_block;
}

void flow_find_blocks(Decoder *decoder) {
    if (!decoder->code->length) decoder_reject(decoder, "the code is empty");
    decoder->span_at = allocate((decoder->code->length + 1) * sizeof *decoder->span_at);
    mark_instructions(decoder);
    bool has_subroutines = mark_targets(decoder);
    number_spans(decoder);
    if (decoder->code->exception_count) list_covers(decoder);
    if (has_subroutines) assign_routines(decoder);
    add_context(decoder, (Context){.parent = NONE});
}

// The context of `routine` among `context` and its callers, or NONE.
static uint32_t enclosing_context(Decoder *decoder, uint32_t context, uint32_t routine) {
    while (context != NONE && decoder->contexts.items[context].routine != routine) {
        decoder_spend(decoder, 1);
        context = decoder->contexts.items[context].parent;
    }
    return context;
}

uint32_t flow_target(Decoder *decoder, uint32_t from, uint32_t position) {
    uint32_t span = decoder->span_at[position], span_count = (uint32_t)decoder->spans.count;
    if (span == span_count) decoder_reject(decoder, "control falls off the end of the code");
    if (from < span_count) return span;
    uint32_t owner = enclosing_context(decoder, from / span_count, decoder->spans.items[span].routine);
    return (owner == NONE ? from / span_count : owner) * span_count + span;
}

uint32_t flow_call_subroutine(Decoder *decoder, uint32_t from, Operation jsr) {
    if (decoder->file->major_version > JAVA_6)
        decoder_reject(decoder, "jsr is not allowed after class file version 50");
    uint32_t routine = decoder->span_at[jsr.value], caller = from / (uint32_t)decoder->spans.count;
    if (enclosing_context(decoder, caller, routine) != NONE) decoder_reject(decoder, "a subroutine calls itself");
    return add_context(decoder, (Context){caller, routine, jsr.next}) + routine;
}

uint32_t flow_leave_subroutine(Decoder *decoder, uint32_t context) {
    Context left = decoder->contexts.items[context];
    return flow_target(decoder, left.parent * (uint32_t)decoder->spans.count, left.return_position);
}
