// What the parts of the purity analysis share. Private to this folder.
//
// Each question has a points-to analysis of its own, from the call downwards. A *thing* stands for many objects: for
// those that one place makes in the call; or for the older ones of some type that one argument, or a static field,
// reaches. That argument is the thing's *root*. A method is examined anew for each combination of things that it is
// given. The heap has no order of time, so *rounds* repeat until nothing that was read has grown.
#pragma once

#include "infer/code/definitions.h"
#include "infer/code/hierarchy.h"
#include "infer/code/purity.h"

enum { MOST_ARGUMENTS = 32, ROOT_WORLD = MOST_ARGUMENTS, ROOT_MADE };

typedef const IdSet *Things;

typedef enum {
    IS_EXACT = 1,
    IS_JDKS = 2,       // of the class or of a subclass in the JDK, and none of the program's
    IS_PLAIN = 4,      // a collection with no comparator, order of access or array behind it; a format without %h
    IS_CONSTANT = 8,   // what it holds never changes
    IS_EMPTY = 16,     // and is nothing
    IS_UNFINISHED = 32 // the receiver of the constructor in question
} Trait;

typedef struct {
    Class *class; // a lambda's interface
    const Lambda *lambda;
    uint8_t root, traits;
    bool is_shared; // made, and then given to unknown code
    Things alone;
    Things reached; // all that a made one holds
} Thing;

// A thing's cell is named by a field's handle, or by one of these.
enum { CELL_ITEMS = 1, CELL_KEYS, CELL_BACKING, CELL_ORDER, CELL_ORIGINAL, CELL_FIRST_CAPTURE };

typedef struct {
    Things result;
    Things *values; // for each definition
    unsigned round;
    bool is_running, was_reentered;
} Activation;

typedef struct {
    Purity purity;
    Class *owner;     // of the method in question
    bool trusts;      // it takes a specification's word wherever it may
    bool could_trust; // and that would have made a difference
    bool has_grown, has_caught, has_given_up, has_met_unknown_code;
    unsigned round, depth;
    size_t steps;
    IdPool pool;
    VECTOR(Thing *) things;
    Map things_by_key, cells, activations;
    Things kept;   // by older objects
    Things shared; // with unknown code
    Things thrown;
} Analysis;

extern Analysis analysis;

#define FOR_EACH_THING(thing, set)                                                        \
    for (const uint32_t *thing##_id = ids_first(set); *thing##_id != NO_ID; thing##_id++) \
        for (Thing * (thing) = analysis.things.items[*thing##_id]; (thing); (thing) = NULL)

// Where objects are made: an instruction, and the call that led to it.
typedef struct {
    const Instruction *at;
    uint64_t context;
} Site;

typedef struct {
    Site site;
    const Method *method;
    uint32_t present; // a bit for each argument that is surely not null
    Things arguments[MOST_ARGUMENTS];
} Call;

// things.c

static inline Things join(Things first, Things second) { return ids_union(&analysis.pool, first, second); }
static inline bool is_made(const Thing *thing) { return thing->root == ROOT_MADE; }

// Nothing for a primitive type. A class that is missing, and so NULL, counts as Object.
Things old_thing(unsigned root, Class *class, unsigned traits);
Things old_lambda(unsigned root, const Lambda *lambda);
// What an older object holds.
Things reached_thing(unsigned root, Class *class);
Things made_thing(Site site, Class *class, unsigned traits);
Things made_lambda(Site site, const Lambda *lambda);
// What the JDK gives of this type, without the program's help.
Things jdk_thing(Site site, Class *class);
// Those that may pass a cast.
Things narrow(Things things, Class *type);

// These two are for made things, and have no effect that a caller could see.
Things cell_of(const Thing *thing, uint32_t cell);
void add_to_cell(Thing *thing, uint32_t cell, Things values);

// A static field's holder is `the_world()`.
Things the_world(void);
Things load_field(Things holders, const Field *field);
void store_field(Things holders, const Field *field, Things values);
// The elements of an array, or what one of the JDK's objects holds: CELL_ITEMS or CELL_KEYS.
Things load_held(Things holders, uint32_t cell);
void store_held(Things holders, uint32_t cell, Things values);
// The things, and all that they are views of.
Things with_backing(Things views);
// Notes a write to what they hide; through a view, to what is behind it. `replaces` is for a write that a list
// passes on to an array.
void change(Things things, bool replaces);
Things load_capture(const Thing *lambda, unsigned number);
Things copy_of(Site site, Things originals);

void note_elements(Places *places, char type);
void note_thrown(Things exceptions);
// From here on the result rests on a specification.
void note_promise(void);
void read_everything(void);
// Runs code of which nothing is known, and gives its result.
Things run_unknown(Site site, Things given, Class *result_type, bool is_jdks);

// Between rounds, and after the last.
void spread_sharing(void);
void note_kept_arguments(void);

// sources.c

// What the stores into the field can have put there.
Things old_values(const Field *field, unsigned root, Class *type);

// bytecode.c

// NULL if this round has the answer, which is then in `result`.
Activation *activation_begin(const Call *call, uint64_t what, Things *result);
Things activation_end(Activation *activation, Things result);

Things follow_code(const Call *given);

// dispatch.c

// The very method, or the one that each receiver selects.
Things invoke_body(const Call *call);
Things invoke_virtual(const Call *call);
// The abstract method of each functional object of that interface. Argument 0 has the objects.
Things invoke_function(const Call *call, Class *interface);
// What the JDK's code may do with a subclass of one of its classes: call what that overrides.
Things invoke_overriders(const Call *call, const Thing *receiver, bool only_observers);

// scripts.c

typedef struct Behaviour Behaviour;

// How the table describes the method on this class of the JDK's; for a NULL class, Object's own. NULL if it does not.
const Behaviour *behaviour_of(Class *class, const Method *method);
bool behaviour_follows_code(const Behaviour *behaviour);
// Whether it changes the receiver.
bool behaviour_changes(const Behaviour *behaviour);
bool behaviour_is_idle(const Behaviour *behaviour);
Things behaviour_run(const Behaviour *behaviour, const Call *given);

// containers.c: the operations of the scripts that need more than a few lines.

// What iterating over them gives.
Things elements_of(const Call *call, Things containers);
// Looks for the keys in each collection; or only finds their place, which costs a list nothing.
void search_for(const Call *call, Things collections, Things keys, bool only_place);
Things comparators_of(Things collections);
Things natural_order(void);
void note_read(Things things);
// The effect of `get` on a map in the order of access.
void note_access(Things maps);
// Reads values, texts and arrays of them.
void consult(const Call *call, Things things);
// A call that the JDK's code makes, with up to two more arguments.
Things call_back(const Call *call, const Method *method, Things receivers, Things first, Things second);
