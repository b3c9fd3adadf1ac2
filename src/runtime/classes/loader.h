// Finds, defines and links classes.
//
// Here and throughout the runtime, a function that takes a thread and gives NULL or false "did not complete": it threw,
// stopped the machine, or pushed a frame after which the instruction runs again. The caller just returns in turn.
#pragma once

#include "base/vector.h"
#include "runtime/classes/bindings.h"

// A class of the JDK or of the machine's own Java code, which must exist.
Class *loader_known_class(const char *name) __attribute__((returns_nonnull));

#define CLASS(name)                                         \
    __extension__({                                         \
        static Class *known;                                \
        known ? known : (known = loader_known_class(name)); \
    })

// A field or method of such a class, which must exist. `signature` is "name" or "name(I)V".
Field *loader_known_field(const char *class_name, const char *name) __attribute__((returns_nonnull));
Method *loader_known_method(const char *class_name, const char *signature) __attribute__((returns_nonnull));

#define OFFSET(class_name, name)                                                                     \
    __extension__({                                                                                  \
        static uint32_t known_offset;                                                                \
        known_offset ? known_offset : (known_offset = loader_known_field(class_name, name)->offset); \
    })
#define METHOD(class_name, signature)                                                              \
    __extension__({                                                                                \
        static Method *known_method;                                                               \
        known_method ? known_method : (known_method = loader_known_method(class_name, signature)); \
    })

// The class `name` (an array's descriptor too) as `context` sees it. Throws NoClassDefFoundError.
Class *loader_resolve(Thread *thread, const Class *context, Symbol name);

// The same through a ClassLoader object, or 0 for the boot loader. If `missing` is given, a class that a built-in
// loader lacks sets it, and throws nothing; a user's loader throws its ClassNotFoundException.
Class *loader_load(Thread *thread, Ref loader, Symbol name, bool *missing);

// The class for the type that starts at `descriptor`, primitive or not.
Class *loader_resolve_type(Thread *thread, const Class *context, const char *descriptor);

// A class that can be had without running guest code, or NULL.
Class *loader_peek(const Class *context, Symbol name);

// Numbers a loader when first asked.
LoaderId loader_id(Ref loader);

typedef struct {
    Ref loader;
    Symbol name;   // that the file must have, or for a hidden class the one to use; or NULL
    Class *host;   // for a hidden class
    Symbol source; // the folder or jar, for a class of the application loader's that transformers have seen
    bool is_hidden;
} Definition;

// Defines a class for the running program.
Class *loader_define(Thread *thread, const uint8_t *bytes, size_t size, Definition definition);

// Links bytecode that the machine generated for `host`: trusted, hidden, and no part of the state.
Class *loader_define_generated(Thread *thread, Class *host, const Bytes *bytes);

// NULL after throwing the error; or, without a thread, just NULL.
const ClassFile *loader_parse(Thread *thread, const uint8_t *bytes, size_t size);

Class *loader_array_of(Class *element);
Class *loader_primitive(char type);

// Every class so far, in load order.
size_t loader_class_count(void);
Class *loader_class_at(size_t index);
