#include "machine/staleness.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/text.h"
#include "machine/labels.h"
#include "runtime/memory/access.h"

// The latest write of a variable.
typedef struct {
    uint32_t thread;
    Place place;
    MemoryOrder order;
} Write;

static VECTOR(Write) writes;
static Map write_numbers; // by the variable's label, from 1

// For a reader and a writer: what is wrong with the variable through which the one last heard of the other.
static Map racy_signals;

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

static uint64_t *signal_between(const Thread *reader, const Write *write) {
    return map_slot(&racy_signals, hash_pair(reader->index, write->thread) | 1);
}

bool staleness_note(const Thread *thread, const struct WeakEvent *event, Place place, Staleness *staleness) {
    Access access = event->access;
    uint64_t *number = number_of(access.variable);
    if (event->is_write && !event->lag) {
        if (!*number) VECTOR_PUSH(writes, (Write){0}), *number = writes.count;
        writes.items[*number - 1] = (Write){thread->index, place, access.order};
        return false;
    }
    // An abridged trace may lack the write.
    const Write *latest = *number ? &writes.items[*number - 1] : &(Write){.place.line = -1};
    Symbol fault = event->is_write ? fault_of(access, access.order) : fault_of(access, latest->order);
    uint64_t *signal = signal_between(thread, latest);
    if (!event->lag) {
        if (event->is_unordered && fault) *signal = handle_of(fault);
        return false;
    }
    // Had the signal been volatile, it would have brought this write along.
    if (*signal && !event->clings && !event->is_write) fault = handle_target((Handle)*signal);
    Slot value = access_load(access.variable.object, access.variable.offset, access.type);
    *staleness = (Staleness){label_value(value, access.type), fault ? format_text("%s", fault) : NULL, latest->place,
                             latest->thread, event->clings};
    return true;
}

void staleness_forget(void) {
    VECTOR_FREE(writes);
    map_free(&write_numbers);
    map_free(&racy_signals);
}
