#include "debug/stale_reads.h"

#include "debug/object_ids.h"
#include "runtime/memory/access.h"

// Objects go by their ids, which need no care when they move.
typedef struct {
    uint64_t object, value;
    uint32_t offset, thread;
    char type;
} StaleRead;

static VECTOR(StaleRead) reads;

void stale_reads_note(const Thread *thread, const struct WeakEvent *event) {
    Access access = event->access;
    StaleRead read = {object_id(access.variable.object), 0, access.variable.offset, thread->index, access.type};
    for (size_t i = reads.count; i-- > 0;) {
        const StaleRead *old = &reads.items[i];
        if (old->object == read.object && old->offset == read.offset && (event->is_write || old->thread == read.thread))
            reads.items[i] = reads.items[reads.count - 1], reads.count--;
    }
    if (event->is_write || same_variable(event->value, access.variable)) return;
    read.value = access_load(event->value.object, event->value.offset, access.type);
    if (type_is_reference(access.type)) read.value = object_id((Ref)read.value);
    VECTOR_PUSH(reads, read);
}

void stale_reads_show(const Thread *thread) {
    VECTOR_EACH (read, reads) {
        Ref object = read->thread == thread->index ? object_with_id(read->object) : 0;
        if (!object) continue;
        Slot value = type_is_reference(read->type) ? object_with_id(read->value) : read->value;
        if (value || !read->value) memcpy(heap + object + read->offset, &value, type_size(read->type));
    }
}
