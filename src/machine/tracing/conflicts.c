#include "machine/tracing/conflicts.h"

#include "base/map.h"
#include "machine/labels.h"

// Past this, earlier contacts are forgotten, and a call may be told whole though it was cut into.
enum { MOST_CELLS = 1 << 16 };

typedef struct {
    uint32_t stint, thread; // the former from 1
    Callers callers;
} Visit;

// The latest of one kind at a cell, and the latest by a thread other than that one's.
typedef struct {
    Visit latest, other;
} Visits;

static struct {
    uint32_t stint, thread;
    Map positions; // in `visits`, from 1, by contact
    VECTOR(Visits) visits;
    Map communicating;
} contacts;

void conflicts_forget_visits(void) {
    map_free(&contacts.positions);
    VECTOR_FREE(contacts.visits);
}

void conflicts_forget_calls(void) { map_free(&contacts.communicating); }

uint32_t conflicts_begin_step(const Thread *thread) {
    contacts.stint += !contacts.stint || contacts.thread != thread->index;
    contacts.thread = thread->index;
    return contacts.stint;
}

Contact contact_of(Touch touch, uint32_t offset) {
    uint32_t cell = touch.mode & ACCESS_KEYED ? ~offset : offset / CELL_SIZE;
    return (uint64_t)object_serial(touch.object) << 33 | (uint64_t)cell << 1 | ((touch.mode & ACCESS_WRITE) != 0);
}

// Of stint 0 if there is none.
static Visit visit_by_others(Contact contact) {
    uint64_t position = map_get(&contacts.positions, contact);
    if (!position) return (Visit){0};
    const Visits *visits = &contacts.visits.items[position - 1];
    return visits->latest.thread == contacts.thread ? visits->other : visits->latest;
}

static Visit rival_write(Contact contact) { return visit_by_others(contact | 1); }
static Visit rival_read(Contact contact) { return contact & 1 ? visit_by_others(contact - 1) : (Visit){0}; }

bool conflicts_since(Contact contact, uint32_t stint) {
    return rival_write(contact).stint > stint || rival_read(contact).stint > stint;
}

static void mark(Callers callers) {
    if (callers.own) *map_slot(&contacts.communicating, callers.own) = true;
    if (callers.library) *map_slot(&contacts.communicating, callers.library) = true;
}

void conflicts_note(Contact contact, Callers callers) {
    Visit write = rival_write(contact), read = rival_read(contact);
    mark(write.callers);
    mark(read.callers);
    if (write.stint || read.stint) mark(callers);
    if (contacts.visits.count == MOST_CELLS) conflicts_forget_visits();
    uint64_t *position = map_slot(&contacts.positions, contact);
    if (!*position) VECTOR_PUSH(contacts.visits, (Visits){0}), *position = contacts.visits.count;
    Visits *visits = &contacts.visits.items[*position - 1];
    if (visits->latest.thread != contacts.thread) visits->other = visits->latest;
    visits->latest = (Visit){contacts.stint, contacts.thread, callers};
}

bool call_communicates(uint32_t call) { return map_get(&contacts.communicating, call); }
