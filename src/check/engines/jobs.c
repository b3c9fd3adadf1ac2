#include "check/engines/jobs.h"

#include "check/common/search.h"

// In a job, each is followed by the moves that lead to it from the one before, and by its alternatives.
typedef struct {
    uint64_t outline, move_count;
    uint32_t asleep, alternative_count;
} JobLevel;

static void pack_level(const DepthFirst *engine, const Level *level, Bytes *job) {
    size_t from = level == engine->levels.items ? 0 : level[-1].depth;
    JobLevel packed = {level->outline, level->depth - from, depth_first_sleepers(engine, level), open_count(level)};
    PACK(job, packed);
    bytes_append(job, engine->path.items + from, packed.move_count * sizeof(Move));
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

static bool unpack_level(Packed *job, JobLevel *level, Packed *moves, Packed *alternatives) {
    return UNPACK(job, *level) && level->move_count <= job->size &&
           unpack_span(job, level->move_count * sizeof(Move), moves) &&
           unpack_span(job, level->alternative_count * sizeof(Alternative), alternatives);
}

bool depth_first_is_job(Packed job) {
    while (job.size) {
        if (!unpack_level(&job, &(JobLevel){0}, &(Packed){0}, &(Packed){0})) return false;
    }
    return true;
}

void depth_first_load(DepthFirst *engine, const Bytes *job) {
    engine->levels.count = engine->alternatives.count = engine->sleepers.count = engine->path.count = 0;
    JobLevel given;
    for (Packed rest = packed_of(job), moves, alternatives; unpack_level(&rest, &given, &moves, &alternatives);) {
        for (Move next; UNPACK(&moves, next);) VECTOR_PUSH(engine->path, next);
        Level level = {
            .outline = given.outline, .depth = engine->path.count, .next_alternative = engine->alternatives.count};
        for (Alternative next; UNPACK(&alternatives, next);) VECTOR_PUSH(engine->alternatives, next);
        for (uint32_t rest_asleep = given.asleep; rest_asleep; rest_asleep &= rest_asleep - 1)
            VECTOR_PUSH(engine->sleepers, (Sleeper){FOOTPRINT_ALL, (uint32_t)__builtin_ctz(rest_asleep)});
        level.alternatives_end = engine->alternatives.count;
        level.sleepers_end = engine->sleepers.count;
        VECTOR_PUSH(engine->levels, level);
    }
    engine->is_loaded = true;
    search.driver = NULL;
}
