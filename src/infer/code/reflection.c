#include "infer/code/reflection.h"

#include "base/hash.h"
#include "base/text.h"
#include "infer/code/class_index.h"
#include "infer/code/definitions.h"
#include "runtime/classes/application.h"

enum { DEEPEST_HELPER = 6, DEEPEST_CLUE = 6, MOST_ARGUMENTS = 8 };

typedef enum { FINDS_FIELD, FINDS_METHOD, FINDS_CONSTRUCTOR, KIND_COUNT } Kind;

// The arguments that give the class, and the name or a constructor's parameters; without the latter it finds all.
static const struct {
    const char *owner, *method;
    Kind kind;
    unsigned class_at, name_at;
} lookups[] = {
    {"java/lang/Class", "get*Field(*", FINDS_FIELD, 0, 1},
    {"java/lang/Class", "get*Fields(*", FINDS_FIELD, 0},
    {"java/util/concurrent/atomic/AtomicReferenceFieldUpdater", "newUpdater(*", FINDS_FIELD, 1, 3},
    {"java/util/concurrent/atomic/Atomic*FieldUpdater", "newUpdater(*", FINDS_FIELD, 1, 2},
    {"java/lang/invoke/MethodHandles$Lookup", "find*VarHandle(*", FINDS_FIELD, 1, 2},
    {"java/lang/invoke/MethodHandles$Lookup", "find*etter(*", FINDS_FIELD, 1, 2},
    {"jdk/internal/misc/Unsafe", "objectFieldOffset(Ljava/lang/Class;*", FINDS_FIELD, 1, 2},
    {"java/lang/Class", "getDeclaredMethod(*", FINDS_METHOD, 0, 1},
    {"java/lang/Class", "getDeclaredMethods(*", FINDS_METHOD, 0},
    {"java/lang/invoke/MethodHandles$Lookup", "findVirtual(*", FINDS_METHOD, 1, 2},
    {"java/lang/invoke/MethodHandles$Lookup", "findS*(*Ljava/lang/invoke/MethodType;*", FINDS_METHOD, 1, 2},
    {"java/lang/invoke/MethodHandles$Lookup", "bind(*", FINDS_METHOD, 1, 2},
    {"java/lang/Class", "getDeclaredConstructor(*", FINDS_CONSTRUCTOR, 0, 1},
    {"java/lang/Class", "getDeclaredConstructors(*", FINDS_CONSTRUCTOR, 0},
    {"java/lang/Class", "newInstance(*", FINDS_CONSTRUCTOR, 0},
    {"java/lang/invoke/MethodHandles$Lookup", "findConstructor(*", FINDS_CONSTRUCTOR, 1},
};

// Of one class.
typedef struct {
    Class *class;
    bool finds_all[KIND_COUNT];
    Map names[KIND_COUNT]; // of a constructor, its number of arguments
    Map visited;
} Findings;

// What a value may be, as far as that class is concerned. With nothing set, it is some other constant.
typedef struct {
    Symbol name; // of a member
    bool is_class, is_class_name, is_object, is_unknown;
} Clue;

static Clue either(Clue first, Clue second) {
    bool has_two_names = first.name && second.name && first.name != second.name;
    return (Clue){first.name ? first.name : second.name, first.is_class || second.is_class,
                  first.is_class_name || second.is_class_name, first.is_object || second.is_object,
                  first.is_unknown || second.is_unknown || has_two_names};
}

// A method under examination, with what its caller has given it.
typedef struct {
    Findings *findings;
    const Flow *flow;
    const Clue *arguments; // or NULL
} Scene;

static bool has_member(const Class *class, Symbol name) {
    return class_declared_field(class, name, NULL) || class_declared_method(class, name, NULL);
}

static Clue clue_of_type(const Scene *scene, Class *type) {
    Class *class = scene->findings->class;
    bool is_related = type && !type->in_jdk && (class_is_subtype(class, type) || class_is_subtype(type, class));
    return (Clue){.is_object = is_related, .is_unknown = true};
}

static Clue clue_of_constant(const Scene *scene, const Constant *constant) {
    Class *class = scene->findings->class;
    if (constant->tag == CONSTANT_STRING)
        return (Clue){has_member(class, constant->text) ? constant->text : NULL,
                      .is_class_name = constant->text == class_name_dotted(class->name)};
    if (constant->tag != CONSTANT_CLASS) return (Clue){.is_unknown = true};
    Class *named = class_seen_by(scene->flow->method->owner, constant->text);
    return (Clue){.is_class = named && class_is_subtype(named, class)};
}

static Clue clue_of(const Scene *scene, const IdSet *definitions, unsigned depth);

static Clue clue_of_result(const Scene *scene, const Instruction *at, unsigned depth) {
    const Class *owner = scene->flow->method->owner;
    MemberReference called = class_file_member(owner->file, at->c);
    const char *result = descriptor_result(called.descriptor);
    if (strcmp(result, "Ljava/lang/Class;") != 0) return clue_of_type(scene, type_seen_by(owner, result));
    Clue given = {0};
    for (unsigned i = !call_has_receiver(at); i < argument_count(called.descriptor); i++)
        given = either(given, clue_of(scene, flow_argument(scene->flow, at, i), depth + 1));
    return (Clue){.is_class = given.is_class || given.is_class_name || given.is_object, .is_unknown = true};
}

static Clue clue_of_argument(const Scene *scene, unsigned number) {
    const Method *method = scene->flow->method;
    if (scene->arguments && number < MOST_ARGUMENTS) return scene->arguments[number];
    return clue_of_type(scene, number ? type_seen_by(method->owner, argument_type(method->descriptor, number))
                                      : method->owner);
}

static Clue clue_of_definition(const Scene *scene, uint32_t definition, unsigned depth) {
    const Flow *flow = scene->flow;
    const Class *owner = flow->method->owner;
    const Instruction *at = flow_instruction(flow, definition);
    if (definition >= flow->first_handler || depth > DEEPEST_CLUE) return (Clue){.is_unknown = true};
    if (!at) return clue_of_argument(scene, definition - flow->first_argument);
    if (opcode_has(at->op, IS_CALL)) return clue_of_result(scene, at, depth);
    switch (at->op) {
    case OP_LDC: return clue_of_constant(scene, &owner->file->constants[at->c]);
    case OP_NEW: return clue_of_type(scene, class_made_by(flow->method, at));
    case OP_CHECKCAST:
        return either(clue_of_type(scene, class_seen_by(owner, owner->file->constants[at->c].text)),
                      clue_of(scene, flow_definitions(flow, at, at->b), depth + 1));
    case OP_GETFIELD:
    case OP_GETSTATIC:
        return clue_of_type(scene, type_seen_by(owner, class_file_member(owner->file, at->c).descriptor));
    default: return (Clue){.is_unknown = at->op != OP_CONST};
    }
}

static Clue clue_of(const Scene *scene, const IdSet *definitions, unsigned depth) {
    Clue clue = {0};
    FOR_EACH_ID (id, definitions) clue = either(clue, clue_of_definition(scene, *id, depth));
    return clue;
}

static void note_lookup(const Scene *scene, const Instruction *at, size_t row) {
    Findings *findings = scene->findings;
    Kind kind = lookups[row].kind;
    Clue class = clue_of(scene, flow_argument(scene->flow, at, lookups[row].class_at), 0);
    const IdSet *names = lookups[row].name_at ? flow_argument(scene->flow, at, lookups[row].name_at) : NULL;
    if (kind == FINDS_CONSTRUCTOR && class.is_class) {
        int32_t length = flow_array_length(scene->flow, flow_sole_instruction(scene->flow, names));
        findings->finds_all[kind] |= length < 0;
        if (length >= 0) *map_slot(&findings->names[kind], (uint64_t)length + 1) = true;
        return;
    }
    findings->finds_all[kind] |= class.is_class && !names;
    FOR_EACH_ID (id, names) {
        Clue name = clue_of_definition(scene, *id, 0);
        findings->finds_all[kind] |= name.is_unknown && (class.is_class || (name.name && class.is_unknown));
        if (name.name && (class.is_class || class.is_unknown))
            *map_slot(&findings->names[kind], handle_of(name.name)) = true;
    }
}

// From 1, or 0 for a method that is no lookup.
static size_t row_of(const Method *callee) {
    static Map rows;
    uint64_t *slot = map_slot(&rows, handle_of(callee));
    if (*slot) return *slot - 1;
    char *signature = format_text("%s%s", callee->name, callee->descriptor);
    size_t row = 0;
    while (row < COUNT_OF(lookups) &&
           !(text_matches(lookups[row].owner, callee->owner->name) && text_matches(lookups[row].method, signature)))
        row++;
    free(signature);
    *slot = row < COUNT_OF(lookups) ? row + 2 : 1;
    return *slot - 1;
}

static void examine(Findings *findings, const Method *method, const Clue *arguments, unsigned depth);

// A library is followed only with a member's name, since many are given classes and objects for other reasons.
static void examine_helper(const Scene *scene, const Instruction *at, const Method *helper, unsigned depth) {
    Clue arguments[MOST_ARGUMENTS] = {0};
    bool is_own = !class_is_of_library(helper->owner), matters = false;
    uint64_t key = handle_of(helper);
    for (unsigned i = !call_has_receiver(at); i < argument_count(helper->descriptor) && i < MOST_ARGUMENTS; i++) {
        Clue clue = arguments[i] = clue_of(scene, flow_argument(scene->flow, at, i), 0);
        bool is_general = i && !strncmp(argument_type(helper->descriptor, i), "Ljava/lang/Object;", 18);
        matters |= clue.name || (is_own && (clue.is_class || clue.is_class_name || (clue.is_object && is_general)));
        key = hash_pair(key, (uint64_t)handle_of(clue.name) << 4 | clue.is_class << 3 | clue.is_class_name << 2 |
                                 clue.is_object << 1 | clue.is_unknown);
    }
    if (matters && !(*map_slot(&scene->findings->visited, key | 1))++)
        examine(scene->findings, helper, arguments, depth + 1);
}

static void examine(Findings *findings, const Method *method, const Clue *arguments, unsigned depth) {
    Scene scene = {findings, flow_of(method), arguments};
    for (uint32_t i = 0; scene.flow && i < scene.flow->code->instruction_count; i++) {
        const Instruction *at = &scene.flow->code->instructions[i];
        const Method *callee = opcode_has(at->op, IS_CALL) ? callee_named_by(method, at) : NULL;
        size_t row = callee && callee->owner->in_jdk ? row_of(callee) : 0;
        if (row) note_lookup(&scene, at, row - 1);
        if (callee && !callee->owner->in_jdk && depth < DEEPEST_HELPER) examine_helper(&scene, at, callee, depth);
    }
}

static void examine_class(Findings *findings, const Class *class) {
    if (!class || (*map_slot(&findings->visited, handle_of(class)))++) return;
    for (uint16_t i = 0; i < class->method_count; i++) examine(findings, &class->methods[i], NULL, 0);
}

static bool may_name_member(const Listed *listed, const Class *class) {
    for (uint16_t i = 0; i < class->field_count; i++)
        if (listed_may_have_string(listed, class->fields[i].name)) return true;
    for (uint16_t i = 0; i < class->method_count; i++)
        if (class->methods[i].access & ACC_PRIVATE && listed_may_have_string(listed, class->methods[i].name))
            return true;
    return false;
}

static bool may_reflect(const Listed *listed) {
    return listed_may_mention(listed, SYMBOL("java/lang/Class")) ||
           listed_may_mention(listed, SYMBOL("java/lang/invoke/VarHandle")) ||
           listed_may_mention(listed, SYMBOL("newUpdater"));
}

static const Findings *findings_of(Class *class) {
    static Map known;
    Findings *findings = (Findings *)(uintptr_t)map_get(&known, handle_of(class));
    if (findings) return findings;
    findings = allocate(sizeof *findings);
    findings->class = class;
    for (const Class *step = class; !step->in_jdk; step = step->super) examine_class(findings, step);
    const Listing *users = index_users(class), *own = index_of_application();
    VECTOR_EACH (listed, *users)
        if (!(*listed)->is_of_library || may_reflect(*listed) || may_name_member(*listed, class))
            examine_class(findings, listed_class(*listed));
    VECTOR_EACH (listed, *own)
        if (may_name_member(*listed, class)) examine_class(findings, listed_class(*listed));
    map_free(&findings->visited);
    *map_slot(&known, handle_of(class)) = (uintptr_t)findings;
    return findings;
}

bool is_field_looked_up(const Field *field) {
    if (field->member && attribute_find(field->member->attributes, SYMBOL("RuntimeVisibleAnnotations"))) return true;
    const Findings *findings = findings_of(field->owner);
    return findings->finds_all[FINDS_FIELD] || map_get(&findings->names[FINDS_FIELD], handle_of(field->name));
}

bool is_method_looked_up(const Method *method) {
    const Findings *findings = findings_of(method->owner);
    Kind kind = method->name[0] == '<' ? FINDS_CONSTRUCTOR : FINDS_METHOD;
    uint64_t key = kind == FINDS_METHOD ? handle_of(method->name) : argument_count(method->descriptor);
    return findings->finds_all[kind] || map_get(&findings->names[kind], key);
}
