// The abstract heap, and the notes that reading and writing it leave in the result.
#include "base/hash.h"
#include "infer/code/class_index.h"
#include "infer/code/purity/analysis.h"
#include "infer/code/purity/jdk_table.h"
#include "runtime/classes/loader.h"

enum { DEEPEST_CLOSED = 3 };

Analysis analysis;

static Things thing_for(uint64_t place, Thing draft) {
    if (!draft.class) draft.class = CLASS("java/lang/Object");
    if (class_is_primitive(draft.class)) return NULL;
    if (draft.class->access & ACC_FINAL && !type_is_reference(draft.class->element_type)) draft.traits |= IS_EXACT;
    uint64_t kind = (uint64_t)handle_of(draft.class) << 16 | (unsigned)draft.root << 8 | draft.traits;
    uint64_t *slot = map_slot(&analysis.things_by_key, hash_pair(hash_pair(place, (uintptr_t)draft.lambda), kind) | 1);
    if (*slot) return (Things)(uintptr_t)*slot;
    Thing *thing = allocate(sizeof *thing);
    *thing = draft;
    thing->alone = ids_single(&analysis.pool, (uint32_t)analysis.things.count);
    VECTOR_PUSH(analysis.things, thing);
    *slot = (uintptr_t)thing->alone;
    return thing->alone;
}

static uint64_t place_of(Site site) { return hash_pair((uintptr_t)site.at, site.context); }

Things old_thing(unsigned root, Class *class, unsigned traits) {
    return thing_for(0, (Thing){class, NULL, (uint8_t)root, (uint8_t)traits});
}

Things old_lambda(unsigned root, const Lambda *lambda) {
    return thing_for(0, (Thing){lambda->interface, lambda, (uint8_t)root, IS_EXACT});
}

// Who holds a value that never changes is of no consequence.
Things reached_thing(unsigned root, Class *class) {
    return old_thing(class && class->access & ACC_FINAL && jdk_is_value(class) ? ROOT_WORLD : root, class, 0);
}

Things made_thing(Site site, Class *class, unsigned traits) {
    return thing_for(place_of(site), (Thing){class, NULL, ROOT_MADE, (uint8_t)traits});
}

Things made_lambda(Site site, const Lambda *lambda) {
    return thing_for(place_of(site), (Thing){lambda->interface, lambda, ROOT_MADE, IS_EXACT});
}

static bool is_canonical(Class *class) {
    return class == CLASS("java/lang/Class") || class_is_subtype(class, CLASS("java/lang/Enum"));
}

Things jdk_thing(Site site, Class *class) {
    if (class && class_is_primitive(class)) return NULL;
    if (!class || is_canonical(class)) return old_thing(ROOT_WORLD, class, 0);
    Things made = made_thing(site, class, IS_JDKS);
    Class *element = class->element;
    if (element && type_is_reference(element->type) && (is_canonical(element) || jdk_is_value(element)))
        store_held(made, CELL_ITEMS, jdk_thing(site, element));
    return made;
}

static bool may_meet(Class *first, Class *second) {
    if (class_is_subtype(first, second) || class_is_subtype(second, first)) return true;
    if (first->element || second->element)
        return type_is_reference(first->element_type) && type_is_reference(second->element_type);
    return (class_is_interface(first) && !(second->access & ACC_FINAL)) ||
           (class_is_interface(second) && !(first->access & ACC_FINAL));
}

static Things narrow_one(const Thing *thing, Class *type) {
    Class *class = thing->class;
    if (thing->lambda ? lambda_is_a(thing->lambda, type) : class_is_subtype(class, type)) return thing->alone;
    if (thing->traits & IS_EXACT || !may_meet(class, type)) return NULL;
    if (thing->traits & IS_JDKS && !type->in_jdk && !type->element) return NULL;
    if (is_made(thing)) return thing->alone;
    // A type of the program's says more than an interface that only some of its subtypes have.
    if (!class->in_jdk && !class->element && class_is_interface(type) && !class_is_subtype(type, class))
        return may_also_be(class, type) ? thing->alone : NULL;
    return old_thing(thing->root, type, thing->traits);
}

Things narrow(Things things, Class *type) {
    if (!type || type == CLASS("java/lang/Object")) return things;
    Things passed = NULL;
    if (!class_is_primitive(type)) {
        FOR_EACH_THING (thing, things) passed = join(passed, narrow_one(thing, type));
    }
    return passed;
}

// All older objects share their cells, which have only what the call has stored. The lowest bit says that one was read.
static uint64_t *cell_slot(const Thing *thing, uint32_t cell) {
    return map_slot(&analysis.cells, (uint64_t)(is_made(thing) ? thing->alone->number : 0) << 32 | cell);
}

Things cell_of(const Thing *thing, uint32_t cell) {
    uint64_t *slot = cell_slot(thing, cell);
    *slot |= 1;
    return (Things)(uintptr_t)(*slot - 1);
}

void add_to_cell(Thing *thing, uint32_t cell, Things values) {
    if (!values) return;
    uint64_t *slot = cell_slot(thing, cell);
    Things before = (Things)(uintptr_t)(*slot & ~UINT64_C(1)), after = join(before, values);
    if (after == before) return;
    analysis.has_grown |= *slot & 1 || analysis.has_met_unknown_code;
    *slot = (uintptr_t)after | (*slot & 1);
    if (is_made(thing))
        thing->reached = join(thing->reached, values);
    else
        analysis.kept = join(analysis.kept, values);
}

Things the_world(void) { return old_thing(ROOT_WORLD, NULL, 0); }

static void note_change_under(unsigned root) {
    if (root == ROOT_WORLD)
        analysis.purity.changes_world = true;
    else
        analysis.purity.changed_arguments |= 1U << root;
}

static void note_field(Places *places, const Field *field) {
    if (is_final_instance_field(field) && !field->owner->in_jdk)
        *map_slot(&analysis.purity.final_reads, handle_of(field)) = true;
    if (field->access & ACC_FINAL) return;
    *map_slot(&places->fields, handle_of(field)) = true;
    places->contents |=
        field->owner->in_jdk || (places == &analysis.purity.writes && is_field_of_library_object(field));
}

void note_elements(Places *places, char type) {
    places->elements = true;
    places->element_types |= !type ? UINT32_MAX : 1U << ((type_is_reference(type) ? 'L' : type) - 'A');
}

// The table makes objects of these classes, whose code is followed.
static uint32_t cell_for(const Field *field) {
    bool is_box = field->owner == CLASS("java/util/Optional") ||
                  field->owner == CLASS("java/util/Collections$ReverseComparator2");
    return is_box && !(field->access & ACC_STATIC) ? CELL_ITEMS : handle_of(field);
}

static bool is_cached_view(const Field *field) { return field->owner == CLASS("java/util/AbstractMap"); }

static Things load_from_old(unsigned root, const Field *field, Class *type) {
    if (!is_cached_view(field)) note_field(&analysis.purity.reads, field);
    return type_is_reference(field->descriptor[0]) ? old_values(field, root, type) : NULL;
}

static bool is_of_subclass(const Thing *holder, const Field *field) {
    return holder->traits & IS_UNFINISHED && !class_is_subtype(analysis.owner, field->owner);
}

static Things load_from(const Thing *holder, const Field *field, Class *type) {
    if (holder->traits & IS_EMPTY) return NULL;
    Things found = cell_of(holder, cell_for(field));
    if (!is_made(holder)) return join(found, load_from_old(holder->root, field, type));
    // A constructor can fill fields before it calls another.
    if (is_of_subclass(holder, field) || (holder->traits & IS_UNFINISHED && field->access & ACC_SYNTHETIC))
        found = join(found, load_from_old(0, field, type));
    if (holder->is_shared || (holder->traits & IS_JDKS && cell_for(field) != CELL_ITEMS))
        found = join(found, old_thing(ROOT_WORLD, type, 0));
    return found;
}

Things load_field(Things holders, const Field *field) {
    Class *type = type_seen_by(field->owner, field->descriptor);
    Things found = NULL;
    FOR_EACH_THING (holder, holders) {
        found = join(found, load_from(holder, field, type));
        FOR_EACH_THING (original, is_made(holder) ? cell_of(holder, CELL_ORIGINAL) : NULL)
            found = join(found, load_from(original, field, type));
    }
    return narrow(found, type);
}

void store_field(Things holders, const Field *field, Things values) {
    FOR_EACH_THING (holder, holders) {
        if (!is_made(holder) && is_cached_view(field)) continue;
        add_to_cell(holder, cell_for(field), values);
        if (is_made(holder) && !is_of_subclass(holder, field)) continue;
        note_field(&analysis.purity.writes, field);
        note_change_under(is_made(holder) ? 0 : holder->root);
    }
}

// As the lists of Arrays.asList do, and their iterators.
static bool may_wrap_array(const Thing *thing) {
    return !(thing->traits & (IS_EXACT | IS_PLAIN)) &&
           (class_is_subtype(CLASS("java/util/Arrays$ArrayList"), thing->class) ||
            class_is_subtype(CLASS("java/util/ListIterator"), thing->class));
}

static void note_held(Places *places, const Thing *holder, bool may_reach_array) {
    if (holder->class->element) {
        note_elements(places, holder->class->element_type);
        return;
    }
    places->contents = true;
    if (class_is_subtype(CLASS("[I"), holder->class))
        note_elements(places, 0);
    else if (may_reach_array && may_wrap_array(holder))
        note_elements(places, 'L');
}

// What such an object will do with its elements is known only if the call has made it.
static bool is_unknown_pipeline(const Thing *thing) {
    return !(is_made(thing) && thing->traits & IS_JDKS) &&
           (class_is_subtype(thing->class, CLASS("java/util/stream/BaseStream")) ||
            class_is_subtype(thing->class, CLASS("java/util/stream/Collector")));
}

Things load_held(Things holders, uint32_t cell) {
    Things found = NULL;
    FOR_EACH_THING (holder, holders) {
        Class *element = holder->class->element;
        if (holder->traits & IS_EMPTY) continue;
        found = join(found, cell_of(holder, cell));
        if (is_unknown_pipeline(holder)) found = join(found, run_unknown((Site){0}, holder->alone, NULL, false));
        if (holder->is_shared) found = join(found, old_thing(ROOT_WORLD, element, 0));
        if (is_made(holder)) continue;
        if (!(holder->traits & IS_CONSTANT)) note_held(&analysis.purity.reads, holder, true);
        found = join(found, reached_thing(holder->root, element));
    }
    return found;
}

Things with_backing(Things views) {
    for (Things before = NULL; before != views;) {
        before = views;
        FOR_EACH_THING (view, before)
            if (is_made(view)) views = join(views, cell_of(view, CELL_BACKING));
    }
    return views;
}

void change(Things things, bool replaces) {
    FOR_EACH_THING (thing, with_backing(things)) {
        if (is_made(thing) || thing->traits & IS_EMPTY) continue;
        note_held(&analysis.purity.writes, thing, replaces);
        note_change_under(thing->root);
    }
}

void store_held(Things holders, uint32_t cell, Things values) {
    change(holders, false);
    FOR_EACH_THING (holder, with_backing(holders))
        if (!(holder->traits & IS_EMPTY)) add_to_cell(holder, cell, values);
}

Things load_capture(const Thing *lambda, unsigned number) {
    if (is_made(lambda)) return cell_of(lambda, CELL_FIRST_CAPTURE + number);
    return reached_thing(lambda->root,
                         type_seen_by(lambda->lambda->host, argument_type(lambda->lambda->captures, number)));
}

static void read_all_fields(const Thing *original) {
    Places *reads = &analysis.purity.reads;
    reads->any_field |= !(original->traits & (IS_EXACT | IS_JDKS)) && index_subtypes(original->class)->classes.count;
    for (const Class *class = original->class; class; class = class->super)
        for (uint16_t i = 0; i < class->field_count; i++)
            if (!(class->fields[i].access & ACC_STATIC)) note_field(reads, &class->fields[i]);
}

Things copy_of(Site site, Things originals) {
    Things copies = NULL;
    FOR_EACH_THING (original, originals) {
        Things copy = made_thing(site, original->class, original->traits & (IS_EXACT | IS_JDKS));
        bool is_array = original->class->element, has_fields = !is_array && !original->class->in_jdk;
        const Class *base = original->class;
        while (!base->in_jdk) base = base->super;
        if (!is_array && !is_made(original)) read_all_fields(original);
        FOR_EACH_THING (thing, copy) {
            if (is_array || base->super) add_to_cell(thing, CELL_ITEMS, load_held(original->alone, CELL_ITEMS));
            if (!is_array && base->super) add_to_cell(thing, CELL_KEYS, load_held(original->alone, CELL_KEYS));
            if (!is_array && base->super) add_to_cell(thing, CELL_ORDER, comparators_of(original->alone));
            if (has_fields || (!is_array && !(original->traits & (IS_EXACT | IS_JDKS))))
                add_to_cell(thing, CELL_ORIGINAL, join(original->alone, cell_of(original, CELL_ORIGINAL)));
        }
        copies = join(copies, copy);
    }
    return copies;
}

void note_thrown(Things exceptions) {
    Things all = join(analysis.thrown, exceptions);
    analysis.has_grown |= all != analysis.thrown && analysis.has_caught;
    analysis.thrown = all;
}

void note_promise(void) {
    analysis.purity.is_promised = true;
    note_thrown(old_thing(ROOT_WORLD, CLASS("java/lang/Throwable"), 0));
}

void read_everything(void) {
    analysis.purity.reads.any_field = analysis.purity.reads.contents = true;
    note_elements(&analysis.purity.reads, 0);
}

// Whether no object of the program's can be among them or in them.
static bool are_closed(Things things, unsigned depth) {
    FOR_EACH_THING (thing, things) {
        Class *class = thing->class;
        while (class->element) class = class->element;
        if (class_is_primitive(class)) continue;
        bool is_jdks = class->in_jdk && !thing->lambda &&
                       (thing->traits & (IS_EXACT | IS_JDKS) || !index_subtypes(class)->classes.count);
        bool holds_nothing = jdk_is_value(class) || class->super == CLASS("java/lang/AbstractStringBuilder") ||
                             class->super == CLASS("java/lang/Enum");
        bool holds_closed = is_made(thing) && depth < DEEPEST_CLOSED && are_closed(thing->reached, depth + 1);
        if (!is_jdks || !(holds_nothing || holds_closed)) return false;
    }
    return true;
}

Things run_unknown(Site site, Things given, Class *result_type, bool is_jdks) {
    Purity *purity = &analysis.purity;
    analysis.has_grown |= !analysis.has_met_unknown_code;
    analysis.has_met_unknown_code = purity->changes_world = purity->varies = true;
    purity->reads.contents = purity->writes.contents = true;
    note_elements(&purity->reads, 0);
    note_elements(&purity->writes, 0);
    if (!is_jdks || !are_closed(given, 0)) purity->reads.any_field = purity->writes.any_field = true;
    analysis.shared = join(analysis.shared, given);
    note_thrown(old_thing(ROOT_WORLD, CLASS("java/lang/Throwable"), 0));
    // The result may be new, or anything old, such as what it was given.
    Things made = made_thing(site, result_type, IS_JDKS);
    analysis.shared = join(analysis.shared, made);
    return join(join(old_thing(ROOT_WORLD, result_type, 0), made), narrow(given, result_type));
}

static Things with_reached(Things things) {
    for (Things before = NULL; before != things;) {
        before = things;
        FOR_EACH_THING (thing, before) things = join(things, thing->reached);
    }
    return things;
}

void spread_sharing(void) {
    FOR_EACH_THING (thing, with_reached(analysis.shared)) {
        analysis.has_grown |= is_made(thing) && !thing->is_shared;
        thing->is_shared = is_made(thing);
    }
}

void note_kept_arguments(void) {
    FOR_EACH_THING (thing, with_reached(join(analysis.kept, analysis.shared))) {
        if (thing->traits & IS_UNFINISHED) note_change_under(0);
        if (thing->root < ROOT_WORLD) note_change_under(thing->root);
    }
}
