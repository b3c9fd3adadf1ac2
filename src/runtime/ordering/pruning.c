#include "runtime/ordering/pruning.h"

#include "runtime/ordering/ledger.h"
#include "runtime/reduction/weak_places.h"

// A value that comes back again and again, while nobody learns of it, is kept this many times. Past that, the path
// is no proof.
enum { MOST_REPEATS = 2, LONGEST_PERIOD = 16 };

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
        if (!is_needed.items[count] && !ledger_relic(count)->constructor) ledger_remove(count);
    }
}

static bool is_repeat(uint32_t index) {
    unsigned repeats = 0;
    for (uint32_t i = index; i-- > 0 && index - i <= MOST_REPEATS * LONGEST_PERIOD;)
        repeats += ledger_subsumes(i, index, false);
    return repeats >= MOST_REPEATS || (repeats && ledger_subsumes(index - 1, index, true));
}

static void drop_repeats(void) {
    for (uint32_t i = ledger_count(); i-- > 1;) {
        if (ledger_relic(i)->constructor || ledger_relic(i)->is_atomic || !is_repeat(i)) continue;
        if (!ledger_subsumes(i - 1, i, true))
            vm_note_bound("a racy variable takes one value more than %d times while a reader lags behind",
                          MOST_REPEATS);
        ledger_seal(i - 1, ledger_relic(i - 1)->is_sealed && ledger_relic(i)->is_sealed);
        ledger_remove(i);
    }
}

// Removing one may make two others alike, and the result must not depend on how often this is called.
void ledger_prune(void) {
    while (ledger_count() && ledger_take_change()) drop_unread_relics(), drop_repeats();
}
