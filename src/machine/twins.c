#include "machine/twins.h"

#include "base/map.h"
#include "machine/machine.h"
#include "runtime/ordering/ledger.h"
#include "runtime/ordering/order.h"
#include "runtime/reduction/discipline.h"
#include "runtime/reduction/kin.h"
#include "runtime/threads/guard.h"

enum { MOST_PRIVATE_OBJECTS = 16, LARGEST_PRIVATE_OBJECT = 512 };

// Of one thread's private state.
typedef struct {
    Fingerprint digest;
    bool is_exact;    // shared objects count by address; otherwise by a name that holds on every path
    bool is_too_rich; // to compare
    unsigned object_count;
    Ref objects[MOST_PRIVATE_OBJECTS];
} Portrait;

static void absorb(Portrait *portrait, uint64_t word) { portrait->digest = fingerprint_absorb(portrait->digest, word); }

// A private object counts by the order in which it is met, and its content is added later.
static void absorb_reference(Portrait *portrait, Ref object) {
    if (!object || object_is_shared(object)) {
        absorb(portrait, portrait->is_exact || !object ? object : object_lumped_name(object));
        return;
    }
    unsigned number = 0;
    while (number < portrait->object_count && portrait->objects[number] != object) number++;
    portrait->is_too_rich |= number == MOST_PRIVATE_OBJECTS;
    if (number == portrait->object_count && !portrait->is_too_rich)
        portrait->objects[portrait->object_count++] = object;
    absorb(portrait, UINT64_C(1) << 32 | number);
}

static void absorb_cell(Portrait *portrait, Ref object, uint32_t offset) {
    if (object_cell_kind(object, offset) & CELL_REFERENCE)
        absorb_reference(portrait, *cell_at(object + offset));
    else
        absorb(portrait, *cell_at(object + offset));
}

static void absorb_private_objects(Portrait *portrait) {
    for (unsigned i = 0; i < portrait->object_count && !portrait->is_too_rich; i++) {
        Ref object = portrait->objects[i];
        uint32_t size = object_size(object);
        portrait->is_too_rich |= size > LARGEST_PRIVATE_OBJECT;
        absorb(portrait, class_of(object)->id);
        for (uint32_t at = IDENTITY_OFFSET; at < size && !portrait->is_too_rich; at += CELL_SIZE)
            absorb_cell(portrait, object, at);
    }
}

static bool spares_receiver(const Method *method, const Instruction *at) {
    bool writes =
        (opcode_has(at->op, WRITES_A | STORES_A | IS_CALL) && !at->a) || (opcode_has(at->op, IS_CALL) && !at->b);
    if (writes || (opcode_has(at->op, READS_C) && !at->c)) return false;
    if (!opcode_has(at->op, READS_B) || at->b) return true;
    if (!opcode_has_both(at->op, USES_FIELD, WRITES_A)) return false;
    MemberReference member = class_file_member(method->owner->file, at->c);
    return member.class_name == method->owner->file->name &&
           is_final_instance_field(class_declared_field(method->owner, member.name, member.descriptor));
}

// Such a method, as the `run` of an anonymous class mostly is, cannot tell two objects with equal fields apart. The
// library's are left out: a reading of their fields, noted outside any section, would split its fused steps.
static bool only_reads_final_fields(const Method *method) {
    static Map answers;
    if (method->access & ACC_STATIC || method->is_stub || method->owner->in_jdk) return false;
    const Code *code = method->code;
    uint64_t *answer = map_slot(&answers, handle_of(code));
    if (*answer) return *answer - 1;
    uint32_t spared = 0;
    while (spared < code->instruction_count && spares_receiver(method, code->instructions + spared)) spared++;
    *answer = 1U + (spared == code->instruction_count);
    return *answer - 1;
}

// A constructor that has started the thread, or reflection, could still set one. The object then counts itself.
static void absorb_final_fields(Portrait *portrait, const Thread *thread, const Class *class, Ref object) {
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
        if (!is_final_instance_field(field)) continue;
        if (object_is_shared(object) && discipline_note(thread, object, field->offset, ACCESS_UNPROTECTED))
            absorb_reference(portrait, object);
        if (type_is_reference(field->descriptor[0]))
            absorb_reference(portrait, get_reference(object, field->offset));
        else
            absorb(portrait, heap_read(object + field->offset, type_size(field->descriptor[0])));
    }
}

static void absorb_frame(Portrait *portrait, const Thread *thread, const Frame *frame) {
    const Code *code = frame->method->code;
    const uint32_t *live = code_live_map(code, frame->at), *references = code_reference_map(code, frame->at);
    absorb(portrait, frame->method->id + ((uint64_t)(frame->at - code->instructions) << 8 | frame->flags));
    for (uint32_t i = 0, extent = frame_extent(thread, frame); i < extent; i++) {
        if (!map_has_register(live, i)) continue;
        if (!map_has_register(references, i))
            absorb(portrait, frame->registers[i]);
        else if (!i && only_reads_final_fields(frame->method))
            absorb_final_fields(portrait, thread, frame->method->owner, (Ref)frame->registers[0]);
        else
            absorb_reference(portrait, (Ref)frame->registers[i]);
    }
}

// False if the ledger has one of its private objects.
static bool absorb_views(Portrait *portrait, const Thread *thread) {
    absorb(portrait, thread->state.last_volatile + (thread->state.clinging << 1 | thread->state.has_raced));
    for (ViewKind kind = VIEW_THREAD; portrait->is_exact && kind <= VIEW_PENDING; kind++) {
        const uint8_t *levels = view_levels(view_of_thread(thread, kind));
        absorb(portrait, levels ? hash_bytes(levels, ledger_count()) : 0);
    }
    for (uint32_t i = 0; i < ledger_count(); i++) {
        if (!object_is_shared(ledger_object(i))) return false;
    }
    return true;
}

// False if other threads, or the clock, may hold something that is this one's alone.
static bool portray(const Thread *thread, bool is_exact, Fingerprint *digest) {
    const ThreadState *state = &thread->state;
    if (state->lock_count || state->rank || state->child_count || state->atomic_depth || state->has_permit ||
        state->clock_frame || state->instant_frame || state->guard.timed || thread_is_interrupted(thread))
        return false;
    Portrait portrait;
    portrait.digest = (Fingerprint){0, 0}, portrait.is_exact = is_exact;
    portrait.is_too_rich = false, portrait.object_count = 0;
    for (uint32_t i = 0; i < state->depth; i++) absorb_frame(&portrait, thread, &thread->frames[i]);
    absorb(&portrait, state->guard.kind | state->guard.offset << 8 | state->guard.interruptible << 16 |
                          state->has_attempted << 17 | state->is_daemon << 18 | state->season << 20 |
                          state->seasons_known << 24 | (uint64_t)state->midway.stage << 32);
    absorb(&portrait, state->midway.count);
    absorb(&portrait, state->carried);
    absorb_reference(&portrait, state->guard.object);
    absorb_reference(&portrait, state->carried_reference);
    absorb_reference(&portrait, state->signalled);
    absorb_private_objects(&portrait);
    if (memory_is_weak() && !absorb_views(&portrait, thread)) return false;
    *digest = portrait.digest;
    return !portrait.is_too_rich;
}

void twins_note_arrival(Thread *thread) {
    Fingerprint digest;
    if (vm.reductions & REDUCE_SYMMETRY && thread->state.is_alive && !thread->state.is_virtual &&
        portray(thread, false, &digest))
        kin_assign(thread, digest.low);
}

// A thread whose move is kept, and that others may be twins of.
typedef struct {
    const Thread *thread;
    enum { UNPORTRAYED, PORTRAYED, UNIQUE } progress;
    Fingerprint digest;
} Elder;

static bool has_digest(Elder *elder) {
    if (elder->progress == UNPORTRAYED)
        elder->progress = portray(elder->thread, true, &elder->digest) ? PORTRAYED : UNIQUE;
    return elder->progress == PORTRAYED;
}

static bool are_twins(Elder *first, Elder *second) {
    const ThreadState *one = &first->thread->state, *other = &second->thread->state;
    return one->look == other->look && one->kin == other->kin &&
           thread_top(first->thread)->at == thread_top(second->thread)->at && has_digest(first) && has_digest(second) &&
           fingerprint_equal(first->digest, second->digest);
}

// The lowest moves. So none overtakes another in code without branches, and each state has one order of the threads.
void machine_drop_twins(Moves *moves, uint32_t asleep) {
    static VECTOR(Elder) elders;
    if (!vm.state.has_lookalikes || moves->count < 2) return;
    elders.count = 0;
    size_t kept = 0;
    VECTOR_EACH (move, *moves) {
        Elder own = {vm.threads[move->thread]};
        bool is_awake = move->thread >= 32 || !(asleep >> move->thread & 1), is_twin = false;
        if (own.thread->state.look && is_awake && !move->times_out && !move->passage) {
            for (size_t i = 0; i < elders.count && !is_twin; i++) is_twin = are_twins(&elders.items[i], &own);
            if (!is_twin) VECTOR_PUSH(elders, own);
        }
        if (!is_twin || !kin_note_twin(own.thread) || machine_neglected_thread() >= 0) moves->items[kept++] = *move;
    }
    moves->count = kept;
}

void machine_note_end(void) { kin_note_end(); }
