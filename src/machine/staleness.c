#include "machine/staleness.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/text.h"
#include "machine/labels.h"
#include "runtime/memory/access.h"

// Writes are numbered from 1, in the order of the trace.
typedef struct {
    uint32_t thread;
    Place place;
    MemoryOrder order;
    size_t previous; // the number of the write before, or 0
} Write;

// A read that has had another thread's write, with nothing to order the two.
typedef struct {
    uint32_t reader;
    size_t write;
    Symbol fault;
} Signal;

static VECTOR(Write) writes;
static Map write_numbers; // of each variable's latest, by its label

static VECTOR(Signal) signals;

static const char *order_name(MemoryOrder order) {
    static const char *const names[] = {"plain", "opaque", "acquire", "release"};
    return names[order];
}

static Symbol fault_of(Access read, MemoryOrder write_order) {
    const Class *class = class_of(read.variable.object);
    const Field *field = field_at(read.variable.object, read.variable.offset);
    bool is_plain = read.order == ORDER_PLAIN && write_order == ORDER_PLAIN;
    char *label =
        field && !field->owner->in_jdk ? format_text("`%s`", field->name) : label_object(read.variable.object);
    Symbol fault = NULL;
    if (is_plain && !field)
        fault = symbol_format("the elements of %s are not volatile", label);
    else if (is_plain && field->owner->in_jdk && !(field->access & ACC_VOLATILE))
        fault = symbol_format("%s is shared without a lock, and %s is not thread-safe", label, label_class(class));
    else if (is_plain && !(field->access & ACC_VOLATILE))
        fault = symbol_format("%s is not volatile", label);
    else if (write_order != ORDER_VOLATILE)
        fault = symbol_format("the write of %s is %s, not volatile", label, order_name(write_order));
    else if (read.order != ORDER_VOLATILE)
        fault = symbol_format("the read of %s is %s, not volatile", label, order_name(read.order));
    free(label);
    return fault;
}

static uint64_t *number_of(Variable variable) {
    char *label = label_location(variable.object, variable.offset);
    uint64_t *number = map_slot(&write_numbers, hash_text(label) | 1);
    free(label);
    return number;
}

// The first read that has told of something later than the missed write. Had it been volatile, it would have brought
// that write along. The reader's own come before those of threads that may have passed the news on.
static Symbol blame_signal(const Thread *reader, size_t latest, uint32_t lag) {
    Symbol fault = NULL;
    size_t missed = latest;
    while (--lag && writes.items[missed - 1].previous) missed = writes.items[missed - 1].previous;
    VECTOR_EACH (signal, signals) {
        if (signal->write <= missed) continue;
        if (signal->reader == reader->index) return signal->fault;
        if (!fault && signal->reader != writes.items[missed - 1].thread) fault = signal->fault;
    }
    return fault;
}

bool staleness_note(const Thread *thread, const struct WeakEvent *event, Place place, Staleness *staleness) {
    Access access = event->access;
    uint64_t *number = number_of(access.variable);
    if (event->is_write && !event->lag) {
        VECTOR_PUSH(writes, (Write){thread->index, place, access.order, *number});
        *number = writes.count;
        return false;
    }
    // An abridged trace may lack the write.
    const Write *latest = *number ? &writes.items[*number - 1] : &(Write){.place.line = -1};
    Symbol fault = event->is_write ? fault_of(access, access.order) : fault_of(access, latest->order);
    if (!event->lag) {
        if (event->is_unordered && fault) VECTOR_PUSH(signals, (Signal){thread->index, *number, fault});
        return false;
    }
    Symbol cause = event->clings || event->is_write || !*number ? NULL : blame_signal(thread, *number, event->lag);
    if (cause) fault = cause;
    Slot value = access_load(access.variable.object, access.variable.offset, access.type);
    *staleness = (Staleness){label_value(value, access.type), fault ? format_text("%s", fault) : NULL, latest->place,
                             latest->thread, event->clings};
    return true;
}

void staleness_forget(void) {
    VECTOR_FREE(writes);
    map_free(&write_numbers);
    VECTOR_FREE(signals);
}
