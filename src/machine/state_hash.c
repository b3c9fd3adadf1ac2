#include "machine/state_hash.h"

#include "base/map.h"
#include "runtime/memory/identity.h"
#include "runtime/memory/object.h"
#include "runtime/threads/clock.h"
#include "runtime/threads/monitor.h"

#include <sys/mman.h>

// A transition that leaves more than TENURE_BYTES behind has built something big, such as a library's cache, which
// would make every later walk slow. Its objects get fixed names. That can cost matches, so it is rationed.
enum { TENURE_BYTES = 16 << 10, MAX_TENURES = 6, MAX_REMEMBERED = 1 << 26, YOUNG = 1, GRANULE = 8 };

HashState hash_state;

// A cell of a named object that points to a young one. They are kept in the order of their keys.
typedef struct {
    uint64_t key;
    uint32_t address;
} Remembered;

static Remembered *remembered;
static uint64_t *tenured_names; // by address

static struct {
    uint32_t *stamps; // by address; an object is in this walk if its stamp is above `base`
    uint32_t base;
    VECTOR(Ref) order;
    size_t newborn_bytes;
} walk;

static bool is_young(Ref object) { return object >= vm.fixed_top && !(header_of(object)->flags & OBJECT_TENURED); }

// 0 for null and YOUNG for any young object; the walk tells those apart.
static uint64_t name_of(Ref object) {
    if (object < vm.fixed_top) return object ? object_fixed_name(object) : 0;
    return header_of(object)->flags & OBJECT_TENURED ? tenured_names[object / GRANULE] : YOUNG;
}

static uint64_t cell_key(Ref object, uint32_t address) { return hash_word(name_of(object)) + (address - object); }

static uint32_t remembered_position(uint64_t key) {
    uint32_t low = 0, high = hash_state.remembered_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (remembered[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void remember(uint64_t key, uint32_t address) {
    uint32_t at = remembered_position(key), count = hash_state.remembered_count++;
    if (count == MAX_REMEMBERED) fatal_out_of_memory("room to track more references");
    undo_log_host(remembered + at, (count + 1 - at) * sizeof *remembered);
    memmove(remembered + at + 1, remembered + at, (count - at) * sizeof *remembered);
    remembered[at] = (Remembered){key, address};
}

static void forget(uint64_t key) {
    uint32_t at = remembered_position(key), count = --hash_state.remembered_count;
    undo_log_host(remembered + at, (count + 1 - at) * sizeof *remembered);
    memmove(remembered + at, remembered + at + 1, (count - at) * sizeof *remembered);
}

static void change_cell(uint64_t key, uint64_t before, uint64_t after) {
    hash_state.named = fingerprint_add(fingerprint_subtract(hash_state.named, fingerprint_term(key, before)),
                                       fingerprint_term(key, after));
}

// True if the young objects may hash differently now.
static bool take_in_cells(void) {
    bool touches_young = false;
    for (size_t i = undo.epoch_start; i < undo.cells.count; i++) {
        LoggedCell cell = undo.cells.items[i];
        uint32_t value = *cell_at(cell.address);
        if (value == cell.old) continue;
        unsigned kind = object_cell_kind(cell.object, cell.address - cell.object);
        if (kind & CELL_CACHE) continue;
        if (is_young(cell.object)) {
            touches_young = true;
            continue;
        }
        uint64_t key = cell_key(cell.object, cell.address);
        uint64_t before = kind ? name_of(cell.old) : cell.old, after = kind ? name_of(value) : value;
        change_cell(key, before, after);
        if (!kind || (before != YOUNG && after != YOUNG)) continue;
        touches_young = true;
        if (before != YOUNG) remember(key, cell.address);
        if (after != YOUNG) forget(key);
    }
    return touches_young;
}

// Runs the statement for each register `index` in the frame's set `map`.
#define FOR_EACH_REGISTER(thread, frame, map, index, ...)                                                 \
    for (uint32_t extent = frame_extent(thread, frame), word = 0; word * 32 < extent; word++) {           \
        uint32_t bits = (map)[word] & (extent - word * 32 < 32 ? (1U << (extent - word * 32)) - 1 : ~0U); \
        for (; bits; bits &= bits - 1) {                                                                  \
            uint32_t index = word * 32 + (uint32_t)__builtin_ctz(bits);                                   \
            __VA_ARGS__;                                                                                  \
        }                                                                                                 \
    }

static void digest_frame(const Thread *thread, Frame *frame) {
    const Code *code = frame->method->code;
    const uint32_t *live = code_live_map(code, frame->at), *references = live + code->map_words;
    bool is_bottom = frame == thread->frames;
    uint32_t young = is_bottom ? 0 : frame[-1].young_references;
    Fingerprint digest = is_bottom ? (Fingerprint){0, 0} : frame[-1].digest;
    digest = fingerprint_absorb(digest,
                                frame->method->id + ((uint64_t)(frame->at - code->instructions) << 8 | frame->flags));
    FOR_EACH_REGISTER(thread, frame, live, index, {
        uint64_t value = frame->registers[index];
        if (references[word] >> index % 32 & 1) {
            value = name_of((Ref)value);
            young += value == YOUNG;
        }
        digest = fingerprint_absorb(digest, value);
    })
    frame->digest = digest;
    frame->young_references = young;
}

// The references that a thread holds outside its frames, by number; the locks follow the first three.
static Ref thread_reference(const Thread *thread, uint32_t number) {
    const ThreadState *state = &thread->state;
    if (number >= 3) return thread->locks[number - 3].object;
    return number == 0 ? state->object : number == 1 ? state->guard.object : state->carried_reference;
}

static void digest_thread(Thread *thread, uint32_t first_changed_frame) {
    ThreadState *state = &thread->state;
    for (uint32_t i = first_changed_frame; i < state->depth; i++) digest_frame(thread, &thread->frames[i]);
    Fingerprint digest = state->depth ? thread_top(thread)->digest : (Fingerprint){0, 0};
    state->young_references = state->depth ? thread_top(thread)->young_references : 0;
    const Guard *guard = &state->guard;
    uint64_t small = guard->kind | guard->interruptible << 4 | guard->timed << 5 | state->has_permit << 6 |
                     state->has_attempted << 7 | guard->offset << 8 | (uint64_t)state->rank << 16 |
                     (uint64_t)state->atomic_depth << 32 | (uint64_t)thread->index << 48 |
                     (uint64_t)state->is_suspended << 63;
    digest = fingerprint_absorb(digest, small);
    digest = fingerprint_absorb(digest, (uint64_t)state->name << 32 | state->midway.stage);
    if (state->midway.count) digest = fingerprint_absorb(digest, state->midway.count);
    if (state->child_count | state->tenure_count | state->carried) {
        digest = fingerprint_absorb(digest, (uint64_t)state->child_count << 32 | state->tenure_count);
        digest = fingerprint_absorb(fingerprint_absorb(digest, state->live_children), state->carried);
    }
    if (UNLIKELY(state->polling) && state->is_alive) digest = fingerprint_absorb(digest, state->polling);
    if (UNLIKELY(state->clock_frame) && clock_borrowed_state(thread))
        digest = fingerprint_absorb(digest, clock_borrowed_state(thread));
    for (uint32_t i = 0; i < 3 + state->lock_count; i++) {
        uint64_t name = name_of(thread_reference(thread, i));
        state->young_references += name == YOUNG;
        if (name)
            digest = fingerprint_absorb(digest, name * 8 + (i < 3 ? i : 3 + thread->locks[i - 3].kind) + (name >> 61));
    }
    digest = fingerprint_finish(digest);
    hash_state.threads = fingerprint_add(fingerprint_subtract(hash_state.threads, state->digest), digest);
    state->digest = digest;
}

// A young object's place in the walk, from 1.
static uint32_t number_of(Ref object) {
    uint32_t *stamp = &walk.stamps[object / GRANULE];
    if (*stamp <= walk.base) {
        VECTOR_PUSH(walk.order, object);
        *stamp = walk.base + (uint32_t)walk.order.count;
    }
    return *stamp - walk.base;
}

static Fingerprint absorb_if_young(Fingerprint digest, Ref object) {
    return is_young(object) ? fingerprint_absorb(digest, number_of(object)) : digest;
}

static Fingerprint walk_thread(Fingerprint digest, const Thread *thread) {
    for (uint32_t i = 0; i < 3 + thread->state.lock_count; i++)
        digest = absorb_if_young(digest, thread_reference(thread, i));
    for (uint32_t i = thread->state.depth; i-- > 0 && thread->frames[i].young_references;) {
        const Frame *frame = &thread->frames[i];
        if (i && frame->young_references == frame[-1].young_references) continue;
        const uint32_t *references = code_reference_map(frame->method->code, frame->at);
        FOR_EACH_REGISTER(thread, frame, references, index,
                          digest = absorb_if_young(digest, (Ref)frame->registers[index]))
    }
    return digest;
}

// Young numbers are small, and fixed names are not.
static uint64_t walked_name(Ref object) { return is_young(object) ? number_of(object) : name_of(object); }

static Fingerprint walk_object(Fingerprint digest, Ref object) {
    const ObjectHeader *header = header_of(object);
    const Class *class = class_of(object);
    uint32_t size = object_size(object);
    if (object >= undo.floor) walk.newborn_bytes += size;
    digest = fingerprint_absorb(digest, class->id + header->origin);
    digest = fingerprint_absorb(digest, heap_read(object + IDENTITY_OFFSET, 8));
    if (class_is_array(class) && !type_is_reference(class->element_type)) {
        for (uint32_t at = HEADER_SIZE; at < size; at += 8)
            digest = fingerprint_absorb(digest, heap_read(object + at, 8));
        return digest;
    }
    for (uint32_t at = HEADER_SIZE; at < size; at += 8) {
        uint64_t halves[2];
        for (uint32_t half = 0; half < 2; half++) {
            uint32_t offset = at + half * CELL_SIZE, value = get_int(object, offset);
            unsigned kind = class_is_array(class) ? offset >= ARRAY_DATA : class->layout.cells[offset / CELL_SIZE];
            halves[half] = kind & CELL_CACHE ? 0 : kind ? walked_name(value) : value;
        }
        digest = fingerprint_absorb(digest, halves[0] ^ (halves[1] << 32 | halves[1] >> 32));
    }
    return digest;
}

static Fingerprint walk_young(void) {
    if (walk.base > UINT32_MAX - HEAP_END / HEADER_SIZE) {
        madvise(walk.stamps, HEAP_SPAN / GRANULE * sizeof *walk.stamps, MADV_DONTNEED);
        walk.base = walk.order.count = 0;
    }
    walk.base += (uint32_t)walk.order.count;
    walk.order.count = walk.newborn_bytes = 0;
    Fingerprint digest = {0, 0};
    for (uint32_t i = 0; i < hash_state.remembered_count; i++)
        digest = absorb_if_young(digest, *cell_at(remembered[i].address));
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        if (vm.threads[i]->state.young_references) digest = walk_thread(digest, vm.threads[i]);
    }
    for (size_t i = 0; i < walk.order.count; i++) digest = walk_object(digest, walk.order.items[i]);
    vm.objects_walked += walk.order.count;
    if (walk.order.count > vm.max_young_objects) vm.max_young_objects = walk.order.count;
    return fingerprint_finish(digest);
}

static bool is_garbage(Ref object) { return is_young(object) && walk.stamps[object / GRANULE] <= walk.base; }

// Enters a tenured object as if each of its cells had just been written.
static void take_in_content(Ref object, bool remembers) {
    change_cell(cell_key(object, object), 0, class_of(object)->id + header_of(object)->origin);
    for (uint32_t offset = IDENTITY_OFFSET, size = object_size(object); offset < size; offset += CELL_SIZE) {
        unsigned kind = object_cell_kind(object, offset);
        uint32_t value = get_int(object, offset);
        if (kind & CELL_CACHE || !value) continue;
        change_cell(cell_key(object, object + offset), 0, kind ? name_of(value) : value);
        if (remembers && kind && is_young(value)) remember(cell_key(object, object + offset), object + offset);
    }
}

// Names the survivors that this epoch made, in the order of the walk.
static void tenure_newborn(Thread *thread) {
    uint64_t name = hash_pair(thread->state.name, thread->state.tenure_count++);
    VECTOR_EACH (object, walk.order) {
        if (*object < undo.floor) continue;
        header_of(*object)->flags |= OBJECT_TENURED;
        tenured_names[*object / GRANULE] = hash_word(++name) | UINT64_C(1) << 40;
    }
    for (uint32_t i = hash_state.remembered_count; i-- > 0;) {
        Remembered cell = remembered[i];
        if (is_young(*cell_at(cell.address))) continue;
        change_cell(cell.key, YOUNG, name_of(*cell_at(cell.address)));
        forget(cell.key);
    }
    VECTOR_EACH (object, walk.order) {
        if (*object >= undo.floor) take_in_content(*object, true);
    }
}

static bool digest_changed_threads(void) {
    bool touches_young = false;
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        Thread *thread = vm.threads[i];
        if (thread->saved_epoch != undo.epoch) continue;
        touches_young |= thread->state.young_references != 0;
        digest_thread(thread, thread->saved_depth);
        touches_young |= thread->state.young_references != 0;
    }
    return touches_young;
}

// The time counts while the program holds a reading. Deadlines count then too, and when their order decides timeouts.
static Fingerprint digest_time(Fingerprint digest) {
    bool is_observed = vm.state.clock_was_read;
    if (is_observed) {
        digest = fingerprint_absorb(fingerprint_absorb(digest, (uint64_t)vm.state.now),
                                    vm.state.overtakings * 2U + vm.state.time_was_shown);
        digest = fingerprint_absorb(digest, (uint64_t)vm.state.clock_site << 32 | vm.state.clock_repeats);
    }
    for (uint32_t i = 0; (is_observed || vm.timeouts_last) && i < vm.state.thread_count; i++) {
        const Guard *guard = &vm.threads[i]->state.guard;
        if (!guard->timed) continue;
        int64_t left = guard->nanoseconds > vm.state.now ? guard->nanoseconds - vm.state.now : 0;
        digest = fingerprint_absorb(digest, guard->nanoseconds == INT64_MAX ? UINT64_MAX : (uint64_t)left);
    }
    return digest;
}

static Fingerprint whole_fingerprint(void) {
    const VmState *state = &vm.state;
    Fingerprint sum = fingerprint_add(fingerprint_add(hash_state.named, hash_state.threads), hash_state.young);
    uint64_t rest = state->exclusive | state->ran_shutdown << 16 | (uint64_t)state->choice_count << 32;
    if (!rest && !state->clock_was_read && !vm.timeouts_last) return sum;
    Fingerprint start = {0, 0}, digest = digest_time(rest ? fingerprint_absorb(start, rest) : start);
    return fingerprint_add(sum, fingerprint_finish(digest));
}

void state_hash_update(void) {
    if (!hash_state.is_rooted) return;
    bool touches_young = take_in_cells();
    touches_young |= digest_changed_threads();
    hash_state.is_settled = false;
    if (!touches_young && heap_tops.top == undo.floor) return;
    // A random run seldom asks for the fingerprint, so the walk is put off unless the state depends on it.
    hash_state.is_walk_due = heap_tops.top - undo.floor <= TENURE_BYTES && !identity_any_issued();
    if (hash_state.is_walk_due) return;
    hash_state.young = walk_young();
    identity_release(is_garbage);
    if (walk.newborn_bytes > TENURE_BYTES && vm.current->state.tenure_count < MAX_TENURES && vm.reducing) {
        tenure_newborn(vm.current);
        digest_changed_threads();
        hash_state.young = walk_young();
    }
}

Fingerprint state_hash_settle(void) {
    if (hash_state.is_settled || !hash_state.is_rooted) return hash_state.whole;
    if (hash_state.is_walk_due) hash_state.young = walk_young();
    hash_state.is_walk_due = false;
    hash_state.is_settled = true;
    return hash_state.whole = whole_fingerprint();
}

void state_hash_set_root(void) {
    if (!remembered) {
        remembered = reserve_pages(NULL, MAX_REMEMBERED * sizeof *remembered);
        tenured_names = reserve_pages(NULL, HEAP_SPAN / GRANULE * sizeof *tenured_names);
        walk.stamps = reserve_pages(NULL, HEAP_SPAN / GRANULE * sizeof *walk.stamps);
    }
    vm.fixed_top = heap_tops.top;
    hash_state = (HashState){.is_rooted = true, .root_cells = undo.cells.count};
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        Thread *thread = vm.threads[i];
        thread_log(thread);
        thread_log_frames(thread, 0);
        thread->state.digest = (Fingerprint){0, 0};
    }
    state_hash_update();
}

Fingerprint state_hash_recomputed(void) {
    HashState kept = hash_state;
    Map seen = {0};
    hash_state.named = hash_state.threads = (Fingerprint){0, 0};
    bool has_tenured = false;
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        has_tenured |= vm.threads[i]->state.tenure_count != 0;
        vm.threads[i]->state.digest = (Fingerprint){0, 0};
        digest_thread(vm.threads[i], 0);
    }
    // A cell's first entry in the log has the value that it had at the root.
    for (size_t i = hash_state.root_cells; i < undo.cells.count; i++) {
        LoggedCell cell = undo.cells.items[i];
        unsigned kind = object_cell_kind(cell.object, cell.address - cell.object);
        if (cell.object >= vm.fixed_top || kind & CELL_CACHE || (*map_slot(&seen, cell.address))++) continue;
        uint32_t value = *cell_at(cell.address);
        change_cell(cell_key(cell.object, cell.address), kind ? name_of(cell.old) : cell.old,
                    kind ? name_of(value) : value);
    }
    for (Ref object = vm.fixed_top; has_tenured && object < heap_tops.top; object += object_size(object)) {
        if (header_of(object)->flags & OBJECT_TENURED) take_in_content(object, false);
    }
    map_free(&seen);
    hash_state.young = walk_young();
    Fingerprint whole = whole_fingerprint();
    hash_state = kept;
    return whole;
}
