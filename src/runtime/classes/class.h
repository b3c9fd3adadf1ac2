// Linked classes, fields and methods. They are cache, in the arena; a class's state is in its statics object.
#pragma once

#include "classfile/descriptor.h"
#include "code/code.h"
#include "store/heap.h"

typedef struct Class Class;

// What a cell of an object holds. A cache cell is logged, but not hashed, nor scheduled unless it says so.
enum { CELL_DATA = 0, CELL_REFERENCE = 1, CELL_CACHE = 2, CELL_SCHEDULED = 4 };

typedef struct {
    const uint8_t *cells;       // the kind of each cell, the header's included
    const uint32_t *references; // the offsets of all reference cells
    uint32_t size, reference_count;
} Layout;

typedef struct {
    Class *owner;
    const Member *member; // NULL for a field that the machine adds
    Symbol name, descriptor;
    uint32_t offset; // in an instance, or in the owner's statics
    uint16_t access;
    bool is_cache;
    bool is_filtered; // left out of the fingerprint like a cache, but threads still switch at it
} Field;

// How the scheduler treats a method, and the JDK code that it calls; see runtime/reduction/visibility.h.
typedef enum {
    SECTION_NONE = 0,
    SECTION_FUSED = 1,
    SECTION_QUIET = 2,
    SECTION_OUTSIDE = 4,    // in a table of natives: it is no part of a fused section that calls it
    SECTION_COMMUTING = 32, // beside SECTION_FUSED; see runtime/reduction/commuting.h
} Section;

typedef struct Method {
    Class *owner;
    const Member *member;
    Symbol name, descriptor;    // a signature-polymorphic method has a copy for each call site, with that descriptor
    const Code *code;           // NULL until decoded
    Instruction *entry;         // its first instruction, once a call needs nothing but a new frame
    struct Method *stub;        // gives a native a frame when no instruction calls it
    struct Method *redirect;    // the Java code that stands in for it
    struct Method *replacement; // what a call runs on this path, if an agent has changed it; see editions.h
    uint64_t id;                // the same in every process
    uint32_t native;            // a handle for native_entry, or 0
    uint16_t access, argument_slots; // with the receiver
    uint8_t section;
    uint8_t inherited_sections; // the mask of what it takes from its caller: nothing in application code
    uint16_t traits;            // see runtime/traits.h; known once it is bound
    bool is_bound, is_hidden, is_stub;
    bool was_replaced;    // on some path, so it has no `entry`
    bool was_hoisted;     // an initialiser of the application's has called it at the origin, ahead of its time
    bool is_unchanged;    // of an edition's method: it replaces nothing
    bool ends_fused_step; // when it is called, even from within a section
    bool is_stepwise;     // each of its own touches is a step, though it is in a fused section
    Class *caller;        // of a signature-polymorphic copy
    uint32_t site;        // what such a copy's native keeps about it
} Method;

// Loaders that the program makes are numbered on from LOADER_APPLICATION.
typedef uint32_t LoaderId;
enum { LOADER_BOOT, LOADER_PLATFORM, LOADER_APPLICATION };

// The cells of a statics object that come before the fields.
enum { STATICS_READY = HEADER_SIZE, STATICS_PROGRESS = HEADER_SIZE + 4, STATICS_START = HEADER_SIZE + 8 };

struct Class {
    Layout layout, statics_layout;
    Symbol name;           // "java/lang/String", "[I", "int"; a hidden class's has a suffix "+0x..."
    const ClassFile *file; // NULL for arrays and primitives
    Class *super;
    Class **interfaces;     // the direct ones
    Class **all_interfaces; // and the inherited ones
    Class **ancestors;      // Object first, this class last
    Class *element, *array_class, *spare_array_class;
    Class *host;                  // the class that a hidden one was made for, or NULL
    Class *original;              // of an edition (editions.h), or NULL
    const Class *known_interface; // the last one that a type test found
    Field *fields;
    Method *methods;
    void **resolved; // for each constant, its Class, Field or Method, once known
    Symbol module;   // for a class from the JDK's image
    Symbol source;   // the folder or jar of a class from the class path
    uint64_t id;     // the same in every process
    Ref statics, mirror;
    LoaderId loader;
    uint16_t access, depth, interface_count, all_interface_count, field_count, method_count;
    uint16_t own_interface_count; // those of `all_interfaces` that it reaches without its superclass come first
    uint16_t verified_method_count;
    char type;         // the descriptor letter: 'I', 'L', '[', 'V', ...
    char element_type; // likewise for an array's elements, else 0
    uint8_t element_shift;
    uint16_t traits; // see runtime/traits.h; known once a method is bound
    bool in_jdk;     // the JDK's code or the machine's, as opposed to the application's
    bool is_trusted; // neither verified nor subject to access checks
    bool is_hidden, is_verified, lacks_nest_host;
    bool is_dynamic;         // defined by the running program, so backtracking undefines it and unlinks its code
    bool uses_dynamic;       // it has named such a class on some path, so backtracking unlinks its code too
    bool is_from_agent;      // it is from an agent's jar, or transformers have seen it
    bool is_late;            // first loaded in the search
    bool is_from_late_jar;   // which an agent added in the search, so that other paths lack the class
    bool needs_late_jar;     // that holds for it or for a supertype
    char reference_strength; // 'S'oft, 'W'eak or 'P'hantom for subclasses of Reference, else 0
};

static inline bool class_is_interface(const Class *class) { return class->access & ACC_INTERFACE; }
static inline Class *class_original(Class *class) { return class->original ? class->original : class; }
static inline bool class_is_array(const Class *class) { return class->element_type != 0; }
static inline bool class_is_primitive(const Class *class) { return !type_is_reference(class->type); }

// Whether a value of class `from` can be assigned to `to`.
bool class_is_subtype_slow(Class *from, const Class *to);
static inline bool class_is_subtype(Class *from, const Class *to) {
    return from == to || (to->depth < from->depth && from->ancestors[to->depth] == to) || from->known_interface == to ||
           class_is_subtype_slow(from, to);
}

// Declared by the class itself. A NULL descriptor matches the first of that name.
Field *class_declared_field(const Class *class, Symbol name, Symbol descriptor);
Method *class_declared_method(const Class *class, Symbol name, Symbol descriptor);

// Declared or inherited, as JVMS 5.4.3 looks them up. NULL when there is none.
Field *class_find_field(const Class *class, Symbol name, Symbol descriptor);
Method *class_find_method(const Class *class, Symbol name, Symbol descriptor);

// The method that a virtual or interface call of `resolved` runs on `receiver` (JVMS 5.4.6). It may be abstract;
// NULL means that the receiver is no subtype, or that several default methods conflict.
Method *class_select_method(Class *receiver, Method *resolved);

bool classes_share_package(const Class *first, const Class *second);

// As Class.getName gives it.
Symbol class_java_name(const Class *class);

// "int a.B.name(long, char)", as linkage errors have it. `owner` may be NULL.
Symbol method_source_name(const Class *owner, Symbol name, Symbol descriptor);

// "Ljava/lang/String;", "[I", "I".
Symbol class_descriptor(const Class *class);

// The size in bytes of a field or element of this descriptor letter.
static inline unsigned type_size(char type) {
    return type == 'J' || type == 'D' ? 8 : type == 'C' || type == 'S' ? 2 : type == 'B' || type == 'Z' ? 1 : 4;
}

static inline bool is_final_instance_field(const Field *field) {
    return field && (field->access & (ACC_FINAL | ACC_STATIC)) == ACC_FINAL;
}

// An integer type of that many bytes.
static inline char type_of_size(unsigned size) { return " BS I   J"[size]; }
