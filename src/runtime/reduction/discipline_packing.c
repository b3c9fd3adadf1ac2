// The table of uses as bytes, for checkpoints and other ranks.
#include "base/hash.h"
#include "runtime/reduction/use_table.h"

// Each is followed by its uses.
typedef struct {
    uint64_t key, monitor;
    uint16_t use_count_low, use_count_high;
    uint8_t promotion, is_crowded, will_be_crowded, flags;
} PackedLocation;

enum { IS_HARD = 1, IS_RELIED_ON = 2, WAS_RELIED_ON = 4 };

static uint32_t use_count(PackedLocation packed) {
    return (uint32_t)packed.use_count_high << 16 | packed.use_count_low;
}

static bool is_empty(PackedLocation packed) {
    return !use_count(packed) && !packed.promotion && !packed.will_be_crowded && !packed.flags;
}

static void pack_location(Bytes *bytes, const Location *location, bool with_uses) {
    unsigned below = with_uses || location->was_relied_on ? PROMOTED_FULLY + 1 : location->promotion;
    if (location->is_crowded) below = 0;
    uint32_t count = 0;
    FOR_EACH_USE (use, location) count += use->promotion < below;
    unsigned flags = location->is_hard * IS_HARD | location->was_relied_on * WAS_RELIED_ON;
    if (with_uses) flags |= location->is_relied_on * IS_RELIED_ON;
    PackedLocation packed = {location->key,       location->monitor,    (uint16_t)count,           count >> 16,
                             location->promotion, location->is_crowded, location->will_be_crowded, (uint8_t)flags};
    if (!is_empty(packed)) PACK(bytes, packed);
    FOR_EACH_USE (use, location) {
        if (use->promotion < below) PACK(bytes, *use);
    }
}

void discipline_pack(Bytes *bytes, bool with_uses) {
    uint32_t facts[] = {use_table->facts, use_table->coming_facts};
    PACK(bytes, facts);
    for (uint32_t i = 1; i < use_table->location_count; i++) pack_location(bytes, &use_table->locations[i], with_uses);
    PACK(bytes, (PackedLocation){0});
}

static uint64_t digest_of(const Use *use) {
    uint64_t lists =
        hash_pair(hash_bytes(use->locks, sizeof use->locks), hash_bytes(use->busy_children, sizeof use->busy_children));
    return hash_pair(hash_pair(lists + ((uint64_t)use->least_ordinal << 32 | use->most_children), use->ordinals),
                     (uint64_t)use->thread << 32 | use->mode);
}

static bool merge_location(Packed *packed, PackedLocation given) {
    Location *location = location_for(given.key);
    if (given.monitor) location->monitor = given.monitor;
    if (given.promotion > location->promotion) location->promotion = given.promotion;
    location->is_crowded |= given.is_crowded != 0;
    location->will_be_crowded |= given.will_be_crowded || given.is_crowded;
    if (location->will_be_crowded && !location->is_crowded) use_table->has_news = true;
    if (given.flags & IS_HARD) location_harden(location);
    uint64_t lacking = location->is_hard != ((given.flags & IS_HARD) != 0);
    for (uint32_t left = use_count(given); left--;) {
        Use use;
        if (!UNPACK(packed, use) || use.promotion > PROMOTED_FULLY || use.coming_promotion > PROMOTED_FULLY ||
            use_season(use.mode) >= SEASONS)
            return false;
        location_add_use(location, &use);
        lacking -= digest_of(&use);
    }
    // The other process has gone by its own uses, which must then be all that there are.
    FOR_EACH_USE (use, location) lacking += digest_of(use);
    if (given.flags & IS_RELIED_ON && lacking && !location->is_crowded) use_table->has_news = true;
    location->is_relied_on |= (given.flags & IS_RELIED_ON) != 0;
    location->was_relied_on |= (given.flags & WAS_RELIED_ON) != 0;
    return true;
}

bool discipline_merge(Packed *packed) {
    uint32_t facts[2];
    if (!UNPACK(packed, facts)) return false;
    use_table->facts |= facts[0];
    if (facts[1] & ~use_table->facts) discipline_learn_facts(facts[1]);
    for (PackedLocation given; UNPACK(packed, given) && given.promotion <= PROMOTED_FULLY;) {
        if (is_empty(given)) return true;
        if (!merge_location(packed, given)) return false;
    }
    return false;
}
