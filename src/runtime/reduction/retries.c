#include "runtime/reduction/retries.h"

#include "base/hash.h"
#include "runtime/classes/loader.h"
#include "runtime/reduction/lessons.h"
#include "runtime/threads/family.h"
#include "runtime/traits.h"

enum { MOST_REGISTERS = 64, LONGEST_WAY_BACK = 24, RECENT_METHODS = 1 << 8 };

// The read with which the step began, and the frame of its loop as it was then.
static struct {
    Ref object;
    uint32_t offset, epoch;
    const Frame *frame;
    const Instruction *at;
    Slot registers[MOST_REGISTERS];
} read;

static Symbol callee_name(const Method *method, const Instruction *at) {
    return opcode_has(at->op, IS_CALL) && !method->is_stub ? class_file_member(method->owner->file, at->c).name : NULL;
}

static bool compares_and_sets(Symbol name) { return name && strstr(name, "ompareAndSet"); }

static bool may_have_loop(const Method *method) {
    static struct {
        const Code *code;
        bool answer;
    } recent[RECENT_METHODS];
    const Code *code = method->code;
    __typeof__(&recent[0]) entry = &recent[hash_word((uintptr_t)code) % RECENT_METHODS];
    if (LIKELY(entry->code == code)) return entry->answer;
    entry->code = code;
    entry->answer = false;
    for (uint32_t i = 0; code->register_count <= MOST_REGISTERS && i < code->instruction_count; i++)
        entry->answer |= compares_and_sets(callee_name(method, code->instructions + i));
    return entry->answer;
}

static bool is_getter(const Method *method) {
    return method->traits & TRAIT_IS_ATOMIC && method->name == SYMBOL("get") && method->argument_slots == 1;
}

bool retries_note_read(const Thread *thread) {
    const Frame *frame = thread_top(thread);
    if (!opcode_has(frame->at->op, USES_FIELD | USES_STATIC) || frame->flags & FRAME_SECTION) return false;
    frame -= is_getter(frame->method) && frame > thread->frames;
    if (!may_have_loop(frame->method)) return false;
    read.object = thread->state.pending.object, read.offset = thread->state.pending.offset;
    read.epoch = undo.epoch, read.frame = frame, read.at = frame->at;
    memcpy(read.registers, frame->registers, frame->method->code->register_count * sizeof(Slot));
    return true;
}

static unsigned result_register(const Instruction *at) { return opcode_has(at->op, IS_CALL) ? at->b : at->a; }

static bool is_cast(const Instruction *at) { return at->op == OP_CAST || at->op == OP_CHECKCAST; }

// Gives what follows the casts of a read's result, and its move to a local.
static const Instruction *past_receipt(const Instruction *at) {
    unsigned result = result_register(at);
    for (at++; is_cast(at) && at->b == result;) at++;
    return at + (at->op == OP_MOVE && at->b == result);
}

// Whether the round sets that cell of a private object right after its read, whatever it has read.
static bool is_set_first(LoggedCell cell) {
    const Instruction *store = past_receipt(read.at);

    if (!opcode_has_both(store->op, USES_FIELD, STORES_A) || opcode_has(store->op, NEEDS_LINKING) ||
        store->b == result_register(read.at) || (store[-1].op == OP_MOVE && store->b == store[-1].a) ||
        object_is_shared(cell.object))
        return false;
    uint32_t into = cell.address - ((Ref)read.registers[store->b] + (uint32_t)store->k);
    return (store->op == OP_PUT_LONG && into == CELL_SIZE) ||
           (!into && (store->op == OP_PUT_LONG || store->op == OP_PUT_INT || store->op == OP_PUT_REF));
}

static bool heap_is_as_it_was(void) {
    for (size_t i = undo.epoch_start; i < undo.cells.count; i++) {
        LoggedCell cell = undo.cells.items[i];
        if (*cell_at(cell.address) != cell.old && !is_set_first(cell)) return false;
    }
    return true;
}

static const Instruction *past_jumps(const Instruction *at) {
    for (unsigned i = 0; i < LONGEST_WAY_BACK && (at->op == OP_GOTO || at->op == OP_LOOP); i++) at += at->k;
    return at;
}

// A loop may have its read twice, before it and at its end.
static bool goes_on_alike(const Instruction *at) {
    const Instruction *end = past_receipt(at), *first = read.at;
    if (end - at != past_receipt(first) - first) return false;
    while (++first, ++at < end) {
        if (is_cast(at) ? !is_cast(first) || at->c != first->c : first->op != OP_MOVE || at->a != first->a)
            return false;
    }
    return past_jumps(at) == past_jumps(first);
}

static bool is_the_read_again(const Instruction *at, const Slot *registers) {
    OpcodeProperty work = IS_CALL | USES_FIELD | USES_STATIC;
    if (!opcode_has(at->op, work) || opcode_has(at->op, STORES_A) || at->c != read.at->c ||
        result_register(at) != result_register(read.at) || !goes_on_alike(at))
        return false;
    if (!opcode_has(at->op, USES_STATIC) && registers[opcode_has(at->op, IS_CALL) ? at->a : at->b] != read.object)
        return false;
    const Code *code = read.frame->method->code;
    const uint32_t *live = code_live_map(code, at + 1);
    for (unsigned i = 0; i < code->register_count; i++) {
        if (map_has_register(live, i) && i != result_register(at) && registers[i] != read.registers[i]) return false;
    }
    return true;
}

// Fetches a reference that no other thread changes. The instruction may never have run, so it goes by names.
static bool fetch(Thread *thread, const Instruction *at, Slot *registers) {
    const Class *context = read.frame->method->owner;
    MemberReference member = class_file_member(context->file, at->c);
    const Class *owner = loader_peek(context, member.class_name);
    const Field *field = owner ? class_find_field(owner, member.name, member.descriptor) : NULL;
    bool is_static = opcode_has(at->op, USES_STATIC);
    if (!field || !type_is_reference(field->descriptor[0]) || is_static != !!(field->access & ACC_STATIC)) return false;
    Ref holder = is_static ? field->owner->statics : (Ref)registers[at->b];
    if (!holder || action_would_show(thread, (Touch){holder, field->offset, ACCESS_READ})) return false;
    registers[at->a] = get_reference(holder, field->offset);
    return true;
}

static bool failure_leads_to_read(Thread *thread) {
    const Frame *frame = read.frame;
    Slot registers[MOST_REGISTERS];
    memcpy(registers, frame->registers, frame->method->code->register_count * sizeof(Slot));
    registers[frame->at->b] = false;
    const Instruction *at = frame->at + 1;
    for (unsigned steps = 0; steps < LONGEST_WAY_BACK; steps++) {
        if (is_the_read_again(at, registers)) return true;
        if (at->op == OP_GOTO || at->op == OP_LOOP) {
            at += at->k;
        } else if (at->op == OP_IF_EQ_K || at->op == OP_IF_NE_K) {
            at += ((uint32_t)registers[at->b] == at->x) == (at->op == OP_IF_EQ_K) ? at->k : 1;
        } else if (opcode_has(at->op, IS_COPY)) {
            registers[at->a] = at->op == OP_MOVE ? registers[at->b] : at->bits;
            at++;
        } else if (opcode_has_both(at->op, USES_FIELD | USES_STATIC, WRITES_A) && fetch(thread, at, registers)) {
            at++;
        } else {
            return false;
        }
    }
    return false;
}

// These keep their function's last result for a round that reads the same value, which a pure function gives again.
static bool is_update_of_jdk(const Method *method) {
    return method->traits & TRAIT_IS_ATOMIC &&
           (method->name == SYMBOL("updateAndGet") || method->name == SYMBOL("getAndUpdate") ||
            method->name == SYMBOL("accumulateAndGet") || method->name == SYMBOL("getAndAccumulate"));
}

bool retries_round_is_idle(Thread *thread, Ref object, uint32_t offset) {
    bool is_same_frame = thread->saved_depth <= thread->state.depth && thread_top(thread) >= read.frame &&
                         thread->frames + thread->saved_depth >= read.frame;
    if (object != read.object || offset != read.offset || undo.epoch != read.epoch || !is_same_frame) return false;
    for (const Frame *frame = read.frame; frame <= thread_top(thread); frame++) {
        bool only_passes_on = frame->method->traits & TRAIT_IS_ATOMIC && compares_and_sets(frame->method->name);
        if ((frame > read.frame && !only_passes_on) || !compares_and_sets(callee_name(frame->method, frame->at)))
            return false;
    }
    // A cast that fails after the next read would show what this round has left behind.
    if (!heap_is_as_it_was() || lesson_is_in_force(lesson_about(LESSON_CAST_FAILS_IN_RETRY, 0))) return false;
    return is_update_of_jdk(read.frame->method) ? !lesson_is_in_force(lesson_about(LESSON_IMPURE_UPDATE, 0))
                                                : failure_leads_to_read(thread);
}

// Whether such a function runs again depends on the rounds between, so none of those can be left out.
void retries_note_busy_round(Thread *thread, Ref object, uint32_t offset) {
    const Frame *frame = thread_top(thread);
    while (frame > thread->frames && frame->method->traits & TRAIT_IS_ATOMIC && !is_update_of_jdk(frame->method))
        frame--;
    if (is_update_of_jdk(frame->method) && family_may_have_company(thread) &&
        action_would_show(thread, (Touch){object, offset, ACCESS_READ}))
        lesson_note(lesson_about(LESSON_IMPURE_UPDATE, 0), true);
}
