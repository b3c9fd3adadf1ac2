// Writes classes, variables, reads and literals.
#include "infer/describe/printer.h"

#include "base/files.h"
#include "infer/describe/shared_terms.h"
#include "infer/terms/access.h"
#include "infer/terms/generics.h"
#include "runtime/classes/loader.h"

// Steps over one UTF-16 unit of modified UTF-8.
static uint32_t next_unit(const char **text) {
    const uint8_t *at = (const uint8_t *)*text;
    unsigned length = at[0] < 0x80 ? 1 : at[0] < 0xe0 ? 2 : 3;
    uint32_t unit = length == 1 ? at[0] : at[0] & (length == 2 ? 0x1fU : 0x0fU);
    for (unsigned i = 1; i < length; i++) unit = unit << 6 | (at[i] & 0x3fU);
    *text += length;
    return unit;
}

void print_identifier(Printer *printer, Symbol name) {
    for (const char *at = name; *at;) {
        const char *start = at;
        uint32_t unit = next_unit(&at);
        // A class file allows names that would end a comment or steer a terminal.
        if (unit < ' ' || unit == '*' || unit == '\\' || (unit >= 0x7f && unit < 0xa0))
            print_text(printer, "_");
        else if (unit >= 0xd800 && unit < 0xe000)
            print_text(printer, "\\u%04x", unit);
        else
            print_text(printer, "%.*s", (int)(at - start), start);
    }
}

void print_string(Printer *printer, const char *text, const char *end) {
    print_text(printer, "\"");
    for (uint32_t previous = 0, unit = 0; text < end; previous = unit) {
        unit = next_unit(&text);
        if (unit == '"' || unit == '\\' || unit == '\n')
            print_text(printer, "\\%c", unit == '\n' ? 'n' : (int)unit);
        else if (unit < ' ' || (unit == '/' && previous == '*'))
            print_text(printer, "\\%03o", unit);
        else
            print_text(printer, unit > '~' ? "\\u%04x" : "%c", unit);
    }
    print_text(printer, "\"");
}

static void print_dotted(Printer *printer, const char *name) {
    char *dotted = format_text("%s", name);
    for (char *at = dotted + 1; *at; at++)
        if (*at == '/' || (*at == '$' && at[1] >= 'A' && at[-1] != '.')) *at = '.';
    print_identifier(printer, dotted);
    free(dotted);
}

static const char *without_package(const char *name) { return strrchr(name, '/') ? strrchr(name, '/') + 1 : name; }

// In the report on one class, a simple name means the class that has it in the same package or in java.lang, and else
// the first that is printed.
static bool owns_simple_name(const Printer *printer, const char *name) {
    static Map claims;
    const char *own = printer->owner->name;
    const char *simple = without_package(name);
    int length = 1 + (int)strcspn(simple + 1, "$");
    Symbol outermost = symbol_of_bytes(name, (size_t)(simple - name + length));
    uint64_t *claim = map_slot(&claims, handle_of(symbol_format("%s %.*s", own, length, simple)));
    Symbol nearer[] = {symbol_format("%s$%.*s", own, length, simple),
                       symbol_format("%.*s%.*s", (int)(without_package(own) - own), own, length, simple),
                       symbol_format("java/lang/%.*s", length, simple)};
    for (size_t i = 0; !*claim && i < COUNT_OF(nearer); i++)
        if (loader_peek(printer->owner, nearer[i])) *claim = handle_of(nearer[i]);
    if (!*claim) *claim = handle_of(outermost);
    return *claim == handle_of(outermost);
}

void print_class(Printer *printer, const Class *class) {
    if (!class->file) {
        if (class->element) print_class(printer, class->element);
        print_text(printer, "%s", class->element ? "[]" : class->name);
        return;
    }
    const char *name = class->name;
    const char *simple = without_package(name);
    const char *nested = strrchr(simple + 1, '$');
    const char *own = printer->owner->name;
    size_t outer = nested ? (size_t)(nested - name) : 0;
    if (nested && strncmp(name, own, outer) == 0 && (!own[outer] || own[outer] == '$') && can_name_class(class, class))
        name = nested + 1;
    else if (classes_share_package(class, printer->owner) || (printer->is_brief && owns_simple_name(printer, name)) ||
             (text_starts_with(name, "java/lang/") && simple == name + strlen("java/lang/")))
        name = simple;
    print_dotted(printer, name);
}

void print_type(Printer *printer, Symbol descriptor) {
    const Class *class = type_class(descriptor);
    Symbol name = *descriptor == 'L' ? descriptor_class_name(descriptor) : NULL;
    if (class)
        print_class(printer, class);
    else if (name && printer->is_jml)
        print_dotted(printer, printer->is_brief && owns_simple_name(printer, name) ? without_package(name) : name);
    else
        print_identifier(printer, descriptor_source_name(descriptor));
}

static bool is_parameter_name(const Printer *printer, Symbol name) {
    Expr parameters[EXPR_MOST_ARGUMENTS];
    size_t count = printer->method ? term_parameters(printer->method, parameters) : 0;
    for (size_t i = 1; i < count; i++)
        if (term_meaning(term_core(parameters[i]))->name == name) return true;
    return false;
}

bool name_is_in_scope(const Printer *printer, Symbol name) {
    for (const Class *class = printer->owner; class; class = class->super)
        if (class_declared_field(class, name, NULL)) return true;
    return is_parameter_name(printer, name) ||
           class_declared_field(printer->owner, symbol_format("val$%s", name), NULL);
}

bool field_is_hidden_in(const Class *class, const Field *field) {
    for (; class && class != field->owner; class = class->super)
        if (class_declared_field(class, field->name, NULL)) return true;
    return false;
}

void print_field_name(Printer *printer, const Field *field) {
    bool is_open = can_name_member(printer->owner, field->owner, field->access, field->name);
    if (is_open && field->owner != printer->owner &&
        (field->access & ACC_PRIVATE || field_is_hidden_in(printer->owner, field)))
        print_receiver(printer, term_this(type_class(class_descriptor(printer->owner))), field->owner, true);
    else if (!printer->is_jml || is_parameter_name(printer, field->name))
        print_text(printer, "this.");
    print_member(printer, field);
}

void print_receiver(Printer *printer, Expr object, Class *owner, bool is_hidden_below) {
    Class *class = type_class(term_type(object));
    bool needs_cast = owner->depth && (!class || !class_is_subtype(class, owner) ||
                                       (is_hidden_below && type_class(generic_source_type(object)) != owner));
    if (needs_cast) {
        print_text(printer, "((");
        print_class(printer, owner);
        print_text(printer, ") ");
    }
    print_value(printer, object, 'L', LEVEL_PRIMARY);
    print_text(printer, needs_cast ? ")." : ".");
}

void print_member(Printer *printer, const Field *field) {
    bool is_open = can_name_member(printer->owner, field->owner, field->access, field->name);
    if (!is_open) printer_note_call(printer, field_getter(printer->owner, field));
    print_identifier(printer, is_open ? field->name : field_getter(printer->owner, field)->name);
    if (!is_open) print_text(printer, "()");
}

static void print_field(Printer *printer, const Field *field, Expr object) {
    if (!can_name_member(printer->owner, field->owner, field->access, field->name)) {
        print_call(printer, term_core(term_call(field_getter(printer->owner, field), &object, 1)));
    } else if (field->access & ACC_SYNTHETIC && text_starts_with(field->name, "val$")) {
        print_identifier(printer, field->name + strlen("val$"));
    } else if (field->access & ACC_SYNTHETIC) {
        print_type(printer, field->descriptor);
        print_text(printer, ".this");
    } else if (term_means(object, MEANS_THIS) && class_is_subtype(type_class(term_type(object)), field->owner)) {
        print_field_name(printer, field);
    } else {
        Class *class = type_class(generic_source_type(object));
        print_receiver(printer, object, field->owner, field->access & ACC_PRIVATE || field_is_hidden_in(class, field));
        print_identifier(printer, field->name);
    }
}

static void print_concatenation(Printer *printer, Expr term, Level level) {
    const Meaning *meaning = term_meaning(term);
    const char *type = meaning->signature + 1;
    bool is_open = strchr(meaning->name, 1) && print_open(printer, LEVEL_SUM, level);
    bool has_string = meaning->name[0] != 1 ||
                      (meaning->name[1] && (meaning->name[1] != 1 || text_starts_with(type, "Ljava/lang/String;")));
    if (!meaning->name[0]) print_text(printer, "\"\"");
    if (!has_string) print_text(printer, "\"\" + ");
    unsigned index = 1;
    for (const char *at = meaning->name; *at;) {
        size_t length = strcspn(at, "\1");
        if (at > meaning->name) print_text(printer, " + ");
        if (length) print_string(printer, at, at + length);
        if (!length) print_value(printer, term_argument(term, index++), *type, LEVEL_PRODUCT);
        if (!length) type = descriptor_skip(type);
        at += length ? length : 1;
    }
    print_close(printer, is_open);
}

void print_location(Printer *printer, Expr read) {
    const Meaning *meaning = term_meaning(read);
    if (meaning->kind == MEANS_CALL) {
        print_call(printer, read);
    } else if (meaning->kind == MEANS_FIELD) {
        print_field(printer, meaning->field, term_argument(read, 0));
    } else if (meaning->kind == MEANS_STATIC) {
        if (meaning->field->owner != printer->owner || !printer->is_jml ||
            is_parameter_name(printer, meaning->field->name)) {
            print_class(printer, meaning->field->owner);
            print_text(printer, ".");
        }
        print_identifier(printer, meaning->field->name);
    } else {
        print_value(printer, term_argument(read, 0), 'L', LEVEL_PRIMARY);
        print_text(printer, meaning->kind == MEANS_LENGTH ? ".length" : "[");
        if (meaning->kind == MEANS_LENGTH) return;
        print_operand(printer, term_argument(read, 1), LEVEL_ANY);
        print_text(printer, "]");
    }
}

static void print_type_test(Printer *printer, Expr term, Level level) {
    bool is_cast = term_means(term, MEANS_CAST);
    if (is_cast && printer->is_jml && term_meaning(term)->number == CAST_IMPLIED) {
        print_value(printer, term_argument(term, 0), 'L', level);
        return;
    }
    bool is_open = print_open(printer, is_cast ? LEVEL_UNARY : LEVEL_RELATION, level);
    if (!is_cast) print_value(printer, term_argument(term, 0), 'L', LEVEL_UNARY);
    print_text(printer, is_cast ? "(" : " instanceof ");
    print_class(printer, term_meaning(term)->class);
    if (is_cast) print_text(printer, ") ");
    if (is_cast) print_value(printer, term_argument(term, 0), 'L', LEVEL_UNARY);
    print_close(printer, is_open);
}

static void print_new_array(Printer *printer, Expr term, Level level) {
    const Meaning *meaning = term_meaning(term);
    bool is_open = print_open(printer, LEVEL_UNARY, level);
    print_text(printer, "%snew ", printer->is_jml && !printer->is_brief && printer->method ? NOT_JML : "");
    print_class(printer, meaning->class);
    print_text(printer, " {");
    for (unsigned i = 1; i <= meaning->number; i++) {
        if (i > 1) print_text(printer, ", ");
        if (type_is_reference(meaning->class->element_type))
            print_as_object(printer, term_argument(term, i));
        else
            print_value(printer, term_argument(term, i), meaning->class->element_type, LEVEL_ANY);
    }
    print_text(printer, "}");
    print_close(printer, is_open);
}

void print_name(Printer *printer, Expr term, Level level) {
    const Meaning *meaning = term_meaning(term);
    const Effects *effects = printer->effects;
    size_t start = printer->text.count;
    if (print_shared(printer, term, false)) return;
    bool is_old = effects && effects_disturb(effects, term);
    if (is_old) {
        print_text(printer, "\\old(");
        printer->effects = NULL;
        level = LEVEL_ANY;
    }
    switch (meaning->kind) {
    case MEANS_THIS: print_text(printer, "this"); break;
    case MEANS_PARAMETER: print_identifier(printer, meaning->name); break;
    case MEANS_BOUND: print_bound(printer, term, level); break;
    case MEANS_STRING: print_string(printer, meaning->name, strchr(meaning->name, 0)); break;
    case MEANS_CLASS:
        print_class(printer, meaning->class);
        print_text(printer, ".class");
        break;
    case MEANS_STATIC:
    case MEANS_FIELD:
    case MEANS_ELEMENT:
    case MEANS_LENGTH: print_location(printer, term); break;
    case MEANS_CAST:
    case MEANS_INSTANCE: print_type_test(printer, term, level); break;
    case MEANS_CALL: print_call(printer, term); break;
    case MEANS_ARRAY: print_new_array(printer, term, level); break;
    case MEANS_CONCAT: print_concatenation(printer, term, level); break;
    default:
        if (!term_is_quantifier(term)) fatal("a contract has a term without a name");
        print_quantifier(printer, term, false, level);
    }
    printer->effects = effects;
    print_close(printer, is_old);
    shared_note_use(printer, term, false, start);
}
