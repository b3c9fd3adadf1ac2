#include "runtime/memory/finalizers.h"

#include "runtime/assumptions.h"
#include "runtime/classes/loader.h"

// Later ones are never finalized, or the garbage of a long loop would fill the heap.
enum { MOST_WAITING = 1 << 12 };

static Ref head;

static Ref count_cell(void) { return named_cell(CLASS("[I"), symbol_hash(SYMBOL("finalizers"))); }

bool class_needs_finalizing(Class *class) {
    if (class->in_jdk || !vm.is_checking || vm.revision < REVISION_FAITHFUL) return false;
    const Method *method = class_select_method(class, METHOD("java/lang/Object", "finalize"));
    return method && !method->owner->in_jdk && method->member->code && method->member->code->length > 1;
}

void finalizers_register(Ref object) {
    if (!head) UNDOABLE_SET(head, box_named(symbol_hash(SYMBOL("finalizers"))));
    assumption_note(ASSUMES_LIBRARY_REFERENCES);
    uint32_t count = get_int(count_cell(), ARRAY_DATA);
    if (count == MOST_WAITING || (phase_backtracks() && !(vm.facts & FACT_REFERENCES))) return;
    Ref node = array_new(CLASS("[Ljava/lang/Object;"), FINALIZER_LENGTH);
    set_element(node, FINALIZER_NEXT, box_get(head));
    set_element(node, FINALIZER_OBJECT, object);
    box_set(head, node);
    set_int(count_cell(), ARRAY_DATA, count + 1);
}

Ref finalizers_box(void) { return head; }

void finalizers_remove(Ref before) {
    set_element(before, FINALIZER_NEXT, array_reference(array_reference(before, FINALIZER_NEXT), FINALIZER_NEXT));
    set_int(count_cell(), ARRAY_DATA, get_int(count_cell(), ARRAY_DATA) - 1);
}
