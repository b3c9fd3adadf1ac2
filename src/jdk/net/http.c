#include "jdk/net/http.h"

#include "base/files.h"
#include "base/hash.h"
#include "runtime/native.h"

static bool is_of_http(const Class *class) {
    return text_starts_with(class->name, "sun/net/httpserver/") || text_starts_with(class->name, "sun/net/www/http/") ||
           text_starts_with(class->name, "jdk/internal/net/http/");
}

static Ref mark_of(const Thread *thread) {
    return named_cell(CLASS("[I"), hash_pair(symbol_hash(SYMBOL("threads of HTTP")), thread->state.name));
}

// Spares other programs a mark for each thread.
static Ref any_mark(void) { return named_cell(CLASS("[I"), symbol_hash(SYMBOL("threads of HTTP"))); }

void http_note_start(const Thread *parent, const Thread *thread) {
    if (!parent || !phase_is_analysis()) return;
    for (uint32_t i = parent->state.depth; i-- > 0 && parent->frames[i].method->owner->in_jdk;) {
        if (!is_of_http(parent->frames[i].method->owner)) continue;
        set_int(mark_of(thread), ARRAY_DATA, true);
        set_int(any_mark(), ARRAY_DATA, true);
        return;
    }
}

bool http_keeps_house(const Thread *thread) {
    if (!get_int(any_mark(), ARRAY_DATA) || !get_int(mark_of(thread), ARRAY_DATA)) return false;
    for (uint32_t i = 0; i < thread->state.depth; i++) {
        if (!thread->frames[i].method->owner->in_jdk) return false;
    }
    return true;
}
