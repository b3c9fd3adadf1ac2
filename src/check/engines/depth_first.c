// Sleep sets (Godefroid): once a thread's transition has been explored from a state, it sleeps in the later branches
// until a transition that does not commute with it is taken. Soundness with state matching: a state is stored with its
// sleepers, and a revisit with fewer of them explores the difference. Take a path w from a stored state, and the first
// visit at which no sleeper can be moved to the front of w. That visit tries such a transition, and the first one
// that it tries leads to a visit at which the same holds for the rest of w. So no outcome is lost, whichever
// worker makes the visits, and in whatever order. Some states are: a thread may block at an invisible guard in one
// order and pass it in the other. What it does beyond that guard is invisible too, so it may as well be done early.
//
// Persistent sets (machine/persistent_sets.c) and twins (runtime/reduction/kin.h) narrow a first visit. A set has a
// thread that is awake. Either w can then begin with one of its moves, or it is still possible after the first; and
// no move of a set goes to sleep, so the sleepers are no obstacle there either. That could go on for ever only round a
// cycle of narrowed visits, one of whose steps leads back to a state that was met no deeper. That state is then
// explored again, whole. So every path is begun in the end, whoever makes the visits.
//
// A bounded search stores the preemptions used so far in the same mask, in unary: a cheaper revisit is a new visit.
#include "check/engines/depth_first.h"

#include "check/common/branching.h"
#include "check/common/cycles.h"
#include "check/common/search.h"
#include "check/common/stalls.h"
#include "check/engines/path_states.h"

// A mark holds on to what its step has overwritten, several hundred bytes. So far down a long dive only some levels get
// one, and the search comes back to the others by running on from there.
enum { DENSE_LEVELS = 1024, LEVELS_PER_MARK = 64, DEEPEST = 1 << 30 };

static Moves moves;

// Those that were narrowed to a persistent set.
static PathStates narrowed;

static size_t first_alternative(const DepthFirst *engine, size_t level) {
    return level ? engine->levels.items[level - 1].alternatives_end : 0;
}

static size_t first_sleeper(const DepthFirst *engine, size_t level) {
    return level ? engine->levels.items[level - 1].sleepers_end : 0;
}

static size_t first_mark(const DepthFirst *engine, const Level *level) {
    return level == engine->levels.items ? 0 : level[-1].marks_end;
}

static bool is_marked(const DepthFirst *engine, const Level *level) {
    return level->marks_end > first_mark(engine, level);
}

// A listener would see the steps that are run again, and Verify's counters would count them.
static void mark_if_due(DepthFirst *engine, Level *level, bool is_needed) {
    engine->marks.count = first_mark(engine, level);
    engine->dive += level->has_choice;
    bool is_dense = engine->dive <= DENSE_LEVELS || is_needed || search_is_watched();
    if (level->has_choice && (is_dense || engine->dive % LEVELS_PER_MARK == 0)) {
        if (!is_dense) machine_fold_log();
        VECTOR_RESERVE(engine->marks, 1);
        machine_mark(&engine->marks.items[engine->marks.count++]);
    }
    level->marks_end = (uint32_t)engine->marks.count;
}

static uint32_t sleep_bit(Move move) {
    return move.thread < SLEEPING_THREADS && !move.times_out && !move.passage && move.choice < 0 ? 1U << move.thread
                                                                                                 : 0;
}

// Appends the top level's sleepers that commute with the step just taken, which then sleeps in that level.
static uint32_t pass_sleepers_on(DepthFirst *engine, Level *level, Move taken) {
    Footprint footprint = machine_last_step();
    size_t first = first_sleeper(engine, engine->levels.count - 1), end = engine->sleepers.count = level->sleepers_end;
    if (footprint_is_all(footprint) || !sleep_bit(taken)) return 0;
    // A twin that slept would be overtaken, and its state then met in several orders of the threads.
    if (!taken.is_partial && !machine_has_kin(taken.thread)) {
        VECTOR_PUSH(engine->sleepers, (Sleeper){footprint, taken.thread});
        level->sleepers_end++;
    }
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

// Sets a search apart from the others of its round. A bounded one must also tell its preemptions apart.
static uint64_t salt_of(const DepthFirst *engine, int preemptions) {
    return engine->bound == UNBOUNDED ? 1 : hash_pair((uint64_t)engine->bound, (uint64_t)preemptions) | 2;
}

// What a visit of a state is to explore.
typedef struct {
    int preemptions;
    uint32_t asleep;
    uint32_t woken;  // if not 0, only these threads
    bool is_covered; // nothing
    bool is_whole;   // no persistent set will do
} Task;

// A set that slept as a whole would be left behind, and all that the others can do be searched once more beside it.
static void narrow_moves(DepthFirst *engine, Task *task) {
    bool is_partial = !task->woken && !task->is_whole && machine_keep_persistent_set(&moves), has_awake = false;
    uint32_t members = 0;
    VECTOR_EACH (move, moves) {
        move->is_reduced = true, move->is_partial = is_partial;
        members |= sleep_bit(*move);
        has_awake |= !(task->asleep & sleep_bit(*move));
    }
    if (is_partial) path_states_add(&narrowed, search.path.count, machine_fingerprint());
    if (is_partial && !has_awake) wake_all_but(engine, task->asleep &= ~members);
    if (!task->woken) machine_drop_twins(&moves, task->asleep);
}

static void list_moves(DepthFirst *engine, Task *task) {
    Move arrival;
    moves.count = 0;
    if (engine->bound == UNBOUNDED && !task->woken && machine_arrival(&arrival)) {
        VECTOR_PUSH(moves, arrival);
        return;
    }
    machine_moves(&moves);
    if (engine->bound == UNBOUNDED) narrow_moves(engine, task);
    search_order_moves(&moves, 0);
}

// A first visit leaves out the sleepers, and a later one takes only those that have woken. False if it adds no step of
// a thread that could run: stalls and spurious wake-ups may lead out of a sink, so the state is then as good as a leaf.
static bool add_alternatives(DepthFirst *engine, Task task) {
    bool has_step = false;
    list_moves(engine, &task);
    VECTOR_EACH (move, moves) {
        if (task.woken ? !(task.woken & sleep_bit(*move)) : task.asleep & sleep_bit(*move)) continue;
        bool preempts = engine->bound != UNBOUNDED && search_preempts(moves.items[0], *move);
        engine->was_cut |= preempts && task.preemptions == engine->bound;
        if (preempts && task.preemptions == engine->bound) continue;
        VECTOR_PUSH(engine->alternatives, (Alternative){*move, (int32_t)machine_choice_count() - 1, preempts});
        has_step |= !move->is_stall && !move->is_spurious;
    }
    return has_step;
}

static void note_branching(const DepthFirst *engine, size_t first) {
    size_t count = engine->alternatives.count - first;
    if (engine->bound != UNBOUNDED || (count == 1 && !machine_choice_count()) || !branching_is_sampled()) return;
    for (size_t i = first; i < first + count; i++) branching_note(engine->alternatives.items[i].move.thread, count);
}

static bool push_level(DepthFirst *engine, Task task) {
    size_t first = engine->alternatives.count = first_alternative(engine, engine->levels.count);
    Move passage;
    if (!task.is_covered && cycles_examine_long_wait()) return false;
    if ((task.is_covered || !add_alternatives(engine, task)) &&
        cycles_examine_leaf(salt_of(engine, task.preemptions), &passage))
        VECTOR_PUSH(engine->alternatives, (Alternative){passage, -1});
    if (engine->alternatives.count == first) return false;
    if (UNLIKELY((search.path.count | engine->alternatives.count | engine->sleepers.count) >= DEEPEST))
        board_halt(HALT_FULL);
    note_branching(engine, first);
    VECTOR_PUSH(engine->levels,
                (Level){machine_outline(), (uint32_t)search.path.count, (uint32_t)first,
                        (uint32_t)engine->alternatives.count, (uint32_t)engine->sleepers.count,
                        .preemptions = (uint8_t)task.preemptions,
                        .has_choice = engine->alternatives.count - first > 1 || machine_choice_count() > 1});
    mark_if_due(engine, &VECTOR_LAST(engine->levels), false);
    return true;
}

static bool enter_bounded(DepthFirst *engine, int preemptions) {
    unsigned last = search_last_thread();
    if (UNLIKELY(stalls_may_cover_state()) && stalls_cover_state(salt_of(engine, preemptions) + last, 0))
        return push_level(engine, (Task){preemptions, .is_covered = true});
    Fingerprint key = fingerprint_add(machine_fingerprint(), fingerprint_term('T', last));
    uint32_t used = (1U << preemptions) - 1, earlier = 0;
    Visit visit = visited_add(engine->visited, 0, key, used, &earlier);
    engine->is_full |= visit == VISIT_NO_ROOM;
    if (visit != VISIT_NEW && !(earlier & ~used)) return push_level(engine, (Task){preemptions, .is_covered = true});
    if (search.options->search == SEARCH_BOUNDED) search_note_state(0, visit == VISIT_NEW);
    return !search_is_too_deep() && push_level(engine, (Task){preemptions});
}

static Visit store_state(const DepthFirst *engine, uint32_t mask, uint32_t *earlier) {
    Visit visit =
        visited_add(engine->visited, search.worker, machine_fingerprint(), mask | cycles_depth_bits(), earlier);
    if (UNLIKELY(visit == VISIT_NO_ROOM)) board_halt(HALT_FULL);
    return visit;
}

static Visit visit_state(const DepthFirst *engine, uint32_t asleep, uint32_t *earlier) {
    if (!engine->visited) return VISIT_NEW;
    if (UNLIKELY(stalls_may_cover_state()) && stalls_cover_state(salt_of(engine, 0), asleep)) return VISIT_KNOWN;
    return store_state(engine, asleep | MAY_BE_PARTIAL, earlier);
}

// Some bits of the state at each depth of the exhaustive search's path.
static uint32_t path_states[GREATEST_DEPTH];

// `stored` is 0 for a state that is covered and not known.
static bool may_close_cycle(const DepthFirst *engine, uint32_t stored) {
    uint32_t depth = stored >> DEPTH_SHIFT;
    bool knows_path = !search.is_shared && !engine->is_loaded && depth && depth < GREATEST_DEPTH;
    return cycles_may_close(stored) && (!knows_path || path_states[depth] == (uint32_t)machine_fingerprint().low);
}

// Whether this visit of a known state may have come round by narrowed ones, and is the first such.
static bool must_explore_whole(const DepthFirst *engine, uint32_t asleep, uint32_t stored) {
    Move last = VECTOR_LAST(search.path);
    if (!last.is_partial || !machine_may_recur(last.thread)) return false;
    // A search that is alone comes round a cycle while its first state is still on the path.
    bool knows_path = !search.is_shared && !engine->is_loaded && stored;
    if (knows_path ? !path_states_have(&narrowed, machine_fingerprint()) : !cycles_may_close(stored)) return false;
    return store_state(engine, asleep, &stored) == VISIT_NEW || stored & MAY_BE_PARTIAL;
}

static bool enter(DepthFirst *engine, uint64_t parent, uint32_t asleep) {
    path_states_cut(&narrowed, search.path.count);
    // The state after an arrival will be looked up, so this one need not be.
    if (machine_arrival(&(Move){0}) && !stalls_may_cover_state()) return push_level(engine, (Task){.asleep = asleep});
    uint32_t stored = 0;
    Visit visit = visit_state(engine, asleep, &stored);
    uint32_t earlier = stored & (MAY_BE_PARTIAL - 1);
    if (!search_note_state(parent, visit == VISIT_NEW)) return false;
    // Without a table, no cycle would show.
    bool is_whole = engine->visited ? visit != VISIT_NEW && must_explore_whole(engine, asleep, stored)
                                    : machine_may_recur(search_last_thread());
    if (visit != VISIT_NEW && !(earlier & ~asleep) && !is_whole)
        return may_close_cycle(engine, stored) && push_level(engine, (Task){.is_covered = true});
    if (search.path.count < GREATEST_DEPTH) path_states[search.path.count] = (uint32_t)machine_fingerprint().low;
    if (visit != VISIT_NEW) wake_all_but(engine, earlier);
    if (UNLIKELY(engine->announce))
        engine->announce((VisitedState){machine_fingerprint().high, (uint32_t)machine_fingerprint().low,
                                        asleep | (is_whole ? 0 : MAY_BE_PARTIAL) | cycles_depth_bits()});
    Task task = {0, visit == VISIT_NEW ? asleep : asleep & earlier, is_whole ? 0 : earlier & ~asleep,
                 .is_whole = is_whole};
    return !search_is_too_deep() && push_level(engine, task);
}

void depth_first_begin(DepthFirst *engine) {
    engine->levels.count = engine->sleepers.count = engine->dive = 0;
    engine->was_cut = engine->is_full = engine->is_loaded = false;
    engine->first_depth = 0;
    engine->shallowest_return = SIZE_MAX;
    search_rewind(engine);
    engine->path.count = 0;
    VECTOR_PUSH(engine->path, FIRST_MOVE);
    engine->is_on_top = engine->bound == UNBOUNDED ? enter(engine, 0, 0) : enter_bounded(engine, 0);
}

uint32_t depth_first_sleepers(const DepthFirst *engine, const Level *level) {
    uint32_t threads = 0;
    for (size_t i = first_sleeper(engine, (size_t)(level - engine->levels.items)); i < level->sleepers_end; i++)
        threads |= 1U << engine->sleepers.items[i].thread;
    return open_count(level) ? threads : 0;
}

// Footprints name cells by address, which another run of the path may change. So each sleeper's step is tried again,
// or, at a level without a mark, when the search comes back to it.
static void put_to_sleep(DepthFirst *engine, Level *level, uint32_t threads) {
    moves.count = 0;
    if (threads) machine_moves(&moves);
    VECTOR_EACH (move, moves) {
        if (!(threads & sleep_bit(*move))) continue;
        Sleeper sleeper = {FOOTPRINT_ALL, move->thread};
        if (is_marked(engine, level)) {
            move->is_reduced = true;
            search_repeat(*move);
            sleeper.footprint = machine_last_step();
            machine_undo(&VECTOR_LAST(engine->marks));
            search.path.count--;
            if (footprint_is_all(sleeper.footprint)) continue;
        }
        VECTOR_PUSH(engine->sleepers, sleeper);
    }
    level->sleepers_end = (uint32_t)engine->sleepers.count;
}

static bool run_up_to(const DepthFirst *engine, const Level *level) {
    while (search.path.count < level->depth) {
        Stop stop = search_repeat(engine->path.items[search.path.count]);
        if (!stop_continues(stop) && stop != STOP_RACE) return false;
    }
    return level->outline == machine_outline();
}

// Runs the path again through the levels from `first` on. The machine must be on it, no further than that level.
static void retrace(DepthFirst *engine, size_t first) {
    static VECTOR(uint32_t) asleep;
    asleep.count = engine->dive = 0;
    for (size_t i = first; i < engine->levels.count; i++)
        VECTOR_PUSH(asleep, depth_first_sleepers(engine, &engine->levels.items[i]));
    engine->sleepers.count = first_sleeper(engine, first);
    engine->is_on_top = true;
    for (size_t i = first; i < engine->levels.count; i++) {
        Level *level = &engine->levels.items[i];
        if (!run_up_to(engine, level)) {
            board->workers[search.worker].partial_paths++;
            board_note_incomplete("the program went another way when a path was run again");
            engine->levels.count = i;
            engine->is_on_top = false;
            return;
        }
        level->has_choice = open_count(level);
        mark_if_due(engine, level, i + LEVELS_PER_MARK >= engine->levels.count);
        put_to_sleep(engine, level, asleep.items[i - first]);
    }
}

// Takes the machine to the last level, unless the path goes another way now.
static void return_to_top(DepthFirst *engine) {
    const Level *top = &VECTOR_LAST(engine->levels), *marked = top;
    while (marked > engine->levels.items && !is_marked(engine, marked)) marked--;
    bool has_mark = is_marked(engine, marked);
    if (has_mark) {
        machine_undo(&engine->marks.items[marked->marks_end - 1]);
        search.path.count = marked->depth;
    } else {
        search_rewind(engine);
    }
    engine->is_on_top = true;
    engine->dive = 0;
    if (UNLIKELY(marked != top || !has_mark)) retrace(engine, (size_t)(marked - engine->levels.items) + has_mark);
    search.counts->backtracks++;
    NOTIFY(search.observer, backtracked, search.path.count);
}

// Nothing comes back to a state with one move, so the next takes its place, with the sleepers that were passed on.
static void drop_top_level(DepthFirst *engine) {
    size_t from = VECTOR_POP(engine->levels).sleepers_end, to = first_sleeper(engine, engine->levels.count);
    while (from < engine->sleepers.count) engine->sleepers.items[to++] = engine->sleepers.items[from++];
    engine->sleepers.count = to;
}

static void explore_next(DepthFirst *engine, Level *level) {
    Alternative *alternative = &engine->alternatives.items[level->next_alternative];
    Move taken = alternative->move;
    if (alternative->move.choice < alternative->last_choice)
        alternative->move.choice++;
    else
        level->next_alternative++;
    engine->path.count = level->depth;
    VECTOR_PUSH(engine->path, taken);
    uint64_t parent = machine_fingerprint().low;
    bool goes_on = search_advance(taken);
    uint32_t asleep = engine->has_sleep_sets ? pass_sleepers_on(engine, level, taken) : 0;
    int preemptions = level->preemptions + alternative->preempts;
    if (!level->has_choice) drop_top_level(engine);
    if (engine->bound != UNBOUNDED) {
        engine->is_on_top = goes_on && enter_bounded(engine, preemptions);
        return;
    }
    if (!goes_on) search_note_end(parent);
    engine->is_on_top = goes_on && enter(engine, parent, asleep);
}

// Takes the machine to the last level that has a move left, and gives that; or NULL.
static Level *open_level(DepthFirst *engine) {
    while (engine->levels.count) {
        Level *level = &VECTOR_LAST(engine->levels);
        if (!open_count(level)) {
            engine->levels.count--;
            engine->is_on_top = false;
        } else if (engine->is_on_top) {
            return level;
        } else {
            if (engine->shallowest_return == SIZE_MAX) engine->first_depth = engine->path.count;
            if (level->depth < engine->shallowest_return) engine->shallowest_return = level->depth;
            return_to_top(engine);
        }
    }
    return NULL;
}

bool depth_first_run(DepthFirst *engine, uint64_t until) {
    if (search.driver != engine && engine->levels.count) {
        uint64_t before = search.work;
        search_rewind(engine);
        retrace(engine, 0);
        until += search.work - before;
    }
    for (Level *level; search.work < until && !board_halted() && (level = open_level(engine));)
        explore_next(engine, level);
    return engine->levels.count;
}

bool depth_first_set_aside(DepthFirst *engine) {
    if (search.driver != engine || !open_level(engine)) return false;
    machine_set_path_aside(&search.root);
    return true;
}

void depth_first_take_up(DepthFirst *engine) {
    machine_take_up_path(&search.root);
    search.path.count = VECTOR_LAST(engine->levels).depth;
    memcpy(search.path.items, engine->path.items, search.path.count * sizeof(Move));
    search.driver = engine;
}

bool depth_first_is_stuck(const DepthFirst *engine) { return engine->shallowest_return > engine->first_depth / 4 * 3; }

uint64_t depth_first_bytes(const DepthFirst *engine) {
    return engine->levels.count * sizeof(Level) + engine->marks.count * sizeof(Mark) +
           engine->alternatives.count * sizeof(Alternative) + engine->sleepers.count * sizeof(Sleeper) +
           2 * engine->path.count * sizeof(Move) +
           (engine->bound == UNBOUNDED ? narrowed.states.count * sizeof(PathState) : 0);
}

void depth_first_free(DepthFirst *engine) {
    VECTOR_FREE(engine->path);
    VECTOR_FREE(engine->marks);
    VECTOR_FREE(engine->levels);
    VECTOR_FREE(engine->alternatives);
    VECTOR_FREE(engine->sleepers);
}
