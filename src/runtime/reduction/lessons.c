#include "runtime/reduction/lessons.h"

#include "base/shared_memory.h"

enum { SLOTS = 1 << 22, MOST_LESSONS = SLOTS / 2, FIRST_SLOTS = 1 << 9 };

// Open addressing in tables of doubling size, each begun when the one before is half full, so that a search with few
// lessons touches few pages. Nothing moves, so readers need no lock.
static struct {
    atomic_flag lock;
    atomic_bool has_news;
    atomic_uint count, in_force; // those up to the latter are
    uint64_t keys[MOST_LESSONS + 1];
    atomic_uint slots[2 * SLOTS];
} * lessons;

void lessons_open(void) {
    if (!lessons) lessons = reserve_shared_pages(sizeof *lessons);
}

// The table of that size holds the numbers up to half of it.
static atomic_uint *slot_in(uint32_t size, uint64_t lesson) {
    for (uint64_t at = lesson >> 1;; at++) {
        atomic_uint *slot = &lessons->slots[size + at % size];
        uint32_t number = *slot;
        if (!number || lessons->keys[number] == lesson) return slot;
    }
}

// From 1, or 0.
static uint32_t number_of(uint64_t lesson) {
    for (uint32_t size = FIRST_SLOTS; lessons; size *= 2) {
        uint32_t number = *slot_in(size, lesson);
        if (number && lessons->keys[number] == lesson) return number;
        if (lessons->count <= size / 2) break;
    }
    return 0;
}

bool lesson_is_noted(uint64_t lesson) { return number_of(lesson); }

bool lesson_is_in_force(uint64_t lesson) {
    uint32_t number = number_of(lesson);
    return number && number <= lessons->in_force;
}

static void add(uint64_t lesson) {
    lessons_open();
    spin_lock(&lessons->lock);
    if (!number_of(lesson)) {
        uint32_t number = lessons->count + 1, size = FIRST_SLOTS;
        if (number > MOST_LESSONS) fatal_out_of_memory("room to track more shared objects");
        while (number > size / 2) size *= 2;
        lessons->keys[number] = lesson;
        *slot_in(size, lesson) = number;
        lessons->count = number;
    }
    spin_unlock(&lessons->lock);
}

void lesson_note(uint64_t lesson, bool is_news) {
    if (!number_of(lesson)) add(lesson);
    if (is_news && !lesson_is_in_force(lesson)) lessons->has_news = true;
}

bool lesson_note_beside(LessonKind own, LessonKind other) {
    lesson_note(lesson_about(own, 0), false);
    return lesson_is_noted(lesson_about(other, 0));
}

const uint64_t *lessons_in_force(size_t *count) {
    *count = lessons->in_force;
    return &lessons->keys[1];
}

bool lessons_have_news(void) { return lessons && lessons->has_news; }

void lessons_apply_news(void) {
    lessons_open();
    lessons->in_force = lessons->count;
    lessons->has_news = false;
}

void lessons_forget(void) {
    lessons_open();
    for (uint32_t size = FIRST_SLOTS; size == FIRST_SLOTS || size / 4 < lessons->count; size *= 2) {
        for (uint32_t i = 0; i < size; i++) lessons->slots[size + i] = 0;
    }
    lessons->count = lessons->in_force = 0;
    lessons->has_news = false;
}

void lessons_pack(Bytes *bytes) {
    lessons_open();
    uint32_t in_force = lessons->in_force, count = lessons->count;
    pack_part(bytes, (Packed){(const uint8_t *)&lessons->keys[1], in_force * sizeof(uint64_t)});
    pack_part(bytes, (Packed){(const uint8_t *)&lessons->keys[1 + in_force], (count - in_force) * sizeof(uint64_t)});
    PACK(bytes, (uint8_t){lessons->has_news});
}

// What another process has just noted may matter beside what this one has, so each such lesson is news.
bool lessons_merge(Packed *packed) {
    Packed old, recent;
    uint8_t has_news = 0;
    if (!unpack_part(packed, &old) || !unpack_part(packed, &recent) || !UNPACK(packed, has_news)) return false;
    lessons_open();
    bool has_recent = lessons->count > lessons->in_force;
    for (uint64_t lesson; UNPACK(&old, lesson);) lesson_note(lesson, has_recent);
    if (!has_recent) lessons->in_force = lessons->count;
    for (uint64_t lesson; UNPACK(&recent, lesson);) lesson_note(lesson, has_recent && !lesson_is_noted(lesson));
    if (has_news) lessons->has_news = true;
    return !old.size && !recent.size;
}
