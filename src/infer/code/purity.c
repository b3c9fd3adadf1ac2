// Puts a question to the analysis in purity/, and remembers the answer.
#include "infer/code/purity.h"

#include "base/hash.h"
#include "infer/code/purity/analysis.h"
#include "runtime/classes/application.h"
#include "runtime/classes/loader.h"

typedef struct {
    const Method *method;
    const ArgumentType *types;
    bool is_virtual;
} Question;

bool is_field_of_library_object(const Field *field) {
    Class *owner = field->owner;
    if (!class_is_of_library(owner)) return false;
    const Class *base = owner;
    while (!base->in_jdk) base = base->super;
    for (uint16_t i = 0; i < owner->all_interface_count; i++) {
        const Class *interface = owner->all_interfaces[i];
        if (interface == CLASS("java/lang/Iterable") || interface == CLASS("java/util/Iterator") ||
            interface == CLASS("java/util/Map") || interface == CLASS("java/util/Map$Entry") ||
            interface == CLASS("java/lang/CharSequence") || interface == CLASS("java/lang/Appendable"))
            return true;
    }
    return base->super && base != CLASS("java/lang/Record");
}

static Things argument_thing(Question question, unsigned number) {
    const Method *method = question.method;
    if (!number && method->access & ACC_STATIC) return NULL;
    Class *declared = number ? type_seen_by(method->owner, argument_type(method->descriptor, number)) : method->owner;
    ArgumentType known = question.types ? question.types[number] : (ArgumentType){0};
    if (declared && class_is_primitive(declared)) return NULL;
    unsigned traits = known.class && known.is_exact ? IS_EXACT : 0;
    if (!number && method->name == SYMBOL("<init>")) {
        bool is_narrower = known.class && class_is_subtype(known.class, declared);
        return made_thing((Site){0}, is_narrower ? known.class : declared, (is_narrower ? traits : 0) | IS_UNFINISHED);
    }
    Things things = NULL;
    if (known.field)
        things = narrow(old_values(known.field, number, type_seen_by(known.field->owner, known.field->descriptor)),
                        known.class);
    if (!narrow(things, declared) && known.class) things = old_thing(number, known.class, traits);
    things = narrow(things, declared);
    return things ? things : old_thing(number, declared, 0);
}

static void assume_anything(const Method *method) {
    Purity *purity = &analysis.purity;
    run_unknown((Site){0}, NULL, NULL, false);
    purity->changed_arguments |= !(method->access & ACC_STATIC);
    for (unsigned i = 1; i < argument_count(method->descriptor); i++)
        if (type_is_reference(*argument_type(method->descriptor, i)))
            purity->changed_arguments |= 1U << (i < MOST_ARGUMENTS ? i : MOST_ARGUMENTS - 1);
}

static void run_round(Question question) {
    const Method *method = question.method;
    Call call = {.method = method};
    for (unsigned i = 0; i < argument_count(method->descriptor); i++) call.arguments[i] = argument_thing(question, i);
    bool selects = question.is_virtual && !(method->access & ACC_STATIC) && method->name[0] != '<';
    FOR_EACH_THING (thing, selects ? invoke_virtual(&call) : invoke_body(&call))
        analysis.purity.makes_result |= is_made(thing);
    spread_sharing();
}

static void release_analysis(void) {
    for (size_t i = 0; i < analysis.activations.capacity; i++) {
        Activation *activation = (Activation *)(uintptr_t)analysis.activations.entries[i].value;
        if (activation) free(activation->values);
        free(activation);
    }
    VECTOR_EACH (thing, analysis.things) free(*thing);
    VECTOR_FREE(analysis.things);
    map_free(&analysis.activations);
    map_free(&analysis.things_by_key);
    map_free(&analysis.cells);
    id_pool_free(&analysis.pool);
}

static Purity analyse(Question question, bool trusts) {
    analysis = (Analysis){.owner = question.method->owner,
                          .trusts = trusts,
                          .has_given_up = argument_count(question.method->descriptor) > MOST_ARGUMENTS};
    for (analysis.has_grown = true; analysis.has_grown && !analysis.has_given_up;) {
        analysis.has_grown = false;
        analysis.round++;
        run_round(question);
    }
    if (analysis.has_given_up) assume_anything(question.method);
    note_kept_arguments();
    if (analysis.has_met_unknown_code)
        analysis.purity.makes_result = type_is_reference(*descriptor_result(question.method->descriptor));
    // Nothing rests on a promise where anything is allowed for.
    analysis.purity.is_promised &= !analysis.purity.writes.any_field;
    release_analysis();
    return analysis.purity;
}

static unsigned merit(const Purity *purity) {
    return purity_is_pure(purity) + purity_is_function(purity) + !purity->writes.any_field;
}

// What the code shows comes first. A promise is taken only if that gives more.
static Purity answer(Question question) {
    Purity shown = analyse(question, false);
    if (purity_is_function(&shown) || !analysis.could_trust) return shown;
    Purity trusted = analyse(question, true);
    bool is_better = merit(&trusted) > merit(&shown);
    Purity *dropped = is_better ? &shown : &trusted;
    map_free(&dropped->final_reads);
    map_free(&dropped->reads.fields);
    map_free(&dropped->writes.fields);
    return is_better ? trusted : shown;
}

static const Purity *purity_of(Question question) {
    static Map answers;
    uint64_t key = hash_pair(handle_of(question.method), question.is_virtual);
    for (unsigned i = 0; question.types && i < argument_count(question.method->descriptor); i++) {
        ArgumentType type = question.types[i];
        key = hash_pair(key, (uint64_t)handle_of(type.field) << 32 | handle_of(type.class) | type.is_exact);
    }
    uint64_t *slot = map_slot(&answers, key | 1);
    if (!*slot) {
        Purity *purity = allocate(sizeof *purity);
        *purity = answer(question);
        *slot = (uintptr_t)purity;
    }
    return (const Purity *)(uintptr_t)*slot;
}

const Purity *purity_of_call(const Method *method, const ArgumentType *types) {
    return purity_of((Question){method, types, true});
}

const Purity *purity_of_body(const Method *method) { return purity_of((Question){method, NULL, false}); }
