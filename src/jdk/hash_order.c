#include "jdk/hash_order.h"

#include "base/files.h"
#include "base/map.h"
#include "jdk/callers.h"
#include "jdk/hash_tables.h"
#include "runtime/assumptions.h"
#include "runtime/memory/identity.h"
#include "runtime/native.h"
#include "runtime/threads/action_hints.h"
#include "runtime/traits.h"

#define REFUSAL "cupper.other_hashes=false"

typedef enum { ORDER_OPEN, ORDER_USUAL, ORDER_COLLIDING, ORDER_DESCENDING } Order;

// Of the keys that one class hashes in one thread. Later ones get their usual hashes, so large tables stay fast.
enum { MOST_PLACED = 64 };

static bool has_fixed_pair; // Set.of(a, b) ran before the origin, so all pairs must keep that order

static bool is_container(const Method *method) { return method->traits & TRAIT_IS_CONTAINER; }

static Ref cell_named(uint64_t name) { return named_cell(CLASS("[I"), hash_pair(symbol_hash(SYMBOL("order")), name)); }

// ORDER_OPEN if the transition ended.
static Order choose_order(Thread *thread) {
    Ref cell = cell_named(UINT64_MAX);
    if (!get_int(cell, ARRAY_DATA)) {
        int32_t choice = action_choose(thread, ORDER_DESCENDING, "IDENTITY_HASHES");
        if (choice >= 0) set_int(cell, ARRAY_DATA, ORDER_USUAL + (uint32_t)choice);
    }
    return (Order)get_int(cell, ARRAY_DATA);
}

static bool mentions_iteration(const Class *class) {
    static const char *const names[] = {"iterator", "spliterator", "forEach",  "stream", "parallelStream",
                                        "toArray",  "keySet",      "entrySet", "keys",   "elements"};
    static Map known;
    uint64_t *answer = map_slot(&known, handle_of(class));
    for (uint16_t i = 1; !*answer && i < class->file->constant_count; i++) {
        uint8_t tag = class->file->constants[i].tag;
        if (tag != CONSTANT_METHOD && tag != CONSTANT_INTERFACE_METHOD) continue;
        MemberReference callee = class_file_member(class->file, i);
        // A copy of a table has its order, and so has its text.
        *answer = text_starts_with(callee.descriptor, "(Ljava/util/Collection;") ||
                  (callee.name == SYMBOL("toString") && !text_starts_with(callee.class_name, "java/lang/String"));
        for (size_t j = 0; j < COUNT_OF(names); j++) *answer |= strcmp(callee.name, names[j]) == 0;
    }
    *answer |= 2;
    return *answer & 1;
}

// What runs before the origin runs once, with one assignment. So the origin comes here if the program's code on the
// stack may iterate. The tables of a library's jar are not worth running the rest again in each round.
static bool needs_origin(const Thread *thread, const Frame *asker) {
    Symbol source = asker->method->owner->source, outermost = NULL;
    bool may_iterate = false;
    for (const Frame *frame = thread->frames; frame <= asker; frame++) {
        const Class *owner = frame->method->owner;
        if (!class_is_of_program(owner)) continue;
        if (!outermost) outermost = owner->source;
        may_iterate = may_iterate || mentions_iteration(owner);
    }
    return may_iterate && (!source || source == outermost || !text_ends_with(source, ".jar"));
}

static bool may_vary(void) {
    return (vm.phase == PHASE_PRELUDE || (vm.phase == PHASE_SEARCH && vm.facts & FACT_HASH_ORDER)) &&
           freedom_is_explored(REFUSAL);
}

static void assign(const Thread *thread, const Class *asker, Ref object, Order order, const HashTable *table) {
    Ref cell = cell_named(hash_pair(asker->id, thread->state.name));
    uint32_t count = get_int(cell, ARRAY_DATA);
    if (count == MOST_PLACED) return;
    set_int(cell, ARRAY_DATA, count + 1);
    action_note_placed_key(thread, object);
    identity_assign(object, table->place, order == ORDER_COLLIDING ? 0 : -1 - (int32_t)count);
}

bool hash_order_prepare(Thread *thread, Ref object) {
    if (!vm.is_checking) return true;
    const Frame *asker = frame_behind(thread, is_container);
    if (!class_is_of_program(asker->method->owner)) return true;
    const HashTable *table = NULL;
    for (const Frame *frame = thread_top(thread); !table && frame > asker; frame--)
        table = hash_table_of(frame->method->owner);
    // The program sees the number itself, or a hash that was made from it.
    if (!table || thread_top(thread)->method->name == SYMBOL("hashCode")) {
        bool is_passed_on = table && thread_top(thread)->method->owner == CLASS("java/lang/Enum");
        if (!is_passed_on) assumption_note(ASSUMES_IDENTITY_HASHES);
    }
    if (!table || !table->place || !identity_is_open(object) || !may_vary()) return true;
    if (vm.phase == PHASE_PRELUDE)
        return class_of(object) == CLASS("java/lang/Class") || !needs_origin(thread, asker) || action_reach_origin();
    Order order = choose_order(thread);
    if (order > ORDER_USUAL) assign(thread, asker->method->owner, object, order, table);
    return order != ORDER_OPEN;
}

static bool has_identity_hash(Ref key) {
    const Method *method = key ? class_select_method(class_of(key), METHOD("java/lang/Object", "hashCode")) : NULL;
    return method && (method->owner == CLASS("java/lang/Object") || method->owner == CLASS("java/lang/Enum"));
}

// A set of two has no buckets. Each start of a real JVM decides whether it gives the first or the second first.
static NativeStatus construct_pair(Call *call) {
    Thread *thread = call->thread;
    Ref first = argument_reference(call, 1), second = argument_reference(call, 2);
    if (!vm.is_checking || !has_identity_hash(first) || !has_identity_hash(second)) return NATIVE_DECLINED;
    const Frame *asker = frame_behind(thread, is_container);
    if (!class_is_of_program(asker->method->owner) || !may_vary() || has_fixed_pair) return NATIVE_DECLINED;
    if (vm.phase == PHASE_PRELUDE) {
        has_fixed_pair = !needs_origin(thread, asker);
        return has_fixed_pair || action_reach_origin() ? NATIVE_DECLINED : NATIVE_PENDING;
    }
    Order order = choose_order(thread);
    if (order == ORDER_DESCENDING) call->arguments[1] = second, call->arguments[2] = first;
    return order == ORDER_OPEN ? NATIVE_PENDING : NATIVE_DECLINED;
}

static bool passes_order_on(const Method *method) {
    Symbol name = method->name;
    return is_container(method) && name != SYMBOL("equals") && name != SYMBOL("hashCode") &&
           name != SYMBOL("containsAll") && name != SYMBOL("removeAll") && name != SYMBOL("retainAll");
}

static NativeStatus iterate(const Call *call, Ref collection) {
    if (!vm.is_checking || !collection || !is_for_program(call->thread, passes_order_on)) return NATIVE_DECLINED;
    const HashTable *table = hash_table_of(call->method->owner);
    Ref keys[MOST_SAMPLED_KEYS];
    size_t count = hash_table_sample(table, collection, keys);
    if (count < 2) return NATIVE_DECLINED;
    if (table->is_salted) assumption_note(ASSUMES_LIBRARY_RANDOM);
    for (size_t i = 0; i < count; i++) {
        if (!table->is_by_identity && !has_identity_hash(keys[i])) continue;
        assumption_note(ASSUMES_IDENTITY_HASHES);
        bool may_differ = table->place ? !identity_is_settled(keys[i]) : !has_fixed_pair;
        if (may_differ && vm.phase == PHASE_SEARCH && freedom_is_explored(REFUSAL)) action_learn_fact(FACT_HASH_ORDER);
    }
    return NATIVE_DECLINED;
}

static NativeStatus iterate_receiver(Call *call) { return iterate(call, argument_reference(call, 0)); }
static NativeStatus iterate_argument(Call *call) { return iterate(call, argument_reference(call, 1)); }

static NativeStatus iterate_outer(Call *call) {
    const Field *outer = vm.is_checking ? class_declared_field(call->method->owner, SYMBOL("this$0"), NULL) : NULL;
    return outer ? iterate(call, get_reference(argument_reference(call, 0), outer->offset)) : NATIVE_DECLINED;
}

#define UTIL "java/util/"
#define IMMUTABLE UTIL "ImmutableCollections$"

const NativeEntry hash_order_natives[] = {
    {UTIL "HashMap$HashIterator", "<init>", iterate_argument, .is_essential = true},
    {UTIL "HashMap$HashMapSpliterator", "<init>", iterate_argument},
    {UTIL "HashMap", "forEach", iterate_receiver},
    {UTIL "HashMap", "replaceAll", iterate_receiver},
    {UTIL "HashMap", "keysToArray", iterate_receiver},
    {UTIL "HashMap", "valuesToArray", iterate_receiver},
    {UTIL "HashMap$KeySet", "forEach", iterate_outer},
    {UTIL "HashMap$Values", "forEach", iterate_outer},
    {UTIL "HashMap$EntrySet", "forEach", iterate_outer},
    {UTIL "concurrent/ConcurrentHashMap$Traverser", "<init>", iterate_argument},
    {UTIL "IdentityHashMap$IdentityHashMapIterator", "<init>", iterate_argument},
    {UTIL "IdentityHashMap$IdentityHashMapSpliterator", "<init>", iterate_argument},
    {UTIL "IdentityHashMap", "forEach", iterate_receiver},
    {UTIL "IdentityHashMap", "replaceAll", iterate_receiver},
    {UTIL "IdentityHashMap$KeySet", "toArray", iterate_outer},
    {UTIL "IdentityHashMap$Values", "toArray", iterate_outer},
    {UTIL "IdentityHashMap$EntrySet", "toArray", iterate_outer},
    {UTIL "WeakHashMap$HashIterator", "<init>", iterate_argument},
    {UTIL "WeakHashMap$WeakHashMapSpliterator", "<init>", iterate_argument},
    {UTIL "WeakHashMap", "forEach", iterate_receiver},
    {UTIL "WeakHashMap", "replaceAll", iterate_receiver},
    {UTIL "Hashtable$Enumerator", "<init>", iterate_argument},
    {UTIL "Hashtable", "forEach", iterate_receiver},
    {UTIL "Hashtable", "replaceAll", iterate_receiver},
    {IMMUTABLE "SetN$SetNIterator", "<init>", iterate_argument},
    {IMMUTABLE "MapN$MapNIterator", "<init>", iterate_argument},
    {IMMUTABLE "Set12", "<init>(Ljava/lang/Object;L", construct_pair},
    {IMMUTABLE "Set12", "iterator", iterate_receiver},
    {IMMUTABLE "Set12", "spliterator", iterate_receiver},
    {IMMUTABLE "Set12", "forEach", iterate_receiver},
    {IMMUTABLE "Set12", "toArray", iterate_receiver},
    {0},
};
