// Builds and takes apart the terms of terms.h.
#include "infer/terms/terms.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "runtime/classes/loader.h"

#include <stdio.h>

const Meaning *term_meaning(Expr term) {
    static const Meaning nothing;
    if (!term || (expr_op(term) != EXPR_VARIABLE && expr_op(term) != EXPR_APPLY)) return &nothing;
    return (const Meaning *)(uintptr_t)expr_declaration(expr_node(term)->detail)->tag;
}

Sort type_sort(char type) {
    switch (type) {
    case 'Z': return SORT_BOOL;
    case 'B': return SORT_BYTE;
    case 'C':
    case 'S': return SORT_SHORT;
    default: return register_sort(type);
    }
}

char sort_letter(Sort sort) {
    if (sort_is_float(sort)) return sort == SORT_FLOAT ? 'F' : 'D';
    return sort == SORT_LONG ? 'J' : 'I';
}

Sort register_sort(char type) {
    if (type == 'F') return SORT_FLOAT;
    if (type == 'D') return SORT_DOUBLE;
    return type == 'J' ? SORT_LONG : SORT_INT;
}

// What a test of a string literal gives, or 0 if the call is none.
static Expr literal_test(const Meaning *call, const Expr *arguments) {
    if (call->kind != MEANS_CALL || !term_means(term_core(arguments[0]), MEANS_STRING) ||
        call->method->owner != CLASS("java/lang/String"))
        return 0;
    Symbol text = term_meaning(term_core(arguments[0]))->name;
    Symbol name = call->method->name;
    if (name == SYMBOL("isEmpty")) return expr_bool(!*text);
    if (name == SYMBOL("equals") && (expr_is(arguments[1], 0) || term_means(term_core(arguments[1]), MEANS_STRING)))
        return expr_bool(term_core(arguments[0]) == term_core(arguments[1]));
    if (name != SYMBOL("length")) return 0;
    int32_t units = 0;
    for (; *text; text++) units += (*text & 0xc0) != 0x80;
    return expr_int(units);
}

Expr term_make(Meaning meaning, const Expr *arguments, size_t count) {
    Expr known = count ? literal_test(&meaning, arguments) : 0;
    if (known) return known;
    char name[24];
    (void)snprintf(name, sizeof name, "%llx", (unsigned long long)hash_bytes(&meaning, sizeof meaning));
    Sort sort = type_sort(meaning.type[0]);
    uint32_t number = expr_declare(name, sort);
    Declaration *declaration = expr_declaration(number);
    if (!declaration->tag) declaration->tag = (uintptr_t)memcpy(allocate(sizeof meaning), &meaning, sizeof meaning);
    return count ? expr_apply(number, arguments, count) : expr_variable(name, sort);
}

Expr term_argument(Expr term, unsigned index) {
    Expr link = expr_operand(term, 0);
    while (index--) link = expr_operand(link, 1);
    return expr_operand(link, 0);
}

size_t term_arguments(Expr term, Expr arguments[EXPR_MOST_ARGUMENTS]) {
    size_t count = 0;
    for (Expr link = expr_operand(term, 0); link; link = expr_operand(link, 1))
        arguments[count++] = expr_operand(link, 0);
    return count;
}

Expr term_widen(Expr term, char type) {
    if (type == 'Z') return expr_as_bits(term);
    return type == 'B' || type == 'C' || type == 'S' ? expr_resize(term, SORT_INT, type != 'C') : term;
}

Expr term_truth(Expr value) {
    if (expr_sort(value) == SORT_BOOL) return value;
    ExprOp op = expr_op(value);
    if ((op == EXPR_BIT_AND || op == EXPR_BIT_OR || op == EXPR_BIT_XOR) &&
        (expr_node(expr_operand(value, 0))->bits | expr_node(expr_operand(value, 1))->bits) <= 1) {
        Expr left = term_truth(expr_operand(value, 0));
        Expr right = term_truth(expr_operand(value, 1));
        if (op == EXPR_BIT_XOR) return expr_ite(left, expr_not(right), right);
        return op == EXPR_BIT_AND ? expr_and(left, right) : expr_or(left, right);
    }
    return expr_not(term_equal(value, expr_int(0)));
}

Expr term_as(Expr value, Sort sort) {
    return expr_is_constant(value) ? expr_constant(sort, expr_node(value)->bits) : value;
}

Symbol type_at(const char *descriptor) {
    return symbol_of_bytes(descriptor, (size_t)(descriptor_skip(descriptor) - descriptor));
}

Symbol term_type(Expr term) {
    if (expr_op(term) == EXPR_ITE) {
        Symbol first = term_type(expr_operand(term, 1));
        Symbol second = term_type(expr_operand(term, 2));
        if (!first || !second || first == second) return first ? first : second;
        Class *one = type_class(first);
        Class *other = type_class(second);
        if (one && other && class_is_subtype(one, other)) return second;
        return one && other && class_is_subtype(other, one) ? first : SYMBOL("Ljava/lang/Object;");
    }
    const Meaning *meaning = term_meaning(term);
    if (!meaning->type || !type_is_reference(meaning->type[0])) return NULL;
    Symbol array = meaning->kind == MEANS_ELEMENT ? term_type(term_argument(term, 0)) : NULL;
    return array && array[0] == '[' ? type_at(array + 1) : meaning->type;
}

Class *type_class(Symbol descriptor) {
    static Map known;
    if (!descriptor) return NULL;
    if (!type_is_reference(descriptor[0])) return loader_primitive(descriptor[0]);
    Class *class = handle_target((Handle)map_get(&known, handle_of(descriptor)));
    if (class) return class;
    if (descriptor[0] == '[') {
        Class *element = type_class(type_at(descriptor + 1));
        return element ? loader_array_of(element) : NULL;
    }
    class = loader_peek(&(Class){.loader = LOADER_APPLICATION, .name = descriptor}, descriptor_class_name(descriptor));
    *map_slot(&known, handle_of(descriptor)) = handle_of(class);
    return class;
}

Expr term_this(Class *class) { return term_make((Meaning){MEANS_THIS, .type = class_descriptor(class)}, NULL, 0); }

static Symbol parameter_name(const Method *method, unsigned ordinal, uint16_t slot) {
    const ClassFile *file = method->owner->file;
    Symbol name = method->member->code ? bytecode_local_name(file, method->member->code, slot, 0) : NULL;
    const Attribute *table = name ? NULL : attribute_find(method->member->attributes, SYMBOL("MethodParameters"));
    uint16_t index = table && table->length >= 5 + 4 * ordinal ? read_u16(table->data + 1 + 4 * ordinal) : 0;
    if (index && index < file->constant_count && file->constants[index].tag == CONSTANT_UTF8)
        name = file->constants[index].text;
    return name ? name : symbol_format("arg%u", ordinal);
}

size_t term_parameters(const Method *method, Expr values[EXPR_MOST_ARGUMENTS]) {
    uint16_t slot = !(method->access & ACC_STATIC);
    values[0] = slot ? term_this(method->owner) : expr_int(0);
    unsigned count = 1;
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type), count++) {
        Meaning meaning = {MEANS_PARAMETER, .type = type_at(type), .name = parameter_name(method, count - 1, slot),
                           .method = method, .number = count};
        values[count] = term_widen(term_make(meaning, NULL, 0), *type);
        slot += type_slots(*type);
    }
    return count;
}

Expr term_static(const Field *field) {
    Meaning meaning = {MEANS_STATIC, .type = field->descriptor, .field = field};
    return term_widen(term_make(meaning, NULL, 0), field->descriptor[0]);
}

Expr term_field(const Field *field, Expr object) {
    Meaning meaning = {MEANS_FIELD, .type = field->descriptor, .field = field};
    return term_widen(term_make(meaning, &object, 1), field->descriptor[0]);
}

Expr term_element(Expr array, Expr index, char type) {
    Symbol descriptor = type_is_reference(type) ? SYMBOL("Ljava/lang/Object;") : symbol_of_bytes(&type, 1);
    return term_widen(term_make((Meaning){MEANS_ELEMENT, .type = descriptor}, (Expr[]){array, index}, 2), type);
}

Expr term_length(Expr array) { return term_make((Meaning){MEANS_LENGTH, .type = SYMBOL("I")}, &array, 1); }

Expr term_call(const Method *method, const Expr *arguments, size_t count) {
    Symbol type =
        method->name[0] == '<' ? class_descriptor(method->owner) : type_at(descriptor_result(method->descriptor));
    return term_widen(term_make((Meaning){MEANS_CALL, .type = type, .method = method}, arguments, count), type[0]);
}

Expr term_outcome(const Method *method, const Expr *arguments, size_t count) {
    return term_make((Meaning){MEANS_OUTCOME, .type = SYMBOL("I"), .method = method}, arguments, count);
}

Expr term_cast(Expr object, Class *class, CastKind kind) {
    Meaning meaning = {MEANS_CAST, .type = class_descriptor(class), .class = class, .number = kind};
    return term_make(meaning, (Expr[]){term_core(object)}, 1);
}

static bool are_unrelated(Class *first, Class *second) {
    while (first && second && first->element && second->element) first = first->element, second = second->element;
    if (!first || !second || class_is_subtype(first, second) || class_is_subtype(second, first)) return false;
    return (!class_is_interface(first) && !class_is_interface(second)) || (first->access | second->access) & ACC_FINAL;
}

Expr term_instance(Expr object, Class *class) {
    Expr core = term_core(object);
    Class *declared = type_class(term_type(object));
    Class *underlying = type_class(term_type(core));
    bool is_choice = expr_op(core) == EXPR_ITE;
    if (is_choice)
        return expr_ite(expr_operand(core, 0), term_instance(expr_operand(core, 1), class),
                        term_instance(expr_operand(core, 2), class));
    if (expr_is(core, 0) || (declared && class_is_subtype(declared, class)) ||
        (underlying && class_is_subtype(underlying, class)))
        return term_not_null(object);
    if ((term_means(core, MEANS_FRESH) && !term_may_be_of_subclass(core)) || are_unrelated(declared, class))
        return expr_bool(false);
    return term_make((Meaning){MEANS_INSTANCE, .type = SYMBOL("Z"), .class = class}, &core, 1);
}

bool term_calls(Expr term, const char *owner, const char *name) {
    const Method *method = term_means(term, MEANS_CALL) ? term_meaning(term)->method : NULL;
    return method && method->owner->in_jdk && text_starts_with(method->owner->name, owner) &&
           text_matches(name, method->name);
}

Expr term_quantifier(MeaningKind kind, Expr bound, Expr low, Expr high, Expr body) {
    bool is_empty = expr_is(term_less(low, high), false);
    if (kind == MEANS_FORALL && (is_empty || expr_is(body, true))) return expr_bool(true);
    if (kind == MEANS_FORALL && expr_is(body, false)) return term_at_most(high, low);
    if (kind == MEANS_SUM && (is_empty || expr_is(body, 0))) return expr_constant(expr_sort(body), 0);
    Symbol type = expr_sort(body) == SORT_LONG ? SYMBOL("J") : SYMBOL("I");
    Meaning meaning = {kind, .type = kind == MEANS_FORALL ? SYMBOL("Z") : type};
    return term_make(meaning, (Expr[]){bound, low, high, body}, 4);
}

Expr term_fold_so_far(Expr fold) {
    Expr parts[EXPR_MOST_ARGUMENTS];
    size_t count = term_arguments(fold, parts);
    // It gets variables of its own, since it will stand inside a quantifier over k.
    Expr old[] = {parts[PART_BOUND], parts[PART_ACCUMULATOR]};
    Expr own[2];
    for (size_t i = 0; i < 2; i++)
        own[i] = term_make((Meaning){MEANS_BOUND, old[i], term_meaning(old[i])->type}, NULL, 0);
    parts[PART_BODY] = term_replace_all(parts[PART_BODY], old, own, 2);
    parts[PART_HIGH] = old[0];
    parts[PART_BOUND] = own[0];
    parts[PART_ACCUMULATOR] = own[1];
    return expr_apply(expr_node(fold)->detail, parts, count);
}

Expr term_core(Expr value) {
    while (term_means(value, MEANS_CAST)) value = term_argument(value, 0);
    ExprOp op = expr_op(value);
    bool is_flag = op == EXPR_ITE && expr_is(expr_operand(value, 1), 1) && expr_is(expr_operand(value, 2), 0);
    return is_flag || op == EXPR_SIGN_EXTEND || op == EXPR_ZERO_EXTEND ? expr_operand(value, 0) : value;
}

Expr term_is_exact(ExprOp op, Expr left, Expr right) {
    Expr result = expr_binary(op, left, right);
    return term_equal(term_less(right, expr_constant(expr_sort(right), 0)),
                      op == EXPR_ADD ? term_less(result, left) : term_less(left, result));
}

static bool is_never_null(Expr object) {
    const Meaning *meaning = term_meaning(object);
    MeaningKind kind = meaning->kind;
    if (kind == MEANS_CALL) return meaning->method->name[0] == '<' || call_definition(meaning->method)->is_never_null;
    if (kind == MEANS_UNKNOWN) return meaning->name != NULL;
    if (kind == MEANS_FOLD)
        return is_never_null(term_core(term_argument(object, PART_START))) &&
               is_never_null(term_core(term_argument(object, PART_BODY)));
    if (expr_op(object) == EXPR_ITE)
        return is_never_null(term_core(expr_operand(object, 1))) && is_never_null(term_core(expr_operand(object, 2)));
    return kind == MEANS_THIS || kind == MEANS_STRING || kind == MEANS_CLASS || kind == MEANS_CONCAT ||
           kind == MEANS_ARRAY;
}

Expr term_same_object(Expr first, Expr second) {
    first = term_core(first);
    second = term_core(second);
    if (first == second) return expr_bool(true);
    bool is_fresh = term_means(first, MEANS_FRESH) || term_means(second, MEANS_FRESH);
    if (is_fresh && !term_mentions(first, MEANS_UNKNOWN) && !term_mentions(second, MEANS_UNKNOWN) &&
        expr_op(first) != EXPR_ITE && expr_op(second) != EXPR_ITE)
        return expr_bool(false);
    if ((expr_is(first, 0) && is_never_null(second)) || (expr_is(second, 0) && is_never_null(first)))
        return expr_bool(false);
    if (are_unrelated(type_class(term_type(first)), type_class(term_type(second))))
        return expr_and(expr_not(term_not_null(first)), expr_not(term_not_null(second)));
    return term_equal(first, second);
}

Expr term_same_value(Expr first, Expr second) {
    if (first == second) return expr_bool(true);
    return term_type(first) || term_type(second) ? term_same_object(first, second) : expr_same(first, second);
}

Expr term_bounded(Expr literal, bool from_below) {
    bool is_negated = expr_op(literal) == EXPR_NOT;
    Expr relation = is_negated ? expr_not(literal) : literal;
    if (expr_op(relation) != EXPR_LESS || sort_is_float(expr_sort(expr_operand(relation, 0)))) return 0;
    Expr side = expr_operand(relation, from_below != is_negated);
    return expr_is_constant(side) ? 0 : side;
}

static Map first_operands;

void term_note_first(Expr relation, Expr operand) {
    if (!map_get(&first_operands, relation)) *map_slot(&first_operands, relation) = operand;
}

Expr term_written_first(Expr relation) { return (Expr)map_get(&first_operands, relation); }

void term_split(Expr condition, ExprOp connective, Exprs *parts) {
    bool is_negated = expr_op(condition) == EXPR_NOT;
    Expr inner = is_negated ? expr_not(condition) : condition;
    ExprOp dual = connective == EXPR_AND ? EXPR_OR : EXPR_AND;
    if (expr_op(inner) == (is_negated ? dual : connective)) {
        for (unsigned i = 0; i < 2; i++)
            term_split(is_negated ? expr_not(expr_operand(inner, i)) : expr_operand(inner, i), connective, parts);
        return;
    }
    VECTOR_EACH (part, *parts)
        if (*part == condition) return;
    if (!expr_is(condition, connective == EXPR_AND)) VECTOR_PUSH(*parts, condition);
}

Expr term_join(const Expr *parts, size_t count, ExprOp connective) {
    Expr whole = expr_bool(connective == EXPR_AND);
    for (size_t i = 0; i < count; i++)
        whole = connective == EXPR_AND ? expr_and(whole, parts[i]) : expr_or(whole, parts[i]);
    return whole;
}

static Expr reapplied(Expr term, const Expr *parts, size_t count) {
    Expr known = literal_test(term_meaning(term), parts);
    if (known) return known;
    return term_means(term, MEANS_FORALL) || term_means(term, MEANS_SUM)
               ? term_quantifier(term_meaning(term)->kind, parts[0], parts[1], parts[2], parts[3])
               : expr_apply(expr_node(term)->detail, parts, count);
}

Expr term_map(Expr term, Expr (*change)(Expr term, void *context), void *context) {
    if (expr_op(term) == EXPR_APPLY) {
        Expr link = expr_operand(term, 0);
        Exprs arguments = {0};
        do {
            Expr argument = change(expr_operand(link, 0), context);
            VECTOR_PUSH(arguments, argument);
        } while ((link = expr_operand(link, 1)));
        Expr rebuilt = reapplied(term, arguments.items, arguments.count);
        VECTOR_FREE(arguments);
        return rebuilt;
    }
    Expr operands[3] = {0};
    for (unsigned i = 0; i < 3 && expr_operand(term, i); i++) operands[i] = change(expr_operand(term, i), context);
    return memcmp(operands, expr_node(term)->operands, sizeof operands) ? expr_rebuild(term, operands) : term;
}

static bool has_free(Expr term, Expr variable) {
    enum { UNASKED, YES, NO };
    static Map answers;
    if (term == variable || !term_mentions(term, MEANS_BOUND)) return term == variable;
    uint64_t key = (uint64_t)term << 32 | variable;
    if (map_get(&answers, key) != UNASKED) return map_get(&answers, key) == YES;
    bool is_fold = term_means(term, MEANS_FOLD);
    bool binds = term_is_quantifier(term) && (term_argument(term, PART_BOUND) == variable ||
                                              (is_fold && term_argument(term, PART_ACCUMULATOR) == variable));
    Expr outside[3];
    memcpy(outside, expr_node(term)->operands, sizeof outside);
    if (binds) {
        outside[0] = term_argument(term, PART_LOW);
        outside[1] = term_argument(term, PART_HIGH);
        outside[2] = is_fold ? term_argument(term, PART_START) : 0;
    }
    bool is_free = false;
    for (size_t i = 0; i < COUNT_OF(outside) && outside[i]; i++) is_free |= has_free(outside[i], variable);
    *map_slot(&answers, key) = is_free ? YES : NO;
    return is_free;
}

bool term_rebinds(Expr term, Expr other) {
    return term_is_quantifier(term) &&
           (has_free(other, term_argument(term, PART_BOUND)) ||
            (term_means(term, MEANS_FOLD) && has_free(other, term_argument(term, PART_ACCUMULATOR))));
}

typedef struct {
    const Expr *old, *replacements;
    size_t count;
    Map done;
} Replacing;

static Expr replace_in(Expr term, void *context);

static bool is_free_in_any(const Exprs *terms, Expr variable) {
    VECTOR_EACH (term, *terms)
        if (has_free(*term, variable)) return true;
    return false;
}

// The quantifier's own variables hide the free ones of the same name, and are renamed rather than capture one.
static Expr replace_in_rebinding(Expr quantifier, Replacing *replacing) {
    Expr parts[EXPR_MOST_ARGUMENTS] = {0};
    size_t count = term_arguments(quantifier, parts);
    Exprs old = {0}, replacements = {0};
    for (size_t i = 0; i < replacing->count; i++) {
        if (term_rebinds(quantifier, replacing->old[i]) || !expr_contains(parts[PART_BODY], replacing->old[i]))
            continue;
        VECTOR_PUSH(old, replacing->old[i]);
        VECTOR_PUSH(replacements, replacing->replacements[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (i != PART_BOUND && i != PART_ACCUMULATOR) {
            if (i != PART_BODY) parts[i] = replace_in(parts[i], replacing);
        } else if (is_free_in_any(&replacements, parts[i])) {
            VECTOR_PUSH(old, parts[i]);
            do parts[i] = term_make((Meaning){MEANS_BOUND, parts[i], term_meaning(parts[i])->type}, NULL, 0);
            while (is_free_in_any(&replacements, parts[i]) || expr_contains(quantifier, parts[i]));
            VECTOR_PUSH(replacements, parts[i]);
        }
    }
    parts[PART_BODY] = term_replace_all(parts[PART_BODY], old.items, replacements.items, old.count);
    VECTOR_FREE(old);
    VECTOR_FREE(replacements);
    return reapplied(quantifier, parts, count);
}

static Expr replace_in(Expr term, void *context) {
    Replacing *replacing = context;
    bool rebinds = false;
    for (size_t i = 0; i < replacing->count; i++) {
        if (term == replacing->old[i]) return replacing->replacements[i];
        rebinds |= term_rebinds(term, replacing->old[i]) || term_rebinds(term, replacing->replacements[i]);
    }
    Expr result = (Expr)map_get(&replacing->done, term);
    if (!result) result = rebinds ? replace_in_rebinding(term, replacing) : term_map(term, replace_in, context);
    *map_slot(&replacing->done, term) = result;
    return result;
}

Expr term_replace_all(Expr term, const Expr *old, const Expr *replacements, size_t count) {
    Replacing replacing = {old, replacements, count};
    Expr result = replace_in(term, &replacing);
    map_free(&replacing.done);
    return result;
}

Expr term_instantiate(Expr term, const Method *method, const Expr *arguments) {
    Expr parameters[EXPR_MOST_ARGUMENTS];
    Expr values[EXPR_MOST_ARGUMENTS];
    size_t count = term_parameters(method, parameters);
    for (size_t i = 0; i < count; i++) {
        parameters[i] = term_core(parameters[i]);
        Sort sort = expr_sort(parameters[i]);
        values[i] = expr_is_constant(parameters[i]) ? parameters[i] : arguments[i];
        if (sort == SORT_BOOL) values[i] = term_truth(arguments[i]);
        if (sort < SORT_INT) values[i] = expr_resize(arguments[i], sort, true);
    }
    return term_replace_all(term, parameters, values, count);
}

// A term's size in the low half, and in the high half a bit for each kind of meaning in it.
static uint64_t measure(Expr term) {
    static VECTOR(uint64_t) measures;
    while (measures.count <= term) {
        Expr next = (Expr)measures.count;
        uint64_t size = next && expr_op(next) != EXPR_ARGUMENTS && expr_op(next) != EXPR_NOT;
        uint64_t kinds = (uint64_t)1 << term_meaning(next)->kind;
        for (unsigned i = 0; next && i < 3 && expr_operand(next, i); i++) {
            size += (uint32_t)measures.items[expr_operand(next, i)];
            kinds |= measures.items[expr_operand(next, i)] >> 32;
        }
        VECTOR_PUSH(measures, kinds << 32 | (size < TERM_HUGE ? size : TERM_HUGE));
    }
    return measures.items[term];
}

bool term_mentions(Expr term, MeaningKind kind) { return measure(term) >> 32 >> kind & 1; }
uint32_t term_size(Expr term) { return (uint32_t)measure(term); }

uint32_t term_distinct_size(const Expr *terms, size_t count) {
    Exprs parts = {0};
    expr_collect(terms, count, &parts);
    uint32_t size = 0;
    VECTOR_EACH (part, parts) size += expr_op(*part) != EXPR_NOT && expr_op(*part) != EXPR_APPLY;
    VECTOR_FREE(parts);
    return size;
}

CallDefinition *call_definition(const Method *method) {
    static Map definitions;
    uint64_t *slot = map_slot(&definitions, handle_of(method));
    if (!*slot) *slot = (uintptr_t)allocate(sizeof(CallDefinition));
    return (CallDefinition *)(uintptr_t)*slot;
}
