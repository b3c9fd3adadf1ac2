// Sleep sets (Godefroid): once a thread's transition has been explored from a state, it sleeps in the later branches
// until a transition that does not commute with it is taken. Soundness with state matching: a state is stored with its
// sleepers, and a revisit with fewer of them explores the difference. Take a path w from a stored state, and the first
// visit at which no sleeper can be moved to the front of w. That visit tries such a transition, and the first one
// that it tries leads to a visit at which the same holds for the rest of w. So every state is still reached, whichever
// worker makes the visits, and in whatever order.
//
// A bounded search stores the preemptions used so far in the same mask, in unary: a cheaper revisit is a new visit.
#include "check/engines/depth_first.h"

#include "check/common/search.h"

static Moves moves;

static size_t first_alternative(const DepthFirst *engine, size_t level) {
    return level ? engine->levels.items[level - 1].alternatives_end : 0;
}

static size_t first_sleeper(const DepthFirst *engine, size_t level) {
    return level ? engine->levels.items[level - 1].sleepers_end : 0;
}

static uint32_t sleep_bit(Move move) {
    return move.thread < VISITED_MASK_BITS && !move.times_out && move.choice < 0 ? 1U << move.thread : 0;
}

// Appends the top level's sleepers that commute with the step just taken, which then sleeps in that level.
static uint32_t pass_sleepers_on(DepthFirst *engine, Level *level) {
    Footprint footprint = machine_last_step();
    size_t first = first_sleeper(engine, engine->levels.count - 1), end = engine->sleepers.count = level->sleepers_end;
    if (footprint_is_all(footprint) || !sleep_bit(level->taken)) return 0;
    VECTOR_PUSH(engine->sleepers, (Sleeper){footprint, level->taken.thread});
    level->sleepers_end++;
    uint32_t mask = 0;
    for (size_t i = first; i < end; i++) {
        Sleeper sleeper = engine->sleepers.items[i];
        if (!footprints_commute(sleeper.footprint, footprint)) continue;
        VECTOR_PUSH(engine->sleepers, sleeper);
        mask |= 1U << sleeper.thread;
    }
    return mask;
}

static void wake_all_but(DepthFirst *engine, uint32_t mask) {
    size_t kept = first_sleeper(engine, engine->levels.count);
    for (size_t i = kept; i < engine->sleepers.count; i++) {
        if (mask >> engine->sleepers.items[i].thread & 1) engine->sleepers.items[kept++] = engine->sleepers.items[i];
    }
    engine->sleepers.count = kept;
}

// A first visit leaves out the sleepers, and a later one takes only those that have woken.
static bool push_level(DepthFirst *engine, int preemptions, uint32_t asleep, uint32_t woken) {
    size_t first = engine->alternatives.count = first_alternative(engine, engine->levels.count);
    moves.count = 0;
    search_moves(&moves);
    VECTOR_EACH (move, moves) {
        if (woken ? !(woken & sleep_bit(*move)) : asleep & sleep_bit(*move)) continue;
        bool preempts = engine->bound != UNBOUNDED && search_preempts(moves.items[0], *move);
        engine->was_cut |= preempts && preemptions == engine->bound;
        if (preempts && preemptions == engine->bound) continue;
        VECTOR_PUSH(engine->alternatives, (Alternative){*move, (int32_t)machine_choice_count() - 1, preempts});
    }
    if (engine->alternatives.count == first) return false;
    VECTOR_RESERVE(engine->levels, 1);
    Level *level = &engine->levels.items[engine->levels.count++];
    machine_mark(&level->mark);
    level->next_alternative = first;
    level->alternatives_end = engine->alternatives.count;
    level->sleepers_end = engine->sleepers.count;
    level->preemptions = preemptions;
    return true;
}

static bool enter_bounded(DepthFirst *engine, int preemptions) {
    Fingerprint key = fingerprint_add(machine_fingerprint(), fingerprint_term('T', VECTOR_LAST(search.path).thread));
    uint32_t used = (1U << preemptions) - 1, earlier = 0;
    Visit visit = visited_add(engine->visited, 0, key, used, &earlier);
    engine->is_full |= visit == VISIT_NO_ROOM;
    if (visit != VISIT_NEW && !(earlier & ~used)) return false;
    if (search.options->search == SEARCH_BOUNDED) search_note_state(0, visit == VISIT_NEW);
    return !search_is_too_deep() && push_level(engine, preemptions, 0, 0);
}

static bool enter(DepthFirst *engine, uint64_t parent, uint32_t asleep) {
    uint32_t earlier = 0;
    Visit visit = engine->visited ? visited_add(engine->visited, search.worker, machine_fingerprint(), asleep, &earlier)
                                  : VISIT_NEW;
    if (UNLIKELY(visit == VISIT_NO_ROOM)) board_halt(HALT_FULL);
    if (!search_note_state(parent, visit == VISIT_NEW)) return false;
    if (visit != VISIT_NEW && !(earlier & ~asleep)) return false;
    if (visit != VISIT_NEW) wake_all_but(engine, earlier);
    if (UNLIKELY(engine->announce))
        engine->announce((VisitedState){machine_fingerprint().high, (uint32_t)machine_fingerprint().low, asleep});
    return !search_is_too_deep() && push_level(engine, 0, asleep, earlier & ~asleep);
}

void depth_first_begin(DepthFirst *engine) {
    engine->levels.count = engine->sleepers.count = 0;
    engine->was_cut = engine->is_full = false;
    engine->first_depth = 0;
    engine->shallowest_return = SIZE_MAX;
    search_rewind(engine);
    engine->is_on_top = engine->bound == UNBOUNDED ? enter(engine, 0, 0) : enter_bounded(engine, 0);
}

static size_t open_count(const Level *level) { return level->alternatives_end - level->next_alternative; }

// Only a level with something left to try needs them.
static uint32_t sleeping_threads(const DepthFirst *engine, const Level *level) {
    uint32_t threads = 0;
    for (size_t i = first_sleeper(engine, (size_t)(level - engine->levels.items)); i < level->sleepers_end; i++)
        threads |= 1U << engine->sleepers.items[i].thread;
    return open_count(level) ? threads : 0;
}

// Footprints name cells by address, which another run of the path may change. So each sleeper's step is tried again.
static void put_to_sleep(DepthFirst *engine, Level *level, uint32_t threads) {
    moves.count = 0;
    if (threads) machine_moves(&moves);
    VECTOR_EACH (move, moves) {
        if (!(threads & sleep_bit(*move))) continue;
        search_repeat(*move);
        Footprint footprint = machine_last_step();
        if (!footprint_is_all(footprint)) VECTOR_PUSH(engine->sleepers, (Sleeper){footprint, move->thread});
        machine_undo(&level->mark);
        search.path.count--;
    }
    level->sleepers_end = engine->sleepers.count;
}

static void retrace(DepthFirst *engine) {
    static VECTOR(uint32_t) asleep;
    asleep.count = 0;
    VECTOR_EACH (level, engine->levels) VECTOR_PUSH(asleep, sleeping_threads(engine, level));
    search_rewind(engine);
    engine->sleepers.count = 0;
    VECTOR_EACH (level, engine->levels) {
        if (!fingerprint_equal(level->mark.hash.whole, machine_fingerprint())) {
            board_note_incomplete("the program went another way when a path was run again");
            engine->levels.count = (size_t)(level - engine->levels.items);
            engine->is_on_top = false;
            return;
        }
        machine_mark(&level->mark);
        put_to_sleep(engine, level, asleep.items[level - engine->levels.items]);
        if (level != &VECTOR_LAST(engine->levels)) search_repeat(level->taken);
    }
    engine->is_on_top = true;
}

static void explore_next(DepthFirst *engine, Level *level) {
    if (!engine->is_on_top) {
        machine_undo(&level->mark);
        search.path.count = engine->levels.count;
        search.counts->backtracks++;
        NOTIFY(search.observer, backtracked, search.path.count);
    }
    Alternative *alternative = &engine->alternatives.items[level->next_alternative];
    level->taken = alternative->move;
    if (alternative->move.choice < alternative->last_choice)
        alternative->move.choice++;
    else
        level->next_alternative++;
    bool goes_on = search_advance(level->taken);
    if (engine->bound != UNBOUNDED) {
        engine->is_on_top = goes_on && enter_bounded(engine, level->preemptions + alternative->preempts);
        return;
    }
    uint32_t asleep = engine->has_sleep_sets ? pass_sleepers_on(engine, level) : 0;
    if (!goes_on) search_note_end(level->mark.hash.whole.low);
    engine->is_on_top = goes_on && enter(engine, level->mark.hash.whole.low, asleep);
}

bool depth_first_run(DepthFirst *engine, uint64_t until) {
    if (search.driver != engine && engine->levels.count) {
        uint64_t before = search.work;
        retrace(engine);
        until += search.work - before;
    }
    while (engine->levels.count && search.work < until && !board_halted()) {
        Level *level = &VECTOR_LAST(engine->levels);
        if (level->next_alternative < level->alternatives_end) {
            explore_next(engine, level);
        } else {
            if (engine->shallowest_return == SIZE_MAX) engine->first_depth = engine->levels.count;
            if (--engine->levels.count < engine->shallowest_return) engine->shallowest_return = engine->levels.count;
            engine->is_on_top = false;
        }
    }
    return engine->levels.count;
}

bool depth_first_is_stuck(const DepthFirst *engine) { return engine->shallowest_return > engine->first_depth / 4 * 3; }

uint64_t depth_first_bytes(const DepthFirst *engine) {
    return engine->levels.count * sizeof(Level) + engine->alternatives.count * sizeof(Alternative) +
           engine->sleepers.count * sizeof(Sleeper);
}

// In a job, each is followed by its alternatives.
typedef struct {
    Fingerprint state;
    Move taken;
    uint32_t asleep, alternative_count;
} JobLevel;

static void pack_level(const DepthFirst *engine, const Level *level, Bytes *job) {
    JobLevel packed = {level->mark.hash.whole, level->taken, sleeping_threads(engine, level), open_count(level)};
    PACK(job, packed);
}

// A range of values is halved, since it may be all the work that there is.
static void give_level(DepthFirst *engine, Level *level, Bytes *job) {
    Alternative *first = &engine->alternatives.items[level->next_alternative];
    pack_level(engine, level, job);
    if (open_count(level) && first->move.choice < first->last_choice) {
        Alternative upper = *first;
        first->last_choice = first->move.choice + (first->last_choice - first->move.choice) / 2;
        upper.move.choice = first->last_choice + 1;
        bytes_append(job, &upper, sizeof upper);
    } else if (open_count(level)) {
        bytes_append(job, first, open_count(level) * sizeof *first);
        level->next_alternative = level->alternatives_end;
    }
}

static bool has_open_range(const DepthFirst *engine) {
    VECTOR_EACH (level, engine->levels) {
        const Alternative *first = &engine->alternatives.items[level->next_alternative];
        if (open_count(level) && first->move.choice < first->last_choice) return true;
    }
    return false;
}

bool depth_first_split(DepthFirst *engine, Bytes *job) {
    size_t open_levels = 0;
    VECTOR_EACH (level, engine->levels) open_levels += open_count(level) != 0;
    if (!open_levels || (open_levels == 1 && !has_open_range(engine))) return false;
    // Shallow alternatives lead to more work than deep ones, and cost less to reach.
    size_t given = (open_levels + 3) / 4;
    for (Level *level = engine->levels.items; given; level++) {
        given -= open_count(level) != 0;
        give_level(engine, level, job);
    }
    return true;
}

bool depth_first_copy(const DepthFirst *engine, Bytes *job) {
    VECTOR_EACH (level, engine->levels) {
        pack_level(engine, level, job);
        bytes_append(job, &engine->alternatives.items[level->next_alternative],
                     open_count(level) * sizeof(Alternative));
    }
    return engine->levels.count;
}

static bool unpack_level(Packed *job, JobLevel *level, Packed *alternatives) {
    return UNPACK(job, *level) && unpack_span(job, level->alternative_count * sizeof(Alternative), alternatives);
}

bool depth_first_is_job(Packed job) {
    while (job.size) {
        if (!unpack_level(&job, &(JobLevel){0}, &(Packed){0})) return false;
    }
    return true;
}

void depth_first_load(DepthFirst *engine, const Bytes *job) {
    engine->levels.count = engine->alternatives.count = engine->sleepers.count = 0;
    JobLevel given;
    for (Packed rest = packed_of(job), alternatives; unpack_level(&rest, &given, &alternatives);) {
        Level level = {
            .mark.hash.whole = given.state, .next_alternative = engine->alternatives.count, .taken = given.taken};
        for (Alternative next; UNPACK(&alternatives, next);) VECTOR_PUSH(engine->alternatives, next);
        for (uint32_t rest_asleep = given.asleep; rest_asleep; rest_asleep &= rest_asleep - 1)
            VECTOR_PUSH(engine->sleepers, (Sleeper){FOOTPRINT_ALL, (uint32_t)__builtin_ctz(rest_asleep)});
        level.alternatives_end = engine->alternatives.count;
        level.sleepers_end = engine->sleepers.count;
        VECTOR_PUSH(engine->levels, level);
    }
    search.driver = NULL;
}
