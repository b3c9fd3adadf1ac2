// The table follows the specifications of the JDK that come with OpenJML.
#include "infer/describe/jml_rules.h"

#include "infer/code/hierarchy.h"
#include "infer/code/purity.h"
#include "infer/terms/access.h"
#include "infer/terms/library.h"
#include "runtime/classes/application.h"

static const struct {
    const char *classes, *methods;
} marked_pure[] = {
    {"java/lang/Object", "equals(* getClass(*"},
    {"java/lang/Enum java/lang/Math java/lang/Integer java/lang/Long java/lang/Short java/lang/Byte "
     "java/lang/Character java/lang/Boolean java/lang/Float java/lang/Double java/math/BigDecimal java/math/BigInteger",
     "*"},
    {"java/lang/String", "length(* isEmpty(* charAt(* equals* substring(* startsWith(* endsWith(* indexOf(* "
                         "lastIndexOf(* trim(* concat(* compareTo* valueOf(* matches(* regionMatches(* replace* "
                         "split(* to*Case(* toCharArray(* toString(*"},
    {"java/lang/CharSequence", "length(* charAt(*"},
    {"java/lang/StringBuilder", "toString(*"},
    {"java/util/Collection java/util/List java/util/Set java/util/Map",
     "size(* isEmpty(* contains* equals(* get(* indexOf(* lastIndexOf(* toArray()* keySet(* values(*"},
    {"java/util/Objects", "equals(* hash* isNull(* nonNull(* requireNonNull(* toString(*"},
    {"java/util/Optional", "isPresent(* get(* empty(* equals(* of* orElse(*"},
};

bool jml_overriders_are_pure(const Method *method) {
    if (method->access & (ACC_STATIC | ACC_PRIVATE) || method->name[0] == '<' || is_only_target(method)) return true;
    const Purity *purity = purity_of_call(method, NULL);
    return purity_is_pure(purity) && !purity->is_promised;
}

// What javac supplies has no declaration to mark.
static bool may_be_implicit(const Method *method) {
    const Class *owner = method->owner;
    if (owner->access & ACC_ENUM) return method_fits(method, "values()* valueOf(Ljava/lang/String;)*");
    return owner->super && owner->super->name == SYMBOL("java/lang/Record") &&
           (method_fits(method, "equals(* hashCode()* toString()*") || class_declared_field(owner, method->name, NULL));
}

bool jml_may_call(const Class *from, const Method *method) {
    if (method->name[0] == '<') return false; // a specification makes no objects
    if (method->owner->in_jdk) {
        for (size_t i = 0; i < COUNT_OF(marked_pure); i++)
            if (matches_any(marked_pure[i].classes, method->owner->name) && method_fits(method, marked_pure[i].methods))
                return true;
        return false;
    }
    if ((method->owner != from && !class_is_of_application(method->owner)) || !method->member ||
        !method->member->code || may_be_implicit(method))
        return false;
    // Else the call would name the method that this one overrides.
    if (method->owner != from && !can_name_class(from, method->owner)) return false;
    const Purity *purity = purity_of_body(method);
    return purity_is_pure(purity) && !purity->is_promised && jml_overriders_are_pure(method);
}

static bool is_inherited_from(const Class *class, const Method *method) {
    const Method *found = class_declared_method(class, method->name, method->descriptor);
    return found && !(found->access & (ACC_STATIC | ACC_PRIVATE)) &&
           (found->access & (ACC_PUBLIC | ACC_PROTECTED) || classes_share_package(class, method->owner));
}

// Whether javac made the other method so that this one overrides with narrower types.
static bool is_bridge_to(const Method *other, const Method *method) {
    if (!(other->access & ACC_SYNTHETIC) || other->name != method->name) return false;
    const char *wide = other->descriptor + 1;
    const char *own = method->descriptor + 1;
    for (; *wide != ')' && *own != ')'; wide = descriptor_skip(wide), own = descriptor_skip(own)) {
        Class *narrower = type_class(type_at(own));
        const Class *wider = type_class(type_at(wide));
        if (type_at(wide) != type_at(own) && !(wider && (!narrower || class_is_subtype(narrower, wider)))) return false;
    }
    return *wide == *own;
}

bool jml_is_overriding(const Method *method) {
    const Class *owner = method->owner;
    if (method->access & (ACC_STATIC | ACC_PRIVATE) || method->name[0] == '<') return false;
    bool overrides = false;
    for (const Class *class = owner->super; class; class = class->super) overrides |= is_inherited_from(class, method);
    for (uint16_t i = 0; i < owner->all_interface_count; i++)
        overrides |= is_inherited_from(owner->all_interfaces[i], method);
    for (uint16_t i = 0; i < owner->method_count; i++) overrides |= is_bridge_to(&owner->methods[i], method);
    return overrides;
}

const char *jml_invariant_visibility(Expr invariant) {
    enum { OF_PACKAGE = 1 << 16 };
    Exprs parts = {0};
    expr_collect(&invariant, 1, &parts);
    unsigned kinds = 0;
    VECTOR_EACH (part, parts) {
        const Meaning *meaning = term_meaning(*part);
        if (!meaning->field && !meaning->method) continue;
        const Class *owner = meaning->field ? meaning->field->owner : meaning->method->owner;
        unsigned access = meaning->field ? meaning->field->access : meaning->method->access;
        // A method or a constant may be more visible than the invariant.
        if (access & ACC_PUBLIC && (meaning->method || owner->in_jdk || access & ACC_ENUM)) continue;
        access &= ACC_PUBLIC | ACC_PROTECTED | ACC_PRIVATE;
        kinds |= access ? access : OF_PACKAGE;
    }
    VECTOR_FREE(parts);
    switch (kinds) {
    case ACC_PUBLIC: return "public ";
    case ACC_PROTECTED: return "protected ";
    case ACC_PRIVATE: return "private ";
    case OF_PACKAGE: return "";
    default: return NULL;
    }
}
