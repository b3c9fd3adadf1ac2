// Each entry of the pool gets operands and flips once, the most novel and the newest first, and havoc again and again.
#include "explore/mutation/mutation.h"

#include "explore/mutation/attempts.h"
#include "explore/mutation/chance.h"
#include "explore/mutation/exchange.h"
#include "explore/mutation/flips.h"
#include "explore/mutation/havoc.h"
#include "explore/mutation/operands.h"
#include "explore/mutation/warming.h"
#include "explore/mutation/words.h"
#include "explore/progress.h"
#include "search/limits.h"

enum { USUAL_RUNS_PER_PICK = 8, RUN_OVERHEAD = 1000, LEAST_STALLING_RUNS = 20000, MOST_STALLING_COST = 200000000 };

enum { SHORT_SPECIMEN = 24 };

// Numbers of entries, by novelty.
typedef struct {
    VECTOR(size_t) stacks[NOVELTY_EDGE + 1];
} Backlog;

typedef struct {
    Specimen specimen;
    Origin origin;
} Offer;

uint64_t chance_state;

static struct {
    VECTOR(Offer) offered;
    size_t offers_taken;
    Backlog for_operands, for_flips;
    VECTOR(size_t) finds;
    size_t entries_seen;
    uint64_t runs_at_news, cost, cost_at_news;
} mutation;

bool mutation_is_possible(void) {
    const ExploreOptions *options = findings.options;
    return !options->trace && !options->smt && !options->model && !execution.has_threads;
}

void mutation_open(void) {
    quick_open(findings.options->lcov);
    warming_open();
    VECTOR_EACH (word, findings.options->dictionary) words_add(WORDS_GIVEN, word->items, word->count);
}

void mutation_reseed(uint64_t seed) { chance_state = hash_pair(chance_state, seed); }

void mutation_offer(const Assignment *input, bool is_seed) {
    // The shortest input goes first, so that what any input covers is credited to a quick one.
    if (!mutation.offered.count) VECTOR_PUSH(mutation.offered, (Offer){.origin = ORIGIN_SEED});
    VECTOR_PUSH(mutation.offered, (Offer){.origin = is_seed ? ORIGIN_SEED : ORIGIN_TREE});
    specimen_from_input(input, &VECTOR_LAST(mutation.offered).specimen);
}

static void note_new_entries(void) {
    for (; mutation.entries_seen < pool_size(); mutation.entries_seen++) {
        Novelty novelty = pool_entry(mutation.entries_seen)->novelty;
        VECTOR_PUSH(mutation.for_operands.stacks[novelty], mutation.entries_seen);
        VECTOR_PUSH(mutation.for_flips.stacks[novelty], mutation.entries_seen);
        if (novelty == NOVELTY_EDGE) VECTOR_PUSH(mutation.finds, mutation.entries_seen);
        if (novelty == NOVELTY_COUNT) continue;
        mutation.runs_at_news = progress.mutations;
        mutation.cost_at_news = mutation.cost;
    }
    words_gather_constants();
}

// When the backlog is done, old entries get another turn: they may meet goals that are due again. False then.
static bool take_entry(Backlog *backlog, Specimen *specimen) {
    int novelty = NOVELTY_EDGE;
    while (novelty >= 0 && !backlog->stacks[novelty].count) novelty--;
    specimen_copy(
        specimen,
        &pool_entry(novelty >= 0 ? VECTOR_POP(backlog->stacks[novelty]) : chance_below(pool_size()))->specimen);
    specimen_fit(specimen);
    return novelty >= 0;
}

unsigned mutation_ready_engines(void) {
    if (!pool_size() || !specimen_part_count()) return 0;
    return 1U << ENGINE_HAVOC | 1U << ENGINE_OPERANDS | (unsigned)flips_are_possible() << ENGINE_FLIPS;
}

void mutation_catch_up(void) {
    static Specimen given;
    bool has_given = exchange_take(&given);
    if (!has_given && mutation.offers_taken == mutation.offered.count) return;
    quick_begin();
    for (; has_given; has_given = !progress_is_halted() && exchange_take(&given))
        attempt_specimen(&given, ORIGIN_WORKER);
    while (mutation.offers_taken < mutation.offered.count && attempts_may_go_on()) {
        Offer *offer = &mutation.offered.items[mutation.offers_taken++];
        specimen_fit(&offer->specimen);
        attempt_specimen(&offer->specimen, offer->origin);
        specimen_free(&offer->specimen);
    }
    quick_end();
    note_new_entries();
}

// Each pick gets about the same time, so a quick entry gets more runs.
static void wreak_havoc(void) {
    static Specimen changed;
    size_t picked = pool_pick();
    uint64_t budget = USUAL_RUNS_PER_PICK * (attempts_usual_cost() + RUN_OVERHEAD);
    for (uint64_t spent = 0; spent < budget && attempts_may_go_on();) {
        specimen_copy(&changed, &pool_entry(picked)->specimen);
        havoc_change(&changed, &pool_entry(chance_one_in(2) ? pool_pick() : chance_below(pool_size()))->specimen);
        Attempt attempt = attempt_specimen(&changed, ORIGIN_MUTATION);
        havoc_judge(attempt.novelty == NOVELTY_EDGE);
        spent += attempt.cost + RUN_OVERHEAD;
        pool_entry(picked)->tries++;
    }
}

// The solver changes bytes but never moves them, so it cannot fill an empty name, number or string. A digit suits all.
static void fill_each_gap(const Specimen *specimen) {
    static Specimen changed;
    for (size_t part = 0; specimen_size(specimen) <= SHORT_SPECIMEN && part < specimen->count; part++) {
        for (size_t at = 0; at < specimen->items[part].count && attempts_may_go_on(); at++) {
            specimen_copy(&changed, specimen);
            part_replace(&changed.items[part], at, 0, "0", 1);
            specimen_fit(&changed);
            attempt_specimen(&changed, ORIGIN_MUTATION);
        }
    }
}

static void work_once(Engine engine) {
    static Specimen specimen;
    if (engine == ENGINE_HAVOC) {
        wreak_havoc();
    } else if (engine == ENGINE_OPERANDS) {
        if (take_entry(&mutation.for_operands, &specimen)) fill_each_gap(&specimen);
        operands_try(&specimen);
    } else if (flips_have_lead() && !mutation.for_flips.stacks[NOVELTY_EDGE].count && chance_one_in(2)) {
        flips_follow_lead();
    } else {
        take_entry(&mutation.for_flips, &specimen);
        flips_try(&specimen);
    }
}

void mutation_work(Engine engine, double seconds) {
    uint64_t instructions = vm.instructions;
    double end = limits_elapsed() + seconds;
    if (engine == ENGINE_HAVOC) pool_weigh(USUAL_RUNS_PER_PICK * attempts_usual_cost());
    quick_begin();
    do {
        work_once(engine);
        note_new_entries();
    } while (attempts_may_go_on() && limits_elapsed() < end);
    quick_end();
    mutation.cost += vm.instructions - instructions;
}

bool mutation_take_find(Assignment *input) {
    if (!mutation.finds.count) return false;
    map_free(input);
    specimen_to_input(&pool_entry(VECTOR_POP(mutation.finds))->specimen, input);
    return true;
}

bool mutation_has_stalled(void) {
    return progress.mutations > 2 * mutation.runs_at_news + LEAST_STALLING_RUNS ||
           mutation.cost > 2 * mutation.cost_at_news + MOST_STALLING_COST;
}
