// Reads and runs the scripts of the JDK's table.
//
// A script is expressions between semicolons, each of which gives things. `a | b` gives both. A digit is an argument.
// A class's short name is an object of it that the method makes, the same one throughout the row. `Class.method(r,
// ...)` is a virtual call of each overload that can take the arguments. The other words are in `words` below. In place
// of a script, "follow" has the method's bytecode analysed like the program's.
#include "base/files.h"
#include "base/hash.h"
#include "infer/code/purity/analysis.h"
#include "infer/code/purity/jdk_table.h"
#include "runtime/classes/loader.h"

#include <ctype.h>

enum { MOST_OPERANDS = 4 };

typedef struct Script Script;

// A word with its operands' values.
typedef struct {
    const Call *call;
    const Script *script;
    Things first, second, third;
} Step;

typedef struct {
    const char *name;
    Things (*run)(Step step);
    bool changes;
} Word;

struct Script {
    const Word *word;
    unsigned argument;
    Class *class;
    Symbol method;
    unsigned operand_count;
    const Script *operands[MOST_OPERANDS];
};

struct Behaviour {
    const Script *effects, *result;
    bool changes, follows_code;
};

static Things evaluate(const Call *call, const Script *script);

static unsigned last_argument(const Call *call) { return argument_count(call->method->descriptor) - 1; }

static Class *result_type(const Call *call) {
    return type_seen_by(call->method->owner, descriptor_result(call->method->descriptor));
}

static Things parameters(const Call *call, unsigned first, unsigned stride) {
    Things all = NULL;
    for (unsigned i = first; i < MOST_ARGUMENTS; i += stride) all = join(all, call->arguments[i]);
    return all;
}

static Things run_argument(Step step) { return step.call->arguments[step.script->argument]; }
static Things run_last(Step step) {
    return last_argument(step.call) ? step.call->arguments[last_argument(step.call)] : NULL;
}
static Things run_all(Step step) { return parameters(step.call, 1, 1); }
static Things run_odd(Step step) { return parameters(step.call, 1, 2); }
static Things run_even(Step step) { return parameters(step.call, 2, 2); }
static Things run_both(Step step) { return join(step.first, step.second); }
static Things run_second(Step step) { return step.second; }
static Things run_class(Step step) { return jdk_thing(step.call->site, step.script->class); }
static Things run_new(Step step) { return jdk_thing(step.call->site, result_type(step.call)); }
static Things run_old(Step step) { return old_thing(ROOT_WORLD, result_type(step.call), 0); }
static Things run_as(Step step) { return narrow(step.first, step.script->operands[1]->class); }
static Things run_items(Step step) { return load_held(step.first, CELL_ITEMS); }
static Things run_keys(Step step) { return load_held(step.first, CELL_KEYS); }
static Things run_each(Step step) { return elements_of(step.call, step.first); }
static Things run_copy(Step step) { return copy_of(step.call->site, step.first); }
static Things run_comparators(Step step) { return comparators_of(step.first); }
static Things run_natural(Step step) { return (void)step, natural_order(); }
static Things run_none(Step step) { return (void)step, NULL; }
static Things run_read(Step step) { return note_read(step.first), NULL; }
static Things run_access(Step step) { return note_access(step.first), NULL; }
static Things run_change(Step step) { return change(step.first, false), NULL; }
static Things run_replace(Step step) { return change(step.first, true), NULL; }
static Things run_consult(Step step) { return consult(step.call, step.first), NULL; }
static Things run_find(Step step) { return search_for(step.call, step.first, step.second, false), NULL; }
static Things run_hold(Step step) { return store_held(step.first, CELL_ITEMS, step.second), step.first; }
static Things run_varies(Step step) { return (void)step, analysis.purity.varies = true, NULL; }
static Things run_setting(Step step) { return (void)step, analysis.purity.reads.contents = true, NULL; }

static Things run_unknown_code(Step step) {
    return run_unknown(step.call->site, parameters(step.call, 0, 1), result_type(step.call), true);
}

static Things run_own(Step step) {
    Things items = NULL;
    FOR_EACH_THING (thing, step.first) {
        bool is_programs = thing->lambda || !thing->class->in_jdk;
        items = join(items, is_programs ? elements_of(step.call, thing->alone) : load_held(thing->alone, CELL_ITEMS));
    }
    return items;
}

static Things run_deep(Step step) {
    Things all = step.first, leaves = NULL;
    for (Things before = NULL; before != all;) {
        before = all;
        FOR_EACH_THING (thing, before)
            if (thing->class->element || !thing->class->super) all = join(all, load_held(thing->alone, CELL_ITEMS));
    }
    FOR_EACH_THING (thing, all)
        if (!thing->class->element) leaves = join(leaves, thing->alone);
    return leaves;
}

static Things fill(Things things, uint32_t cell, Things values) {
    FOR_EACH_THING (thing, things)
        if (is_made(thing)) add_to_cell(thing, cell, values);
    return things;
}

static Things run_with(Step step) { return fill(fill(step.first, CELL_ITEMS, step.second), CELL_KEYS, step.third); }
static Things run_back(Step step) { return fill(step.first, CELL_BACKING, step.second); }
static Things run_order(Step step) { return fill(step.first, CELL_ORDER, step.second); }
static Things run_gives(Step step) { return fill(run_new(step), CELL_KEYS, step.first); }

static Things run_view(Step step) {
    fill(step.first, CELL_KEYS, load_held(narrow(step.second, CLASS("java/util/Map")), CELL_KEYS));
    return fill(run_back(step), CELL_ITEMS, load_held(step.second, CELL_ITEMS));
}

static Things run_put(Step step) {
    bool is_map = step.script->operand_count == 3;
    search_for(step.call, step.first, step.second, true);
    store_held(step.first, is_map ? CELL_KEYS : CELL_ITEMS, step.second);
    store_held(step.first, CELL_ITEMS, step.third);
    return step.first;
}

static Things run_step(Step step) {
    FOR_EACH_THING (thing, step.first)
        if (!is_made(thing)) change(thing->alone, false);
    return NULL;
}

static Things run_identity(Step step) {
    FOR_EACH_THING (thing, step.first) analysis.purity.varies |= is_made(thing);
    return NULL;
}

static unsigned argument_named_by(Step step) {
    const Script *operand = step.script->operands[0];
    INVARIANT(operand->word->run == run_last || operand->word->run == run_argument);
    return operand->word->run == run_last ? last_argument(step.call) : operand->argument;
}

static Things run_comparator(Step step) {
    return step.call->present >> argument_named_by(step) & 1 ? step.first : join(step.first, natural_order());
}

static Things run_call(Step step) {
    const Method *method = step.call->method;
    Class *interface = type_seen_by(method->owner, argument_type(method->descriptor, argument_named_by(step)));
    Things second = step.script->operand_count > 2 ? step.third : step.second;
    return invoke_function(&(Call){step.call->site, NULL, 0, {step.first, step.second, second}}, interface);
}

static Things run_method(Step step) {
    const Script *script = step.script;
    Things fourth = script->operand_count > 3 ? evaluate(step.call, script->operands[3]) : NULL, result = NULL;
    for (uint16_t i = 0; i < script->class->method_count; i++) {
        const Method *method = &script->class->methods[i];
        if (method->name != script->method || method->access & (ACC_STATIC | ACC_PRIVATE) ||
            argument_count(method->descriptor) < script->operand_count)
            continue;
        Call inner = {step.call->site, method, UINT32_MAX, {step.first, step.second, step.third, fourth}};
        result = join(result, invoke_virtual(&inner));
    }
    return result;
}

static Things run_format(Step step) {
    const Call *call = step.call;
    bool may_hash = false;
    FOR_EACH_THING (format, step.first) may_hash |= !(format->traits & IS_PLAIN);
    call_back(call, METHOD("java/lang/Object", "toString"), step.second, NULL, NULL);
    call_back(call, METHOD("java/lang/Object", "hashCode"), may_hash ? step.second : NULL, NULL, NULL);
    call_back(call, METHOD("java/util/Formattable", "formatTo"), step.second,
              jdk_thing(call->site, CLASS("java/util/Formatter")), NULL);
    return NULL;
}

static Things run_output(Step step) {
    static const char *const names[] = {"write", "flush"};
    change(step.first, false);
    FOR_EACH_THING (thing, step.first)
        if (!is_made(thing)) analysis.purity.changes_world = analysis.purity.varies = true;
    // It may pass the text on. For an older one, that can be to any of the program's writers and streams.
    Things sinks = load_held(step.first, CELL_ITEMS);
    for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
        Script script = {.class = i % 2 ? CLASS("java/io/Writer") : CLASS("java/io/OutputStream"),
                         symbol_of(names[i / 2])};
        run_method((Step){step.call, &script, sinks});
    }
    return NULL;
}

static Things run_kin(Step step) {
    Things others = narrow(step.call->arguments[1], step.call->method->owner);
    if (step.call->method->owner->super) consult(step.call, others);
    return NULL;
}

static bool is_value_like(Class *type) {
    while (type && type->element) type = type->element;
    return type && (class_is_primitive(type) || jdk_is_value(type) || text_starts_with(type->name, "java/time/") ||
                    type == CLASS("java/lang/CharSequence") || type == CLASS("java/util/stream/IntStream"));
}

// A later release may add any method to a value's class, so this holds only for those that look harmless.
static Things run_values(Step step) {
    const Method *method = step.call->method;
    bool is_procedure = *descriptor_result(method->descriptor) == 'V' && method->name[0] != '<';
    if (is_procedure || !(method->access & ACC_PUBLIC) || !is_value_like(result_type(step.call)))
        return run_unknown_code(step);
    const char *type = method->descriptor + 1;
    for (unsigned i = 1; *type != ')'; i++, type = descriptor_skip(type))
        consult(step.call, narrow(step.call->arguments[i], type_seen_by(method->owner, type)));
    return NULL;
}

static const Word words[] = {
    {"last", run_last},                 // the last parameter
    {"all", run_all},                   // every parameter
    {"odd", run_odd},                   // every other one, from the first
    {"even", run_even},                 // from the second
    {"none", run_none},                 // nothing
    {"new", run_new},                   // a new object of the result's type
    {"old", run_old},                   // one that the JDK keeps
    {"natural", run_natural},           // the comparator that calls compareTo
    {"as", run_as},                     // (things, Class): those that pass the cast
    {"items", run_items},               // (containers): what they hold; of a map, the values
    {"keys", run_keys},                 // (maps)
    {"each", run_each},                 // (arrays or iterables, which may be the program's): their elements
    {"own", run_own},                   // (receiver): `items`, or `each` if its class is the program's
    {"deep", run_deep},                 // (arrays): their elements, and those of arrays in them
    {"copy", run_copy},                 // (things): their clones
    {"comparator", run_comparator},     // (argument): it, and `natural` if it may be null
    {"comparators", run_comparators},   // (collections): by which they are sorted
    {"call", run_call},                 // (argument, things...): its function; the last things fill the rest
    {"find", run_find},                 // (collections, keys): hashes and compares, as each kind does
    {"consult", run_consult},           // (values, texts or arrays of them): reads them
    {"values", run_values},             // consults all parameters
    {"kin", run_kin},                   // consults the parameter if it is of the method's class
    {"format", run_format},             // (format, things): as a Formatter does
    {"read", run_read},                 // (things): reads what they hide
    {"access", run_access},             // (maps): reorders those in the order of access
    {"identity", run_identity},         // (things): takes their identity hashes
    {"varies", run_varies},             // reads a clock, or the like
    {"setting", run_setting},           // reads the default locale, or the like
    {"with", run_with},                 // (new things, items, keys): fills and gives them
    {"back", run_back},                 // (new things, others): makes them views of these, and gives them
    {"view", run_view},                 // the same, with their items and keys
    {"order", run_order},               // (new collections, comparators)
    {"gives", run_gives},               // (things): makes them what the new collector gives
    {"change", run_change, true},       // (things): writes to what they hide
    {"replace", run_replace, true},     // (lists): the same, in a way that reaches an array behind them
    {"step", run_step, true},           // (iterators): changes them, but not what is behind them
    {"hold", run_hold, true},           // (containers, items): changes, fills and gives them
    {"put", run_put, true},             // (collections, items) or (maps, keys, values): finds a place, and holds
    {"output", run_output, true},       // (writers or streams): writes through them
    {"unknown", run_unknown_code, true} // anything
};

static const Word argument_word = {"", run_argument}, class_word = {"", run_class}, method_word = {"", run_method},
                  both_word = {"", run_both}, sequence_word = {"", run_second};

static Things evaluate(const Call *call, const Script *script) {
    Things operands[3] = {0};
    for (unsigned i = 0; i < script->operand_count && i < COUNT_OF(operands); i++)
        operands[i] = evaluate(call, script->operands[i]);
    return script->word->run((Step){call, script, operands[0], operands[1], operands[2]});
}

typedef struct {
    const char *at;
    Behaviour *behaviour;
} Reader;

static bool takes(Reader *reader, char mark) {
    reader->at += strspn(reader->at, " ");
    return *reader->at == mark && reader->at++;
}

static Symbol read_name(Reader *reader) {
    const char *start = reader->at += strspn(reader->at, " ");
    while (isalnum((unsigned char)*reader->at) || *reader->at == '$') reader->at++;
    return symbol_of_bytes(start, (size_t)(reader->at - start));
}

static const Script *read_chain(Reader *reader, char mark);

static const Script *read_term(Reader *reader) {
    Script *script = allocate(sizeof *script);
    Symbol name = read_name(reader);
    if (isdigit((unsigned char)name[0])) *script = (Script){&argument_word, (unsigned)(name[0] - '0')};
    if (isupper((unsigned char)name[0])) *script = (Script){&class_word, .class = jdk_class_named(name)};
    if (takes(reader, '.')) *script = (Script){&method_word, .class = script->class, read_name(reader)};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcmp(words[i].name, name) == 0) script->word = &words[i];
    if (!script->word ||
        (script->method && !(script->class && class_declared_method(script->class, script->method, NULL))))
        fatal("the JDK's table has a bad word before \"%s\"", reader->at);
    for (bool has_more = takes(reader, '('); has_more; has_more = takes(reader, ',') || !takes(reader, ')')) {
        if (script->operand_count == MOST_OPERANDS) fatal("the JDK's table has a bad list before \"%s\"", reader->at);
        script->operands[script->operand_count++] = read_chain(reader, '|');
    }
    const Script *first = script->operands[0];
    bool is_of_receiver = !first || (first->word == &argument_word && !first->argument);
    reader->behaviour->changes |= script->word->changes && is_of_receiver;
    return script;
}

static const Script *read_chain(Reader *reader, char mark) {
    const Script *first = mark == ';' ? read_chain(reader, '|') : read_term(reader);
    if (!takes(reader, mark)) return first;
    Script *script = allocate(sizeof *script);
    *script =
        (Script){mark == ';' ? &sequence_word : &both_word, .operand_count = 2, {first, read_chain(reader, mark)}};
    return script;
}

static const Script *read_script(const char *text, Behaviour *behaviour) {
    Reader reader = {text, behaviour};
    const Script *script = read_chain(&reader, ';');
    if (*reader.at) fatal("the JDK's table has a stray \"%s\"", reader.at);
    return script;
}

static const Behaviour *behaviour_in(const JdkRow *row) {
    static Map known;
    uint64_t *slot = map_slot(&known, (uintptr_t)row);
    if (*slot) return (const Behaviour *)(uintptr_t)*slot;
    Behaviour *behaviour = allocate(sizeof *behaviour);
    behaviour->follows_code = row->effects && strcmp(row->effects, "follow") == 0;
    if (row->effects && !behaviour->follows_code) behaviour->effects = read_script(row->effects, behaviour);
    if (row->result) behaviour->result = read_script(row->result, behaviour);
    *slot = (uintptr_t)behaviour;
    return behaviour;
}

const Behaviour *behaviour_of(Class *class, const Method *method) {
    static Map known; // with the lowest bit set
    // So that any test finds a slip in any row.
    for (size_t i = 0; !known.count && jdk_row_at(i); i++) behaviour_in(jdk_row_at(i));
    uint64_t *slot = map_slot(&known, (uint64_t)handle_of(class) << 32 | handle_of(method));
    if (!*slot) {
        const JdkRow *row = jdk_row_for(class, method);
        *slot = (uintptr_t)(row ? behaviour_in(row) : NULL) | 1;
    }
    return (const Behaviour *)(uintptr_t)(*slot - 1);
}

bool behaviour_follows_code(const Behaviour *behaviour) { return behaviour->follows_code; }
bool behaviour_changes(const Behaviour *behaviour) { return behaviour->changes; }
bool behaviour_is_idle(const Behaviour *behaviour) { return !behaviour->effects && !behaviour->result; }

Things behaviour_run(const Behaviour *behaviour, const Call *given) {
    Call call = *given;
    const Method *method = call.method;
    const char *type = method->descriptor + 1;
    for (unsigned i = 1; *type != ')' && i < MOST_ARGUMENTS; i++, type = descriptor_skip(type))
        if (call.arguments[i]) call.arguments[i] = narrow(call.arguments[i], type_seen_by(method->owner, type));
    uint64_t place = hash_pair(hash_pair((uintptr_t)call.site.at, call.site.context), call.present);
    Things result = NULL;
    Activation *activation = activation_begin(&call, hash_pair(place, (uintptr_t)behaviour), &result);
    if (!activation) return result;
    Things unknown = behaviour->effects ? evaluate(&call, behaviour->effects) : NULL;
    bool may_be_unknown = behaviour->effects && (behaviour->effects->word->run == run_unknown_code ||
                                                 behaviour->effects->word->run == run_values);
    result = behaviour->result ? evaluate(&call, behaviour->result) : run_new((Step){&call});
    return activation_end(activation, narrow(join(result, may_be_unknown ? unknown : NULL), result_type(&call)));
}
