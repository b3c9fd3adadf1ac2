#include "runtime/classes/editions.h"

#include "base/hash.h"
#include "base/map.h"
#include "classfile/built_in.h"
#include "code/embedding.h"
#include "runtime/assumptions.h"
#include "runtime/classes/application.h"
#include "runtime/classes/class_layout.h"
#include "runtime/classes/mocking.h"
#include "runtime/classes/verification.h"
#include "runtime/intrinsics.h"
#include "runtime/native.h"
#include "runtime/threads/family.h"
#include "runtime/threads/instants.h"

enum { CONSTANTS_OF_A_CALL = 4 };

static Map by_id;
static VECTOR(Class *) editions;

uint32_t editions_facts;

bool class_is_modifiable(const Class *class) {
    return class->file && !class->is_hidden && (!class->in_jdk || class->module || class->is_dynamic) &&
           !built_in_class(BUILT_IN_VM, class->name);
}

static const Member *member_like(const ClassFile *file, const Member *method) {
    for (const Member *other = file->methods; other != file->methods + file->method_count; other++) {
        if (other->name == method->name && other->descriptor == method->descriptor) return other;
    }
    return NULL;
}

// What HotSpot refuses too, or NULL.
static const char *forbidden_change(const ClassFile *old, const ClassFile *new) {
    bool is_same = old->super_name == new->super_name && old->interface_count == new->interface_count;
    for (unsigned i = 0; is_same && i < old->interface_count; i++) is_same = old->interfaces[i] == new->interfaces[i];
    if (!is_same) return "change superclass or interfaces";
    if ((old->access ^ new->access) & ~ACC_SUPER) return "change the class modifiers";
    is_same = old->field_count == new->field_count;
    for (unsigned i = 0; is_same && i < old->field_count; i++) {
        const Member *one = &old->fields[i], *other = &new->fields[i];
        is_same = one->name == other->name && one->descriptor == other->descriptor && one->access == other->access;
    }
    if (!is_same) return "change the schema (add/remove fields)";
    for (unsigned i = 0; i < new->method_count; i++) {
        const Member *before = member_like(old, &new->methods[i]);
        if (!before) return "add a method";
        if ((before->access ^ new->methods[i].access) & ~ACC_NATIVE) return "change method modifiers";
    }
    return old->method_count == new->method_count ? NULL : "delete a method";
}

bool edition_changes_shape(const Class *class, const uint8_t *bytes, size_t size) {
    const ClassFile *file = loader_parse(NULL, bytes, size);
    return file && forbidden_change(class->file, file);
}

static uint32_t annotations_size(Attributes attributes) {
    const Attribute *annotations = attribute_find(attributes, SYMBOL("RuntimeVisibleAnnotations"));
    return annotations ? annotations->length : 0;
}

// Reflection goes on describing the first file.
static bool changes_annotations(const ClassFile *old, const ClassFile *new) {
    bool changes = annotations_size(old->attributes) != annotations_size(new->attributes);
    for (unsigned i = 0; i < old->field_count; i++)
        changes |= annotations_size(old->fields[i].attributes) != annotations_size(new->fields[i].attributes);
    for (const Member *method = old->methods; method != old->methods + old->method_count; method++)
        changes |= annotations_size(method->attributes) != annotations_size(member_like(new, method)->attributes);
    return changes;
}

static Method *original_of(const Method *method) {
    return class_declared_method(method->owner->original, method->name, method->descriptor);
}

static Body body_of(const Method *method) { return (Body){method->owner->file, method->member->code}; }

// A copy that no edition replaces. Its frame is hidden, as that of the new code stands for it.
static Method *bare_copy(const Method *method) {
    Method *bare = arena_copy(method, sizeof *method);
    bare->stub = bare->replacement = NULL;
    bare->is_hidden = true;
    return bare;
}

// A native stands in for the method's old body, or watches it. Where the new code still has that body, it calls the
// old method there. Otherwise the new method keeps its `native`, and so runs only if that declines.
static void call_old_method(Class *edition, ClassFile *file, Method *method, const Method *old) {
    Embedding embedding;
    uint16_t index = file->constant_count;
    if (!old->member->code || !method->member->code || method->name[0] == '<' ||
        index > UINT16_MAX - CONSTANTS_OF_A_CALL || !embedding_find(body_of(old), body_of(method), &embedding)) {
        return;
    }
    const Bytecode *code = embedding_replace_by_call(method->member, &embedding, index);
    if (!code) return;
    Constant *constants = (Constant *)file->constants + index;
    constants[0] = (Constant){class_is_interface(edition) ? CONSTANT_INTERFACE_METHOD : CONSTANT_METHOD,
                              .first = file->this_index, .second = index + 1};
    constants[1] = (Constant){CONSTANT_NAME_AND_TYPE, .first = index + 2, .second = index + 3};
    constants[2] = (Constant){CONSTANT_UTF8, .text = method->name};
    constants[3] = (Constant){CONSTANT_UTF8, .text = method->descriptor};
    file->constant_count += CONSTANTS_OF_A_CALL;
    edition->resolved[index] = bare_copy(old);
    ((Member *)method->member)->code = code;
    method->native = 0;
    method->section = SECTION_NONE;
    method->ends_fused_step = false;
}

static Class *edition_new(Class *class, const ClassFile *parsed, uint64_t id) {
    size_t room = parsed->constant_count + (size_t)CONSTANTS_OF_A_CALL * parsed->method_count;
    ClassFile *file = arena_copy(parsed, sizeof *parsed);
    file->methods = arena_copy(parsed->methods, parsed->method_count * sizeof(Member));
    file->constants =
        memcpy(arena_allocate(room * sizeof(Constant)), parsed->constants, parsed->constant_count * sizeof(Constant));
    class_mirror(class);
    Class *edition = arena_copy(class, sizeof *class);
    edition->original = edition->host = class;
    edition->file = file;
    edition->id = id;
    edition->resolved = arena_allocate(room * sizeof(void *));
    edition->resolved[file->this_index] = class;
    edition->is_verified = edition->uses_dynamic = false;
    edition->verified_method_count = 0;
    class_make_methods(edition);
    for (Method *method = edition->methods; method != edition->methods + edition->method_count; method++) {
        Method *old = original_of(method);
        if (!old->is_bound) native_bind(old);
        native_bind(method);
        if (old->member->code && method->member->code && bodies_are_same(body_of(old), body_of(method)))
            method->is_unchanged = true;
        else if (old->access & method->access & ACC_NATIVE || method->access & ACC_ABSTRACT)
            method->is_unchanged = true;
        else if (old->native && class->in_jdk)
            call_old_method(edition, file, method, old);
    }
    VECTOR_PUSH(editions, edition);
    return edition;
}

Class *edition_prepare(Thread *thread, Class *class, const uint8_t *bytes, size_t size) {
    INVARIANT(class_is_modifiable(class) && !class->original);
    const ClassFile *file = loader_parse(thread, bytes, size);
    if (!file) return NULL;
    if (file->name != class->name)
        return throw_new(thread, "java/lang/NoClassDefFoundError", "class names don't match"), NULL;
    const char *change = forbidden_change(class->file, file);
    if (change) {
        throw_new(thread, "java/lang/UnsupportedOperationException", "class redefinition failed: attempted to %s",
                  change);
        return NULL;
    }
    if (changes_annotations(class->file, file))
        return vm_unsupported("a redefinition that changes the annotations of %s", class_java_name(class)), NULL;
    uint64_t id = hash_pair(class->id, file->content_hash);
    if (!map_get(&by_id, id | 1)) *map_slot(&by_id, id | 1) = handle_of(edition_new(class, file, id));
    Class *edition = handle_target((Handle)map_get(&by_id, id | 1));
    return class_verify(thread, edition) ? edition : NULL;
}

static void each_method(void (*visit)(Method *method)) {
    for (size_t i = 0; i < loader_class_count() + editions.count; i++) {
        Class *class = i < editions.count ? editions.items[i] : loader_class_at(i - editions.count);
        for (unsigned j = 0; j < class->method_count; j++) visit(&class->methods[j]);
    }
}

static void drop_stale_intrinsics(Method *caller) {
    for (uint32_t i = 0; caller->code && i < caller->code->instruction_count; i++) {
        Instruction *at = &caller->code->instructions[i];
        if ((at->op != OP_CALL_STATIC && at->op != OP_CALL_DIRECT) || !((Method *)handle_target(at->x))->was_replaced)
            continue;
        at->superinstruction = SUPERINSTRUCTION_NONE;
        superinstruction_choose(caller->code, at);
    }
}

// Holds the id of the edition in force, for the fingerprint and the gate.
static Ref edition_cell(const Class *class) {
    return named_cell(CLASS("[J"), hash_pair(symbol_hash(SYMBOL("edition")), class->id));
}

static bool may_be_watched(const Class *class) {
    return !class->in_jdk && !class->is_hidden && !class_is_of_library(class);
}

bool editions_begin(Thread *thread) {
    return action_begin(thread, &(Action){ACTION_LINK, visible_if(!mocking_is_quiet(thread))}) != AWAIT_PENDING;
}

void edition_install(Thread *thread, Class *edition) {
    bool is_changed = false, has_intrinsic = false;
    for (Method *method = edition->methods; method != edition->methods + edition->method_count; method++) {
        Method *old = original_of(method), *replacement = method->is_unchanged ? NULL : method;
        if (old->replacement == replacement) continue;
        is_changed = true;
        // An initialiser that has been hoisted would have run the new code.
        if (phase_backtracks() && (old->was_hoisted || old->name == SYMBOL("<clinit>")))
            action_learn_fact(FACT_NO_HOISTING);
        has_intrinsic |= intrinsic_of(old) != SUPERINSTRUCTION_NONE;
        old->was_replaced = true;
        old->entry = NULL;
        UNDOABLE_SET(old->replacement, replacement);
    }
    if (!is_changed) return;
    instants_escape(); // what is known of where they go rests on the old code
    if (has_intrinsic) each_method(drop_stale_intrinsics);
    Ref cell = edition_cell(edition->original);
    if (action_has_threads() && family_may_have_company(thread) && !mocking_is_quiet(thread)) {
        if (may_be_watched(edition))
            action_learn_fact(FACT_REDEFINITION);
        else
            assumption_note(ASSUMES_QUIET_REDEFINITION);
        action_extend(thread, (Touch){cell, ARRAY_DATA, ACCESS_WRITE | ACCESS_SYNCHRONISING});
    }
    set_primitive(cell, ARRAY_DATA, sizeof edition->id, edition->id);
}

bool calls_are_watched(const Class *class) { return vm.facts & FACT_REDEFINITION && may_be_watched(class); }

bool edition_begin_call(Thread *thread, const Method *method) {
    return !calls_are_watched(method->owner) ||
           access_begin(thread, edition_cell(method->owner), ARRAY_DATA, CELL_SIZE, ACCESS_SYNCHRONISING);
}

static void close_entry(Method *method) {
    if (method->entry && calls_are_watched(method->owner)) method->entry = NULL;
}

void editions_switch(void) {
    editions_facts = vm.facts & FACT_REDEFINITION;
    each_method(close_entry);
}
