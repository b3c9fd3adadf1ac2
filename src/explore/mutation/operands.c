#include "explore/mutation/operands.h"

#include "explore/mutation/attempts.h"
#include "explore/mutation/chance.h"
#include "explore/mutation/comparisons.h"

#include <ctype.h>

enum { MOST_PLACES = 4, MOST_ATTEMPTS = 400 };

typedef struct {
    size_t part, at;
} Spot;

static bool stands_at(const Bytes *part, size_t at, const Swap *swap) {
    for (size_t i = 0; i < swap->old.count; i++) {
        uint8_t byte = part->items[at + i], wanted = swap->old.items[i];
        if (byte != wanted && !(swap->is_text && tolower(byte) == tolower(wanted))) return false;
    }
    return true;
}

// A few of the places at which the old side stands, each as likely as another.
static size_t find_places(const Specimen *specimen, const Swap *swap, Spot *places) {
    size_t count = 0;
    for (size_t part = 0; part < specimen->count; part++) {
        for (size_t at = 0; at + swap->old.count <= specimen->items[part].count; at++) {
            if (!stands_at(&specimen->items[part], at, swap)) continue;
            size_t slot = count < MOST_PLACES ? count : chance_below(count + 1);
            if (slot < MOST_PLACES) places[slot] = (Spot){part, at};
            count++;
        }
    }
    return count < MOST_PLACES ? count : MOST_PLACES;
}

void operands_try(const Specimen *specimen) {
    static Specimen changed;
    static Map sightings;
    Swaps swaps = {0};
    comparisons_watch(specimen, attempts_patience(), &swaps);
    for (size_t done = 0, left = MOST_ATTEMPTS; done < swaps.count && left && attempts_may_go_on(); done++) {
        Swap *swap = &swaps.items[done], *other = swap + chance_below(swaps.count - done), chosen = *other;
        *other = *swap;
        *swap = chosen;
        Spot places[MOST_PLACES];
        size_t count = find_places(specimen, swap, places);
        if (!count || !is_due_again(map_slot(&sightings, swap->key | 1))) continue;
        for (; count && left && attempts_may_go_on(); left--) {
            Spot place = places[--count];
            specimen_copy(&changed, specimen);
            part_replace(&changed.items[place.part], place.at, swap->old.count, swap->new.items, swap->new.count);
            specimen_fit(&changed);
            if (attempt_specimen(&changed, ORIGIN_MUTATION).novelty == NOVELTY_EDGE) count = 0;
        }
    }
    swaps_free(&swaps);
}
