// Calls that commute by their class's specification, though their code conflicts (runtime/reduction/commuting.h).
//
// Operations on different keys of a ConcurrentHashMap leave the same mappings in any order. The order shows only in how
// the keys of one bin are chained, and in when the table grows; only a traversal can see those.
// A `put` and a `take` of a blocking queue never keep each other from going on, and where both can, they commute. So
// one producer and one consumer do the same in every order. Additions to a LongAdder leave the same sum.
#include "jdk/concurrent/commuting_calls.h"

#include "base/hash.h"
#include "jdk/concurrent/steps.h"
#include "runtime/assumptions.h"
#include "runtime/observers.h"
#include "runtime/threads/action_hints.h"

#define MAP CONCURRENT "ConcurrentHashMap"

enum { KEY_MASK = (1 << 30) - 1 };
enum { TAIL_OF_QUEUE, HEAD_OF_QUEUE };

static NativeStatus run_commuting(Call *call) {
    Ref collection = argument_reference(call, 0);
    assumption_note(ASSUMES_POLICIES);
    if (thread_push_bytecode(call->thread, call->method, call->arguments, 0))
        action_enter_commuting_call(call->thread, collection);
    return NATIVE_PENDING;
}

static bool may_commute(const Call *call) {
    return !call->method->replacement && action_calls_may_commute(call->thread, argument_reference(call, 0));
}

static bool inherits(Class *class, Method *method) {
    const Class *owner = class_select_method(class, method)->owner;
    return owner == CLASS("java/lang/Object") || owner == CLASS("java/lang/Enum");
}

// A number on which equal keys agree, on every path. False if comparing the key would run other code.
static bool number_key(Ref key, uint64_t *number) {
    Class *class = class_of(key);
    if (class == CLASS("java/lang/String")) {
        Ref bytes = get_reference(key, OFFSET("java/lang/String", "value"));
        *number = hash_bytes(array_data(bytes), (size_t)array_length(bytes));
        return true;
    }
    if (class == CLASS("java/lang/Integer") || class == CLASS("java/lang/Long") ||
        class == CLASS("java/lang/Character")) {
        const Field *value = class_declared_field(class, SYMBOL("value"), NULL);
        *number = hash_word(heap_read(key + value->offset, type_size(value->descriptor[0])));
        return true;
    }
    *number = hash_word(object_lumped_name(key));
    return !class_is_subtype(class, CLASS("java/lang/Comparable")) ==
               !class_is_subtype(class, CLASS("java/lang/Enum")) &&
           inherits(class, METHOD("java/lang/Object", "hashCode")) &&
           inherits(class, METHOD("java/lang/Object", "equals"));
}

// A replay counts points, so this one must be there whatever the search has learned.
static NativeStatus use_key(Call *call, unsigned mode, bool runs_library) {
    Ref map = argument_reference(call, 0), key = argument_reference(call, 1);
    uint64_t number = 0;
    bool commutes = key && !runs_library && may_commute(call) && action_maps_may_commute() && number_key(key, &number);
    bool has_point = commutes || (observers.want_points && vm.revision >= REVISION_REDUCING && access_needs_gate(map));
    if (has_point && !action_begin_keyed(call->thread, map, number & KEY_MASK, mode, !commutes)) return NATIVE_PENDING;
    if (commutes && mode & ACCESS_WRITE) action_note_map_event(MAP_FILLED);
    return commutes ? run_commuting(call) : NATIVE_DECLINED;
}

static NativeStatus read_key(Call *call) { return use_key(call, ACCESS_READ, false); }
static NativeStatus write_key(Call *call) { return use_key(call, ACCESS_WRITE, false); }

// What other code of the JDK's touches during the call would pass for the map's own doing.
static NativeStatus compute_key(Call *call) {
    Ref function = argument_reference(call, call->method->argument_slots - 1U);
    return use_key(call, ACCESS_WRITE, function && class_of(function)->in_jdk);
}

static NativeStatus replace_key(Call *call) {
    Ref expected = argument_reference(call, 3);
    return use_key(call, ACCESS_WRITE, expected && vm.reductions && !number_key(expected, &(uint64_t){0}));
}

static bool is_chained(Ref node) {
    return node && (class_of(node) != CLASS(MAP "$Node") || get_reference(node, OFFSET(MAP "$Node", "next")));
}

// It goes on from its last node, or to the next bin that is not empty.
static bool comes_to_chain(Ref traverser, const Class *class, Ref table) {
    int32_t index = (int32_t)get_int(traverser, class_declared_field(class, SYMBOL("index"), NULL)->offset);
    while (index >= 0 && index < array_length(table) && !array_reference(table, index)) index++;
    return is_chained(get_reference(traverser, class_declared_field(class, SYMBOL("next"), NULL)->offset)) ||
           (index >= 0 && index < array_length(table) && is_chained(array_reference(table, index)));
}

NativeStatus commuting_calls_note_advance(Call *call) {
    if (!(vm.reductions & REDUCE_COMMUTING) || thread_top(call->thread)->flags & SECTION_QUIET) return NATIVE_DECLINED;
    Ref traverser = argument_reference(call, 0);
    Ref table = get_reference(traverser, class_declared_field(call->method->owner, SYMBOL("tab"), NULL)->offset);
    if (!table || !access_needs_gate(table) || !action_maps_may_commute()) return NATIVE_DECLINED;
    action_note_map_event(MAP_TRAVERSED);
    if (comes_to_chain(traverser, call->method->owner, table)) action_note_map_event(MAP_CHAIN_TRAVERSED);
    return NATIVE_DECLINED;
}

void commuting_calls_note_growth(const Thread *thread) {
    if (thread_top(thread)->flags & FRAME_COMMUTES) action_note_map_event(MAP_GROWN);
}

static bool is_exactly_of_its_class(const Call *call) {
    return class_of(argument_reference(call, 0)) == call->method->owner;
}

// Such a call may wait halfway, so it can have no point before it: there must be one thread at this end.
static NativeStatus use_end(Call *call, uint32_t end) {
    bool commutes = may_commute(call) && is_exactly_of_its_class(call) &&
                    !action_shares_key(call->thread, argument_reference(call, 0), end);
    return commutes ? run_commuting(call) : NATIVE_DECLINED;
}

static NativeStatus put(Call *call) { return use_end(call, TAIL_OF_QUEUE); }
static NativeStatus take(Call *call) { return use_end(call, HEAD_OF_QUEUE); }

static NativeStatus add(Call *call) { return may_commute(call) ? run_commuting(call) : NATIVE_DECLINED; }

const NativeEntry commuting_call_natives[] = {
    {MAP, "get(", read_key},
    {MAP, "putVal", write_key},
    {MAP, "replaceNode", replace_key},
    {MAP, "computeIfAbsent", compute_key},
    {MAP, "computeIfPresent", compute_key},
    {MAP, "compute(", compute_key},
    {MAP, "merge", compute_key},

    {CONCURRENT "ArrayBlockingQueue", "put", put},
    {CONCURRENT "ArrayBlockingQueue", "take", take},
    {CONCURRENT "LinkedBlockingQueue", "put", put},
    {CONCURRENT "LinkedBlockingQueue", "take", take},
    {CONCURRENT "atomic/LongAdder", "add", add},
    {0},
};
