// What the passes of code_decode share: flow.c finds blocks, verify.c types them, translate.c emits instructions,
// handlers.c covers them and liveness.c maps their registers.
#pragma once

#include "base/map.h"
#include "base/vector.h"
#include "code/bytecodes.h"
#include "code/code.h"

#include <setjmp.h>

// A method is refused when one of its tables would pass MAX_TABLE_ENTRIES, or its analysis MAX_STEPS. Only methods that
// are huge in two ways at once, such as thousands of branches and thousands of locals, come near.
enum { MAX_TABLE_ENTRIES = 1 << 24, MAX_STEPS = 1 << 28, MAX_BLOCKS = 1 << 18 };

#define NONE UINT32_MAX

// A verification type: one of the values below, or the arena handle of a class's or an array's name.
typedef uint32_t Type;
enum {
    TYPE_UNUSABLE,
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_LONG,
    TYPE_DOUBLE,
    TYPE_SECOND_HALF,              // of a long or double on the stack
    TYPE_RETURN_ADDRESS = 1 << 20, // plus the context to leave
    TYPE_NEW = 2 << 20,            // plus the position of the `new` that is not initialised yet
    TYPE_NEW_THIS = 3 << 20,
    TYPE_NULL,
    TYPE_UNION = 4 << 20, // plus an index into `unions`
};

static inline bool holds_reference(Type type) { return type >= TYPE_NEW; }

// One of several classes: `member`, or what `rest` stands for.
typedef struct {
    Type member, rest;
} Union;

// Bytecode that is entered only at its start, left only at its end, and has the same handlers throughout.
typedef struct {
    uint32_t start, end, last;
    uint32_t first_cover, cover_count; // its exception entries, in `covers`
    uint32_t routine;                  // the first span of the subroutine that owns it
} Span;

// One inlined call of a subroutine. Context 0 is the method's own body.
typedef struct {
    uint32_t parent, routine, return_position;
} Context;

// A span in a context, numbered context * span count + span.
typedef struct {
    uint32_t state;     // where its entry types begin in `states`
    uint32_t successor; // the block that its `jsr` or `ret` goes to
    uint16_t depth;
    bool reached, pending;
} Block;

typedef struct {
    uint16_t reg;
    bool is_reference;
} Read;

// An instruction with what the later passes must know of it.
typedef struct {
    Instruction instruction;
    uint32_t first_read, read_count; // in `reads`
    uint32_t written;                // a register, or NONE
    uint32_t block;                  // whose handlers apply, or NONE for the method's own locking
    uint16_t position;
} Step;

typedef struct {
    Handler handler;
    uint32_t entry; // its rank in the exception table
} RankedHandler;

// Where the value of an operand stack slot is for now. Most never reach the slot's own register.
typedef struct {
    enum { VALUE_ABSENT, VALUE_CONSTANT, VALUE_REGISTER } place;
    uint16_t reg;
    bool is_reference;
    uint64_t bits;
} Value;

typedef struct {
    const ClassFile *file;
    const Member *method;
    const Bytecode *code;
    const ClassHierarchy *hierarchy;
    enum { KEEPS_NOTHING, KEEPS_LOCALS, KEEPS_SCOPES } keeps; // besides what is read
    Error *error;
    jmp_buf escape;
    uint32_t position; // of the bytecode in hand
    size_t steps_taken;

    uint32_t *span_at; // by position
    VECTOR(Span) spans;
    VECTOR(uint16_t) covers;
    VECTOR(Context) contexts;
    VECTOR(Block) blocks;

    // A state is the locals, then one slot that follows `this` through a constructor, then the stack.
    VECTOR(Type) states;
    Type *frame; // the state in hand; while translating, it only tells which locals hold references
    VECTOR(Union) unions;
    Map joins;

    Value *values;
    VECTOR(Step) steps;
    VECTOR(Read) reads;
    VECTOR(uint32_t) labels; // instruction numbers; the blocks' come first
    VECTOR(RankedHandler) handlers;
    uint32_t *latest_handlers; // by exception entry
    uint32_t unlock_label;     // the last handler of a synchronized method, or NONE
    uint16_t stack_base, register_count;
} Decoder;

// These leave through `escape`.
_Noreturn void decoder_reject(Decoder *decoder, const char *format, ...) __attribute__((format(printf, 2, 3)));
void decoder_limit(Decoder *decoder, size_t amount, size_t limit, const char *what);

static inline void decoder_spend(Decoder *decoder, size_t steps) {
    decoder->steps_taken += steps;
    if (UNLIKELY(decoder->steps_taken > MAX_STEPS)) decoder_limit(decoder, SIZE_MAX, MAX_STEPS, "analysis steps");
}

static inline uint32_t decoder_local_slots(const Decoder *decoder) { return decoder->code->max_locals + 1U; }

static inline const Span *block_span(const Decoder *decoder, uint32_t block) {
    if (!decoder->spans.count) __builtin_unreachable(); // empty code is rejected first
    return &decoder->spans.items[block < decoder->spans.count ? block : block % decoder->spans.count];
}

void flow_find_blocks(Decoder *decoder);
// The block that control reaches when it goes from the block `from` to a position.
uint32_t flow_target(Decoder *decoder, uint32_t from, uint32_t position);
// Makes a context for the `jsr` that ends `from`, and gives its first block.
uint32_t flow_call_subroutine(Decoder *decoder, uint32_t from, Operation jsr);
uint32_t flow_leave_subroutine(Decoder *decoder, uint32_t context);

Type type_of_class(const Decoder *decoder, Symbol name);
Type type_of_descriptor(const Decoder *decoder, const char *descriptor);
Type type_join(Decoder *decoder, Type known, Type arriving);
bool type_is_assignable(Decoder *decoder, Type from, Type to);
// Whether every class in `type` is an array whose element's descriptor begins with one of `letters`.
bool type_is_array_of(Decoder *decoder, Type type, const char *letters);
Type type_element(Decoder *decoder, Type array);
const char *type_name(const Decoder *decoder, Type type);

void verify_method(Decoder *decoder);
// Leaves labels in jumps.
void translate_method(Decoder *decoder);
// Leaves labels in the handlers' targets.
void handlers_collect(Decoder *decoder);
void liveness_compute(Decoder *decoder, uint32_t *maps, size_t map_words);
