// A run is new if it takes an edge for the first time, or one of the application's about as often as no run has.
#include "explore/mutation/pool.h"

#include "explore/mutation/chance.h"

static const double NOVELTY_WORTH[] = {
    [NOVELTY_NONE] = 0.1, [NOVELTY_JDK_EDGE] = 0.1, [NOVELTY_COUNT] = 0.2, [NOVELTY_EDGE] = 1};
static const double JDK_EDGE_WORTH = 0.05, FIRST_TRIES = 30, WEAR_PER_TRY = 0.25;

typedef struct {
    const Edge *edge;
    uint8_t bucket;
} News;

static VECTOR(Entry) entries;
static size_t weighed_count;
static VECTOR(News) news;

// One bit for each of 1, 2, 3, 4 to 7, 8 to 15, 16 to 31, 32 to 127, and more.
static uint8_t bucket_of(const Edge *edge) {
    unsigned count = edge->count;
    if (edge->owner != OWNER_APPLICATION) return 1;
    if (count < 4) return (uint8_t)(1 << count >> 1);
    return count < 32 ? (uint8_t)(1 << (32 - __builtin_clz(count))) : count < 128 ? 64 : 128;
}

Novelty pool_judge_run(void) {
    Novelty novelty = NOVELTY_NONE;
    VECTOR_EACH (taken, edges_taken) {
        Edge *edge = *taken;
        uint8_t bucket = bucket_of(edge);
        edge->runs += edge->runs < UINT32_MAX;
        if (LIKELY(!(bucket & ~edge->seen))) continue;
        Novelty own = edge->owner != OWNER_APPLICATION ? NOVELTY_JDK_EDGE : edge->seen ? NOVELTY_COUNT : NOVELTY_EDGE;
        if (!novelty) news.count = 0;
        if (own > novelty) novelty = own;
        VECTOR_PUSH(news, ((News){edge, edge->seen ? bucket : 1}));
        edge->seen |= bucket;
        edge_note_covered(edge);
    }
    return novelty;
}

bool pool_run_repeats_news(void) {
    VECTOR_EACH (each, news)
        if (!each->edge->count || bucket_of(each->edge) < each->bucket) return false;
    return true;
}

static double worth_of(const Edge *edge, double wear) {
    return !edge ? 0 : (edge->owner == OWNER_APPLICATION ? 1 : JDK_EDGE_WORTH) / (edge->runs + wear);
}

size_t pool_add(const Specimen *specimen, Novelty novelty, uint64_t cost) {
    Entry entry = {.novelty = novelty, .cost = cost};
    specimen_copy(&entry.specimen, specimen);
    VECTOR_EACH (taken, edges_taken) {
        const Edge *edge = *taken;
        if (worth_of(edge, 1) <= worth_of(entry.rare[RARE_EDGES - 1], 1)) continue;
        for (const Edge **place = entry.rare; place < entry.rare + RARE_EDGES; place++) {
            const Edge *other = *place;
            if (worth_of(edge, 1) <= worth_of(other, 1)) continue;
            *place = edge;
            edge = other;
        }
    }
    VECTOR_PUSH(entries, entry);
    return entries.count - 1;
}

size_t pool_size(void) { return entries.count; }
Entry *pool_entry(size_t number) { return &entries.items[number]; }

// An entry wears out with its own tries too, or one whose rare edges no change leaves whole would keep its weight.
void pool_weigh(uint64_t usual_cost) {
    double sum = 0;
    VECTOR_EACH (entry, entries) {
        double wear = FIRST_TRIES + WEAR_PER_TRY * (double)entry->tries, weight = NOVELTY_WORTH[entry->novelty] / wear;
        for (unsigned i = 0; i < RARE_EDGES; i++) weight += worth_of(entry->rare[i], wear) / (1 + i);
        if (entry->cost > usual_cost) weight *= (double)usual_cost / (double)entry->cost;
        entry->weight = sum += weight;
    }
    weighed_count = entries.count;
}

size_t pool_pick(void) {
    INVARIANT(weighed_count);
    double point = chance_fraction() * entries.items[weighed_count - 1].weight;
    size_t low = 0;
    for (size_t high = weighed_count - 1; low < high;) {
        size_t middle = (low + high) / 2;
        if (entries.items[middle].weight > point)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}
