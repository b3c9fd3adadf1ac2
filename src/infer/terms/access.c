// Java's rules of access, as far as class files keep them.
#include "infer/terms/access.h"

#include "base/files.h"
#include "infer/code/hierarchy.h"
#include "infer/code/instructions.h"

#include <ctype.h>

// The length of the top-level class's name.
static size_t outermost_length(Symbol name) {
    const char *simple = strrchr(name, '/');
    simple = simple ? simple + 1 : name;
    return (size_t)(simple - name) + 1 + strcspn(simple + 1, "$");
}

static bool may_access(const Class *from, const Class *owner, uint16_t access) {
    size_t length = outermost_length(from->name);
    if (access & ACC_PUBLIC) return true;
    if (access & ACC_PRIVATE)
        return length == outermost_length(owner->name) && strncmp(from->name, owner->name, length) == 0;
    return classes_share_package(from, owner) ||
           (access & ACC_PROTECTED && owner->depth <= from->depth && from->ancestors[owner->depth] == owner);
}

// A nested class's own flags are in its InnerClasses attribute.
static uint16_t declared_access(const Class *class) {
    const Attribute *nested = attribute_find(class->file->attributes, SYMBOL("InnerClasses"));
    for (uint32_t at = 2; nested && at + 8 <= nested->length; at += 8)
        if (read_u16(nested->data + at) == class->file->this_index) return read_u16(nested->data + at + 6);
    return class->access;
}

bool can_name_class(const Class *from, const Class *class) {
    while (class->element) class = class->element;
    if (!class->file) return true;
    for (const char *mark = class->name; (mark = strchr(mark, '$'));)
        if (isdigit((unsigned char)*++mark)) return false;
    return !class->is_hidden && may_access(from, class, declared_access(class));
}

bool can_name_member(const Class *from, const Class *owner, uint16_t access, Symbol name) {
    // A member that javac added has no name in the source, but a captured variable and the outer object do.
    if (access & ACC_SYNTHETIC) return from == owner && (strstr(name, "val$") == name || strstr(name, "this$") == name);
    if (from == owner) return true;
    return may_access(from, owner, access) && (!(access & ACC_STATIC) || can_name_class(from, owner));
}

static bool only_returns(const Method *method, const Field *field) {
    const Code *code = instructions_of(method);
    const Instruction *first = code ? code->instructions : NULL;
    return code && code->instruction_count == 2 && first->op == OP_GETFIELD && first->b == 0 &&
           first[1].op == OP_RETURN && first[1].b == first->a && field_named_by(method, first) == field;
}

const Method *field_getter(const Class *from, const Field *field) {
    const Class *owner = field->owner;
    Symbol descriptor = symbol_format("()%s", field->descriptor);
    for (const Method *method = owner->methods; method < owner->methods + owner->method_count; method++)
        if (!owner->in_jdk && method->descriptor == descriptor && !(method->access & (ACC_STATIC | ACC_SYNTHETIC)) &&
            may_access(from, owner, method->access) && only_returns(method, field) && is_only_target(method))
            return method;
    return NULL;
}

bool can_name_field(const Class *from, const Field *field) {
    return can_name_member(from, field->owner, field->access, field->name) || field_getter(from, field);
}

static bool is_parameter_in(const Class *class, const char *name) {
    for (const Method *method = class->methods; method < class->methods + class->method_count; method++) {
        Expr parameters[EXPR_MOST_ARGUMENTS];
        bool has_body = method->member && method->member->code && method->name[0] != '<';
        for (size_t i = has_body ? term_parameters(method, parameters) : 0; i-- > 1;)
            if (strcmp(term_meaning(term_core(parameters[i]))->name, name) == 0) return true;
    }
    return false;
}

// Source code reaches only its own outer object and captured variables, and a parameter can hide the latter.
static bool can_name_capture(const Class *from, const Field *field, Expr object) {
    if (!term_means(term_core(object), MEANS_THIS)) return false;
    if (text_starts_with(field->name, "val$")) return !is_parameter_in(from, field->name + strlen("val$"));
    const Class *outer = type_class(field->descriptor);
    return text_starts_with(field->name, "this$") && outer && can_name_class(from, outer);
}

static bool can_name_part(const Class *from, Expr term) {
    const Meaning *meaning = term_meaning(term);
    const Field *field = meaning->field;
    const Method *method = meaning->method;
    switch (meaning->kind) {
    case MEANS_UNKNOWN:
    case MEANS_LAMBDA:
    case MEANS_FRESH: return false;
    case MEANS_STATIC: return can_name_field(from, field);
    case MEANS_FIELD:
        return field->access & ACC_SYNTHETIC && can_name_member(from, field->owner, field->access, field->name)
                   ? can_name_capture(from, field, term_argument(term, 0))
                   : can_name_field(from, field);
    case MEANS_CALL:
    case MEANS_OUTCOME:
        return can_name_member(from, method->owner, method->access, method->name) &&
               (method->name[0] != '<' || can_name_class(from, method->owner));
    case MEANS_CLASS:
    case MEANS_ARRAY:
    case MEANS_CAST:
    case MEANS_INSTANCE: return can_name_class(from, meaning->class);
    default: return true;
    }
}

bool can_name_term(const Class *from, Expr term) {
    Exprs parts = {0};
    expr_collect(&term, 1, &parts);
    bool can_name = true;
    VECTOR_EACH (part, parts) can_name = can_name && can_name_part(from, *part);
    VECTOR_FREE(parts);
    return can_name;
}

bool has_hidden_member(const Class *from, Expr term, bool only_static_fields) {
    Exprs parts = {0};
    if (term) expr_collect(&term, 1, &parts);
    bool has_one = false;
    VECTOR_EACH (part, parts) {
        const Meaning *meaning = term_meaning(*part);
        bool counts = only_static_fields ? meaning->kind == MEANS_STATIC : meaning->field || meaning->method;
        has_one = has_one || (counts && !can_name_part(from, *part));
    }
    VECTOR_FREE(parts);
    return has_one;
}
