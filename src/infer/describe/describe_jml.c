// Contracts as text: the report's short form, and full JML.
#include "infer/describe/describe.h"

#include "base/files.h"
#include "base/text.h"
#include "infer/terms/access.h"
#include "infer/terms/conditions.h"
#include "infer/terms/library.h"

enum {
    DEEPEST_OBJECT = 3,
    MOST_LISTED_CALLS = 3,
    LONGEST_UNCOVERED = 40,
    LONGEST_REPEATED = 14,
    LONGEST_REQUIRES = 60
};

typedef struct {
    Printer printer;
    const Path *path;
    Strings facts;
    Strings targets; // that the path may assign
    Strings vague;   // those among them whose new value has no name
    Map names;       // of the new objects that have been described
    bool has_hidden_writes;
} Outcome;

bool can_name_target(const Class *from, const Write *write) {
    Expr extent = write->guard ? expr_and(write->guard, term_less(write->low, write->high)) : expr_bool(true);
    Expr location = location_term(write->at);
    if (!write_is_visible(write)) location = write->at.index ? write->at.index : expr_int(0);
    return can_name_term(from, extent) && can_name_term(from, location);
}

Expr final_field_value(const Printer *printer, const Path *path, const FreshObject *fresh, const Field *field) {
    if (field->access & (ACC_STATIC | ACC_SYNTHETIC) || field->owner->in_jdk || !can_name_field(printer->owner, field))
        return 0;
    Effects effects = path->effects; // reading changes nothing but the count of unknowns
    return effects_read(&effects, field_location(field, fresh->object), NULL);
}

static void state_value(Outcome *outcome, const char *target, Expr value, char type, unsigned depth);

static void state_write(Outcome *outcome, const Write *write, const char *array, unsigned depth) {
    Printer *printer = &outcome->printer;
    if (!can_name_target(printer->owner, write)) {
        outcome->has_hidden_writes |= !array;
        return;
    }
    if (write->guard) printer_bind(printer, write->bound);
    if (array && write->at.observer) {
        print_text(printer, "%s.", array);
        print_observation(printer, write->at);
    } else if (array) {
        print_text(printer, "%s[", array);
        print_operand(printer, write->at.index, LEVEL_ANY);
        print_text(printer, "]");
    } else {
        print_location(printer, term_core(location_term(write->at)));
    }
    char *target = printer_take(printer);
    size_t count = outcome->facts.count;
    state_value(outcome, target, write->value, write->at.type, depth);
    if (write->guard && outcome->facts.count > count) {
        print_text(printer, "(\\forall int ");
        print_name(printer, write->bound, LEVEL_ANY);
        print_text(printer, "; ");
        print_range(printer, write->bound, write->low, write->high);
        if (!expr_is(write->guard, true)) print_text(printer, " && ");
        if (!expr_is(write->guard, true)) print_condition(printer, write->guard, LEVEL_AND);
        for (size_t i = count; i < outcome->facts.count; i++) {
            print_text(printer, "%s%s", i == count ? "; " : " && ", outcome->facts.items[i]);
            free((char *)outcome->facts.items[i]);
        }
        print_text(printer, ")");
        outcome->facts.count = count;
        VECTOR_PUSH(outcome->facts, printer_take(printer));
    }
    if (write->guard) printer_unbind(printer);
    free(target);
    if (array) return;
    // What may be assigned is said of the state at entry.
    Printer at_entry = {printer->owner, printer->method, true, printer->is_brief};
    bool is_whole = write->guard || write->at.observer;
    print_name(&at_entry, term_core(is_whole ? write->at.object : location_term(write->at)), LEVEL_PRIMARY);
    if (is_whole) print_text(&at_entry, write->at.observer ? ".*" : "[*]");
    VECTOR_PUSH(outcome->targets, printer_take(&at_entry));
    if (outcome->facts.count == count) VECTOR_PUSH(outcome->vague, VECTOR_LAST(outcome->targets));
}

// `name` is NULL for a constructor's receiver.
static void state_fields(Outcome *outcome, const FreshObject *fresh, const Class *class, const char *name,
                         unsigned depth) {
    if (class->super) state_fields(outcome, fresh, class->super, name, depth);
    for (uint16_t i = 0; i < class->field_count; i++) {
        const Field *field = &class->fields[i];
        Expr value = final_field_value(&outcome->printer, outcome->path, fresh, field);
        // A transient field that is still empty is a cache.
        if (!value || (field->access & ACC_TRANSIENT && expr_is(value, 0))) continue;
        if (name) print_text(&outcome->printer, "%s.", name);
        if (name)
            print_member(&outcome->printer, field);
        else
            print_field_name(&outcome->printer, field);
        char *target = printer_take(&outcome->printer);
        state_value(outcome, target, value, field->descriptor[0], depth);
        free(target);
    }
}

static bool is_told_by_construction(const Printer *printer, const Path *path, const FreshObject *fresh) {
    if (!fresh->construction || !can_name_term(printer->owner, fresh->construction)) return false;
    bool is_hidden = fresh->class->in_jdk;
    VECTOR_EACH (write, path->effects.writes) {
        if (term_core(write->at.object) != fresh->object) continue;
        if (write->at.observer) return false;
        is_hidden |= !can_name_field(printer->owner, write->at.field);
    }
    return is_hidden;
}

static void state_object(Outcome *outcome, const char *target, const FreshObject *fresh, unsigned depth) {
    uint64_t *name = map_slot(&outcome->names, fresh->object);
    if (*name) {
        VECTOR_PUSH(outcome->facts, format_text("%s == %s", target, (Symbol)handle_target((Handle)*name)));
        return;
    }
    *name = handle_of(symbol_of(target));
    VECTOR_PUSH(outcome->facts, format_text("\\fresh(%s)", target));
    if (depth >= DEEPEST_OBJECT || !can_name_class(outcome->printer.owner, fresh->class)) return;
    if (fresh->length) {
        char *length = format_text("%s.length", target);
        state_value(outcome, length, fresh->length, 'I', depth);
        free(length);
    } else if (is_told_by_construction(&outcome->printer, outcome->path, fresh)) {
        state_value(outcome, target, fresh->construction, 'L', depth);
        return;
    } else {
        state_fields(outcome, fresh, fresh->class, target, depth + 1);
    }
    VECTOR_EACH (write, outcome->path->effects.writes)
        if (term_core(write->at.object) == fresh->object && !write->at.field)
            state_write(outcome, write, target, depth + 1);
}

static void state_value(Outcome *outcome, const char *target, Expr value, char type, unsigned depth) {
    Printer *printer = &outcome->printer;
    const FreshObject *fresh = effects_fresh(&outcome->path->effects, value);
    if (fresh) state_object(outcome, target, fresh, depth);
    if (!can_name_term(printer->owner, value)) return;
    bool is_made = term_is_made(value) || (type == 'L' && text_ends_with(target, "toString()"));
    if (type == 'Z' && expr_is_constant(value)) {
        print_text(printer, "%s%s", expr_is(value, 0) ? "!" : "", target);
    } else if (is_made) {
        if (!library_is_value(term_type(value)))
            print_text(printer, "\\alike(%s, ", target);
        else
            print_text(printer, expr_is(term_not_null(value), true) ? "%s.equals(" : "java.util.Objects.equals(%s, ",
                       target);
        print_value(printer, value, type, LEVEL_ANY);
        print_text(printer, ")");
    } else if (strchr("FD", type) && !printer->is_brief) {
        print_text(printer, "Double.compare(%s, ", target); // NaN is not == itself
        print_value(printer, value, type, LEVEL_ANY);
        print_text(printer, ") == 0");
    } else {
        print_text(printer, "%s == ", target);
        if (strchr("BSI", type))
            print_operand(printer, value, LEVEL_SHIFT);
        else
            print_value(printer, value, type, type == 'Z' ? LEVEL_UNARY : LEVEL_SHIFT);
    }
    VECTOR_PUSH(outcome->facts, printer_take(printer));
}

static void outcome_open(Outcome *outcome, const Method *method, const Path *path, bool is_brief) {
    *outcome = (Outcome){{method->owner, method, true, is_brief, &path->effects}, path};
    if (method->name[0] == '<' && !path->thrown) {
        *map_slot(&outcome->names, path->effects.fresh.items[0].object) = handle_of(SYMBOL("this"));
        state_fields(outcome, path->effects.fresh.items, method->owner, NULL, 0);
    }
    if (path->result) state_value(outcome, "\\result", path->result, *descriptor_result(method->descriptor), 0);
    VECTOR_EACH (write, path->effects.writes)
        if (write_is_visible(write)) state_write(outcome, write, NULL, 0);
    outcome->printer.effects = NULL;
}

static void outcome_close(Outcome *outcome) {
    strings_free(&outcome->facts);
    strings_free(&outcome->targets);
    VECTOR_FREE(outcome->vague);
    map_free(&outcome->names);
}

static void print_list(Printer *printer, const char *opening, const Strings *items, const char *separator) {
    for (size_t i = 0; i < items->count; i++) print_text(printer, "%s%s", i ? separator : opening, items->items[i]);
}

char *describe_assumed_call(Printer *printer, Expr call) {
    const Method *method = term_meaning(call)->method;
    if (method->name[0] != '<' && can_name_term(printer->owner, call)) {
        print_call(printer, call);
    } else {
        if (method->name[0] == '<') print_text(printer, "new ");
        print_class(printer, method->owner);
        if (method->name[0] != '<') print_text(printer, ".");
        if (method->name[0] != '<') print_identifier(printer, method->name);
        print_text(printer, "(...)");
    }
    return printer_take(printer);
}

static void print_provisos(Outcome *outcome, const char *opening) {
    Printer other = {outcome->printer.owner, outcome->printer.method, true, true};
    Strings calls = {0};
    VECTOR_EACH (call, outcome->path->effects.calls) {
        char *text = calls.count < MOST_LISTED_CALLS ? describe_assumed_call(&other, *call) : format_text("others");
        if (strings_contain(&calls, text))
            free(text);
        else
            VECTOR_PUSH(calls, text);
    }
    if (calls.count) print_text(&outcome->printer, "%s", opening);
    print_list(&outcome->printer, "if these return: ", &calls, ", ");
    strings_free(&calls);
}

static bool says_call_returns(Expr literal) {
    return expr_op(literal) == EXPR_EQUAL && term_means(expr_operand(literal, 0), MEANS_OUTCOME) &&
           expr_is(expr_operand(literal, 1), 0);
}

// A condition is false where it cannot be evaluated, so it need not say that a call returns which it goes on to make.
// Within alternatives that holds for the last one only.
static Expr brief_condition(Expr condition) {
    if (!term_mentions(condition, MEANS_OUTCOME)) return condition;
    Exprs parts = {0};
    term_split(condition, EXPR_OR, &parts);
    ExprOp connective = parts.count > 1 ? EXPR_OR : EXPR_AND;
    if (connective == EXPR_AND) parts.count = 0;
    if (connective == EXPR_AND) term_split(condition, EXPR_AND, &parts);
    if (parts.count > 1) VECTOR_LAST(parts) = brief_condition(VECTOR_LAST(parts));
    for (size_t i = parts.count - 1; connective == EXPR_AND && i-- > 0;) {
        Expr rest = term_join(parts.items + i + 1, parts.count - i - 1, EXPR_AND);
        Expr known = expr_and(term_join(parts.items, i, EXPR_AND), expr_and(term_defined(rest), rest));
        bool is_implied = says_call_returns(parts.items[i]) && prove(known, parts.items[i]);
        parts.items[i] = is_implied ? expr_bool(true) : brief_condition(parts.items[i]);
    }
    condition = term_join(parts.items, parts.count, connective);
    VECTOR_FREE(parts);
    return condition;
}

// A long precondition only repeats the cases' own conditions, which are then given in full.
static Expr printed_requires(const Contract *contract) {
    bool is_long = contract->cases.count > 1 && term_size(contract->requires) > LONGEST_REQUIRES;
    return is_long ? expr_bool(true) : contract->requires;
}

static void print_premise(const Contract *contract, Printer *printer, Expr condition) {
    const Purity *forgotten = &any_behaviour;
    const Effects anything = {.forgotten = {&forgotten, 1}};
    condition =
        brief_condition(condition_simplified(expr_and(contract->invariant, printed_requires(contract)), condition));
    if (expr_is(condition, true)) return;
    bool is_old = !contract->is_pure && effects_disturb(&anything, condition);
    if (is_old) print_text(printer, "\\old(");
    print_condition(printer, condition, is_old ? LEVEL_ANY : LEVEL_OR);
    print_text(printer, "%s ==> ", is_old ? ")" : "");
}

static char *brief_case(const Contract *contract, const Case *item, bool marks_proofs) {
    const Path *path = &item->path;
    Outcome outcome;
    outcome_open(&outcome, contract->record->method, path, true);
    Printer *printer = &outcome.printer;
    VECTOR_EACH (target, outcome.vague) VECTOR_PUSH(outcome.facts, format_text("\\written(%s)", *target));
    if (outcome.has_hidden_writes) VECTOR_PUSH(outcome.facts, format_text("\\written(...)"));
    if (path->thrown) {
        print_text(printer, "throws ");
        print_class(printer, path->thrown);
        print_text(printer, " when ");
        print_condition(printer, brief_condition(path->condition), LEVEL_ANY);
        print_list(printer, ", with ", &outcome.facts, " && ");
    } else {
        bool is_silent = !outcome.targets.count && !outcome.has_hidden_writes && !path->effects.calls.count;
        if (is_silent && !contract->is_pure && contract->record->method->name[0] != '<')
            VECTOR_PUSH(outcome.facts, format_text("\\nothing_written"));
        print_text(printer, "ensures ");
        print_premise(contract, printer, path->condition);
        if (!outcome.facts.count) print_text(printer, "true");
        print_list(printer, "", &outcome.facts, " && ");
    }
    bool is_marked = marks_proofs || path->is_observed;
    if (is_marked) print_text(printer, "  // %s", case_is_proved(item) ? "proved" : "observed");
    bool has_example = marks_proofs && item->example && !prove(path->condition, item->example);
    if (marks_proofs && !item->is_tested) print_text(printer, "; untested%s", has_example ? ", as with " : "");
    if (has_example) print_condition(printer, item->example, LEVEL_ANY);
    print_provisos(&outcome, is_marked ? "; " : "  // ");
    bool says_nothing = !path->thrown && !outcome.facts.count && !path->effects.calls.count;
    char *line = printer_take(printer);
    outcome_close(&outcome);
    if (says_nothing) free(line);
    return says_nothing ? NULL : line;
}

void describe_briefly(const Contract *contract, bool marks_proofs, Strings *lines) {
    const Method *method = contract->record->method;
    Printer printer = {method->owner, method, true, true};
    const char *mark = !contract->is_purity_proved ? "  // observed" : marks_proofs ? "  // proved" : "";
    if (contract->is_pure && method->name[0] != '<') VECTOR_PUSH(*lines, format_text("pure%s", mark));
    // That any input will do is news only where the code's branches have all gone from the contract.
    bool is_news = contract->cases.count == 1 && contract->record->traces.count > 2;
    if (!expr_is_constant(printed_requires(contract)) || (expr_is(contract->requires, true) && is_news)) {
        print_text(&printer, "requires ");
        print_condition(&printer, brief_condition(contract->requires), LEVEL_ANY);
        VECTOR_PUSH(*lines, printer_take(&printer));
    }
    if (printed_requires(contract) != contract->requires)
        VECTOR_PUSH(*lines, format_text("// requires one of the conditions below"));
    for (unsigned is_throw = 0; is_throw < 2; is_throw++) {
        VECTOR_EACH (item, contract->cases) {
            char *line = (item->path.thrown != NULL) == is_throw ? brief_case(contract, item, marks_proofs) : NULL;
            if (line) VECTOR_PUSH(*lines, line);
        }
    }
    if (expr_is(contract->uncovered, false)) return;
    print_text(&printer, contract->gaps.count || marks_proofs ? "// no case for " : "// no test reached ");
    bool throws = false;
    VECTOR_EACH (item, contract->cases) throws |= item->path.thrown != NULL;
    // Without a case that throws, they are just those that `requires` rules out.
    if (term_size(contract->uncovered) > (throws ? LONGEST_UNCOVERED : LONGEST_REPEATED) || !contract->cases.count)
        print_text(&printer, contract->cases.count ? "the other inputs" : "any input");
    else
        print_condition(&printer, contract->uncovered, LEVEL_ANY);
    print_list(&printer, ": ", &contract->gaps, "; ");
    VECTOR_PUSH(*lines, printer_take(&printer));
}

static void add_line(Printer *printer, Strings *lines) {
    print_text(printer, ";");
    VECTOR_PUSH(*lines, printer_take(printer));
}

static void jml_case(const Contract *contract, const Path *path, Strings *lines) {
    const Method *method = contract->record->method;
    Outcome outcome;
    outcome_open(&outcome, method, path, false);
    Printer *printer = &outcome.printer;
    // With a call that may throw, neither a normal nor an exceptional end is certain.
    bool is_certain = !path->effects.calls.count;
    VECTOR_PUSH(*lines, format_text("private %s", !is_certain    ? "behavior"
                                                  : path->thrown ? "exceptional_behavior"
                                                                 : "normal_behavior"));
    print_text(printer, "  requires ");
    print_condition(printer, path->condition, LEVEL_ANY);
    add_line(printer, lines);
    if (is_certain && !outcome.has_hidden_writes) {
        print_text(printer, "  assignable %s", outcome.targets.count ? "" : "\\nothing");
        print_list(printer, "", &outcome.targets, ", ");
        add_line(printer, lines);
    }
    if (path->thrown && is_certain) {
        print_text(printer, "  signals_only ");
        print_class(printer, path->thrown);
        add_line(printer, lines);
    }
    if (path->thrown && !is_certain) VECTOR_PUSH(*lines, format_text("  ensures false;"));
    VECTOR_EACH (fact, outcome.facts)
        if (is_certain || !path->thrown)
            VECTOR_PUSH(*lines, format_text("  %s %s;", path->thrown ? "signals (Throwable)" : "ensures", *fact));
    outcome_close(&outcome);
}

void describe_in_jml(const Contract *contract, Strings *lines) {
    VECTOR_EACH (item, contract->cases) {
        if (item != contract->cases.items) VECTOR_PUSH(*lines, format_text("also"));
        jml_case(contract, &item->path, lines);
    }
    if (contract->is_pure) VECTOR_PUSH(*lines, format_text("pure"));
}

char *describe_signature(const Method *method) {
    Printer printer = {method->owner};
    Expr parameters[EXPR_MOST_ARGUMENTS];
    term_parameters(method, parameters);
    if (method->name[0] == '<') {
        print_class(&printer, method->owner);
    } else {
        print_text(&printer, "%s", method->access & ACC_STATIC ? "static " : "");
        print_type(&printer, type_at(descriptor_result(method->descriptor)));
        print_text(&printer, " ");
        print_identifier(&printer, method->name);
    }
    print_text(&printer, "(");
    unsigned index = 1;
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type), index++) {
        if (index > 1) print_text(&printer, ", ");
        print_type(&printer, type_at(type));
        print_text(&printer, " ");
        print_identifier(&printer, term_meaning(term_core(parameters[index]))->name);
    }
    print_text(&printer, ")");
    return printer_take(&printer);
}

char *describe_invariant(const Class *class, Expr invariant, bool is_jml) {
    Printer printer = {class, NULL, is_jml};
    if (is_jml && expr_op(invariant) == EXPR_OR && expr_op(expr_operand(invariant, 0)) == EXPR_NOT) {
        print_condition(&printer, expr_not(expr_operand(invariant, 0)), LEVEL_OR);
        print_text(&printer, " ==> ");
        invariant = expr_operand(invariant, 1);
    }
    print_condition(&printer, invariant, LEVEL_OR);
    return printer_take(&printer);
}
