// The list of those who watch the machine run: tracers, plug-ins, recorders and parts of the searches.
#pragma once

#include "runtime/vm.h"

typedef struct {
    enum { TIME_SLEPT, TIME_TIMED_OUT, TIME_OVERRUNS, TIME_PASSES } kind;
    int64_t duration, stall; // in nanoseconds
} TimeEvent;

struct Action;
struct WeakEvent;

// Any member may be NULL. The observer that was added last is told first.
typedef struct Observer {
    // Before every instruction, with the top frame up to date. False means that it changed the thread (threw, stopped
    // or moved on): the instruction does not run, and no further observer is told.
    bool (*instruction)(Thread *thread);
    // A frame has been pushed, and has yet to run. It may stop the machine. Unless it gives true, the method's later
    // calls may go unseen.
    bool (*enters)(Thread *thread);
    // At every scheduling point, visible or not. Gives whether the transition ends there, which it would if `ends`.
    bool (*point)(Thread *thread, bool ends);
    // An action has passed the gate. It is told of all only while some observer wants points and some instructions.
    void (*acts)(const Thread *thread, const struct Action *action);
    // The thread's exception is about to leave the top frame's instruction.
    void (*throws)(const Thread *thread);
    // An exception has reached a handler, whose frame is now the top one.
    void (*caught)(Thread *thread, Ref exception);
    // Of each object that the collector keeps, in address order.
    void (*moved)(Ref from, Ref to, uint32_t size);
    // A collection is over. What lay at or above `top`, and has not moved, is dead.
    void (*collected)(Ref top);
    // Names the objects that the collector must keep for the observer's sake, though the guest may not reach them.
    void (*keeps)(void (*keep)(Ref object));
    // A young object is about to get its identity hash, so the tallies of memory/identity.h must be up to date.
    void (*hashes_identity)(Ref object);
    // A class's initialiser is about to run.
    void (*initialises)(Class *class);
    // Of each action on a shared lock, volatile or atomic. One that has to wait is told again.
    void (*synchronises)(const Thread *thread, uint32_t address, bool releases);
    // Whether a data race with an access by this method is to be passed over.
    bool (*excuses_race)(const Method *accessor);
    // The clock has moved, or a wait has expired. It is told only while some observer wants instructions.
    void (*time_passes)(const Thread *thread, TimeEvent event);
    // The thread has used a socket or a pipe, as in "sends 2 bytes to port 80". It is told under the same condition.
    void (*communicates)(const Thread *thread, const char *text);
    // It reads or writes a weak variable (runtime/ordering/weak_access.h). It is told under the same condition.
    void (*accesses_weakly)(const Thread *thread, const struct WeakEvent *event);
    // A replay has come to its error, which is yet to be described. STOP_SWITCH is a deadlock.
    void (*ends_in_error)(Stop stop);
} Observer;

enum { MAX_OBSERVERS = 8 };

typedef struct {
    const Observer *all[MAX_OBSERVERS];
    unsigned count;
    // Whether any has that member, for the machine's fast paths.
    bool want_instructions, want_entries, want_points, want_synchronisation;
} Observers;

extern Observers observers;

// Adding one twice, or removing one that is absent, does nothing. It must stay at its address meanwhile.
void observers_add(const Observer *observer);
void observers_remove(const Observer *observer);

// For steps that are no part of any path: nobody hears of instructions and points until `observers` is set back.
Observers observers_mute_steps(void);

bool observers_allow_instruction(Thread *thread);
bool observers_watch_entry(Thread *thread);
bool observers_end_at_point(Thread *thread, bool ends);
bool observers_excuse_race(const Method *accessor);

#define OBSERVERS_TELL(member, ...)                                                    \
    do {                                                                               \
        for (unsigned told = observers.count; told-- > 0;) {                           \
            if (observers.all[told]->member) observers.all[told]->member(__VA_ARGS__); \
        }                                                                              \
    } while (0)
