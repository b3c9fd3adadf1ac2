// A contract in JML. A caller must meet the precondition of some specification case, so where the contract's own cases
// leave inputs open, a general one admits all that are not known to throw.
#include "base/files.h"
#include "base/text.h"
#include "infer/contracts/duty.h"
#include "infer/describe/describe.h"
#include "infer/describe/jml_rules.h"
#include "infer/describe/outcome.h"
#include "infer/describe/shared_terms.h"
#include "infer/describe/wrap.h"
#include "infer/terms/access.h"
#include "infer/terms/conditions.h"
#include "infer/terms/generics.h"
#include "runtime/classes/loader.h"

// For a method of a nested class, and the comment's margin.
enum { USUAL_INDENT = 14, LONGEST_REQUIRED = 60 };

typedef struct {
    const Contract *contract;
    const Path *path; // of the case at hand
    Printer printer;
    Strings *lines;
} Writer;

static void add_line(Writer *writer, const char *ending) {
    print_text(&writer->printer, "%s", ending);
    char *clause = printer_take(&writer->printer);
    Strings wrapped = {0};
    wrap_clause(clause, LINE_WIDTH - USUAL_INDENT, &wrapped);
    VECTOR_EACH (line, wrapped) VECTOR_PUSH(*writer->lines, format_text("  %s", *line));
    strings_free(&wrapped);
    free(clause);
}

static void open_case(Writer *writer, const char *kind, Expr condition) {
    if (writer->lines->count || jml_is_overriding(writer->printer.method))
        VECTOR_PUSH(*writer->lines, format_text("also"));
    VECTOR_PUSH(*writer->lines, format_text("private %s", kind));
    print_text(&writer->printer, "requires ");
    print_condition(&writer->printer, condition, LEVEL_ANY);
    add_line(writer, ";");
}

static bool is_jml(const Writer *writer, Expr condition) {
    Printer trial = {writer->printer.owner, writer->printer.method, true};
    print_condition(&trial, condition, LEVEL_ANY);
    char *text = printer_take(&trial);
    bool fits = text_is_jml(text);
    free(text);
    return fits;
}

// JML does not speak of errors.
static bool is_exception(Class *class) { return class_is_subtype(class, loader_known_class("java/lang/Exception")); }

// Left out, these clauses would promise that the method ends, and that it throws only what it declares.
static void allow_any_end(Writer *writer, bool is_pure) {
    const Method *method = writer->printer.method;
    const Attribute *declared = attribute_find(method->member->attributes, SYMBOL("Exceptions"));
    print_text(&writer->printer, "signals_only RuntimeException");
    for (uint32_t at = 2; declared && at + 2 <= declared->length; at += 2) {
        Symbol name = method->owner->file->constants[read_u16(declared->data + at)].text;
        Symbol type =
            name == SYMBOL("java/lang/Throwable") ? SYMBOL("Ljava/lang/Exception;") : symbol_format("L%s;", name);
        if (type == SYMBOL("Ljava/lang/RuntimeException;") || (type_class(type) && !is_exception(type_class(type))))
            continue;
        print_text(&writer->printer, ", ");
        print_type(&writer->printer, type);
    }
    add_line(writer, ";");
    if (!is_pure) add_line(writer, "diverges true;");
}

static void add_doubts(Writer *writer, const Path *path, bool is_observed) {
    if (is_observed) print_text(&writer->printer, "// observed, not proved");
    print_provisos(&writer->printer, path, is_observed ? "; " : "// ");
    if (writer->printer.text.count) add_line(writer, "");
}

static void add_facts(Writer *writer, const Outcome *outcome, Expr premise) {
    Printer *printer = &writer->printer;
    VECTOR_EACH (fact, outcome->facts) {
        print_text(printer, writer->path->thrown ? "signals (" : "ensures ");
        if (writer->path->thrown) print_class(printer, writer->path->thrown);
        if (writer->path->thrown) print_text(printer, ") ");
        print_premise(printer, writer->contract, premise);
        print_text(printer, "%s", *fact);
        add_line(writer, ";");
    }
    if (outcome->is_weakened) add_line(writer, "// JML cannot say all that cupper's report does of this case");
}

static void print_facts(void *context) {
    Writer *writer = context;
    Outcome outcome;
    outcome_state(&writer->printer, writer->contract, writer->path, &outcome);
    outcome_free(&outcome);
}

// A variable is evaluated whether it is used or not, and an erased type would lose what generics tell of it.
static bool may_declare(void *context, Expr term) {
    const Writer *writer = context;
    const Class *class = type_class(term_type(term));
    if (term_type(term) && (!class || !class->file || !class->super || class_is_interface(class) ||
                            !can_name_class(writer->printer.owner, class)))
        return false;
    Symbol signature = class ? signature_attribute(class, class->file->attributes) : NULL;
    return !(signature && *signature == '<') &&
           prove(expr_and(writer->contract->invariant, writer->path->condition), term_defined(term));
}

static void declare_shared(Writer *writer) {
    Printer *printer = &writer->printer;
    shared_choose(printer, &(Naming){print_facts, may_declare, writer});
    for (size_t i = 0, count = printer->shared->list.count; i < count; i++) {
        SharedTerm entry = printer->shared->list.items[i];
        print_text(printer, "old ");
        print_type(printer, term_type(entry.term) ? term_type(entry.term) : term_meaning(entry.term)->type);
        print_text(printer, " ");
        print_definition(printer, &entry);
        add_line(writer, ";");
    }
}

static void add_case(Writer *writer, const Case *item, bool is_pure) {
    const Path *path = writer->path = &item->path;
    Printer *printer = &writer->printer;
    bool is_proved = case_is_proved(item);
    open_case(writer,
              !is_proved     ? "behavior"
              : path->thrown ? "exceptional_behavior"
                             : "normal_behavior",
              path->condition);
    SharedTerms shared = {0};
    printer->shared = &shared;
    declare_shared(writer);
    Outcome outcome;
    outcome_state(printer, writer->contract, path, &outcome);
    printer->shared = NULL;
    VECTOR_FREE(shared.list);
    // To JML, storing the value that is there already is an assignment too.
    if (is_proved && !outcome.has_hidden_writes && !outcome.has_unlisted && !path->has_idle_writes) {
        print_text(printer, "assignable %s", outcome.targets.count ? "" : "\\nothing");
        print_list(printer, "", &outcome.targets, ", ");
        add_line(writer, ";");
    }
    if (!is_proved) allow_any_end(writer, is_pure);
    add_doubts(writer, path, path->is_observed);
    if (path->thrown) {
        print_text(printer, is_proved ? "signals_only " : "ensures false;  // it throws ");
        print_class(printer, path->thrown);
        add_line(writer, is_proved ? ";" : "");
    }
    if (is_proved || !path->thrown) add_facts(writer, &outcome, expr_bool(true));
    outcome_free(&outcome);
}

// Whether the method may go on, by another way, when a call throws that the case takes to return.
static bool may_recover(const Writer *writer, const Path *path) {
    if (!path->effects.calls.count) return false;
    const Summary *summary = summary_of(writer->printer.method);
    VECTOR_EACH (other, summary->paths)
        if (other->is_vague && other->gap) return true;
    return !summary->covers_all;
}

static bool has_own_case(const Writer *writer, const Case *item) {
    Class *thrown = item->path.thrown;
    return is_jml(writer, item->path.condition) && !may_recover(writer, &item->path) &&
           (!thrown || (is_exception(thrown) && can_name_class(writer->printer.owner, thrown)));
}

// JML cannot ask whether a call would return. But once the method has returned, its caller is known to have done its
// duty, and that often settles it.
static void add_to_general(Writer *writer, const Duty *duty, const Case *item) {
    const Path *path = writer->path = &item->path;
    Expr context = expr_and(writer->contract->invariant, duty_condition(duty));
    Expr premise = path->thrown ? 0 : condition_simplified(context, path->condition);
    if (!premise || !is_jml(writer, premise) || may_recover(writer, path)) {
        print_text(&writer->printer, "// left out, as JML cannot say it: a case that %s",
                   premise ? "returns" : "throws ");
        if (!premise) print_class(&writer->printer, path->thrown);
        add_line(writer, "");
        return;
    }
    Outcome outcome;
    outcome_state(&writer->printer, writer->contract, path, &outcome);
    add_doubts(writer, path, path->is_observed || duty->is_observed);
    add_facts(writer, &outcome, premise);
    outcome_free(&outcome);
}

static void add_general_case(Writer *writer, bool is_pure) {
    const Contract *contract = writer->contract;
    Duty duty;
    duty_infer(contract, &duty);
    Expr admitted = expr_bool(false);
    bool has_others = !contract->cases.count;
    VECTOR_EACH (item, contract->cases) {
        has_others |= !has_own_case(writer, item);
        admitted = expr_or(admitted, item->path.condition);
    }
    if (has_others || !prove(expr_and(contract->invariant, duty_condition(&duty)), admitted)) {
        Expr requires = expr_bool(true);
        VECTOR_EACH (part, duty.parts)
            if (term_size(*part) <= LONGEST_REQUIRED && is_jml(writer, *part) &&
                prove(expr_and(contract->invariant, requires), term_defined(*part)))
        requires = expr_and(requires, *part);
        open_case(writer, "behavior  // all that a caller must ensure", requires);
        if (duty_part_is_observed(contract, &duty, requires)) add_line(writer, "// observed, not proved");
        allow_any_end(writer, is_pure);
        VECTOR_EACH (item, contract->cases)
            if (!has_own_case(writer, item)) add_to_general(writer, &duty, item);
    }
    duty_free(&duty);
}

void describe_in_jml(const Contract *contract, Specification *specification) {
    const Method *method = contract->record->method;
    Writer writer = {
        contract, NULL, {method->owner, method, true, .callees = &specification->callees}, &specification->lines};
    bool is_pure = contract->is_pure && contract->is_purity_proved && jml_overriders_are_pure(method);
    Allowance callers = prove_allow((Allowance){0});
    add_general_case(&writer, is_pure);
    VECTOR_EACH (item, contract->cases)
        if (has_own_case(&writer, item)) add_case(&writer, item, is_pure);
    prove_allow(callers);
    if (contract->is_pure && !contract->is_purity_proved)
        VECTOR_PUSH(specification->lines, format_text("// pure as far as observed"));
    // A private method may be called while the invariants do not hold.
    bool is_exempt = (method->access & (ACC_PRIVATE | ACC_STATIC)) == ACC_PRIVATE && method->name[0] != '<';
    if (is_exempt) VECTOR_PUSH(specification->lines, format_text("helper"));
    if (is_pure) VECTOR_PUSH(specification->lines, format_text("pure"));
    specification->is_marked_pure = is_pure;
}

char *describe_invariant_in_jml(const Class *class, Expr invariant) {
    char *text = describe_invariant(class, invariant, true);
    const char *visibility = text_is_jml(text) ? jml_invariant_visibility(invariant) : NULL;
    text_replace(text, *NOT_JML, ' ');
    char *comment = visibility ? format_text("/*@ %sinvariant %s; @*/", visibility, text)
                               : format_text("/* An invariant that JML does not allow: %s */", text);
    free(text);
    return comment;
}

void specification_free(Specification *specification) {
    strings_free(&specification->lines);
    VECTOR_FREE(specification->callees);
}
