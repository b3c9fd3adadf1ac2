#include "check/common/branching.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/shared_memory.h"
#include "machine/labels.h"
#include "machine/machine.h"
#include "runtime/classes/application.h"

#include <stdio.h>

enum { MOST_LINES = 1 << 10, STATES_PER_WEIGHT = 64, GREATEST_WEIGHT = 1021 };

// Lines past the limit count only in the total.
static struct {
    atomic_flag lock;
    double total;
    unsigned count;
    uint64_t keys[MOST_LINES];
    BranchingLine lines[MOST_LINES]; // with weights for shares
} * tally;

// This process's samples, which it has yet to turn into text. A search that ends soon never needs to.
typedef struct {
    Frame frame;
    double branches;
} Sample;

static VECTOR(Sample) samples;
static Map sample_numbers; // by instruction, from 1
static uint64_t weight;

void branching_open(void) { tally = reserve_shared_pages(sizeof *tally); }

bool branching_is_sampled(void) {
    static uint64_t states, next;
    if (LIKELY(states++ < next)) return false;
    weight = 1 + states / STATES_PER_WEIGHT < GREATEST_WEIGHT ? 1 + states / STATES_PER_WEIGHT : GREATEST_WEIGHT;
    next = states + hash_word(states) % (2 * weight - 1);
    return true;
}

static int rank_of(const Method *method) {
    static Map ranks;
    if (method->is_hidden || method->owner->in_jdk) return !method->is_hidden;
    uint64_t *rank = map_slot(&ranks, handle_of(method->owner));
    if (!*rank) *rank = is_platform(method->owner) ? 1 : 2U + class_is_of_application(method->owner);
    return (int)*rank;
}

// The innermost in the user's own code, else in a library's; a worker that is between tasks has only the JDK's.
static const Frame *telling_frame(const Thread *thread) {
    const Frame *best = thread_top(thread);
    int best_rank = 0;
    for (const Frame *frame = thread_top(thread); frame >= thread->frames; frame--) {
        int rank = rank_of(frame->method);
        if (rank > best_rank) best = frame, best_rank = rank;
    }
    return best;
}

static BranchingLine *line_for(Place place) {
    uint64_t key = hash_pair(hash_pair(hash_text(place.class_name), hash_text(place.method)), (uint64_t)place.line);
    for (unsigned i = 0; i < tally->count; i++) {
        if (tally->keys[i] == key) return &tally->lines[i];
    }
    if (tally->count == MOST_LINES) return NULL;
    BranchingLine *line = &tally->lines[tally->count];
    (void)snprintf(line->class_name, sizeof line->class_name, "%s", place.class_name);
    (void)snprintf(line->method, sizeof line->method, "%s", place.method);
    (void)snprintf(line->file, sizeof line->file, "%s", place.file ? place.file : "");
    line->line = place.line;
    tally->keys[tally->count++] = key;
    return line;
}

// All of a state's moves but one are branches.
void branching_note(unsigned thread, size_t move_count) {
    double moves = machine_choice_count() ? machine_choice_count() : (double)move_count;
    const Frame *frame = telling_frame(vm.threads[thread]);
    uint64_t *number = map_slot(&sample_numbers, handle_of(frame->at));
    if (!*number) {
        VECTOR_PUSH(samples, (Sample){*frame});
        *number = samples.count;
    }
    samples.items[*number - 1].branches += (double)weight * (moves - 1) / (double)move_count;
}

void branching_publish(void) {
    VECTOR_EACH (sample, samples) {
        if (!sample->branches) continue;
        Place place = place_of_frame(&sample->frame);
        spin_lock(&tally->lock);
        BranchingLine *line = line_for(place);
        if (line) line->share += sample->branches;
        tally->total += sample->branches;
        spin_unlock(&tally->lock);
        sample->branches = 0;
    }
}

static int compare_shares(const void *first, const void *second) {
    double one = ((const BranchingLine *)first)->share, other = ((const BranchingLine *)second)->share;
    return (one < other) - (one > other);
}

void branching_conclude(Result *result) {
    qsort(tally->lines, tally->count, sizeof tally->lines[0], compare_shares);
    for (unsigned i = 0; i < tally->count && i < MOST_BRANCHING_LINES && tally->total > 0; i++) {
        result->branching[i] = tally->lines[i];
        result->branching[i].share /= tally->total;
        result->branching_count++;
    }
}
