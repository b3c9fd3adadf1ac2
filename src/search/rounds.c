#include "search/rounds.h"

#include "machine/hoisting.h"
#include "machine/knowledge.h"

enum { LEAST_GATHERING = 64, GATHERING_SHARE = 4 };

void rounds_open(bool hoists) {
    knowledge_open();
    if (hoists) hoisting_open();
}

// Objects get other addresses, and so other names, when the hoisted classes change.
void round_begin(const Mark *origin, bool renames) {
    machine_undo(origin);
    knowledge_load();
    bool hoists_others = hoisting_apply();
    if (hoists_others || renames) knowledge_forget_conflicts();
}

bool round_has_news(void) { return machine_has_news() || hoisting_has_news(); }

bool round_is_spent(Round *round, uint64_t now) {
    if (!round->restart && round_has_news())
        round->restart = now + LEAST_GATHERING + (now - round->start) / GATHERING_SHARE;
    return round->restart && now >= round->restart;
}

void round_end(bool is_last) {
    knowledge_apply_news();
    // A checkpoint of the last round must lead to the same origin.
    if (!is_last) hoisting_admit_application();
}
