// What the search has learned of single objects and threads, such as "this map is also used in other ways". A lesson
// is a key, which is noted in one round and is in force from the next on. Workers share them.
#pragma once

#include "base/hash.h"
#include "base/packed.h"

typedef enum {
    LESSON_NO_COMMUTING_CALLS, // of an object
    LESSON_MAP_FILLED,         // by commuting calls; these four are of the whole program
    LESSON_MAP_GROWN,          // likewise
    LESSON_MAP_TRAVERSED,
    LESSON_CHAIN_TRAVERSED, // two keys in one bin
    LESSON_LOOSE_LATCH,     // it is counted down more often than it needs
    LESSON_HAS_TWINS,       // of a kin
    LESSON_TOLD_APART,      // likewise
    LESSON_TIMED_JOIN,
    LESSON_TIME_PASSES,
    LESSON_MORE_TASKS_THAN_WORKERS,
    LESSON_SMALL_POOL_IS_FULL,
    LESSON_TASKS_WAIT,
    LESSON_TASK_HAS_TRACE,
    LESSON_TRACE_IS_READ,
    LESSON_STAGE_THREADS,
    LESSON_REAL_STAGES,
    LESSON_STAGES_IN_COMMON_POOL,
    LESSON_REAL_COMMON_POOL,
    LESSON_CAST_FAILS_IN_RETRY,
    LESSON_IMPURE_UPDATE,
    LESSON_SHARED_KEY_PLACED, // its identity hash depends on which thread asks first
    LESSON_ADDITIONS_ORDER,   // on an object: they pass on what threads know
    LESSON_EDGES_MATTER,      // an error has come after action_skips_edge
    LESSON_RACE,              // the rest are in weak_places.h
    LESSON_WEAK_CLASS = 256,  // replay files hold these, so their numbers must stay
    LESSON_WEAK_OBJECT,
    LESSON_WEAK_VARIABLE,
    LESSON_WEAK_FROM_BIRTH,
    LESSON_LATE_VARIABLE,
    LESSON_MANY_VALUES,
    LESSON_WEAK_USE,
    LESSON_STARTS_THREAD,
    LESSON_MIXED_SIZES,
} LessonKind;

// `subject` names what it is about, the same in every process; 0 for the whole program.
static inline uint64_t lesson_about(LessonKind kind, uint64_t subject) { return hash_pair(kind, subject) | 1; }

bool lesson_is_in_force(uint64_t lesson);

// Also if it was noted only in this round.
bool lesson_is_noted(uint64_t lesson);

// With `is_news`, a round in which the lesson is not yet in force proves nothing.
void lesson_note(uint64_t lesson, bool is_news);

// For two lessons of the whole program that matter only together. Notes `own`, and gives whether `other` is noted too.
bool lesson_note_beside(LessonKind own, LessonKind other);

bool lessons_have_news(void);

// Gives those that are in force.
const uint64_t *lessons_in_force(size_t *count);

// As in discipline.h.
void lessons_open(void);
void lessons_apply_news(void);
void lessons_forget(void);
void lessons_pack(Bytes *bytes);
bool lessons_merge(Packed *packed);
