// A lambda is a new object that holds its captures. Calling it is calling its body, with the values converted.
#include "infer/walk/site.h"
#include "runtime/classes/loader.h"

static const Method *body_named_by(const Class *owner, const Constant *handle) {
    MemberReference member = class_file_member(owner->file, handle->first);
    const Class *class = member.class_name[0] == '[' ? NULL : loader_peek(owner, member.class_name);
    return class ? class_find_method(class, member.name, member.descriptor) : NULL;
}

void make_lambda(Site *site, const Bootstrap *bootstrap, MemberReference member) {
    const Class *owner = site->activation->method->owner;
    const Constant *constants = owner->file->constants;
    const Constant *handle = bootstrap->argument_count >= 3 ? &constants[bootstrap->arguments[1]] : NULL;
    bool is_whole = handle && handle->tag == CONSTANT_METHOD_HANDLE && handle->reference_kind >= REF_INVOKE_VIRTUAL &&
                    constants[bootstrap->arguments[2]].tag == CONSTANT_METHOD_TYPE;
    const Method *body = is_whole ? body_named_by(owner, handle) : NULL;
    Class *interface = loader_peek(owner, descriptor_class_name(descriptor_result(member.descriptor)));
    if (!body || !interface) {
        walker_give_up(site->walker, "a class is missing");
        return;
    }
    Meaning meaning = {
        MEANS_LAMBDA,        .type = type_at(descriptor_result(member.descriptor)),
        .name = member.name, .signature = constants[bootstrap->arguments[2]].text,
        .method = body,      .number = (uint64_t)handle_of(member.descriptor) << 8 | handle->reference_kind};
    site->result = effects_allocate(site_effects(site), interface, 0);
    FreshObject *object = effects_fresh(site_effects(site), site->result);
    object->lambda = term_make(meaning, site->arguments, site->count);
    object->is_stand_in = true;
}

static const char *box_name(char type) {
    static const char letters[] = "ZBCSIJFD";
    static const char *const names[] = {"java/lang/Boolean", "java/lang/Byte",    "java/lang/Character",
                                        "java/lang/Short",   "java/lang/Integer", "java/lang/Long",
                                        "java/lang/Float",   "java/lang/Double"};
    return names[strchr(letters, type) - letters];
}

// The letter of what the type is a box for; else `otherwise`.
static char boxed_letter(const char *type, char otherwise) {
    for (const char *letter = "ZBCSIJFD"; *letter && *type == 'L'; letter++)
        if (strcmp(descriptor_class_name(type), box_name(*letter)) == 0) return *letter;
    return otherwise;
}

static Expr cast_to(Site *site, Expr object, Class *class) {
    Activation untraced = {site->activation->method};
    if (!class) walker_give_up(site->walker, "a class is missing");
    return walker_is_running(site->walker) ? walker_cast(site->walker, &untraced, object, class) : 0;
}

// As LambdaMetafactory adapts an argument or a result. 0 if that throws.
static Expr converted(Site *site, Expr value, const char *from, const char *to) {
    if (!walker_is_running(site->walker)) return 0;
    if (!type_is_reference(*from) && !type_is_reference(*to)) return expr_cast(value, register_sort(*to));
    if (!type_is_reference(*from)) {
        const char *box = box_name(*from);
        const Method *maker = loader_known_method(box, symbol_format("valueOf(%c)L%s;", *from, box));
        return site_invoke(site, maker, false, (Expr[]){expr_int(0), value}, 2);
    }
    if (type_is_reference(*to)) return cast_to(site, value, type_class(type_at(to)));
    char letter = boxed_letter(from, boxed_letter(term_type(value) ? term_type(value) : "V", 0));
    if (!letter && *to != 'Z' && *to != 'C' && term_type(value)) {
        walker_give_up(site->walker, "it unboxes a number of unknown class");
        return 0;
    }
    if (!letter) letter = *to;
    const char *box = box_name(letter);
    value = cast_to(site, value, loader_known_class(box));
    const Method *getter =
        loader_known_method(box, symbol_format("%sValue()%c", loader_primitive(letter)->name, letter));
    value = site_invoke(site, getter, false, &value, 1);
    return walker_is_running(site->walker) ? expr_cast(value, register_sort(*to)) : 0;
}

static unsigned parameter_count(Symbol descriptor) {
    unsigned count = 0;
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_skip(type)) count++;
    return count;
}

static bool is_function_of(const Site *site, const Meaning *lambda) {
    const Method *method = site->method;
    return method->name == lambda->name && method->access & ACC_ABSTRACT &&
           parameter_count(lambda->signature) + 1 == site->count;
}

// The body's arguments are the captures and then the call's own. Gives their number with the receiver's place.
static size_t gather_arguments(Site *site, Expr lambda, Expr *arguments) {
    const Meaning *meaning = term_meaning(lambda);
    const Method *body = meaning->method;
    bool takes_receiver = !(body->access & ACC_STATIC) && body->name[0] != '<';
    Expr captures[EXPR_MOST_ARGUMENTS];
    size_t captured = term_arguments(lambda, captures) - 1;
    size_t count = !takes_receiver;
    arguments[0] = expr_int(0);
    const char *declared = site->method->descriptor + 1;
    const char *given = meaning->signature + 1;
    const char *wanted = body->descriptor + 1;
    for (size_t i = 0; i < captured + site->count - 1 && (!count || *wanted != ')'); i++, count++) {
        const char *target = count ? wanted : class_descriptor(body->owner);
        if (count) wanted = descriptor_skip(wanted);
        if (i < captured) {
            arguments[count] = captures[i + 1];
            continue;
        }
        arguments[count] =
            converted(site, converted(site, site->arguments[i - captured + 1], declared, given), given, target);
        declared = descriptor_skip(declared);
        given = descriptor_skip(given);
    }
    if (*wanted != ')' || *given != ')') walker_give_up(site->walker, "it makes a dynamic call");
    return count;
}

bool call_lambda(Site *site) {
    const FreshObject *object =
        site->method->access & ACC_STATIC ? NULL : effects_fresh(site_effects(site), site->arguments[0]);
    if (!object || !object->lambda) return false;
    Expr lambda = object->lambda;
    const Meaning *meaning = term_meaning(lambda);
    // Such as `negate` or `andThen`, whose code only wraps the lambda in another.
    const Method *own = class_find_method(object->class, site->method->name, site->method->descriptor);
    if (site->is_special) own = site->method;
    if (own && class_is_interface(own->owner) && instructions_of(own)) {
        site_follow(site, own, site->arguments, NULL);
        return true;
    }
    if (!is_function_of(site, meaning)) return false;
    const Method *body = meaning->method;
    Expr arguments[EXPR_MOST_ARGUMENTS];
    size_t count = gather_arguments(site, lambda, arguments);
    if (!walker_is_running(site->walker)) return true;
    Symbol gives = descriptor_result(body->descriptor);
    if (body->name[0] == '<') {
        arguments[0] = effects_allocate(site_effects(site), body->owner, 0);
        gives = class_descriptor(body->owner);
    }
    uint8_t kind = (uint8_t)meaning->number;
    Expr result = 0;
    if (body->access & ACC_SYNTHETIC && body->access & ACC_PRIVATE && instructions_of(body))
        result = walker_invoke(site->walker, site->activation, body, arguments, NULL);
    else
        result =
            site_invoke(site, body, kind == REF_INVOKE_SPECIAL || kind == REF_NEW_INVOKE_SPECIAL, arguments, count);
    const char *wanted = descriptor_result(site->method->descriptor);
    if (*wanted != 'V') site->result = converted(site, result, gives, wanted);
    return true;
}
