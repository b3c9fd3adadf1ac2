// What the JDK's collections, texts and values ask of the objects that they are given.
#include "base/files.h"
#include "base/text.h"
#include "infer/code/class_index.h"
#include "infer/code/purity/analysis.h"
#include "infer/code/purity/jdk_table.h"
#include "runtime/classes/loader.h"

// Objects that do more than their interface suggests, and that matter only in a program that makes them.
typedef enum { ACCESS_ORDER, OWN_ORDER, ODDITY_COUNT } Oddity;
enum { BY_NOBODY = 1, BY_LIBRARY, BY_APPLICATION };

static const struct {
    Oddity oddity;
    const char *class, *descriptor;
} oddities[] = {
    {ACCESS_ORDER, "java/util/LinkedHashMap", "(IFZ)V"},
    {OWN_ORDER, "java/util/TreeMap", "(Ljava/util/Comparator;)V"},
    {OWN_ORDER, "java/util/TreeSet", "(Ljava/util/Comparator;)V"},
    {OWN_ORDER, "java/util/PriorityQueue", "(Ljava/util/Comparator;)V"},
    {OWN_ORDER, "java/util/PriorityQueue", "(ILjava/util/Comparator;)V"},
    {OWN_ORDER, "java/util/concurrent/PriorityBlockingQueue", "(ILjava/util/Comparator;)V"},
    {OWN_ORDER, "java/util/concurrent/ConcurrentSkipListMap", "(Ljava/util/Comparator;)V"},
    {OWN_ORDER, "java/util/concurrent/ConcurrentSkipListSet", "(Ljava/util/Comparator;)V"},
};

static bool calls_into(Listed *listed, Symbol class_name, Symbol descriptor) {
    const Class *class = listed_class(listed);
    for (uint16_t i = 1; class && i < class->file->constant_count; i++) {
        uint8_t tag = class->file->constants[i].tag;
        if (tag != CONSTANT_METHOD && tag != CONSTANT_INTERFACE_METHOD) continue;
        MemberReference member = class_file_member(class->file, i);
        if (member.class_name == class_name && (!descriptor || member.descriptor == descriptor)) return true;
    }
    return false;
}

static unsigned maker_of(Oddity oddity) {
    static uint8_t makers[ODDITY_COUNT];
    if (makers[oddity]) return makers[oddity];
    makers[oddity] = BY_NOBODY;
    for (size_t i = 0; i < COUNT_OF(oddities); i++) {
        if (oddities[i].oddity != oddity) continue;
        const Class *class = loader_known_class(oddities[i].class);
        Symbol descriptor = oddities[i].descriptor ? symbol_of(oddities[i].descriptor) : NULL;
        const Listing *users = index_users(class);
        VECTOR_EACH (listed, *users) {
            uint8_t maker = (*listed)->is_of_library ? BY_LIBRARY : BY_APPLICATION;
            if (maker > makers[oddity] && (!descriptor || listed_may_mention(*listed, descriptor)) &&
                calls_into(*listed, class->name, descriptor))
                makers[oddity] = maker;
        }
    }
    return makers[oddity];
}

static bool is_a(const Thing *thing, const Class *class) { return class_is_subtype(thing->class, class); }

static bool may_be(const Thing *thing, Class *class) {
    return is_a(thing, class) || (!(thing->traits & (IS_EXACT | IS_PLAIN)) && class_is_subtype(class, thing->class));
}

Things call_back(const Call *call, const Method *method, Things receivers, Things first, Things second) {
    return invoke_virtual(&(Call){call->site, method, UINT32_MAX, {receivers, first, second}});
}

static Things call_plain(const Call *call, const Method *method, Things receivers) {
    return call_back(call, method, receivers, NULL, NULL);
}

// As a weak map and its views do, or a source that can be read only once.
static bool may_change_when_read(const Thing *thing) {
    Class *class = thing->class;
    return !(thing->traits & IS_PLAIN) &&
           (class == CLASS("java/util/Map") || class == CLASS("java/util/Set") ||
            class == CLASS("java/util/Collection") || class == CLASS("java/lang/Iterable") ||
            class == CLASS("java/util/Iterator"));
}

void note_read(Things things) {
    FOR_EACH_THING (thing, things) {
        if (is_made(thing) || thing->traits & (IS_CONSTANT | IS_EMPTY)) continue;
        analysis.purity.reads.contents = true;
        if (thing->class == CLASS("java/lang/CharSequence")) note_elements(&analysis.purity.reads, 'C');
        if (may_change_when_read(thing)) note_promise();
    }
}

void note_access(Things maps) {
    FOR_EACH_THING (map, with_backing(maps)) {
        if (is_made(map) || map->traits & IS_PLAIN || !may_be(map, CLASS("java/util/LinkedHashMap"))) continue;
        if (maker_of(ACCESS_ORDER) == BY_APPLICATION && !class_is_interface(map->class))
            change(map->alone, false);
        else
            note_promise();
    }
}

Things elements_of(const Call *call, Things containers) {
    Things arrays = NULL, iterables = NULL;
    FOR_EACH_THING (thing, containers)
        *(thing->class->element ? &arrays : &iterables) =
            join(thing->class->element ? arrays : iterables, thing->alone);
    Things iterators = call_plain(call, METHOD("java/lang/Iterable", "iterator"), iterables);
    call_plain(call, METHOD("java/util/Iterator", "hasNext"), iterators);
    call_plain(call, METHOD("java/util/Collection", "size"), iterables);
    call_plain(call, METHOD("java/util/Collection", "isEmpty"), iterables);
    arrays = join(arrays, call_plain(call, METHOD("java/util/Collection", "toArray()[Ljava/lang/Object;"), iterables));
    return join(call_plain(call, METHOD("java/util/Iterator", "next"), iterators), load_held(arrays, CELL_ITEMS));
}

Things natural_order(void) { return old_thing(ROOT_WORLD, CLASS("java/util/Comparators$NaturalOrderComparator"), 0); }

static bool is_sorted(const Thing *thing) {
    return is_a(thing, CLASS("java/util/SortedSet")) || is_a(thing, CLASS("java/util/SortedMap")) ||
           is_a(thing, CLASS("java/util/PriorityQueue")) ||
           is_a(thing, CLASS("java/util/concurrent/PriorityBlockingQueue"));
}

static bool may_be_sorted(const Thing *thing) {
    return is_sorted(thing) || may_be(thing, CLASS("java/util/concurrent/ConcurrentSkipListSet")) ||
           may_be(thing, CLASS("java/util/concurrent/ConcurrentSkipListMap")) ||
           may_be(thing, CLASS("java/util/concurrent/PriorityBlockingQueue"));
}

Things comparators_of(Things collections) {
    Things found = NULL;
    FOR_EACH_THING (thing, collections) {
        if (is_made(thing)) found = join(found, cell_of(thing, CELL_ORDER));
        if (is_made(thing) || !may_be_sorted(thing)) continue;
        found = join(found, natural_order());
        if (thing->traits & IS_PLAIN || maker_of(OWN_ORDER) == BY_NOBODY) continue;
        note_promise();
        read_everything();
    }
    return found;
}

static void search_in(const Call *call, const Thing *thing, Things keys, bool only_place) {
    bool is_linear = is_a(thing, CLASS("java/util/List")) || is_a(thing, CLASS("java/util/Deque"));
    bool is_queue = is_a(thing, CLASS("java/util/Queue"));
    if (is_linear && only_place) return;
    Things stored = load_held(thing->alone, is_a(thing, CLASS("java/util/Map")) ? CELL_KEYS : CELL_ITEMS);
    if (is_a(thing, CLASS("java/util/IdentityHashMap"))) {
        FOR_EACH_THING (key, keys) analysis.purity.varies |= is_made(key);
        return;
    }
    if (is_queue ? !only_place : !is_sorted(thing))
        call_back(call, METHOD("java/lang/Object", "equals"), keys, stored, NULL);
    if (is_a(thing, CLASS("java/util/Hashtable")))
        call_back(call, METHOD("java/lang/Object", "equals"), stored, keys, NULL);
    if (!is_linear && !is_queue && !is_sorted(thing)) {
        call_plain(call, METHOD("java/lang/Object", "hashCode"), keys);
        // A crowded bucket is a tree.
        call_back(call, METHOD("java/lang/Comparable", "compareTo"), keys, stored, NULL);
    }
    if (is_linear) return;
    call_back(call, METHOD("java/util/Comparator", "compare"), comparators_of(thing->alone),
              is_queue ? join(keys, stored) : keys, join(keys, stored));
}

void search_for(const Call *call, Things collections, Things keys, bool only_place) {
    FOR_EACH_THING (thing, with_backing(collections))
        if (!thing->class->element) search_in(call, thing, keys, only_place);
}

static void consult_text(const Call *call, Things text) {
    call_plain(call, METHOD("java/lang/CharSequence", "length"), text);
    call_plain(call, METHOD("java/lang/CharSequence", "charAt"), text);
    call_plain(call, METHOD("java/lang/CharSequence", "toString"), text);
}

static bool is_of_jdk_only(const Thing *thing) {
    if (thing->lambda || !thing->class->in_jdk) return false;
    const Subtypes *subtypes = index_subtypes(thing->class);
    return thing->traits & (IS_EXACT | IS_JDKS) || !(subtypes->classes.count + subtypes->lambda_hosts.count);
}

static void consult_one(const Call *call, const Thing *thing) {
    Class *class = thing->class, *base = class;
    while (!base->in_jdk) base = base->super;
    if (class == CLASS("java/lang/String")) return;
    if (!thing->lambda && is_a(thing, CLASS("java/lang/CharSequence"))) {
        consult_text(call, thing->alone);
    } else if (!class_is_interface(base) && jdk_is_value(base)) {
        invoke_overriders(&(Call){call->site}, thing, true);
    } else {
        bool is_inert = jdk_is_value(class) || is_a(thing, CLASS("java/lang/Enum")) ||
                        (thing->traits & IS_JDKS && text_starts_with(class->name, "java/time/") && is_made(thing));
        if (!is_inert || !is_of_jdk_only(thing)) run_unknown(call->site, thing->alone, NULL, true);
    }
}

void consult(const Call *call, Things things) {
    FOR_EACH_THING (thing, things) {
        if (!thing->class->element) consult_one(call, thing);
        Things items = thing->class->element ? load_held(thing->alone, CELL_ITEMS) : NULL;
        FOR_EACH_THING (item, narrow(items, thing->class->element)) consult_one(call, item);
    }
}
