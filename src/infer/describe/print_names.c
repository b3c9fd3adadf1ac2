// Writes classes, variables, reads, calls and quantifiers.
#include "infer/describe/printer.h"

#include "base/files.h"
#include "infer/terms/access.h"
#include "infer/terms/prove.h"

#define STREAM "java.util.stream.IntStream"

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

static void print_string(Printer *printer, const char *text, const char *end) {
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

void print_class(Printer *printer, const Class *class) {
    if (!class->file) {
        if (class->element) print_class(printer, class->element);
        print_text(printer, "%s", class->element ? "[]" : class->name);
        return;
    }
    const char *name = class->name;
    const char *simple = strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
    const char *nested = strrchr(simple + 1, '$');
    const char *own = printer->owner->name;
    size_t outer = nested ? (size_t)(nested - name) : 0;
    if (nested && strncmp(name, own, outer) == 0 && (!own[outer] || own[outer] == '$') && can_name_class(class, class))
        name = nested + 1;
    else if (classes_share_package(class, printer->owner) ||
             (text_starts_with(name, "java/lang/") && simple == name + strlen("java/lang/")))
        name = simple;
    char *dotted = format_text("%s", name);
    for (char *at = dotted + 1; *at; at++)
        if (*at == '/' || (*at == '$' && at[1] >= 'A' && at[-1] != '.')) *at = '.';
    print_identifier(printer, dotted);
    free(dotted);
}

void print_type(Printer *printer, Symbol descriptor) {
    const Class *class = type_class(descriptor);
    if (class)
        print_class(printer, class);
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

static Symbol bound_name(const Printer *printer, unsigned depth) {
    for (unsigned i = 0;; i++) {
        Symbol name = i < 4 ? symbol_of_bytes(&"kjmn"[i], 1) : symbol_format("k%u", i - 2);
        bool is_taken = is_parameter_name(printer, name);
        for (const Class *class = printer->owner; class; class = class->super)
            is_taken |= class_declared_field(class, name, NULL) != NULL;
        if (!is_taken && !depth--) return name;
    }
}

void printer_bind(Printer *printer, Expr variable) {
    if (printer->bound_count == DEEPEST_QUANTIFIER) fatal("quantifiers are nested too deeply");
    printer->bound[printer->bound_count++] = variable;
}

static void print_bound(Printer *printer, Expr variable, Level level) {
    unsigned depth = printer->bound_count;
    while (depth && term_core(printer->bound[depth - 1]) != variable) depth--;
    if (!depth) fatal("a contract has a free variable");
    // In a fold over longs or doubles, the index has the accumulator's type.
    bool is_wide = printer->bound[depth - 1] != variable;
    bool is_open = is_wide && print_open(printer, LEVEL_UNARY, level);
    print_text(printer, "%s%s", is_wide ? "(int) " : "", bound_name(printer, depth - 1));
    print_close(printer, is_open);
}

void print_field_name(Printer *printer, const Field *field) {
    if (!printer->is_jml || is_parameter_name(printer, field->name)) print_text(printer, "this.");
    print_member(printer, field);
}

// The object in front of a member of `owner`, with its dot.
static void print_receiver(Printer *printer, Expr object, Class *owner, bool is_private) {
    Class *class = type_class(term_type(object));
    bool needs_cast = owner->depth && (!class || !class_is_subtype(class, owner) || (is_private && class != owner));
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
    } else if (term_means(object, MEANS_THIS) &&
               class_find_field(printer->owner, field->name, field->descriptor) == field &&
               (field->owner == printer->owner || !(field->access & ACC_PRIVATE))) {
        print_field_name(printer, field);
    } else {
        print_receiver(printer, object, field->owner, field->access & ACC_PRIVATE || term_means(object, MEANS_THIS));
        print_identifier(printer, field->name);
    }
}

static bool is_overloaded(const Method *method) {
    for (const Class *class = method->owner; class; class = class->super)
        for (uint16_t i = 0; i < class->method_count; i++)
            if (class->methods[i].name == method->name && class->methods[i].descriptor != method->descriptor &&
                class->methods[i].argument_slots == method->argument_slots &&
                !(class->methods[i].access & ACC_SYNTHETIC))
                return true;
    return method->access & ACC_VARARGS;
}

void print_call(Printer *printer, Expr term) {
    const Method *method = term_meaning(term)->method;
    Expr receiver = term_argument(term, 0);
    if (method->name[0] == '<') {
        print_text(printer, "new ");
        print_class(printer, method->owner);
    } else if (method->access & ACC_STATIC) {
        if (method->owner != printer->owner) print_class(printer, method->owner);
        if (method->owner != printer->owner) print_text(printer, ".");
    } else if (!term_means(receiver, MEANS_THIS) || (method->access & ACC_PRIVATE && method->owner != printer->owner)) {
        print_receiver(printer, receiver, method->owner, method->access & ACC_PRIVATE);
    }
    if (method->name[0] != '<') print_identifier(printer, method->name);
    print_text(printer, "(");
    unsigned index = 1;
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type), index++) {
        Expr argument = term_argument(term, index);
        bool needs_cast = type_is_reference(*type) && term_type(argument) != type_at(type) && is_overloaded(method);
        print_text(printer, "%s%s", index > 1 ? ", " : "", needs_cast ? "(" : "");
        if (needs_cast) print_type(printer, type_at(type));
        if (needs_cast) print_text(printer, ") ");
        print_value(printer, argument, *type, needs_cast ? LEVEL_UNARY : LEVEL_ANY);
    }
    print_text(printer, ")");
}

void print_observation(Printer *printer, Location at) {
    print_text(printer, "%s(", at.observer->name);
    if (at.index) print_value(printer, at.index, at.observer->descriptor[1], LEVEL_ANY);
    print_text(printer, ")");
}

void print_outcome_test(Printer *printer, Expr outcome, const Class *thrown, bool is_negated, Level level) {
    const Effects *effects = printer->effects;
    bool is_old = effects && effects_disturb(effects, outcome);
    bool is_open = is_negated && print_open(printer, LEVEL_UNARY, level);
    print_text(printer, "%s%s", is_negated ? "!" : "", is_old ? "\\old(" : "");
    printer->effects = NULL;
    if (printer->is_brief) {
        print_text(printer, thrown ? "\\throws(" : "\\returns(");
        if (thrown) print_class(printer, thrown);
        if (thrown) print_text(printer, ", ");
        print_call(printer, outcome);
        print_text(printer, ")");
    } else {
        print_text(printer, "((java.util.function.BooleanSupplier) () -> { try { ");
        print_call(printer, outcome);
        print_text(printer, "; return %s; } catch (Throwable $t) { return ", thrown ? "false" : "true");
        if (thrown) print_text(printer, "$t.getClass().getName().equals(");
        if (thrown) print_string(printer, class_java_name(thrown), strchr(class_java_name(thrown), 0));
        print_text(printer, "%s; } }).getAsBoolean()", thrown ? ")" : "false");
    }
    printer->effects = effects;
    print_close(printer, is_old);
    print_close(printer, is_open);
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

void print_range(Printer *printer, Expr bound, Expr low, Expr high) {
    print_operand(printer, low, LEVEL_SUM);
    print_text(printer, " <= ");
    print_bound(printer, bound, LEVEL_SUM);
    print_text(printer, " && ");
    print_bound(printer, bound, LEVEL_SUM);
    print_text(printer, " < ");
    print_operand(printer, high, LEVEL_SUM);
}

static void print_body(Printer *printer, Expr body) {
    if (expr_sort(body) == SORT_BOOL)
        print_condition(printer, body, LEVEL_ANY);
    else
        print_operand(printer, body, LEVEL_ANY);
}

static void print_jml_quantifier(Printer *printer, const char *keyword, Expr term, Expr filter, Expr body) {
    Expr bound = term_argument(term, PART_BOUND);
    printer_bind(printer, bound);
    print_text(printer, "(\\%s int %s; ", keyword, bound_name(printer, printer->bound_count - 1));
    print_range(printer, bound, term_argument(term, PART_LOW), term_argument(term, PART_HIGH));
    if (filter) print_text(printer, " && ");
    if (filter) print_condition(printer, filter, LEVEL_AND);
    print_text(printer, "; ");
    print_body(printer, body);
    print_text(printer, ")");
    printer_unbind(printer);
}

static void print_stage(Printer *printer, const char *name, Expr term, Expr body) {
    printer_bind(printer, term_argument(term, PART_BOUND));
    print_text(printer, ".%s(%s -> ", name, bound_name(printer, printer->bound_count - 1));
    print_body(printer, body);
    print_text(printer, ")");
    printer_unbind(printer);
}

static void print_stream(Printer *printer, Expr term) {
    print_text(printer, "%s.range(", printer->is_brief ? "IntStream" : STREAM);
    print_operand(printer, term_argument(term, PART_LOW), LEVEL_ANY);
    print_text(printer, ", ");
    print_operand(printer, term_argument(term, PART_HIGH), LEVEL_ANY);
    print_text(printer, ")");
}

static void print_reference_fold(Printer *printer, Expr term) {
    Expr start = term_argument(term, PART_START);
    Expr bound = term_argument(term, PART_BOUND);
    print_stream(printer, term);
    print_text(printer, ".boxed().reduce(");
    if (term_type(start) != term_type(term)) {
        print_text(printer, "(");
        print_type(printer, term_type(term));
        print_text(printer, ") ");
    }
    print_value(printer, start, 'L', term_type(start) == term_type(term) ? LEVEL_ANY : LEVEL_PRIMARY);
    printer_bind(printer, expr_resize(bound, SORT_LONG, true));
    printer_bind(printer, term_argument(term, PART_ACCUMULATOR));
    Symbol so_far = bound_name(printer, printer->bound_count - 1);
    Symbol index = bound_name(printer, printer->bound_count - 2);
    print_text(printer, ", (%s, %s) -> ", so_far, index);
    print_value(printer, term_argument(term, PART_BODY), 'L', LEVEL_ANY);
    print_text(printer, ", (%s, %s) -> %s)", so_far, index, so_far);
    printer->bound_count -= 2;
}

// A sequential stream reduces from the left, whatever the operation.
static void print_fold(Printer *printer, Expr term, Level level) {
    Sort sort = expr_sort(term);
    Expr bound = term_argument(term, PART_BOUND);
    Expr accumulator = term_argument(term, PART_ACCUMULATOR);
    Expr step = term_argument(term, PART_BODY);
    bool is_open = sort == SORT_FLOAT && print_open(printer, LEVEL_UNARY, level);
    if (sort == SORT_FLOAT) print_text(printer, "(float) ");
    print_stream(printer, term);
    print_text(printer, "%s.reduce(",
               sort == SORT_INT    ? ""
               : sort == SORT_LONG ? ".asLongStream()"
                                   : ".asDoubleStream()");
    print_operand(printer, term_argument(term, PART_START), LEVEL_ANY);
    if (sort == SORT_FLOAT) {
        Expr wide = term_make((Meaning){MEANS_BOUND, .type = SYMBOL("D"), .source = accumulator}, NULL, 0);
        step = term_replace(step, accumulator, expr_cast(wide, SORT_FLOAT));
        accumulator = wide;
    }
    printer_bind(printer, sort == SORT_INT ? bound : expr_resize(bound, SORT_LONG, true));
    printer_bind(printer, accumulator);
    print_text(printer, ", (%s, %s) -> ", bound_name(printer, printer->bound_count - 1),
               bound_name(printer, printer->bound_count - 2));
    print_operand(printer, step, LEVEL_ANY);
    print_text(printer, ")");
    printer->bound_count -= 2;
    print_close(printer, is_open);
}

static void print_sum(Printer *printer, Expr term) {
    Expr body = term_argument(term, PART_BODY);
    Expr filter = 0;
    if (expr_op(body) == EXPR_ITE && (expr_is(expr_operand(body, 1), 0) || expr_is(expr_operand(body, 2), 0))) {
        bool is_inverted = expr_is(expr_operand(body, 1), 0);
        filter = is_inverted ? expr_not(expr_operand(body, 0)) : expr_operand(body, 0);
        body = expr_operand(body, 1 + is_inverted);
    }
    if (printer->is_jml) {
        print_jml_quantifier(printer, "sum", term, filter, body);
        return;
    }
    print_stream(printer, term);
    if (filter) print_stage(printer, "filter", term, filter);
    print_stage(printer, expr_sort(term) == SORT_LONG ? "mapToLong" : "map", term, body);
    print_text(printer, ".sum()");
}

// JML has words for some folds. Its \max and \min of nothing are the least and the greatest value.
static bool print_named_fold(Printer *printer, Expr term) {
    Expr parts[EXPR_MOST_ARGUMENTS];
    term_arguments(term, parts);
    Sort sort = expr_sort(term);
    Expr so_far = parts[PART_ACCUMULATOR];
    Expr step = term_unfolded(parts[PART_BODY]);
    bool is_choice = expr_op(step) == EXPR_ITE;
    if (sort_is_float(sort) || (!is_choice && expr_op(step) != EXPR_MULTIPLY)) return false;
    Expr first = expr_operand(step, is_choice);
    Expr second = expr_operand(step, is_choice + 1);
    Expr item = first == so_far ? second : first;
    if ((first != so_far && second != so_far) || expr_contains(item, so_far) || !can_name_term(printer->owner, item))
        return false;
    bool is_min = is_choice && expr_operand(step, 0) == term_less(first, second);
    if (is_choice && !is_min && expr_operand(step, 0) != term_less(second, first)) return false;
    uint64_t neutral = is_choice ? (sort_mask(sort) >> 1) + !is_min : 1;
    Expr low = parts[PART_LOW];
    // A loop from 1 that starts with element 0, which must then exist.
    Expr element = term_core(parts[PART_START]);
    if (expr_is(low, 1) && term_replace(item, parts[PART_BOUND], expr_int(0)) == parts[PART_START] &&
        term_means(element, MEANS_ELEMENT) && parts[PART_HIGH] == term_length(term_argument(element, 0)))
        low = expr_int(0);
    else if (!expr_is(parts[PART_START], neutral))
        return false;
    parts[PART_LOW] = low;
    Expr widened = expr_apply(expr_node(term)->detail, parts, PART_START + 1);
    print_jml_quantifier(printer, !is_choice ? "product" : is_min ? "min" : "max", widened, 0, item);
    return true;
}

void print_quantifier(Printer *printer, Expr term, bool is_negated, Level level) {
    MeaningKind kind = term_meaning(term)->kind;
    Expr body = term_argument(term, PART_BODY);
    if (kind == MEANS_FOLD && term_type(term)) {
        print_reference_fold(printer, term);
    } else if (kind == MEANS_FOLD) {
        if (!printer->is_jml || !print_named_fold(printer, term)) print_fold(printer, term, level);
    } else if (kind == MEANS_SUM) {
        print_sum(printer, term);
    } else if (printer->is_jml && kind == MEANS_FORALL) {
        print_jml_quantifier(printer, is_negated ? "exists" : "forall", term, 0, is_negated ? expr_not(body) : body);
    } else if (printer->is_jml) {
        print_jml_quantifier(printer, kind == MEANS_FIRST ? "min" : "max", term, expr_not(body),
                             term_argument(term, PART_BOUND));
    } else if (kind == MEANS_FORALL) {
        print_stream(printer, term);
        print_stage(printer, is_negated ? "anyMatch" : "allMatch", term, is_negated ? expr_not(body) : body);
    } else {
        print_stream(printer, term);
        print_stage(printer, "filter", term, expr_not(body));
        print_text(printer, ".%s().getAsInt()", kind == MEANS_FIRST ? "findFirst" : "max");
    }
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
    print_text(printer, "new ");
    print_class(printer, meaning->class);
    print_text(printer, " {");
    for (unsigned i = 1; i <= meaning->number; i++) {
        if (i > 1) print_text(printer, ", ");
        print_value(printer, term_argument(term, i), meaning->class->element_type, LEVEL_ANY);
    }
    print_text(printer, "}");
    print_close(printer, is_open);
}

void print_name(Printer *printer, Expr term, Level level) {
    const Meaning *meaning = term_meaning(term);
    const Effects *effects = printer->effects;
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
}
