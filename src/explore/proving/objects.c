// Objects, and the instructions that make and use them. Each allocation that the sweep meets makes an object of its
// own.
#include "explore/proving/sweep.h"

#include "explore/proving/attempt.h"
#include "explore/proving/contents.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/resolve.h"
#include "runtime/memory/finalizers.h"
#include "runtime/vm.h"

// Arrays of this many elements in all fit any heap that a proof accepts.
enum { MOST_ELEMENTS = 1 << 24, LONGEST_UNKNOWN_ARRAY = 1 << 16, MOST_ROWS = 256, WORK_PER_OBJECT = 100 };

static VECTOR(Object) objects;
static Map field_locations; // from 1, by object and field; the object of a static field is 0

static uint32_t number_of(Expr reference) { return (uint32_t)expr_node(reference)->bits; }

Object object_at(Expr reference) {
    INVARIANT(expr_is_constant(reference) && number_of(reference));
    return objects.items[number_of(reference) - 1];
}

static Expr add(Object object) {
    attempt_charge(WORK_PER_OBJECT);
    VECTOR_PUSH(objects, object);
    return expr_int((int32_t)objects.count);
}

Expr object_opaque(Class *class, Expr length, const Class *mirrored) {
    return add((Object){.class = class, .length = length, .is_opaque = true, .mirrored = mirrored});
}

Expr object_string(uint32_t most_chars) {
    return add((Object){.class = CLASS("java/lang/String"), .is_opaque = true, .most_chars = most_chars});
}

Expr object_new_array(State *state, Class *class, Expr length, Held contents) {
    Location elements = location_new((LocationKind){.type = class->element_type, .is_array = true});
    state_write(state, elements, contents);
    return add((Object){.class = class, .length = length, .elements = elements});
}

static Location location_of(uint32_t object, const Field *field) {
    uint64_t *number = map_slot(&field_locations, (uint64_t)object << 32 | handle_of(field));
    char type = *field->descriptor;
    if (!*number)
        *number = 1 + location_new((LocationKind){type, .initial = object ? 0 : expr_constant(sort_of_type(type), 0)});
    return (Location)*number - 1;
}

static Expr new_instance(State *state, Class *class) {
    Expr reference = add((Object){.class = class});
    for (const Class *owner = class; owner; owner = owner->super)
        for (const Field *field = owner->fields; field < owner->fields + owner->field_count; field++)
            if (!(field->access & ACC_STATIC))
                state_write(state, location_of(number_of(reference), field),
                            expr_constant(sort_of_type(*field->descriptor), 0));
    return reference;
}

void reference_targets(Expr reference, Exprs *targets) {
    Exprs pending = {0};
    Map seen = {0};
    VECTOR_PUSH(pending, value_as(reference, SORT_INT));
    while (pending.count) {
        Expr term = VECTOR_POP(pending);
        attempt_charge(1);
        if ((*map_slot(&seen, term))++) continue;
        if (expr_is_constant(term)) {
            VECTOR_PUSH(*targets, term);
        } else if (expr_op(term) == EXPR_ITE) {
            VECTOR_PUSH(pending, expr_operand(term, 1));
            VECTOR_PUSH(pending, expr_operand(term, 2));
        } else {
            attempt_give_up();
        }
    }
    map_free(&seen);
    VECTOR_FREE(pending);
}

bool reference_may_be_opaque(Expr reference) {
    Exprs targets = {0};
    bool may_be = false;
    reference_targets(reference, &targets);
    VECTOR_EACH (target, targets) may_be = may_be || (number_of(*target) && object_at(*target).is_opaque);
    VECTOR_FREE(targets);
    return may_be;
}

// A choice keeps the targets that a cast has ruled out, so `use` may get an object of any class, in no real run.
void sweep_each_target(State *state, unsigned number, void (*use)(State *state, Expr reference)) {
    Expr reference = value_as(state->registers.items[number], SORT_INT);
    Exprs targets = {0};
    state = sweep_require(state, expr_not(expr_same(reference, expr_int(0))), "java/lang/NullPointerException");
    reference_targets(reference, &targets);
    size_t left = 0;
    VECTOR_EACH (target, targets) left += number_of(*target) != 0;
    VECTOR_EACH (target, targets) {
        if (!number_of(*target)) continue;
        State *part = state_split(&state, --left ? expr_same(reference, *target) : expr_bool(true));
        if (!part) continue;
        part->registers.items[number] = *target;
        use(part, *target);
    }
    sweep_refuse(state);
    VECTOR_FREE(targets);
}

static Expr is_instance(Expr reference, const Class *class, bool null_counts) {
    Exprs targets = {0};
    Expr fails = expr_bool(false);
    reference_targets(reference, &targets);
    VECTOR_EACH (target, targets)
        if (number_of(*target) ? !class_is_subtype(object_at(*target).class, class) : !null_counts)
            fails = expr_or(fails, expr_same(reference, *target));
    VECTOR_FREE(targets);
    return expr_not(fails);
}

static Class *named_class(void) {
    Class *class = resolve_class(vm.threads[0], sweep.top->method->owner, sweep.top->at->c);
    if (!class) attempt_give_up();
    return class;
}

// Gives up on whatever a JVM might refuse to link.
static const Field *named_field(void) {
    const Method *method = sweep.top->method;
    const Field *field = resolve_field(vm.threads[0], method->owner, sweep.top->at->c);
    bool is_static = opcode_has(sweep.top->at->op, USES_STATIC);
    if (!field || !!(field->access & ACC_STATIC) != is_static) attempt_give_up();
    bool is_initialiser =
        field->owner == method->owner && method->name == (is_static ? SYMBOL("<clinit>") : SYMBOL("<init>"));
    if (opcode_has(sweep.top->at->op, STORES_A) && field->access & ACC_FINAL && !is_initialiser) attempt_give_up();
    return field;
}

static void use_location(State *state, Location location) {
    const Instruction *at = sweep.top->at;
    if (!state) return;
    if (!state_read(state, location)) {
        sweep_refuse(state);
    } else if (opcode_has(at->op, STORES_A)) {
        state_write(state, location, value_narrowed(state->registers.items[at->a], location_kind(location).type));
        sweep_on(state, 0);
    } else {
        sweep_on(state, state_read(state, location));
    }
}

// An opaque object has no locations. The JDK's fields in an exception have, but its constructor has not filled them.
static void use_field(State *state, Expr reference) {
    const Field *field = named_field();
    if (field->owner->in_jdk && !sweep.top->method->owner->in_jdk)
        sweep_refuse(state);
    else
        use_location(state, location_of(number_of(reference), field));
}

static void use_static(State *state) {
    const Field *field = named_field();
    bool is_stream = field->owner == CLASS("java/lang/System") && field->name != SYMBOL("in");
    if (is_stream && field->descriptor == SYMBOL("Ljava/io/PrintStream;"))
        sweep_on(state, object_opaque(CLASS("java/io/PrintStream"), 0, NULL));
    else if (field->owner->in_jdk || !field->member || field->member->constant_value)
        sweep_refuse(state);
    else
        use_location(sweep_initialise(state, field->owner), location_of(0, field));
}

static bool suits_elements(Opcode op, char type) {
    switch (op) {
    case OP_BALOAD:
    case OP_BASTORE: return type == 'B' || type == 'Z';
    case OP_CALOAD:
    case OP_SALOAD:
    case OP_SASTORE: return type == 'C' || type == 'S';
    case OP_IALOAD:
    case OP_IASTORE: return type == 'I' || type == 'F';
    case OP_LALOAD:
    case OP_LASTORE: return type == 'J' || type == 'D';
    default: return type_is_reference(type);
    }
}

static void use_element(State *state, Expr reference) {
    const Instruction *at = sweep.top->at;
    Object array = object_at(reference);
    char type = array.class->element_type;
    if (array.is_opaque || !suits_elements(at->op, type) || !state_read(state, array.elements)) {
        sweep_refuse(state);
        return;
    }
    Contents contents = state_read(state, array.elements);
    Expr index = value_as(state->registers.items[at->c], SORT_INT);
    Expr value = opcode_has(at->op, STORES_A) ? value_narrowed(state->registers.items[at->a], type) : 0;
    Expr is_inside =
        expr_and(expr_relation(EXPR_LESS_EQUAL, expr_int(0), index), expr_relation(EXPR_LESS, index, array.length));
    state = sweep_require(state, is_inside, "java/lang/ArrayIndexOutOfBoundsException");
    if (at->op == OP_AASTORE)
        state = sweep_require(state, is_instance(value, array.class->element, true), "java/lang/ArrayStoreException");
    if (!state) return;
    if (value) state_write(state, array.elements, contents_with(contents, index, value));
    sweep_on(state, value ? 0 : contents_at(contents, index));
}

static void read_length(State *state, Expr reference) {
    if (object_at(reference).length)
        sweep_on(state, object_at(reference).length);
    else
        sweep_refuse(state);
}

// Where running out of memory would be no error and nothing could catch it, any size will do: the run ends there, or
// goes on as the sweep does. Elsewhere the sizes must be small, and no array before may have filled the heap.
State *sweep_find_room(State *state, Expr length) {
    static uint64_t elements;
    int64_t most = expr_node(length)->high;
    bool may_run_out = sweep_may_end_in(CLASS("java/lang/OutOfMemoryError"));
    if (!state || sweep.is_probing) return state;
    if (!may_run_out && !expr_is_constant(length) && most > LONGEST_UNKNOWN_ARRAY) {
        most = LONGEST_UNKNOWN_ARRAY;
        sweep_refuse(state_split(&state, expr_relation(EXPR_LESS, expr_int(LONGEST_UNKNOWN_ARRAY), length)));
    }
    elements += most > 0 ? (uint64_t)most : 0;
    // A summary stands for any number of frames, each with its own objects.
    if (may_run_out || (elements <= MOST_ELEMENTS && !recursion_is_summarising())) return state;
    sweep_refuse(state);
    return NULL;
}

// Gives 0 if no runs are left.
static Expr new_rows(State **state, Class *class, const Expr *lengths, unsigned dimensions) {
    if (dimensions > 1 && (!expr_is_constant(*lengths) || number_of(*lengths) > MOST_ROWS)) {
        sweep_refuse(*state);
        *state = NULL;
    }
    *state = sweep_find_room(*state, *lengths);
    Contents contents = contents_zeroed(class->element_type);
    for (int32_t i = 0; *state && dimensions > 1 && i < (int32_t)number_of(*lengths); i++)
        contents = contents_with(contents, expr_int(i), new_rows(state, class->element, lengths + 1, dimensions - 1));
    return *state ? object_new_array(*state, class, *lengths, contents) : 0;
}

static void new_array(State *state, Class *class, unsigned dimensions) {
    Exprs lengths = {0};
    for (unsigned i = 0; i < dimensions; i++)
        VECTOR_PUSH(lengths, value_as(state->registers.items[sweep.top->at->b + i], SORT_INT));
    VECTOR_EACH (length, lengths)
        state = sweep_require(state, expr_relation(EXPR_LESS_EQUAL, expr_int(0), *length),
                              "java/lang/NegativeArraySizeException");
    Expr array = state && dimensions ? new_rows(&state, class, lengths.items, dimensions) : 0;
    sweep_on(state, array);
    VECTOR_FREE(lengths);
}

static void new_object(State *state, Class *class) {
    if (class->access & (ACC_ABSTRACT | ACC_INTERFACE) || class_needs_finalizing(class)) {
        sweep_refuse(state);
        return;
    }
    state = sweep_find_room(sweep_initialise(state, class), expr_int(1));
    if (state) sweep_on(state, new_instance(state, class));
}

static void load_constant(State *state) {
    const Constant *constant = &sweep.top->method->owner->file->constants[sweep.top->at->c];
    if (constant->tag == CONSTANT_STRING)
        sweep_on(state, object_string((uint32_t)symbol_length(constant->text)));
    else if (constant->tag == CONSTANT_CLASS)
        sweep_on(state, object_opaque(CLASS("java/lang/Class"), 0, named_class()));
    else
        sweep_refuse(state);
}

void sweep_memory(State *state) {
    const Instruction *at = sweep.top->at;
    Expr subject = opcode_has(at->op, READS_B) ? state->registers.items[at->b] : 0;
    switch (at->op) {
    case OP_LDC: load_constant(state); break;
    case OP_GETFIELD:
    case OP_PUTFIELD: sweep_each_target(state, at->b, use_field); break;
    case OP_GETSTATIC:
    case OP_PUTSTATIC: use_static(state); break;
    case OP_ARRAY_LENGTH: sweep_each_target(state, at->b, read_length); break;
    case OP_NEW: new_object(state, named_class()); break;
    case OP_NEWARRAY: new_array(state, loader_array_of(loader_primitive((char)at->c)), 1); break;
    case OP_ANEWARRAY: new_array(state, loader_array_of(named_class()), 1); break;
    case OP_MULTIANEWARRAY: new_array(state, named_class(), (unsigned)at->k); break;
    case OP_INSTANCEOF: sweep_on(state, expr_as_bits(is_instance(subject, named_class(), false))); break;
    case OP_CHECKCAST:
        sweep_on(sweep_require(state, is_instance(subject, named_class(), true), "java/lang/ClassCastException"), 0);
        break;
    default:
        if (opcode_has(at->op, USES_ELEMENT))
            sweep_each_target(state, at->b, use_element);
        else
            sweep_refuse(state);
    }
}
