#include "runtime/threads/thread.h"

#include "base/hash.h"
#include "runtime/classes/editions.h"
#include "runtime/classes/mocking.h"
#include "runtime/classes/verification.h"
#include "runtime/native.h"
#include "runtime/observers.h"
#include "runtime/ordering/edges.h"
#include "runtime/threads/family.h"
#include "runtime/traits.h"

#include <stddef.h>

// A frame may start below the limit and reach past it by its own size, and a native may spread arguments after that.
enum { REGISTER_SLACK = 2 << 16 };

static Thread *thread_at(uint32_t index) {
    if (vm.threads[index]) return vm.threads[index];
    size_t frames = MAX_LARGE_FRAMES * sizeof(Frame), locks = MAX_HELD_LOCKS * sizeof(HeldLock);
    uint8_t *memory = reserve_pages(
        NULL, frames + locks + (REGISTER_SHADOW_DISTANCE + MAX_REGISTERS + REGISTER_SLACK) * sizeof(Slot));
    Thread *thread = vm.threads[index] = allocate(sizeof *thread);
    thread->index = index;
    thread->frames = (Frame *)memory;
    thread->locks = (HeldLock *)(memory + frames);
    thread->registers = (Slot *)(memory + frames + locks);
    return thread;
}

// An analysis tells threads apart by index, so only `run` uses the place of a dead one again.
static uint32_t free_index(void) {
    bool may_reuse = !phase_is_analysis() && !phase_backtracks() && vm.state.live_threads < vm.state.thread_count;
    for (uint32_t i = 1; may_reuse && i < vm.state.thread_count; i++) {
        if (!vm.threads[i]->state.is_alive) return i;
    }
    return vm.state.thread_count;
}

static Threads *changed_in_this_epoch(void) {
    static Threads changed;
    static uint32_t epoch;
    if (epoch != undo.epoch) changed.count = 0;
    epoch = undo.epoch;
    return &changed;
}

const Threads *threads_changed(void) { return changed_in_this_epoch(); }

static void note_change(Thread *thread, uint32_t saved_depth) {
    Threads *changed = changed_in_this_epoch();
    if (phase_backtracks()) VECTOR_PUSH(*changed, thread);
    thread->saved_epoch = undo.epoch;
    thread->saved_depth = saved_depth;
}

static void link_live(uint32_t earlier, uint32_t later) {
    UNDOABLE_SET(vm.live[earlier].next, later);
    UNDOABLE_SET(vm.live[later].previous, earlier);
}

static void enter_live(uint32_t index) {
    if (!vm.state.live_threads) link_live(MAX_THREADS, MAX_THREADS);
    uint32_t earlier = vm.live[MAX_THREADS].previous;
    while (earlier != MAX_THREADS && earlier > index) earlier = vm.live[earlier].previous;
    link_live(index, vm.live[earlier].next);
    link_live(earlier, index);
}

Thread *thread_create(Thread *parent, Ref object) {
    uint32_t index = free_index();
    if (index == MAX_THREADS) return NULL;
    Thread *thread = thread_at(index);
    if (index == vm.state.thread_count) vm.state.thread_count++;
    enter_live(index);
    vm.state.live_threads++;
    vm.state.live_user_threads++;
    thread->state = (ThreadState){.object = object, .is_alive = true, .pending.kind = ACTION_START};
    note_change(thread, 0);
    if (object) set_int(object, OFFSET("java/lang/Thread", "vm$thread"), index + 1);
    if (!parent) return thread;
    family_adopt(parent, thread);
    return thread;
}

void thread_end(Thread *thread) {
    ThreadState *state = &thread->state;
    thread_log_frames(thread, 0);
    link_live(vm.live[thread->index].previous, vm.live[thread->index].next);
    vm.state.live_threads--;
    vm.state.live_user_threads -= !state->is_daemon;
    *state = (ThreadState){.object = state->object,
                           .name = state->name,
                           .parent_name = state->parent_name,
                           .ordinal = state->ordinal,
                           .is_daemon = state->is_daemon,
                           .season = state->season,
                           .seasons_known = state->seasons_known,
                           .signalled = state->signalled,
                           .kin = state->kin,
                           .is_task = state->is_task,
                           .look = state->look,
                           .young_links = state->young_links,
                           .digest = state->digest};
    family_restate(thread);
    vm_stop(vm.state.live_user_threads ? STOP_SWITCH : STOP_EXIT);
}

Thread *thread_of_object(Ref object) {
    uint32_t number = get_int(object, OFFSET("java/lang/Thread", "vm$thread"));
    Thread *thread = number && number <= vm.state.thread_count ? vm.threads[number - 1] : NULL;
    return thread && thread->state.is_alive && thread->state.object == object ? thread : NULL;
}

Thread *thread_ever_of_object(Ref object) {
    uint32_t number = get_int(object, OFFSET("java/lang/Thread", "vm$thread"));
    return number ? vm.threads[number - 1] : NULL;
}

void thread_log(Thread *thread) {
    if (thread->saved_epoch == undo.epoch || !phase_backtracks()) return;
    note_change(thread, thread->state.depth);
    undo_log_host(&thread->state, sizeof thread->state);
    if (thread->state.lock_count) undo_log_host(thread->locks, thread->state.lock_count * sizeof(HeldLock));
}

void thread_log_frames(Thread *thread, uint32_t index) {
    while (thread->saved_depth > index) {
        Frame *frame = &thread->frames[--thread->saved_depth];
        undo_log_host(frame, sizeof *frame);
        size_t size = frame->method->code->register_count * sizeof(Slot);
        undo_log_host(frame->registers, size);
        if (UNLIKELY(vm.shadows)) undo_log_host(frame->registers + REGISTER_SHADOW_DISTANCE, size);
    }
}

static int64_t requested_stack_size(Ref object) {
    if (vm.jdk.release == 17) return (int64_t)get_long(object, OFFSET("java/lang/Thread", "stackSize"));
    Ref holder = get_reference(object, OFFSET("java/lang/Thread", "holder"));
    return holder ? (int64_t)get_long(holder, OFFSET("java/lang/Thread$FieldHolder", "stackSize")) : 0;
}

enum { LEAST_FRAME_SIZE = 32, FEWEST_FRAMES = 4096 };

uint32_t safe_depth = MAX_FRAMES;

static StackGauge *gauge;
static uint32_t ungauged_depth; // what `safe_depth` would be without it

void threads_gauge_stacks(StackGauge *is_full, uint32_t depth) {
    INVARIANT(!gauge && depth <= safe_depth);
    gauge = is_full;
    ungauged_depth = safe_depth;
    safe_depth = depth;
}

void threads_set_stack_size(int64_t size) {
    int64_t frames = size / LEAST_FRAME_SIZE;
    vm.stack_size = size;
    if (size && frames < MAX_FRAMES && vm.revision >= REVISION_PLATFORM)
        safe_depth = frames < FEWEST_FRAMES ? FEWEST_FRAMES : (uint32_t)frames;
}

// A size that the program gives is a hint, so only -Xss makes a stack smaller than the usual one.
static bool overflows(const Thread *thread, const Slot *arguments) {
    int64_t own = requested_stack_size(thread->state.object), size = own ? own : vm.stack_size;
    if (size <= USUAL_STACK_SIZE && (arguments - thread->registers > MAX_REGISTERS || vm.revision < REVISION_PLATFORM))
        return true;
    return thread->state.depth >= size / LEAST_FRAME_SIZE && (!own || thread->state.depth >= MAX_FRAMES - 1);
}

// Where the stack that the thread asked for might hold more, an overflow would be a false alarm.
static bool may_go_deeper(Thread *thread, const Slot *arguments) {
    int64_t own = gauge ? requested_stack_size(thread->state.object) : 0;
    bool is_full = gauge && gauge(thread, own ? own : vm.stack_size);
    if (gauge && !is_full && thread->state.depth < ungauged_depth - 1 && arguments - thread->registers <= MAX_REGISTERS)
        return true;
    if (is_full || overflows(thread, arguments)) {
        // An initialiser that runs this far down might overflow too, and one that is hoisted would not.
        if (vm.phase == PHASE_SEARCH && vm.is_checking) action_learn_fact(FACT_NO_HOISTING);
        return throw_plain(thread, "java/lang/StackOverflowError");
    }
    return (thread->state.depth < MAX_LARGE_FRAMES - 1 && arguments - thread->registers <= MAX_REGISTERS) ||
           vm_unsupported("a stack of more than %d frames or %d slots", MAX_LARGE_FRAMES, MAX_REGISTERS);
}

bool thread_push_bytecode(Thread *thread, Method *method, Slot *arguments, uint32_t flags) {
    if (UNLIKELY(method->replacement)) method = method->replacement;
    if (!method_decode(thread, method)) return false;
    bool is_deep = thread->state.depth >= safe_depth - 1 || arguments - thread->registers > MAX_REGISTERS;
    // An initialiser that has overflowed the stack needs one more frame to leave its class as failed.
    is_deep = is_deep && method != METHOD("java/lang/VmLinker", "summary");
    if (UNLIKELY(is_deep) && !may_go_deeper(thread, arguments)) return false;
    bool is_plain = method->is_bound && !method->native && !method->section && !method->ends_fused_step;
    if (is_plain && !method->was_replaced && !calls_are_watched(method->owner))
        method->entry = method->code->instructions;
    uint32_t outer = thread->state.depth ? thread_top(thread)->flags & FRAME_SECTION : 0;
    uint32_t inherited = outer ? thread_top(thread)->flags & method->inherited_sections : 0;
    if (method->ends_fused_step || (method->section && !outer)) action_end_fused_step();
    if (phase_switches_threads() && method->name == SYMBOL("<clinit>")) family_note_initialiser(thread, method->owner);
    if (memory_is_weak() && (method->access & ACC_STATIC || method->name == SYMBOL("<init>")))
        edge_use_class(thread, method->owner);
    if (method->section && !outer) mocking_enter_section(method);
    thread->frames[thread->state.depth++] = (Frame){.at = method->code->instructions,
                                                    .registers = arguments,
                                                    .method = method,
                                                    .flags = flags | inherited | method->section};
    if (UNLIKELY(observers.want_entries) && observers_watch_entry(thread)) method->entry = NULL;
    return true;
}

// The code "call the method, and return its result".
static const Code *stub_code(const Method *method) {
    char result = *descriptor_result(method->descriptor);
    uint16_t register_count = method->argument_slots + 2, words = (uint16_t)((register_count + 31) / 32);
    uint32_t *maps = arena_allocate(sizeof(uint32_t) * 4 * words), *after = maps + (size_t)2 * words;
    unsigned slot = !(method->access & ACC_STATIC);
    maps[0] = maps[words] = slot;
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        maps[slot / 32] |= 1U << slot % 32;
        maps[words + slot / 32] |= (uint32_t)type_is_reference(*type) << slot % 32;
        slot += type_slots(*type);
    }
    after[0] = result != 'V';
    after[words] = type_is_reference(result);
    Instruction instructions[] = {{.op = OP_CALL_DIRECT, .x = handle_of(method)},
                                  {.op = result == 'V' ? OP_RETURN_VOID : OP_RETURN}};
    if (method->access & ACC_STATIC) {
        instructions[0].op = OP_CALL_STATIC;
        instructions[0].k = (int32_t)method->owner->statics;
    }
    Code code = {.instructions = arena_copy(instructions, sizeof instructions),
                 .positions = arena_allocate(2 * sizeof(uint16_t)),
                 .maps = maps,
                 .instruction_count = 2,
                 .register_count = register_count,
                 .map_words = words};
    return arena_copy(&code, sizeof code);
}

static Method *stub_for(Method *method) {
    if (method->stub) return method->stub;
    Method *stub = method->stub = arena_copy(method, sizeof *method);
    stub->code = stub_code(method);
    stub->id = hash_pair(method->id, 's');
    stub->native = 0;
    stub->replacement = NULL;
    stub->section = SECTION_NONE;
    stub->is_stub = stub->is_hidden = true;
    return stub;
}

bool thread_push(Thread *thread, Method *method, Slot *arguments, uint32_t flags) {
    method = method_in_force(method);
    if (!method->is_bound) native_bind(method);
    return thread_push_bytecode(thread, method->native ? stub_for(method) : method, arguments, flags);
}

Slot *thread_free_registers(const Thread *thread) {
    if (!thread->state.depth) return thread->registers;
    return thread_top(thread)->registers + thread_top(thread)->method->code->register_count;
}

bool thread_call(Thread *thread, Method *method, const Slot *arguments, uint32_t flags) {
    Slot *registers = thread_free_registers(thread);
    if (method->argument_slots) memmove(registers, arguments, method->argument_slots * sizeof(Slot));
    if (UNLIKELY(vm.shadows)) memset(registers + REGISTER_SHADOW_DISTANCE, 0, method->argument_slots * sizeof(Slot));
    return thread_push(thread, method, registers, flags);
}

bool thread_holds_others_up(const Thread *thread) {
    for (uint32_t i = 0; i < thread->state.depth; i++) {
        if (thread->frames[i].method->name == SYMBOL("<clinit>")) return true;
    }
    return thread->state.lock_count || thread->state.atomic_depth;
}

uint32_t thread_site(const Thread *thread) {
    const Frame *frame = thread_top(thread);
    return (uint32_t)hash_word(frame->method->id + frame_position(frame));
}

void frame_each_reference(const Thread *thread, const Frame *frame, void (*visit)(Slot *)) {
    const uint32_t *map = code_reference_map(frame->method->code, frame->at);
    for (uint32_t i = 0, extent = frame_extent(thread, frame); i < extent; i++) {
        if (map_has_register(map, i)) visit(&frame->registers[i]);
    }
}

const Frame *thread_acting_frame(const Thread *thread) {
    const Frame *frame = thread_top(thread);
    if (!(frame->method->traits & TRAIT_STANDS_IN)) return frame;
    while (frame > thread->frames && frame->method->traits & (TRAIT_STANDS_IN | TRAIT_RELAYS)) frame--;
    return frame;
}
