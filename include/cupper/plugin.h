// The interface for cupper's plug-ins: listeners, properties, choice generators, natives and replaced instructions.
//
// A plug-in is a shared object that defines `const CupperPlugin cupper_plugin`, and links against nothing of cupper's.
// Later versions only append to these structures and enumerations. Pointers given to a callback last until it
// returns, except the names of classes, members and files, which last for ever.
#ifndef CUPPER_PLUGIN_H
#define CUPPER_PLUGIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CUPPER_PLUGIN_VERSION 1

// An object of the program, or 0 for null. Valid until the callback returns.
typedef uint32_t CupperObject;

typedef struct {
    char type; // a descriptor's letter: one of ZBCSIJ, F or D, L for any reference, or 0 for no value
    union {
        int64_t integer;
        double real;
        CupperObject object;
    };
} CupperValue;

typedef struct {
    const char *class_name; // "com.example.Bank$Account"
    const char *method, *descriptor;
    const char *file; // or NULL
    int line;         // or -1
    int position;     // in the bytecode
} CupperPlace;

typedef enum {
    CUPPER_OTHER,
    CUPPER_ADD, // these seven have `operands`
    CUPPER_SUBTRACT,
    CUPPER_MULTIPLY,
    CUPPER_DIVIDE,
    CUPPER_REMAINDER,
    CUPPER_NEGATE,
    CUPPER_COMPARE,
    CUPPER_BRANCH, // on a condition; the result is 1 for one way and 0 for the other
    CUPPER_READ,   // the field `member` of `object`, which is 0 for a static one
    CUPPER_WRITE,  // the same, with the value in `operands[0]`
    CUPPER_CALL,   // of `member` on `object`; see `argument`
    CUPPER_RETURN, // `operands[0]`, if there is a value
    CUPPER_THROW,  // `object`
    CUPPER_NEW,    // an instance of `owner`
    CUPPER_LOCK,   // the monitor of `object`
    CUPPER_UNLOCK,
} CupperOperation;

// Loads, stores and stack shuffles are folded into the instructions that use them, so most are never seen.
typedef struct {
    CupperOperation operation;
    const char *mnemonic; // as javap prints it
    CupperPlace place;
    unsigned thread; // 0 is the main thread
    unsigned depth;  // frames on its stack
    CupperValue operands[2];
    CupperValue result; // in `executed`, for arithmetic, branches, reads and new objects
    CupperObject object;
    const char *owner, *member, *descriptor; // for a virtual call, of the method that it selects
} CupperInstruction;

typedef struct {
    uint64_t id, parent; // states are numbered from 1 in each round, and 0 is the start
    uint64_t depth;
    uint64_t instructions; // so far
    unsigned thread;       // the one that moved
    const char *reason;    // for the choice: "LOCK", "getInt", ...
    int32_t choice;        // the alternative of a data choice, else -1
    bool is_new, is_end, is_error;
} CupperState;

// One thing that happened on the way to an error.
typedef struct {
    const char *kind; // "read", "write", "lock", "unlock", "call", "throw" or "choice"
    unsigned thread;
    CupperPlace place;
    const char *subject, *value; // as the reports show them; either may be NULL
} CupperEvent;

typedef struct {
    const char *kind; // "exception", "deadlock", "hang", "exit", "race" or "property"
    const char *name; // of the exception or property, or NULL
    const char *message;
    const char *replay; // the replay file, or NULL
    unsigned thread;    // the one that made the last step
    const CupperEvent *events;
    size_t event_count;
} CupperError;

// What a plug-in can ask of cupper.
typedef struct {
    // The value of a +key=value argument or a key of the .jpf file, or NULL.
    const char *(*setting)(const char *key);
    // The verdict can no longer be "no errors". With `stop` the search ends too.
    void (*incomplete)(bool stop, const char *format, ...) __attribute__((format(printf, 2, 3)));
    // Visits the code of each application class loaded so far. Only `operation`, `mnemonic` and `place` are set.
    void (*each_instruction)(void (*visit)(const CupperInstruction *instruction));

    // These serve the callbacks that watch the program run, and `advanced`.

    // Ends this path with an error.
    void (*fail)(const char *property, const char *format, ...) __attribute__((format(printf, 2, 3)));
    // Ends this path without an error, and without a word in the verdict.
    void (*discard)(void);
    // A variable, 0 at first, that is part of the program's state: backtracking restores it, and matching compares it.
    int64_t (*load)(const char *name);
    void (*store)(const char *name, int64_t value);
    const char *(*class_of)(CupperObject object);
    bool (*is_instance)(CupperObject object, const char *class_name);
    // Has no type if the object has no such field. Threads do not switch here.
    CupperValue (*field)(CupperObject object, const char *name);
    // A string's text in UTF-8, valid until the next call; NULL for anything else.
    const char *(*text)(CupperObject string);
    CupperValue (*string)(const char *text);

    // These serve `instruction`, `executed` and natives.

    // Of a call, from 0, without the receiver. In `executed`, only if the callee has bytecode.
    CupperValue (*argument)(unsigned index);
    // The `value` of that parameter's annotation if it is an int, else of type V; no type without the annotation.
    CupperValue (*annotation)(unsigned index, const char *class_name);

    // This serves `executed` only. It alters the result of arithmetic or a read, the value that was returned to the
    // application, or argument `index` of the application's method that is starting.
    void (*change)(unsigned index, CupperValue value);

    // These serve `instruction` and natives only.

    // Lets other threads run first. False means return now: the callback will come again.
    bool (*switch_point)(void);
    // Each of 0 to `count` - 1 in turn, once for an instruction; threads may switch before it. -1 means return now:
    // the callback will come again.
    int32_t (*choose)(int32_t count, const char *reason);
    // Replaces arithmetic, a read, a write or a call: it does not run, and this is its result.
    void (*give)(CupperValue result);
    // The instruction throws this class instead; no constructor runs. `message` may be NULL.
    void (*throw_new)(const char *class_name, const char *message);
} CupperHost;

// Stands in for a method, native or not, that the application calls. Without `give`, the result is zero.
typedef struct {
    const char *class_name, *method;
    void (*function)(const CupperInstruction *call);
} CupperNative;

// Any callback may be NULL.
typedef struct {
    unsigned version; // CUPPER_PLUGIN_VERSION
    // Before the program starts. Gives NULL, or why the plug-in cannot run.
    const char *(*start)(const CupperHost *host);

    // These watch the application's code, not the JDK's.
    void (*instruction)(const CupperInstruction *instruction); // before it; again if it had to wait
    void (*executed)(const CupperInstruction *instruction);    // once; for a call, as the callee starts
    void (*assigned)(const CupperPlace *place, const char *variable, CupperValue value); // needs javac -g
    void (*caught)(const CupperPlace *handler, CupperObject exception);
    const CupperNative *natives; // ends with a zeroed one

    // These watch the search. It starts again, in a new round, whenever it learns of more places to switch threads.
    void (*round_started)(void);
    void (*advanced)(const CupperState *state);
    void (*backtracked)(uint64_t depth);
    void (*finished)(void);

    // For each error, after the search and in another process: it sees only what `start` has left in variables.
    void (*error_found)(const CupperError *error);

    // Set by a plug-in that changes nothing and finds no errors. It is left out while an error's path is run again.
    bool only_watches;
} CupperPlugin;

extern const CupperPlugin cupper_plugin;

#ifdef __cplusplus
}
#endif

#endif
