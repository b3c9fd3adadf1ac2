#include "runtime/observers.h"

Observers observers;

static void append(const Observer *observer) {
    if (observers.count == MAX_OBSERVERS) fatal("more than %d observers", MAX_OBSERVERS);
    observers.all[observers.count++] = observer;
    observers.want_instructions |= observer->instruction != NULL;
    observers.want_entries |= observer->enters != NULL;
    observers.want_points |= observer->point != NULL;
    observers.want_synchronisation |= observer->synchronises != NULL;
}

void observers_add(const Observer *observer) {
    for (unsigned i = 0; i < observers.count; i++) {
        if (observers.all[i] == observer) return;
    }
    append(observer);
}

void observers_remove(const Observer *observer) {
    Observers before = observers;
    observers = (Observers){0};
    for (unsigned i = 0; i < before.count; i++) {
        if (before.all[i] != observer) append(before.all[i]);
    }
}

Observers observers_mute_steps(void) {
    Observers before = observers;
    observers.want_instructions = observers.want_points = false;
    return before;
}

bool observers_allow_instruction(Thread *thread) {
    for (unsigned i = observers.count; i-- > 0;) {
        if (observers.all[i]->instruction && !observers.all[i]->instruction(thread)) return false;
    }
    return true;
}

bool observers_watch_entry(Thread *thread) {
    bool is_watched = false;
    for (unsigned i = observers.count; i-- > 0;) {
        if (observers.all[i]->enters) is_watched |= observers.all[i]->enters(thread);
    }
    return is_watched;
}

bool observers_end_at_point(Thread *thread, bool ends) {
    for (unsigned i = observers.count; i-- > 0;) {
        if (observers.all[i]->point) ends = observers.all[i]->point(thread, ends);
    }
    return ends;
}

bool observers_excuse_race(const Method *accessor) {
    for (unsigned i = observers.count; i-- > 0;) {
        if (observers.all[i]->excuses_race && observers.all[i]->excuses_race(accessor)) return true;
    }
    return false;
}
