#include "interp/slow_paths.h"

#include "runtime/classes/link.h"
#include "runtime/classes/resolve.h"
#include "runtime/memory/collector.h"
#include "runtime/memory/exhaustion.h"
#include "runtime/memory/guest_string.h"
#include "runtime/memory/object.h"
#include "runtime/ordering/weak_access.h"
#include "runtime/threads/exception.h"

static Ref nested_arrays(Thread *thread, Class *class, const Slot *lengths, int32_t dimensions) {
    Ref array = array_new(class, (int32_t)lengths[0]);
    for (int32_t i = 0; dimensions > 1 && i < (int32_t)lengths[0]; i++) {
        Ref row = nested_arrays(thread, class->element, lengths + 1, dimensions - 1);
        weak_write_range(thread, array, ARRAY_DATA + (uint32_t)i * CELL_SIZE, CELL_SIZE);
        set_element(array, i, row);
    }
    return array;
}

void interpret_multi_array(Thread *thread) {
    Frame *frame = thread_top(thread);
    Class *class = handle_target(frame->at->x);
    const Class *level = class;
    const Slot *lengths = frame->registers + frame->at->b;
    double count = 1, size = 0;
    for (int32_t i = 0; i < frame->at->k; i++, level = level->element) {
        int32_t length = (int32_t)lengths[i];
        if ((length < 0 || count > 0) && !array_fits(thread, level, length)) return;
        size += count * (double)array_size(level, (size_t)length);
        count *= length;
    }
    if (size > vm.heap_limit - MOVABLE_START) {
        throw_heap_full(thread, size);
    } else if (heap_tops.top + (size_t)size > vm.collect_at) {
        collect_for(thread, (size_t)size);
    } else {
        frame->registers[frame->at->a] = nested_arrays(thread, class, lengths, frame->at->k);
        frame->at++;
    }
}

void interpret_empty_constant(Thread *thread) {
    const Frame *frame = thread_top(thread);
    const Constant *constant = &frame->method->owner->file->constants[frame->at->c];
    if (constant->tag == CONSTANT_STRING) {
        string_intern(constant->text);
        vm.instructions--; // it runs again, and only a search comes here
    } else if (dynamic_linker.load_constant) {
        dynamic_linker.load_constant(thread, frame->method->owner, frame->at->c, frame->at->x);
    } else {
        vm_unsupported("a method-handle or dynamic constant in %s", class_java_name(frame->method->owner));
    }
}

Selection recent_selections[RECENT_SELECTIONS];

bool interpret_new_receiver(Thread *thread) {
    const Frame *frame = thread_top(thread);
    Instruction *at = frame->at;
    Class *class = class_of((Ref)frame->registers[at->a]);
    Method *resolved = frame->method->owner->resolved[at->c];
    const Method *method = resolve_virtual(thread, class, resolved);
    if (!method) return false;
    at->k = (int32_t)handle_of(class);
    at->x = handle_of(method);
    // Backtracking unlinks the code of a dynamic class, and the site may then name another method.
    if (!linking_is_undone(frame->method->owner))
        *recent_selection(at, at->k) = (Selection){handle_of(at), at->k, at->x};
    return true;
}
