// What natives, and a few Java methods, do with symbolic data.
//
// A native with no model has its primitive, string and array arguments pinned, and whatever else it reads through
// runtime/memory/object.h and runtime/memory/access.h. So no term is lost by being forgotten.
#pragma once

#include "shadow/step.h"

// Runs in place of the method, and gives the term of its result. NATIVE_DECLINED means the usual treatment.
typedef NativeStatus Modelling(Call *call, Expr *result);

typedef struct {
    const char *class_name;
    const char *signature; // as in a NativeEntry; a name that ends with * is a prefix
    Modelling *function;
} Model;

// As a class name, stands for the methods that the machine generates to make strings.
#define GENERATED_TEXT ""

// Each ends with a zeroed entry. The first match wins.
extern const Model call_models[], memory_models[], number_models[], text_models[], zip_models[];

// Puts a table before those. Call it before anything has run.
void shadow_add_models(const Model *table);

// The native never looks at contents, or moves them through the access layer. Its primitive arguments are pinned.
Modelling model_opaque;
// With symbolic data, the method's own bytecode runs instead of its native.
Modelling model_bytecode;
// The native moves bytes by set_bytes, or sees to their terms itself. Its primitive arguments are pinned.
Modelling model_transfer;
Modelling model_intern;

// Whether the method is a static one of the JDK's, from integers to a boolean. All those have this model.
bool is_predicate(const Method *method);
Modelling model_predicate;

static inline Value argument_value(const Call *call, unsigned slot) { return value_in(&call->arguments[slot]); }
static inline Expr argument_term(const Call *call, unsigned slot) { return shadow_of(argument_value(call, slot).term); }

static inline Ref string_bytes(Ref string) { return get_reference(string, OFFSET("java/lang/String", "value")); }

// Pins the first `count` parameters, where they are primitive.
void pin_parameters(const Call *call, unsigned count);
// These are about the length and primitive elements of an array or a string, and pass over any other object.
void pin_contents(Thread *thread, Ref object);
void pin_length(Thread *thread, Ref array);
bool has_symbolic_contents(Ref object);

// Whether two byte arrays are equal. The term is a condition, or 0; what it needs of the lengths is recorded.
Value same_bytes(Thread *thread, Ref first, Ref second);

// Whether `intern` has made the object for symbolic text; and the string that it stands for, with the text pinned.
bool stands_for_interned(Ref object);
Ref pin_interned(Thread *thread, Ref stand_in);
// For a string and another object, one of which has a note.
bool strings_are_same(Thread *thread, Ref first, Ref second);

// Call when a native has told two objects apart, since one of them may only stand for the other.
void doubt_identity(Thread *thread, Ref first, Ref second);

// Runs the real native, if there is one.
NativeStatus run_real_native(Call *call);
NativeStatus run_bytecode(Call *call);

// What the access layer tells of the native that is running.
typedef struct {
    enum {
        ACCESSES_PIN,      // whatever it loads
        ACCESSES_MODELLED, // by the model, from the rest of this
        ACCESSES_COPY,     // each store is of the value loaded last, perhaps in an earlier transition
    } policy;
    Value loaded; // the last one
    Ref peeked;   // the last array whose contents were pinned
    char loaded_type;
    char stored_type; // of the right size, or 0 if nothing was stored
    uint32_t stored_address;
    const uint8_t *summed; // what a checksum has read
    uint32_t summed_size;
} NativeAccesses;

extern NativeAccesses native_accesses;

void shadow_native_load(uint32_t address, char type);
void shadow_native_peek(Ref array);
void shadow_native_store(uint32_t address, const void *source, size_t size);
