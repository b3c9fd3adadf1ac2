#include "runtime/ordering/weak_access.h"

#include "runtime/assumptions.h"
#include "runtime/memory/access.h"
#include "runtime/observers.h"
#include "runtime/ordering/edges.h"
#include "runtime/ordering/finals.h"
#include "runtime/ordering/overlaps.h"
#include "runtime/ordering/pruning.h"
#include "runtime/ordering/spinning.h"
#include "runtime/ordering/trust.h"
#include "runtime/ordering/volatile_order.h"
#include "runtime/reduction/weak_places.h"
#include "runtime/threads/action_hints.h"
#include "runtime/threads/loops.h"
#include "runtime/traits.h"

// The candidates of a choice, as indexes of relics; the end of the variable's stands for its cell.
static VECTOR(uint32_t) options;

bool weak_access_is_idle(const Thread *thread, Ref object, MemoryOrder order) {
    if (weak_variables_in(object)) return false;
    if (order != ORDER_PLAIN) return !ledger_count() && !thread->state.clinging;
    return !ledger_count() || !object_is_shared(object);
}

bool weak_variables_in(Ref object) { return weak_class(class_of(object)) && weak_object(object); }

unsigned size_of_variable(Variable variable) {
    const Class *class = class_of(variable.object);
    if (class_is_array(class)) return variable.offset % (1U << class->element_shift) ? 1 : 1U << class->element_shift;
    const Field *field = field_at(variable.object, variable.offset);
    return field ? type_size(field->descriptor[0]) : 1;
}

Access access_of_piece(Variable start, unsigned size) {
    if (size != size_of_variable(start)) return (Access){start, type_of_size(size)};
    const Class *class = class_of(start.object);
    if (class_is_array(class) && size == 1U << class->element_shift) return (Access){start, class->element_type};
    const Field *field = field_at(start.object, start.offset);
    return (Access){start, field ? field->descriptor[0] : 'B', .is_final = is_final_instance_field(field)};
}

static bool initialises_jdk_class(const Thread *thread) {
    for (uint32_t i = thread->state.depth; thread->state.initialising && i-- > 0;) {
        const Method *method = thread->frames[i].method;
        if (method->name == SYMBOL("<clinit>")) return method->owner->in_jdk;
    }
    return false;
}

// The order that the access has in effect.
static MemoryOrder order_under(Trust trust, Access access) {
    bool hands_over = trust == TRUST_HANDS_OVER && type_is_reference(access.type) && !access.is_final;
    return hands_over || (trust != TRUST_NONE && access.order != ORDER_PLAIN) ? ORDER_VOLATILE : access.order;
}

static bool is_tracked(const Thread *thread, Variable variable, Trust trust) {
    if (!weak_class(class_of(variable.object)) || object_cell_kind(variable.object, variable.offset) & CELL_CACHE)
        return false;
    if (!weak_from_birth(variable.object))
        return object_is_shared(variable.object) && weak_variable(variable.object, variable.offset);
    if (trust == TRUST_NONE && object_is_shared(variable.object)) weak_note_use_of_object(thread, variable.object);
    return true;
}

// Any other variable is read at its latest. Either it is only ever volatile, or its accesses are ordered anyway.
static void read_untracked(Thread *thread, Variable variable, MemoryOrder order) {
    if (order_acquires(order))
        edge_acquire_weakly(thread, variable.object, variable.offset);
    else if (ledger_make_room())
        view_merge(view_of_thread(thread, VIEW_PENDING), view_at(variable, VIEW_CELL));
}

static void write_untracked(Thread *thread, Variable variable, MemoryOrder order) {
    if (order_releases(order))
        edge_release_weakly(thread, variable.object, variable.offset);
    else if (object_is_shared(variable.object) && ledger_make_room())
        view_merge(view_at(variable, VIEW_CELL), view_of_thread(thread, VIEW_FENCED));
}

static Relics relics_of(Access access) { return ledger_relics_of(access.variable, type_size(access.type)); }

static Relics begin_tracked(Access access) {
    ledger_prune();
    ledger_make_room();
    return relics_of(access);
}

// The first from `first` on that the view does not know at that level to be overwritten.
static uint32_t first_unknown(View view, uint32_t first, Relics relics, uint8_t level) {
    const uint8_t *levels = view_levels(view);
    while (levels && first < relics.end && (levels[first] & level) == level) first++;
    return first;
}

static bool is_late(Variable variable) {
    return weak_from_birth(variable.object) || weak_variable_is_late(variable.object, variable.offset);
}

static uint32_t oldest_readable(const Thread *thread, Access access, Relics relics) {
    uint8_t level = access.order == ORDER_PLAIN ? LEVEL_KNOWN : LEVEL_SEEN;
    uint32_t first = first_unknown(own_view(thread), relics.first, relics, level);
    if (access.order != ORDER_VOLATILE) return first;
    first = first_unknown((View){VIEW_FENCES}, first, relics, LEVEL_KNOWN);
    return is_late(access.variable) ? first_unknown(own_view(thread), first, relics, LEVEL_AFTER)
                                    : first_unknown((View){VIEW_WRITTEN}, first, relics, LEVEL_KNOWN);
}

static Variable value_of(Access access, Relics relics, uint32_t index) {
    return index == relics.end ? access.variable : ledger_value(index);
}

static View carried_by(Access access, Relics relics, uint32_t index) {
    return index == relics.end ? view_at(access.variable, VIEW_LATEST) : (View){VIEW_RELIC, index};
}

static Slot bits_of(Access access, Relics relics, uint32_t index) {
    Variable value = value_of(access, relics, index);
    return heap_read(value.object + value.offset, type_size(access.type));
}

// The same value from the write before leaves the thread free to do all that this one does, and more.
static bool is_outdone(Access access, Relics relics, uint32_t index) {
    return !vm.shadows && access.order != ORDER_VOLATILE &&
           bits_of(access, relics, index) == bits_of(access, relics, index - 1) &&
           !view_would_learn(carried_by(access, relics, index), carried_by(access, relics, index - 1));
}

static int32_t choose(Thread *thread, uint32_t count, const char *name) {
    int32_t choice = action_choose_unforced_of(thread, count, name);
    vm.state.has_been_stale |= choice > 0;
    return choice;
}

static void tell(const Thread *thread, struct WeakEvent event) {
    if (UNLIKELY(observers.want_instructions)) OBSERVERS_TELL(accesses_weakly, thread, &event);
}

static Variable finish_read(Thread *thread, Access access, Relics relics, uint32_t index, Trust trust) {
    View own = own_view(thread), carried = carried_by(access, relics, index);
    Variable value = value_of(access, relics, index);
    if (access.order == ORDER_VOLATILE && index == relics.end)
        edge_acquire_weakly(thread, access.variable.object, access.variable.offset);
    if (!order_acquires(access.order))
        view_merge(view_of_thread(thread, VIEW_PENDING), carried);
    else if (!(thread_top(thread)->flags & SECTION_QUIET) && view_merge(own, carried))
        action_note_edge(thread, access.variable.object);
    if (access.order == ORDER_VOLATILE && index < relics.end) {
        view_merge(own, (View){VIEW_RELIC_CELL, index});
        volatile_order_stale_read(thread, index);
        volatile_order_read(thread, access.variable);
    }
    if (access.is_final) view_merge(own, view_at(access.variable, VIEW_FROZEN));
    if (trust != TRUST_NONE && first_unknown(own, relics.first, relics, LEVEL_KNOWN) < index)
        assumption_note(ASSUMES_HARMLESS_JDK_RACES);
    if (trust != TRUST_NONE && !order_acquires(access.order)) return value;
    bool is_unordered = first_unknown(own, relics.first, relics, LEVEL_KNOWN) < index;
    thread->state.has_raced |= is_unordered && !order_acquires(access.order);
    if (is_unordered && type_is_reference(access.type))
        weak_note_racy_reference(thread, *cell_at(value.object + value.offset));
    view_learn(own, (Relics){relics.first, index}, access.order == ORDER_PLAIN ? LEVEL_SEEN : LEVEL_KNOWN);
    if (type_is_reference(access.type))
        finals_read_published(thread, access.variable, carried, *cell_at(value.object + value.offset));
    uint32_t lag = bits_of(access, relics, index) == bits_of(access, relics, relics.end) ? 0 : relics.end - index;
    tell(thread, (struct WeakEvent){access, false, is_unordered, thread->state.clinging && lag, value, lag});
    return value;
}

// Its counters may keep changing, but no other thread can rely on seeing that, so it may as well stay where it is.
static bool spin_in_place(Thread *thread) {
    thread->state.clinging = CLINGS_FOR_EVER;
    thread->state.pending = (Pending){ACTION_LOOP_CUT};
    return vm_stop(STOP_SWITCH);
}

// A compiler may read a plain variable once for a whole loop. So a thread in a loop may also choose to cling: until it
// next synchronises, each plain read has the value that it had last.
static bool read_tracked(Thread *thread, Access access, Relics relics, Variable *source) {
    uint32_t oldest = oldest_readable(thread, access, relics);
    uint32_t last_had = first_unknown(own_view(thread), oldest, relics, LEVEL_SEEN);
    bool is_behind = access.order == ORDER_PLAIN && last_had < relics.end;
    bool is_endless = is_behind && loop_is_endless(thread, bits_of(access, relics, last_had));
    if (!thread->state.clinging) {
        options.count = 0;
        for (uint32_t index = relics.end + 1; index-- > oldest;) {
            if (index == oldest || !is_outdone(access, relics, index)) VECTOR_PUSH(options, index);
        }
        bool may_cling = is_endless || (is_behind && thread_loops(thread) & LOOP_IS_OWN);
        int32_t choice = choose(thread, (uint32_t)options.count + may_cling, CHOICE_OF_READ);
        if (choice < 0) return false;
        if ((size_t)choice < options.count) {
            *source = finish_read(thread, access, relics, options.items[choice], TRUST_NONE);
            return true;
        }
        thread->state.clinging = CLINGS;
    }
    *source = finish_read(thread, access, relics, last_had, TRUST_NONE);
    return !is_endless || spin_in_place(thread);
}

// Gives how far the code is trusted, and leaves in `access` the order that it has then.
static Trust judge(Thread *thread, Access *access) {
    Trust trust = trust_of_thread(thread);
    if (access->order != ORDER_PLAIN) thread->state.clinging = CLINGS_NOT;
    access->order = order_under(trust, *access);
    if (trust == TRUST_NONE) overlaps_doubt_other_sizes(thread, *access);
    return trust;
}

bool weak_read(Thread *thread, Access access, Variable *source) {
    *source = access.variable;
    Trust trust = judge(thread, &access);
    if (!is_tracked(thread, access.variable, trust)) {
        read_untracked(thread, access.variable, access.order);
        return true;
    }
    Relics relics = begin_tracked(access);
    if (trust == TRUST_NONE) return read_tracked(thread, access, relics, source);
    finish_read(thread, access, relics, relics.end, trust);
    return true;
}

static void carry(const Thread *thread, View carried, Access access) {
    View fenced = view_of_thread(thread, VIEW_FENCED);
    view_merge(carried, order_releases(access.order) ? own_view(thread) : fenced);
    if (type_is_reference(access.type)) view_merge(view_at(access.variable, VIEW_PUBLISHED), fenced);
}

static void add_relic(const Thread *thread, Access access, uint32_t index, bool is_update) {
    ledger_insert(index, access.variable, access.type, false);
    ledger_fill(index);
    ledger_seal(index, is_update);
    ledger_set_atomic(index, thread->state.atomic_depth);
    if (access.is_final) finals_note_write(thread, index);
    view_merge((View){VIEW_RELIC, index}, view_at(access.variable, VIEW_LATEST));
    view_merge((View){VIEW_RELIC_CELL, index}, view_at(access.variable, VIEW_CELL));
}

// An update passes on what the write that it has read carries.
static void write_last(Thread *thread, Access access, Trust trust, bool is_update) {
    Variable variable = access.variable;
    View latest = view_at(variable, VIEW_LATEST);
    bool is_in_constructor = thread_top(thread)->method->name == SYMBOL("<init>");
    bool is_seen_at_once = access.is_final ? !is_in_constructor : trust != TRUST_NONE || initialises_jdk_class(thread);
    if (is_seen_at_once)
        overlaps_forget(variable, type_size(access.type));
    else
        overlaps_overwrite(thread, access);
    if (is_seen_at_once && !access.is_final) assumption_note(ASSUMES_HARMLESS_JDK_RACES);
    Relics relics = relics_of(access);
    // Nobody sees what an atomic section writes in passing.
    bool is_passing =
        thread->state.atomic_depth && relics.first < relics.end && ledger_relic(relics.end - 1)->is_atomic;
    if (!is_seen_at_once && !is_passing) add_relic(thread, access, relics.end++, is_update);
    if (!is_seen_at_once) {
        view_learn(own_view(thread), relics, LEVEL_KNOWN);
        tell(thread, (struct WeakEvent){access, .is_write = true});
    }
    if (access.order == ORDER_VOLATILE) {
        if (is_late(variable)) view_learn(own_view(thread), relics, LEVEL_AFTER);
        view_learn((View){VIEW_WRITTEN}, relics, LEVEL_KNOWN);
        edge_release_weakly(thread, variable.object, variable.offset);
    }
    if (!is_update) view_forget(latest);
    carry(thread, latest, access);
}

static Variable write_after(Thread *thread, Access access, Relics relics, uint32_t index) {
    ledger_insert(index + 1, access.variable, access.type, true);
    view_merge((View){VIEW_RELIC_CELL, index + 1}, (View){VIEW_RELIC_CELL, index});
    view_learn(own_view(thread), (Relics){relics.first, index + 1}, LEVEL_KNOWN);
    carry(thread, (View){VIEW_RELIC, index + 1}, access);
    tell(thread, (struct WeakEvent){access, .is_write = true, .lag = relics.end - index});
    return ledger_value(index + 1);
}

static bool has_value(Access access, Relics relics, uint32_t index, Slot value) {
    Slot mask = UINT64_MAX >> (64 - 8 * type_size(access.type));
    return bits_of(access, relics, index) == (value & mask);
}

// Where all writes give the variable the same value, nobody can tell one from another, so they need no order.
static bool only_repeats(Thread *thread, Access access, Relics relics, Slot value) {
    Variable variable = access.variable;
    if (!weak_has_one_value(variable.object, variable.offset)) return false;
    bool is_first = relics.first == relics.end && has_value(access, relics, relics.end, 0);
    bool repeats = value && has_value(access, relics, relics.end, value) && access.order <= ORDER_OPAQUE &&
                   !vm.shadows && !view_levels(view_at(variable, VIEW_LATEST)) &&
                   !view_levels(view_of_thread(thread, VIEW_FENCED));
    if (!is_first && !repeats) weak_note_other_value(variable.object, variable.offset);
    if (repeats) view_learn(own_view(thread), relics, LEVEL_KNOWN);
    return repeats;
}

bool weak_write(Thread *thread, Access access, Slot value, Variable *target) {
    *target = access.variable;
    Trust trust = judge(thread, &access);
    if (!is_tracked(thread, access.variable, trust)) {
        write_untracked(thread, access.variable, access.order);
        return true;
    }
    Relics relics = begin_tracked(access);
    if (trust == TRUST_NONE && !access.is_final && only_repeats(thread, access, relics, value)) return true;
    uint32_t oldest = first_unknown(own_view(thread), relics.first, relics, LEVEL_SEEN);
    bool may_be_overtaken =
        trust == TRUST_NONE && access.order != ORDER_VOLATILE && !access.is_final && !thread->state.atomic_depth;
    options.count = 0;
    for (uint32_t index = relics.end; may_be_overtaken && index-- > oldest;) {
        if (!ledger_relic(index)->is_sealed) VECTOR_PUSH(options, index);
    }
    int32_t choice = choose(thread, 1 + (uint32_t)options.count, CHOICE_OF_WRITE);
    if (choice == 0) write_last(thread, access, trust, false);
    if (choice > 0) *target = write_after(thread, access, relics, options.items[choice - 1]);
    return choice >= 0;
}

// An update that succeeds reads the latest write. One that fails is only a read, and may be stale.
bool weak_update(Thread *thread, Access access, const Slot *expected, Variable *source) {
    *source = access.variable;
    Trust trust = judge(thread, &access);
    if (!is_tracked(thread, access.variable, trust)) {
        read_untracked(thread, access.variable, access.order);
        if (!expected || has_value(access, (Relics){0, 0}, 0, *expected))
            write_untracked(thread, access.variable, access.order);
        return true;
    }
    Relics relics = begin_tracked(access);
    weak_note_other_value(access.variable.object, access.variable.offset);
    uint32_t oldest = expected && trust == TRUST_NONE ? oldest_readable(thread, access, relics) : relics.end;
    options.count = 0;
    VECTOR_PUSH(options, relics.end);
    for (uint32_t index = relics.end; index-- > oldest;) {
        if (!has_value(access, relics, index, *expected)) VECTOR_PUSH(options, index);
    }
    int32_t choice = choose(thread, (uint32_t)options.count, CHOICE_OF_READ);
    if (choice < 0) return false;
    *source = finish_read(thread, access, relics, options.items[choice], trust);
    if (choice == 0 && (!expected || has_value(access, relics, relics.end, *expected)))
        write_last(thread, access, trust, true);
    return true;
}

void weak_read_range(Thread *thread, Ref object, uint32_t offset, size_t size) {
    if (!memory_is_weak() || !weak_variables_in(object)) return;
    Trust trust = trust_of_thread(thread);
    if (trust == TRUST_NONE && weak_from_birth(object) && object_is_shared(object))
        weak_note_use_of_object(thread, object);
    overlaps_doubt_range(thread, (Variable){object, offset}, size, trust);
}

void weak_write_range(Thread *thread, Ref object, uint32_t offset, size_t size) {
    if (!memory_is_weak() || !weak_variables_in(object)) return;
    if (vm.revision < REVISION_THOROUGH) {
        overlaps_forget((Variable){object, offset}, size);
        return;
    }
    weak_read_range(thread, object, offset, size);
    Trust trust = trust_of_thread(thread);
    for (uint32_t at = offset, end = offset + (uint32_t)size, step = 0; at < end; at += step) {
        Variable variable = {object, at};
        step = at + size_of_variable(variable) <= end ? size_of_variable(variable) : 1;
        if (!is_tracked(thread, variable, trust)) continue;
        if (!ledger_make_room()) return;
        weak_note_other_value(object, at);
        write_last(thread, access_of_piece(variable, step), trust, false);
    }
}
