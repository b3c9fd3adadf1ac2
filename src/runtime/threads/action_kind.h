// The kinds of action: all that a thread can rest before.
#pragma once

#include <stdbool.h>

// The groups by which JPF's statistics count scheduling choices.
typedef enum { GROUP_SHARED, GROUP_LOCK, GROUP_SIGNAL, GROUP_THREAD, GROUP_RESCHEDULE } ActionGroup;

// Each with JPF's id for the choice before it, its group, and whether it is global: it may depend on any other action,
// whatever the two touch.
// clang-format off
#define ACTION_KINDS(X) \
    X(NONE,         "TERMINATE",     GROUP_THREAD,     true)  /* the thread has ended */ \
    X(ACCESS,       "SHARED_OBJECT", GROUP_SHARED,     false) /* of one field or element */ \
    X(BULK_ACCESS,  "SHARED_OBJECT", GROUP_SHARED,     false) /* of a range, by a native */ \
    X(FILE,         "SHARED_ARRAY",  GROUP_SHARED,     false) /* on a file, a folder's entry or a descriptor */ \
    X(INITIALISE,   "SHARED_CLASS",  GROUP_SHARED,     false) \
    X(LINK,         "SHARED_CLASS",  GROUP_SHARED,     true)  /* runs a class loader or a bootstrap method */ \
    X(INSPECT,      "SHARED_OBJECT", GROUP_SHARED,     true)  /* looks at other threads, or at whether a task failed */ \
    X(LOCK,         "LOCK",          GROUP_LOCK,       false) /* a monitor, a lock, a permit or an open latch */ \
    X(UNLOCK,       "RELEASE",       GROUP_THREAD,     false) \
    X(WAIT,         "WAIT",          GROUP_SIGNAL,     false) /* enters a wait set, or stays in it */ \
    X(NOTIFY,       "NOTIFY",        GROUP_SIGNAL,     false) \
    X(PARK,         "PARK",          GROUP_SIGNAL,     false) /* for a permit or a future */ \
    X(FOLLOW,       "PARK",          GROUP_SIGNAL,     false) /* a stage with a thread of its own awaits a source */ \
    X(UNPARK,       "UNPARK",        GROUP_SIGNAL,     false) \
    X(START,        "START",         GROUP_THREAD,     false) \
    X(JOIN,         "JOIN",          GROUP_THREAD,     false) \
    X(END,          "TERMINATE",     GROUP_THREAD,     false) /* of the thread */ \
    X(INTERRUPT,    "INTERRUPT",     GROUP_THREAD,     false) \
    X(SUSPEND,      "SUSPEND",       GROUP_THREAD,     true) \
    X(RESUME,       "RESUME",        GROUP_THREAD,     true) \
    X(EXIT,         "TERMINATE",     GROUP_THREAD,     true)  /* may end the program */ \
    X(DISCARD,      "IGNORE",        GROUP_THREAD,     true)  /* ends the path or the search */ \
    X(BEGIN_ATOMIC, "BEGIN_ATOMIC",  GROUP_THREAD,     true) \
    X(FENCE,        "SHARED_OBJECT", GROUP_SHARED,     true)  /* a full one, while memory is weak */ \
    X(BREAK,        "BREAK",         GROUP_THREAD,     true)  /* Verify.breakTransition */ \
    X(CHOICE,       "CHOICE",        GROUP_THREAD,     true)  /* of a value */ \
    X(CLOCK,        "CLOCK",         GROUP_THREAD,     true)  /* a reading moves it, and every deadline with it */ \
    X(GLANCE,       "CLOCK",         GROUP_THREAD,     false) /* a scheduler's reading, which takes no time */ \
    X(INPUT,        "READ",          GROUP_THREAD,     true)  /* waits for the host's standard input */ \
    X(SLEEP,        "SLEEP",         GROUP_RESCHEDULE, false) \
    X(YIELD,        "YIELD",         GROUP_RESCHEDULE, false) \
    X(LOOP_CUT,     "RESCHEDULE",    GROUP_RESCHEDULE, false) /* goes on with a long loop */
// clang-format on

#define ACTION_ENUMERATOR(name, id, group, is_global) ACTION_##name,
typedef enum { ACTION_KINDS(ACTION_ENUMERATOR) } ActionKind;

typedef struct {
    const char *id;
    ActionGroup group;
    bool is_global;
} ActionTraits;

static inline const ActionTraits *action_traits(ActionKind kind) {
#define ACTION_ROW(name, id, group, is_global) {id, group, is_global},
    static const ActionTraits traits[] = {ACTION_KINDS(ACTION_ROW)};
    return &traits[kind];
}
