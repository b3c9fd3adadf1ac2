#include "runtime/reduction/weak_places.h"

#include "runtime/assumptions.h"
#include "runtime/memory/reach.h"
#include "runtime/ordering/trust.h"
#include "runtime/ordering/weak_access.h"
#include "runtime/reduction/lessons.h"

enum { RECENT_LESSONS = 1 << 12, IN_FORCE = 1, RECENT_CLASSES = 1 << 8 };

// Lessons with their answer in place of the lowest bit.
static uint64_t recent[RECENT_LESSONS];

static struct {
    const Class *class;
    bool is_weak;
} recent_classes[RECENT_CLASSES];

static bool has_unordered_access, has_race, lacks_lessons;

void weak_begin_round(void) {
    has_race = lesson_is_noted(lesson_about(LESSON_RACE, 0));
    lacks_lessons = false;
    if (!(vm.facts & FACT_WEAK_MEMORY)) return;
    memset(recent, 0, sizeof recent);
    memset(recent_classes, 0, sizeof recent_classes);
}

static bool holds(LessonKind kind, uint64_t subject) {
    uint64_t lesson = lesson_about(kind, subject), *entry = &recent[lesson >> 32 & (RECENT_LESSONS - 1)];
    if ((*entry | IN_FORCE) != lesson) *entry = lesson - !lesson_is_in_force(lesson);
    return *entry & IN_FORCE;
}

static void learn(LessonKind kind, uint64_t subject, bool is_news) {
    if (!holds(kind, subject)) lesson_note(lesson_about(kind, subject), is_news);
}

static uint64_t key_of_object(Ref object) {
    bool has_fixed_address = object < vm.origin_top && !is_permanent(object);
    return hash_pair(class_of(object)->id, has_fixed_address ? ~(uint64_t)object : header_of(object)->origin);
}

uint64_t weak_key_of_variable(Ref object, uint32_t offset) { return hash_pair(key_of_object(object), offset); }

bool weak_class(const Class *class) {
    __typeof__(&recent_classes[0]) entry = &recent_classes[class->id % RECENT_CLASSES];
    if (UNLIKELY(entry->class != class)) entry->class = class, entry->is_weak = holds(LESSON_WEAK_CLASS, class->id);
    return entry->is_weak;
}

bool weak_object(Ref object) { return holds(LESSON_WEAK_OBJECT, key_of_object(object)); }

bool weak_variable(Ref object, uint32_t offset) {
    return holds(LESSON_WEAK_VARIABLE, weak_key_of_variable(object, offset));
}

bool weak_variable_is_late(Ref object, uint32_t offset) {
    return holds(LESSON_LATE_VARIABLE, weak_key_of_variable(object, offset));
}

bool weak_from_birth(Ref object) {
    return weak_class(class_of(object)) && holds(LESSON_WEAK_FROM_BIRTH, key_of_object(object));
}

static uint64_t start_after(uint32_t parent_name, uint32_t children) { return (uint64_t)parent_name << 32 | children; }

bool weak_may_be_used_by(const Thread *thread, Ref object, uint64_t variable_key) {
    const ThreadState *state = &thread->state;
    return holds(LESSON_WEAK_USE, hash_pair(variable_key, state->name)) ||
           holds(LESSON_WEAK_USE, hash_pair(key_of_object(object), state->name)) ||
           holds(LESSON_STARTS_THREAD, start_after(state->name, state->child_count));
}

// Any of a kin might have done it in this one's place.
static void note_use(const Thread *thread, uint64_t key, bool is_news) {
    learn(LESSON_WEAK_USE, hash_pair(key, thread->state.name), is_news);
    for (uint32_t i = 0; thread->state.kin && i < vm.state.thread_count; i++) {
        const ThreadState *other = &vm.threads[i]->state;
        if (other->kin == thread->state.kin) learn(LESSON_WEAK_USE, hash_pair(key, other->name), is_news);
    }
}

static void note_object(Ref object) {
    learn(LESSON_WEAK_OBJECT, key_of_object(object), true);
    learn(LESSON_WEAK_CLASS, class_of(object)->id, true);
}

static bool races_with(Touch access, const Thread *other) {
    const Pending *pending = &other->state.pending;
    bool is_range = pending->kind == ACTION_BULK_ACCESS; // whose end is not kept
    return pending->object == access.object && (pending->kind == ACTION_ACCESS || is_range) &&
           (pending->is_write || access.mode & ACCESS_WRITE) &&
           !(pending->is_volatile && access_is_volatile(access.mode)) &&
           pending->offset < access.offset + access.size &&
           (is_range || access.offset < pending->offset + pending->size);
}

static void look_for_race(const Thread *thread, Touch access) {
    FOR_EACH_LIVE (i) {
        const Thread *other = vm.threads[i];
        if (other == thread || !races_with(access, other)) continue;
        // The library's own half of a race cannot be stale, nor be missed.
        if (trust_of_thread(thread) != TRUST_NONE || trust_of_thread(other) != TRUST_NONE) continue;
        lesson_note(lesson_about(LESSON_RACE, 0), false);
        has_race = true;
        return;
    }
}

bool weak_needs_rest(const Thread *thread, Touch access) {
    if (access_is_volatile(access.mode)) return false;
    Trust trust = trust_of_thread(thread);
    if (trust == TRUST_CURRENT && !(thread_top(thread)->flags & FRAME_SECTION))
        assumption_note(ASSUMES_HARMLESS_JDK_RACES);
    has_unordered_access |= trust == TRUST_NONE;
    return trust == TRUST_NONE;
}

// Of several volatile writes in a row, each is late if the next is.
static void look_for_late_write(Thread *thread, Touch access, uint64_t key) {
    uint64_t *last = &thread->state.last_volatile;
    bool is_volatile = access_is_volatile(access.mode);
    bool only_writes = (access.mode & (ACCESS_WRITE | ACCESS_UPDATES)) == ACCESS_WRITE;
    if (*last && only_writes && (is_volatile ? holds(LESSON_LATE_VARIABLE, key) : !(access.mode & ACCESS_RELEASES)))
        learn(LESSON_LATE_VARIABLE, *last, true);
    if (is_volatile || access.mode & ACCESS_UPDATES) *last = only_writes ? key : 0;
    if (is_volatile && !only_writes && thread->state.has_raced) learn(LESSON_LATE_VARIABLE, key, true);
    if (is_volatile && only_writes) thread->state.has_raced = false;
}

void weak_note_access(Thread *thread, Touch access) {
    if (!(vm.facts & FACT_WEAK_MEMORY)) {
        if (has_unordered_access && !has_race) look_for_race(thread, access);
        return;
    }
    if (!object_is_shared(access.object) || trust_of_thread(thread) != TRUST_NONE) return;
    uint64_t key = weak_key_of_variable(access.object, access.offset);
    look_for_late_write(thread, access, key);
    if (!access_is_volatile(access.mode) || holds(LESSON_LATE_VARIABLE, key)) {
        learn(LESSON_WEAK_VARIABLE, key, true);
        note_object(access.object);
    }
    note_use(thread, key, holds(LESSON_WEAK_VARIABLE, key));
    uint64_t whole = key_of_object(access.object);
    bool is_mixed = access.size != size_of_variable((Variable){access.object, access.offset});
    if (is_mixed) learn(LESSON_MIXED_SIZES, whole, weak_object(access.object));
    if (holds(LESSON_MIXED_SIZES, whole)) note_use(thread, whole, weak_object(access.object));
}

void weak_note_use_of_object(const Thread *thread, Ref object) { note_use(thread, key_of_object(object), true); }

void weak_note_racy_reference(const Thread *thread, Ref reference) {
    Map reached = {0};
    objects_find_reachable(reference, vm.origin_top, &reached);
    for (size_t i = 0; i < reached.capacity; i++) {
        Ref object = (Ref)reached.entries[i].key;
        if (!object || weak_from_birth(object)) continue;
        learn(LESSON_WEAK_FROM_BIRTH, key_of_object(object), true);
        note_object(object);
        if (object == reference) weak_note_use_of_object(thread, object);
        lacks_lessons = true;
    }
    map_free(&reached);
}

void weak_note_start(const Thread *child) {
    learn(LESSON_STARTS_THREAD, start_after(child->state.parent_name, child->state.ordinal), true);
}

bool weak_has_one_value(Ref object, uint32_t offset) {
    return !holds(LESSON_MANY_VALUES, weak_key_of_variable(object, offset));
}

void weak_note_other_value(Ref object, uint32_t offset) {
    learn(LESSON_MANY_VALUES, weak_key_of_variable(object, offset), true);
}

bool weak_may_skip_edges(void) { return !vm.needs_real_paths && !holds(LESSON_EDGES_MATTER, 0); }

void weak_demand_edges(void) {
    learn(LESSON_EDGES_MATTER, 0, true);
    lacks_lessons = true;
}

bool weak_has_race(void) { return lesson_is_noted(lesson_about(LESSON_RACE, 0)); }
bool weak_lacks_lessons(void) { return lacks_lessons; }
