#include "runtime/ordering/pruning.h"

#include "runtime/ordering/ledger.h"
#include "runtime/reduction/weak_places.h"

// A value that comes back again and again, while nobody learns of it, is kept this many times.
enum { MOST_REPEATS = 2 };

static void drop_unread_relics(void) {
    static Bytes is_needed;
    uint32_t count = ledger_count(), left = count;
    is_needed.count = 0;
    for (uint32_t i = 0; i < count; i++) VECTOR_PUSH(is_needed, false);
    FOR_EACH_LIVE (index) {
        const Thread *thread = vm.threads[index];
        const uint8_t *levels = view_levels(view_of_thread(thread, VIEW_THREAD));
        for (uint32_t i = 0; i < count; i++) {
            if (is_needed.items[i] || (levels && (levels[i] & LEVEL_KNOWN) == LEVEL_KNOWN)) continue;
            is_needed.items[i] = weak_may_be_used_by(thread, ledger_object(i), ledger_relic(i)->key);
            left -= is_needed.items[i];
        }
        if (!left) return;
    }
    while (count-- > 0) {
        if (!is_needed.items[count]) ledger_remove(count);
    }
}

static bool is_repeat(uint32_t index) {
    unsigned repeats = 0;
    for (uint32_t i = index; i-- > 0 && ledger_object(i) == ledger_object(index) &&
                             ledger_relic(i)->offset == ledger_relic(index)->offset;) {
        if (ledger_subsumes(i, index) && (i + 1 == index || ++repeats == MOST_REPEATS)) return true;
    }
    return false;
}

void ledger_prune(void) {
    if (!ledger_count() || !ledger_take_change()) return;
    drop_unread_relics();
    for (uint32_t i = ledger_count(); i-- > 1;) {
        if (ledger_relic(i)->constructor || !is_repeat(i)) continue;
        ledger_seal(i - 1, ledger_relic(i - 1)->is_sealed && ledger_relic(i)->is_sealed);
        ledger_remove(i);
    }
    // Removing one may have made two others alike, and pruning must not depend on how often it is asked for.
    ledger_prune();
}
