// Concatenation, and string builders as the text that they hold.
#include "base/text.h"
#include "infer/terms/library.h"
#include "infer/walk/site.h"
#include "runtime/classes/loader.h"

enum { MOST_PIECES = 64 };
#define STRING "Ljava/lang/String;"

// A MEANS_CONCAT term in the making.
typedef struct {
    Bytes recipe, types;
    Expr arguments[MOST_PIECES + 1];
    size_t count;
    bool is_lost; // a piece has no name, or there are too many
} Text;

static void add_value(Text *text, Expr value, const char *type);

static void add_recipe(Text *text, const char *recipe, const char *type, const Expr *arguments) {
    for (const char *at = recipe; *at; at++) {
        if (*at != 1) {
            bytes_append(&text->recipe, at, 1);
            continue;
        }
        add_value(text, *arguments++, type);
        type = descriptor_skip(type);
    }
}

// The value is a number, or an object that is a library value.
static void add_value(Text *text, Expr value, const char *type) {
    const Meaning *meaning = term_meaning(term_core(value));
    uint64_t bits = expr_is_constant(value) ? expr_node(value)->bits : UINT64_MAX;
    if (meaning->kind == MEANS_CONCAT) {
        Expr arguments[EXPR_MOST_ARGUMENTS];
        term_arguments(term_core(value), arguments);
        add_recipe(text, meaning->name, meaning->signature + 1, arguments + 1);
    } else if (meaning->kind == MEANS_STRING && !strpbrk(meaning->name, "\1\2")) {
        bytes_append(&text->recipe, meaning->name, strlen(meaning->name));
    } else if (*type == 'C' && bits >= '\t' && bits <= '~') {
        bytes_append(&text->recipe, &(char){(char)bits}, 1);
    } else if (text->count == MOST_PIECES || term_mentions(value, MEANS_UNKNOWN) || term_mentions(value, MEANS_FRESH)) {
        text->is_lost = true;
    } else {
        if (type_is_reference(*type)) type = term_type(value) ? term_type(value) : STRING;
        bytes_append(&text->recipe, "\1", 1);
        bytes_append(&text->types, type, (size_t)(descriptor_skip(type) - type));
        text->arguments[++text->count] = value;
    }
}

static Expr finished(Site *site, Text *text) {
    bytes_append(&text->recipe, "", 1);
    bytes_append(&text->types, "", 1);
    text->arguments[0] = expr_int(0);
    Meaning meaning = {MEANS_CONCAT, .type = SYMBOL(STRING), .name = symbol_of((const char *)text->recipe.items),
                       .signature = symbol_format("(%s)", (const char *)text->types.items)};
    VECTOR_FREE(text->recipe);
    VECTOR_FREE(text->types);
    return text->is_lost ? effects_unknown_object(site_effects(site), SYMBOL(STRING))
                         : term_make(meaning, text->arguments, text->count + 1);
}

static bool is_builder(const Class *class) {
    return class &&
           (class->name == SYMBOL("java/lang/StringBuilder") || class->name == SYMBOL("java/lang/StringBuffer"));
}

static Location text_location(Expr builder) {
    const Method *observer =
        class_declared_method(type_class(term_type(builder)), SYMBOL("toString"), SYMBOL("()" STRING));
    return observed_location(observer, builder, 0);
}

static Expr text_in(Site *site, Expr builder) {
    Oracle oracle = walker_oracle(site->walker);
    if (term_is_made(builder) || term_mentions(builder, MEANS_UNKNOWN))
        return effects_unknown_object(site_effects(site), SYMBOL(STRING));
    Expr text = effects_read(site_effects(site), text_location(builder), &oracle);
    return term_mentions(text, MEANS_UNKNOWN) ? effects_unknown_object(site_effects(site), SYMBOL(STRING)) : text;
}

// Whether `toString` is known to return on every object of the term's type, so that a message costs no condition.
static bool always_has_text(Site *site, Expr object) {
    Class *class = type_class(term_type(object));
    const Method *method = class ? class_find_method(class, SYMBOL("toString"), SYMBOL("()" STRING)) : NULL;
    if (!method || !(class->access & ACC_FINAL)) return false;
    if (method->owner->in_jdk) return method->owner->name == SYMBOL("java/lang/Enum");
    const Summary *summary = summary_of(method);
    return summary->is_function && !summary->is_observed && expr_is(call_definition(method)->returns, true) &&
           !effects_disturb_read(site_effects(site), term_call(method, &object, 1));
}

// What concatenation makes of an object: itself if it is a library value, else a string.
static Expr as_text(Site *site, Expr object) {
    const Method *value_of = METHOD("java/lang/String", "valueOf(Ljava/lang/Object;)" STRING);
    if (expr_is(object, 0)) return library_literal(SYMBOL("null"));
    if (library_is_value(term_type(object))) return object;
    const FreshObject *fresh = effects_fresh(site_effects(site), object);
    if (fresh && (!fresh->class->in_jdk || is_builder(fresh->class)))
        return site_invoke(site, METHOD("java/lang/Object", "toString()" STRING), false, &object, 1);
    Expr arguments[] = {expr_int(0), object};
    if (!fresh && always_has_text(site, object)) return library_call(value_of, arguments, 2);
    Activation untraced = {site->activation->method, .caller = site->activation};
    Site inner = {site->walker,
                  site->method == value_of ? site->activation : &untraced,
                  value_of,
                  true,
                  .arguments = {arguments[0], object},
                  .count = 2};
    if (!call_function(&inner)) call_unfollowed(&inner);
    return inner.result;
}

static void add_piece(Site *site, Text *text, Expr value, const char *type) {
    if (type_is_reference(*type) && walker_is_running(site->walker)) value = as_text(site, value);
    if (walker_is_running(site->walker)) add_value(text, value, type);
}

void make_concatenation(Site *site, const Bootstrap *bootstrap, MemberReference member) {
    const Constant *constants = site->activation->method->owner->file->constants;
    const Constant *recipe = bootstrap->argument_count ? &constants[bootstrap->arguments[0]] : NULL;
    const char *at = recipe && recipe->tag == CONSTANT_STRING ? recipe->text : "";
    Text text = {.is_lost = bootstrap->argument_count > 1};
    size_t next = 1;
    for (const char *type = member.descriptor + 1;; type = descriptor_skip(type)) {
        size_t length = strcspn(at, "\1");
        bytes_append(&text.recipe, at, length);
        at += length + (at[length] != 0);
        if (*type == ')') break;
        add_piece(site, &text, site->arguments[next++], type);
    }
    site->result = finished(site, &text);
}

static void construct_builder(Site *site) {
    const char *type = site->method->descriptor + 1;
    Text text = {0};
    if (*type == 'I' && !site_check(site, term_at_most(expr_int(0), site->arguments[1]), NEGATIVE_SIZE)) return;
    if (*type == 'L' && !site_check(site, term_not_null(site->arguments[1]), NULL_POINTER)) return;
    if (*type == 'L') add_value(&text, site->arguments[1], type);
    walker_write(site->walker, (Write){text_location(site->arguments[0]), finished(site, &text)});
}

static void append(Site *site) {
    Expr builder = site->arguments[0];
    const char *type = site->method->descriptor + 1;
    Expr piece = type_is_reference(*type) ? as_text(site, site->arguments[1]) : site->arguments[1];
    if (!walker_is_running(site->walker)) return;
    Text text = {0};
    add_value(&text, text_in(site, builder), STRING);
    add_value(&text, piece, type);
    walker_write(site->walker, (Write){text_location(builder), finished(site, &text)});
    site->result = builder;
}

// Any other CharSequence is copied letter by letter, which its `toString` need not agree with.
static bool appends_text(const Site *site) {
    if (method_fits(site->method, "append(Ljava/lang/CharSequence;)*"))
        return term_type(site->arguments[1]) == SYMBOL(STRING) || is_builder(type_class(term_type(site->arguments[1])));
    return method_fits(site->method, "append(" STRING ")* append(Ljava/lang/Object;)* append(I)* append(J)* "
                                     "append(C)* append(Z)* append(F)* append(D)*");
}

static bool call_builder(Site *site) {
    const Method *method = site->method;
    Expr builder = site->arguments[0];
    if (term_is_made(builder) || term_mentions(builder, MEANS_UNKNOWN)) return false;
    if (method_fits(method, "<init>()V <init>(I)V <init>(" STRING ")V")) {
        construct_builder(site);
    } else if (appends_text(site)) {
        append(site);
    } else if (method_fits(method, "toString()*")) {
        site->result = text_in(site, builder);
    } else if (method_fits(method, "length()* isEmpty()*")) {
        Expr text = text_in(site, builder);
        bool is_empty = term_means(text, MEANS_CONCAT) && !term_meaning(text)->name[0];
        Expr length = is_empty ? expr_int(0) : library_string_length(text);
        site->result = method->name == SYMBOL("length") ? length : expr_as_bits(term_equal(length, expr_int(0)));
    } else {
        return false;
    }
    return true;
}

bool call_text(Site *site) {
    if (site->method == METHOD("java/lang/String", "valueOf(Ljava/lang/Object;)" STRING)) {
        Expr object = site->arguments[1];
        Expr text = as_text(site, object);
        site->result = text == object ? library_call(site->method, site->arguments, site->count) : text;
        return true;
    }
    return !(site->method->access & ACC_STATIC) && is_builder(type_class(term_type(site->arguments[0]))) &&
           call_builder(site);
}
