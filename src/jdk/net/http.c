#include "jdk/net/http.h"

#include "base/files.h"
#include "base/hash.h"
#include "runtime/native.h"

#define CLIENT "jdk/internal/net/http/HttpClientImpl"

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

// One thread of an HttpClient closes idle connections, and also ends the requests whose time is up.
static bool times_request(const Thread *thread) {
    Ref manager = thread->state.object;
    if (class_of(manager)->name != SYMBOL(CLIENT "$SelectorManager")) return false;
    Ref client = get_reference(manager, OFFSET(CLIENT "$SelectorManager", "owner"));
    Ref timeouts = get_reference(client, OFFSET(CLIENT, "timeouts"));
    return get_int(get_reference(timeouts, OFFSET("java/util/TreeSet", "m")), OFFSET("java/util/TreeMap", "size"));
}

bool http_keeps_house(const Thread *thread) {
    if (!get_int(any_mark(), ARRAY_DATA) || !get_int(mark_of(thread), ARRAY_DATA)) return false;
    for (uint32_t i = 0; i < thread->state.depth; i++) {
        if (!thread->frames[i].method->owner->in_jdk) return false;
    }
    return !times_request(thread);
}
