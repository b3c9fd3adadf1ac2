// The gate's first half: lets the search learn from an action's touches, and adds up what it knows of them.
#pragma once

#include "runtime/observers.h"
#include "runtime/reduction/commuting.h"
#include "runtime/reduction/rivals.h"

// What the touches of one action add up to.
typedef struct {
    bool is_visible, is_contended;
    bool is_opaque; // see Gate
    Footprint footprint;
} Survey;

static inline void survey_contended(const Thread *thread, Touch touch, uint32_t cell, Promotion promotion,
                                    Survey *survey) {
    Footprint footprint = footprint_of_cell(touch.object + cell * CELL_SIZE, touch.mode & ACCESS_WRITE);
    if (UNLIKELY(contacts.is_on)) rivals_note_contact(thread, touch.object, cell, touch.mode, footprint);
    footprint_add(touch.mode & ACCESS_ON_ARRIVAL ? &gate.footprint : &survey->footprint, footprint);
    survey->is_contended = true;
    if (!claim_switch_point(thread, promotion, &gate.fused_step)) return;
    survey->is_visible = true;
    if (touch.mode & ACCESS_APART) action_separate();
}

static inline void survey_key(const Thread *thread, Touch touch, Survey *survey) {
    uint32_t cell = FIRST_KEY_CELL + touch.offset;
    Promotion promotion = discipline_note_location(thread, touch.object, cell, mode_in_section(thread, touch.mode));
    if (promotion) survey_contended(thread, touch, cell, promotion, survey);
}

static inline void survey_cell(const Thread *thread, Touch touch, uint32_t offset, Survey *survey) {
    bool is_write = touch.mode & ACCESS_WRITE;
    if (UNLIKELY(observers.want_synchronisation) && touch.mode & (ACCESS_SYNCHRONISING | ACCESS_UNPROTECTED))
        OBSERVERS_TELL(synchronises, thread, touch.object + offset, is_write);
    // A release is no scheduling point, so whoever it lets go must get a turn before this thread's next action.
    if (UNLIKELY(touch.mode & ACCESS_QUIET) && is_write && vm.reducing) {
        gate.has_free_point = false;
        if (!(thread_top(thread)->flags & FRAME_SECTION)) action_end_fused_step();
    }
    Promotion promotion = visibility_of_cell(thread, touch.object, offset, touch.mode);
    if (UNLIKELY(promotion)) survey_contended(thread, touch, offset / CELL_SIZE, promotion, survey);
}

static inline void survey_touch(const Thread *thread, Touch touch, Survey *survey) {
    if (!action_may_be_seen(touch.object)) return;
    if (UNLIKELY(touch.mode & ACCESS_KEYED)) {
        survey_key(thread, touch, survey);
        return;
    }
    INVARIANT(touch.object && touch.offset + touch.size <= object_size(touch.object));
    if (touch.mode & ACCESS_UNLEARNED) {
        survey->is_opaque = true;
        footprint_add(&survey->footprint, footprint_of_cell(touch.object + touch.offset, touch.mode & ACCESS_WRITE));
        return;
    }
    uint32_t offset = touch.offset - touch.offset % CELL_SIZE;
    survey_cell(thread, touch, offset, survey);
    while ((offset += CELL_SIZE) < touch.offset + touch.size) {
        if (offset >= TAIL_OFFSET && tail_is_invisible(thread, touch.object, touch.mode)) return;
        survey_cell(thread, touch, offset, survey);
    }
}

static inline Survey survey_action(const Thread *thread, const Action *action) {
    Survey survey = {action->visibility == VISIBLE_ALWAYS};
    for (unsigned i = 0; i < action->touch_count && action_has_threads(); i++)
        survey_touch(thread, action->touches[i], &survey);
    if (action->visibility == VISIBLE_UNLESS_FUSED && !survey.is_visible)
        survey.is_visible = claim_switch_point(thread, PROMOTED_SECTIONS, &gate.fused_step);
    survey.is_opaque |= action->visibility != VISIBLE_IF_CONTENDED && action->kind != ACTION_GLANCE;
    return survey;
}
