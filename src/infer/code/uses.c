#include "infer/code/uses.h"

#include "base/text.h"
#include "infer/code/class_index.h"
#include "infer/code/reflection.h"

typedef enum { STORES, LOADS, CALLS } Kind;

typedef struct {
    Kind kind;
    const void *member;
    Class *owner;
    Symbol name, descriptor;
    uint16_t access;
    Uses *uses;
    Map seen;
} Hunt;

static bool names_member(const Hunt *hunt, const Class *user, uint16_t index) {
    uint8_t tag = user->file->constants[index].tag;
    if (hunt->kind == CALLS ? tag != CONSTANT_METHOD && tag != CONSTANT_INTERFACE_METHOD : tag != CONSTANT_FIELD)
        return false;
    MemberReference named = class_file_member(user->file, index);
    if (named.name != hunt->name || named.descriptor != hunt->descriptor) return false;
    if (hunt->kind == CALLS) return method_of_constant(user, index) == hunt->member;
    const Class *class = class_seen_by(user, named.class_name);
    return class && class_find_field(class, named.name, named.descriptor) == hunt->member;
}

static bool is_of_kind(const Instruction *at, Kind kind) {
    if (kind == CALLS) return opcode_has(at->op, IS_CALL);
    return opcode_has_both(at->op, USES_FIELD | USES_STATIC, kind == STORES ? STORES_A : WRITES_A);
}

static void search_method(Hunt *hunt, const Method *method) {
    if (!method->member || !method->member->code) return;
    const Code *code = instructions_of(method);
    hunt->uses->is_open |= !code;
    for (uint32_t i = 0; code && i < code->instruction_count; i++) {
        const Instruction *at = &code->instructions[i];
        if (!is_of_kind(at, hunt->kind) || !names_member(hunt, method->owner, at->c)) continue;
        const Flow *flow = flow_of(method);
        hunt->uses->is_open |= !flow;
        if (flow) VECTOR_PUSH(hunt->uses->list, (Use){flow, at});
    }
}

static void search_class(Hunt *hunt, const Class *user) {
    if ((*map_slot(&hunt->seen, handle_of(user)))++) return;
    bool is_named = false;
    for (uint16_t index = 1; index < user->file->constant_count; index++) {
        const Constant *constant = &user->file->constants[index];
        is_named |= names_member(hunt, user, index);
        if (constant->tag != CONSTANT_METHOD_HANDLE || !names_member(hunt, user, constant->first)) continue;
        bool is_setter = constant->reference_kind == REF_PUT_FIELD || constant->reference_kind == REF_PUT_STATIC;
        hunt->uses->is_open |= is_setter == (hunt->kind == STORES);
    }
    for (uint16_t i = 0; is_named && i < user->method_count; i++) search_method(hunt, &user->methods[i]);
}

static bool is_in_nest(const Listed *listed, const Class *class) {
    const Attribute *own = attribute_find(class->file->attributes, SYMBOL("NestHost"));
    const Class *host = own ? class_seen_by(class, class->file->constants[read_u16(own->data)].text) : class;
    if (!host || host->name == listed->name || (listed->class && listed->class->is_hidden)) return true;
    const Attribute *members = attribute_find(host->file->attributes, SYMBOL("NestMembers"));
    return members && attribute_lists_class(host->file, members, listed->name);
}

static bool may_use(const Hunt *hunt, const Listed *listed) {
    if (!listed_may_mention(listed, hunt->name) || !listed_may_mention(listed, hunt->descriptor)) return false;
    if (hunt->access & (ACC_PUBLIC | ACC_PROTECTED)) return true;
    return listed_is_in_package_of(listed, hunt->owner) &&
           (!(hunt->access & ACC_PRIVATE) || is_in_nest(listed, hunt->owner));
}

static void search_users(Hunt *hunt, const Class *named) {
    const Listing *users = index_users(named);
    VECTOR_EACH (listed, *users) {
        if (!may_use(hunt, *listed)) continue;
        const Class *user = listed_class(*listed);
        hunt->uses->is_open |= !user;
        if (user) search_class(hunt, user);
    }
}

static void search(Hunt *hunt) {
    search_class(hunt, hunt->owner);
    for (uint16_t i = 0; i < hunt->owner->method_count; i++)
        hunt->uses->is_open |= (hunt->owner->methods[i].access & ACC_NATIVE) != 0;
    if (hunt->kind == STORES && hunt->access & ACC_FINAL) return;
    search_users(hunt, hunt->owner);
    // An inherited field goes by the name of the subclass too.
    const Subtypes *subtypes = hunt->access & ACC_PRIVATE ? &(Subtypes){0} : index_subtypes(hunt->owner);
    VECTOR_EACH (listed, subtypes->classes) {
        const Class *subtype = listed_class(*listed);
        if (subtype) search_users(hunt, subtype);
    }
}

static bool is_called_by_serialisation(const Method *method) {
    return text_has_word("readObject readObjectNoData readResolve writeObject writeReplace", method->name);
}

static const Uses *uses_of(Hunt hunt) {
    static Map known;
    uint64_t key = (uint64_t)handle_of(hunt.member) << 2 | hunt.kind;
    hunt.uses = (Uses *)(uintptr_t)map_get(&known, key);
    if (hunt.uses) return hunt.uses;
    hunt.uses = allocate(sizeof *hunt.uses);
    hunt.uses->is_open = hunt.owner->in_jdk || (hunt.kind == CALLS ? is_called_by_serialisation(hunt.member) ||
                                                                         is_method_looked_up(hunt.member)
                                                                   : is_field_looked_up(hunt.member));
    if (!hunt.owner->in_jdk) search(&hunt);
    map_free(&hunt.seen);
    *map_slot(&known, key) = (uintptr_t)hunt.uses;
    return hunt.uses;
}

const Uses *field_stores(const Field *field) {
    return uses_of((Hunt){STORES, field, field->owner, field->name, field->descriptor, field->access});
}

const Uses *field_loads(const Field *field) {
    return uses_of((Hunt){LOADS, field, field->owner, field->name, field->descriptor, field->access});
}

const Uses *method_calls(const Method *method) {
    INVARIANT(method->access & ACC_PRIVATE);
    return uses_of((Hunt){CALLS, method, method->owner, method->name, method->descriptor, method->access});
}
