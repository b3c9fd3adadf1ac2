#include "jdk/lang/clearing.h"

#include "base/files.h"
#include "jdk/callers.h"
#include "runtime/assumptions.h"
#include "runtime/memory/collector.h"
#include "runtime/memory/finalizers.h"
#include "runtime/memory/reachability.h"
#include "runtime/ordering/edges.h"

#define REFERENCE "java/lang/ref/Reference"
#define QUEUE "java/lang/ref/ReferenceQueue"
#define HELPER "java/lang/ref/VmReferences"
#define REFERENT OFFSET(REFERENCE, "referent")

// Each unforced collection multiplies the paths by the number of looks.
enum { MOST_COLLECTIONS = 2, MOST_VICTIMS = 4, MOST_QUEUED = 256 };

// What this path has made. It only spares walks of the heap, so it is not in the fingerprint.
static struct {
    bool has_references;
    uint32_t count;
    Ref queued[MOST_QUEUED]; // the program's references that have a queue; 0 for one that is garbage
} made;

static bool clears_references(void) { return freedom_is_explored("cupper.clears_references=false"); }
static bool is_known(void) { return vm.phase == PHASE_PRELUDE || vm.facts & FACT_REFERENCES; }
static Ref collection_count(void) { return named_cell(CLASS("[I"), symbol_hash(SYMBOL("unforced collections"))); }

static bool makes_references_for_caller(const Method *method) {
    static const char *const makers[] = {"java/lang/ref/",        "jdk/internal/ref/",  "java/util/WeakHashMap",
                                         "java/util/Collections", "java/util/Abstract", "java/util/Map"};
    for (size_t i = 0; i < COUNT_OF(makers); i++) {
        if (text_starts_with(method->owner->name, makers[i])) return true;
    }
    return false;
}

static bool is_logging(const Method *method) {
    return text_starts_with(method->owner->name, "java/util/logging/") || makes_references_for_caller(method);
}

static bool adopt(const Call *call) {
    Ref object = argument_reference(call, 0);
    if (!vm.is_checking || !is_for_program(call->thread, makes_references_for_caller) || !clears_references())
        return false;
    undo_log_cell(object, object + MONITOR_OFFSET);
    header_of(object)->flags |= OBJECT_OF_PROGRAM;
    return true;
}

static NativeStatus construct_queue(Call *call) {
    adopt(call);
    return NATIVE_DECLINED;
}

static void learn_if_contended(Touch touch) {
    if (action_would_show(vm.current, touch)) action_learn_fact(FACT_REFERENCES);
}

static void read_cell(Ref holder, uint32_t offset) { learn_if_contended((Touch){holder, offset, ACCESS_READ}); }

// A queue's identity hash stands for the set of its references.
static void enlist(Ref reference, Ref queue) {
    if (!is_known()) learn_if_contended((Touch){queue, IDENTITY_OFFSET, ACCESS_WRITE});
    if (made.count == MOST_QUEUED) {
        assumption_note(ASSUMES_LIBRARY_REFERENCES);
        return;
    }
    collector_follow(made.queued, &made.count);
    UNDOABLE_SET(made.queued[made.count], reference);
    UNDOABLE_SET(made.count, made.count + 1);
}

static NativeStatus construct_reference(Call *call) {
    Ref reference = argument_reference(call, 0), queue = argument_reference(call, 2);
    Symbol name = class_of(reference)->name;
    // A logger that is collected loses its level and its handlers.
    bool is_logger = name == SYMBOL("java/util/logging/LogManager$LoggerWeakRef") && phase_is_analysis() &&
                     is_for_program(call->thread, is_logging);
    if (name == SYMBOL("jdk/internal/ref/CleanerImpl$CleanerCleanable") || (!is_logger && !adopt(call)))
        return NATIVE_DECLINED;
    if (!made.has_references) UNDOABLE_SET(made.has_references, true);
    if (queue && object_is_of_program(queue))
        enlist(reference, queue);
    else if (queue)
        assumption_note(ASSUMES_LIBRARY_REFERENCES); // a thread of the JDK's would wait for it
    return NATIVE_DECLINED;
}

// Those whose clearing the subject, a reference or a queue, would show.
static const Refs *references_of(Ref subject) {
    static Refs references;
    references.count = 0;
    bool is_queue = !class_of(subject)->reference_strength;
    for (uint32_t i = 0; i < (is_queue ? made.count : 1); i++) {
        Ref reference = is_queue ? made.queued[i] : subject;
        if (!reference || (is_queue && get_reference(reference, OFFSET(REFERENCE, "queue")) != subject)) continue;
        if (!is_permanent(get_reference(reference, REFERENT))) VECTOR_PUSH(references, reference);
    }
    return &references;
}

// Whether a collection could clear this reference of the subject's now, and the subject would show it.
static bool is_loose(const Thread *thread, Ref subject, Ref reference) {
    Hold hold = object_hold(thread, get_reference(reference, REFERENT), NULL);
    if (hold == HELD_BY_JDK) assumption_note(ASSUMES_LIBRARY_REFERENCES);
    for (uint32_t i = 0; hold == HELD_NOT && i < made.count; i++) {
        if (made.queued[i] == reference) UNDOABLE_SET(made.queued[i], 0);
    }
    return hold == HELD_WEAKLY && (reference == subject || object_hold(thread, reference, NULL) < HELD_WEAKLY);
}

static Refs find_victims(const Thread *thread, Ref subject, size_t most) {
    static Refs victims;
    const Refs *references = references_of(subject);
    victims.count = 0;
    for (size_t i = 0; i < references->count && victims.count < most; i++) {
        if (is_loose(thread, subject, references->items[i]))
            VECTOR_PUSH(victims, get_reference(references->items[i], REFERENT));
    }
    return victims;
}

// False if the path is given up for a round that knows the fact.
static bool learn_from_look(const Thread *thread, Ref subject) {
    const Refs *references = references_of(subject);
    if (!class_of(subject)->reference_strength) read_cell(subject, IDENTITY_OFFSET);
    VECTOR_EACH (reference, *references) {
        if (object_hold(thread, get_reference(*reference, REFERENT), read_cell) != HELD_NEARBY)
            return action_learn_fact(FACT_REFERENCES) || vm_stop(STOP_DISCARD);
    }
    return true;
}

// A queue's list may have garbage in it, which must not decide where the points are.
static bool depends_on_others(const Thread *thread, Ref subject) {
    if (!class_of(subject)->reference_strength) return true;
    Ref referent = get_reference(subject, REFERENT);
    return !is_permanent(referent) && action_may_be_seen(referent) && !thread_holds(thread, referent);
}

static bool begin_global_step(Thread *thread) {
    return action_begin(thread, &(Action){ACTION_INSPECT, VISIBLE_ALWAYS}) != AWAIT_PENDING;
}

static bool has_waiting_reference(Ref subject) {
    return !class_of(subject)->reference_strength && get_reference(subject, OFFSET(QUEUE, "head"));
}

NativeStatus clearing_before_look(Call *call) {
    Thread *thread = call->thread;
    Ref subject = argument_reference(call, 0);
    if (LIKELY(!object_is_of_program(subject)) || vm.phase == PHASE_HOST_CALL) return NATIVE_DECLINED;
    if (!is_known()) return learn_from_look(thread, subject) ? NATIVE_DECLINED : NATIVE_PENDING;
    if (depends_on_others(thread, subject) && !begin_global_step(thread)) return NATIVE_PENDING;
    bool is_spent = get_int(collection_count(), ARRAY_DATA) == MOST_COLLECTIONS;
    if (has_waiting_reference(subject) || (is_spent && assumptions_noted() >> ASSUMES_LIBRARY_REFERENCES & 1) ||
        !find_victims(thread, subject, 1).count) {
        return NATIVE_DECLINED;
    }
    if (is_spent) assumption_note(ASSUMES_LIBRARY_REFERENCES);
    int32_t collects = is_spent ? 0 : action_choose_unforced(thread, "COLLECT");
    if (collects <= 0) return collects ? NATIVE_PENDING : NATIVE_DECLINED;
    return call_then_retry(call, METHOD(HELPER, "collectFor"), (Slot[]){subject});
}

// One method of a queue may hand over to another. Nobody looks again for a thread that waits in `remove`.
static NativeStatus look_at_queue(Call *call) {
    if (!object_is_of_program(argument_reference(call, 0)) || thread_top(call->thread)->method->owner == CLASS(QUEUE))
        return NATIVE_DECLINED;
    if (call->method->name == SYMBOL("remove")) assumption_note(ASSUMES_LIBRARY_REFERENCES);
    return clearing_before_look(call);
}

// Gives those that are to be enqueued.
static Ref clear_all(Thread *thread, const Refs *references) {
    Ref cleared = array_new(CLASS("[L" REFERENCE ";"), (int32_t)references->count);
    for (size_t i = 0; i < references->count; i++) {
        Ref reference = references->items[i];
        // A look at one of the program's is a step already.
        if (!object_is_of_program(reference)) action_extend(thread, (Touch){reference, REFERENT, ACCESS_WRITE});
        set_reference(reference, REFERENT, 0);
        edge_catch_all_up(); // or a stale read could bring the referent back
        if (object_survives(reference)) set_element(cleared, (int32_t)i, reference);
    }
    return cleared;
}

// A collection takes all that it can, or, as a young one may, just one referent and whatever leads to it.
static NativeStatus clear_some(Call *call) {
    Thread *thread = call->thread;
    Refs victims = find_victims(thread, argument_reference(call, 0), MOST_VICTIMS);
    size_t loose_count = references_loose(thread, 0)->count;
    bool has_parts = victims.count && references_loose(thread, victims.items[0])->count < loose_count;
    if (loose_count > MOST_COLLECTIONS) assumption_note(ASSUMES_LIBRARY_REFERENCES);
    int32_t choice = action_choose(thread, has_parts ? (uint32_t)victims.count + 1 : 1, "COLLECTED");
    if (choice < 0 || (has_parts && !begin_global_step(thread))) return NATIVE_PENDING;
    set_int(collection_count(), ARRAY_DATA, get_int(collection_count(), ARRAY_DATA) + 1);
    return return_reference(call, clear_all(thread, references_loose(thread, choice ? victims.items[choice - 1] : 0)));
}

// System.gc could also have come before another thread let go of an object. A write that may have done so becomes
// visible by this; the end of a local's scope does not.
static void read_what_was_dropped(Thread *thread) {
    VECTOR_EACH (cell, undo.cells) {
        uint32_t offset = cell->address - cell->object;
        // The log may have the entries of a path that was set aside too.
        if (!object_survives(cell->object) || offset >= object_size(cell->object) ||
            object_cell_kind(cell->object, offset) != CELL_REFERENCE) {
            continue;
        }
        // The log has only the first of several values.
        bool is_emptied = !class_of(cell->object)->in_jdk && !*cell_at(cell->address);
        if (is_emptied || !object_survives(cell->old))
            action_would_show(thread, (Touch){cell->object, offset, ACCESS_READ});
    }
    assumption_note(ASSUMES_LIBRARY_REFERENCES);
}

// Takes them off the list, and gives them oldest first.
static Ref take_finalizable(void) {
    static Refs taken;
    for (Ref before = finalizers_box(), node; before && (node = array_reference(before, FINALIZER_NEXT));) {
        if (object_survives(array_reference(node, FINALIZER_OBJECT))) {
            before = node;
        } else {
            VECTOR_PUSH(taken, array_reference(node, FINALIZER_OBJECT));
            finalizers_remove(before);
        }
    }
    Ref objects = array_new(CLASS("[Ljava/lang/Object;"), (int32_t)taken.count);
    for (int32_t i = 0; taken.count; i++) set_element(objects, i, VECTOR_POP(taken));
    return objects;
}

NativeStatus clearing_on_request(Call *call) {
    Thread *thread = call->thread;
    if ((!made.has_references && !finalizers_box()) || !clears_references() || vm.phase == PHASE_HOST_CALL) {
        assumption_note(ASSUMES_LIBRARY_REFERENCES);
        return NATIVE_DONE;
    }
    if (!is_known() && !action_learn_fact(FACT_REFERENCES)) return completed(vm_stop(STOP_DISCARD));
    if (!begin_global_step(thread)) return NATIVE_PENDING;
    const Refs *due = references_due(thread);
    bool shows = false;
    VECTOR_EACH (reference, *due) shows |= object_is_of_program(*reference);
    if (shows && action_has_threads()) read_what_was_dropped(thread);
    call->arguments[0] = clear_all(thread, due);
    call->arguments[1] = take_finalizable();
    return call_instead(call, METHOD(HELPER, "finishCollection"));
}

static NativeStatus run_finalization(Call *call) {
    return clears_references() ? call_instead(call, METHOD(HELPER, "awaitFinalizers")) : NATIVE_DECLINED;
}

const NativeEntry clearing_natives[] = {
    {REFERENCE, "<init>(Ljava/lang/Object;L", construct_reference, .is_essential = true},
    {REFERENCE, "get()", clearing_before_look, .is_essential = true},
    {REFERENCE, "isEnqueued", clearing_before_look},
    {QUEUE, "<init>()", construct_queue, .is_essential = true},
    {QUEUE, "poll()", look_at_queue, .is_essential = true},
    {QUEUE, "remove(", look_at_queue},
    {"java/lang/Runtime", "runFinalization", run_finalization},
    {HELPER, "clearSome", clear_some},
    {0},
};
