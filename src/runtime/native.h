// C code in place of a Java method, whether that is declared native or not.
//
// A native has no frame and never re-enters the interpreter. It asks the scheduler before it has any effect, and
// leaves its arguments alone unless it completes or hands over, since it may be called again.
#pragma once

#include "runtime/classes/loader.h"
#include "runtime/classes/mirror.h"
#include "runtime/memory/access.h"
#include "runtime/memory/guest_string.h"
#include "runtime/threads/exception.h"
#include "runtime/threads/guard.h"

typedef enum {
    NATIVE_PENDING,  // did not complete: it threw, stopped the machine or pushed a frame. Equal to false.
    NATIVE_DONE,     // equal to true
    NATIVE_DECLINED, // the method's own bytecode is to run
} NativeStatus;

typedef struct {
    Thread *thread;
    Method *method;
    Slot *arguments; // the receiver first; a long or double takes two
    Slot result;
} Call;

// Sets of the JDK's releases.
enum { JDK_17 = 1, JDK_21 = 2, JDK_25 = 4, UNTIL_21 = JDK_17 | JDK_21, SINCE_21 = JDK_21 | JDK_25 };

static inline unsigned release_in_use(void) {
    return vm.jdk.release == 17 ? JDK_17 : vm.jdk.release == 21 ? JDK_21 : JDK_25;
}

// An update, 21.0.2, rewrote the transfer and synchronous queues. Each JDK is in one of these sets too.
enum { OLD_QUEUES = 8, NEW_QUEUES = 16 };

// In place of a class's name: the method of every class, the program's too. The signature must be whole.
#define ANY_CLASS "*"

typedef struct {
    const char *class_name;
    const char *signature; // "name" for every overload, or "name(" and as much of the descriptor as is needed; or "*"
    NativeStatus (*function)(Call *call);
    const char *redirect; // or "class.name" of a static Java method that takes the same arguments
    Section section;      // or a library policy for the method's own bytecode
    bool ends_fused_step; // whether or not the method has a native too
    bool is_stepwise;     // in a section, but its own touches are not fused
    uint8_t releases;     // those that have the method, or 0 for all
    bool is_essential;    // it watches bytecode, and a verdict could be wrong without it; see jdk/natives.h
    bool is_dormant;      // it only watches bytecode, and only after natives_wake
} NativeEntry;

// Tables that end with a zeroed entry, and then NULL. The jdk folder supplies them.
extern const NativeEntry *const *native_tables;

static inline const NativeEntry *native_entry(uint32_t handle) {
    return &native_tables[(handle >> 16) - 1][handle & 0xffff];
}

// Whether the entry's signature fits a method of its class.
bool native_entry_names(const NativeEntry *entry, Symbol name, Symbol descriptor);

// Looks the method up in the tables.
void native_bind(Method *method);

// What a call of the method comes to. If the new code has a native too, it runs only once the old one's has declined.
static inline Method *method_in_force(Method *method) {
    return UNLIKELY(method->replacement) && !method->replacement->native ? method->replacement : method;
}

// Binds the table's dormant entries. A native slows its method down, so one that few programs need waits until it is.
void natives_wake(const NativeEntry *table);

// Makes the call at which the top frame stands: runs the native and steps past the call, or pushes a frame.
void method_invoke(Thread *thread, Method *method, Slot *arguments);

// Whether a method that is declared native has nothing to do on this machine.
bool native_only_serves_jni(const Method *method);

// Runs the method's native.
NativeStatus native_run(Call *call);

// Hands over to `method`, with the arguments now in `call->arguments`; there is room for 256 of them. Its result
// becomes the call's. A static method's class must be initialised first.
NativeStatus call_instead(Call *call, Method *method);

// The same, and it initialises that class first.
NativeStatus call_helper_instead(Call *call, Method *helper);

// Calls `method`, and then this native again.
NativeStatus call_then_retry(Call *call, Method *method, const Slot *arguments);

// The `skip`-th frame from the top that is not hidden, where 0 called the native; or NULL.
const Frame *native_caller(const Thread *thread, unsigned skip);

static inline Ref argument_reference(const Call *call, unsigned slot) { return (Ref)call->arguments[slot]; }
static inline int32_t argument_int(const Call *call, unsigned slot) { return (int32_t)call->arguments[slot]; }
static inline int64_t argument_long(const Call *call, unsigned slot) { return (int64_t)call->arguments[slot]; }

static inline NativeStatus return_long(Call *call, int64_t value) {
    call->result = (Slot)value;
    return NATIVE_DONE;
}
static inline NativeStatus return_int(Call *call, int32_t value) { return return_long(call, (uint32_t)value); }
static inline NativeStatus return_reference(Call *call, Ref value) { return return_long(call, value); }

// For a function that returns false when it did not complete.
static inline NativeStatus completed(bool done) { return done ? NATIVE_DONE : NATIVE_PENDING; }

// For methods whose whole job, on this machine, is nothing, or a constant answer.
NativeStatus native_nothing(Call *call);
NativeStatus native_zero(Call *call);
NativeStatus native_one(Call *call);
