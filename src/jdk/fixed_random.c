#include "jdk/fixed_random.h"

#include "base/hash.h"
#include "runtime/assumptions.h"

#define UUID "java/util/UUID"

// Any thread may be the one that runs an initialiser.
static uint64_t sequence_of(const Thread *thread) {
    for (uint32_t i = thread->state.depth; i-- > 0;) {
        const Method *method = thread->frames[i].method;
        if (method->name == SYMBOL("<clinit>")) return method->id;
    }
    return thread->state.name;
}

uint64_t fixed_random_next(const Thread *thread) {
    assumption_note(ASSUMES_LIBRARY_RANDOM);
    uint64_t sequence = hash_pair(symbol_hash(SYMBOL("fixed random")), sequence_of(thread));
    return hash_pair(sequence, counter_next(sequence));
}

bool fixed_random_fill(Thread *thread, Ref array) {
    uint32_t size = (uint32_t)array_length(array);
    if (size && !access_begin_range(thread, array, ARRAY_DATA, size, ACCESS_WRITE)) return false;
    uint64_t draw = fixed_random_next(thread);
    for (uint32_t at = 0; at < size; at += sizeof draw) {
        uint64_t word = hash_pair(draw, at);
        set_bytes(array, ARRAY_DATA + at, &word, size - at < sizeof word ? size - at : sizeof word);
    }
    return true;
}

// Whoever asks for one wants a name that is new, and not any particular value. RFC 4122 fixes six of the bits.
NativeStatus fixed_random_uuid(Call *call) {
    enum { VERSION_SHIFT = 12, RANDOM_VERSION = 4, VARIANT_SHIFT = 62, RFC_VARIANT = 2 };
    if (!libraries_draw_fixed_values()) return NATIVE_DECLINED;
    uint64_t draw = fixed_random_next(call->thread);
    uint64_t high = (draw & ~(UINT64_C(15) << VERSION_SHIFT)) | RANDOM_VERSION << VERSION_SHIFT;
    uint64_t low = hash_word(draw) >> 2 | (uint64_t)RFC_VARIANT << VARIANT_SHIFT;
    Ref uuid = object_new(call->method->owner);
    set_primitive(uuid, OFFSET(UUID, "mostSigBits"), sizeof high, high);
    set_primitive(uuid, OFFSET(UUID, "leastSigBits"), sizeof low, low);
    return return_reference(call, uuid);
}
