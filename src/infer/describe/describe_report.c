// A contract as the lines of the report.
#include "base/files.h"
#include "base/text.h"
#include "infer/describe/brief.h"
#include "infer/describe/describe.h"
#include "infer/describe/outcome.h"
#include "infer/describe/shared_terms.h"
#include "infer/describe/wrap.h"
#include "infer/terms/prove.h"

enum { INDENT = 4, LONGEST_OPEN = 20, LONGEST_REPEATED = 10 };

typedef struct {
    const Contract *contract;
    Brief brief;
    bool marks_proofs;
    Printer printer;
    Strings clauses;
} Report;

static void add_clause(Report *report) { VECTOR_PUSH(report->clauses, printer_take(&report->printer)); }

static void print_marks(const Report *report, Printer *printer, const Case *item) {
    bool is_marked = report->marks_proofs || item->path.is_observed;
    if (is_marked) print_text(printer, "  // %s", case_is_proved(item) ? "proved" : "observed");
    bool has_example = report->marks_proofs && item->example && !prove(item->path.condition, item->example);
    if (report->marks_proofs && !item->is_tested) print_text(printer, "; untested%s", has_example ? ", as with " : "");
    if (has_example) print_condition(printer, item->example, LEVEL_ANY);
    print_provisos(printer, &item->path, is_marked ? "; " : "  // ");
}

static void state(const Report *report, const Path *path, Outcome *outcome) {
    outcome_state(&report->printer, report->contract, path, outcome);
    VECTOR_EACH (target, outcome->vague) VECTOR_PUSH(outcome->facts, format_text("\\written(%s)", *target));
    if (outcome->has_hidden_writes) VECTOR_PUSH(outcome->facts, format_text("\\written(...)"));
}

static void print_when(Printer *printer, Expr condition) {
    if (expr_is(condition, true)) return;
    print_text(printer, " when ");
    print_condition(printer, condition, LEVEL_ANY);
}

static void add_returning(Report *report, const BriefCase *brief) {
    const Contract *contract = report->contract;
    const Path *path = &brief->item->path;
    Printer *printer = &report->printer;
    Outcome outcome;
    state(report, path, &outcome);
    bool is_silent = !outcome.targets.count && !outcome.has_hidden_writes && !path->effects.calls.count;
    if (is_silent && !contract->is_pure && contract->record->method->name[0] != '<')
        VECTOR_PUSH(outcome.facts, format_text("\\nothing_written"));
    if (outcome.facts.count) {
        print_text(printer, "ensures ");
        print_premise(printer, contract, brief->premise);
        print_list(printer, "", &outcome.facts, " && ");
    } else if (!case_is_proved(brief->item) || !expr_is(brief->premise, true)) {
        print_text(printer, "returns");
        print_when(printer, brief->premise);
    }
    if (printer->text.count) {
        print_marks(report, printer, brief->item);
        add_clause(report);
    }
    outcome_free(&outcome);
}

// Whether nothing but its class sets the case apart from one that passes on another exception of the same call.
static bool only_passes_on(const BriefCase *brief) {
    const Effects *effects = &brief->item->path.effects;
    return brief->source && !effects->writes.count && !effects->calls.count && !brief->item->example;
}

static bool share_line(const Report *report, const BriefCase *one, const BriefCase *other) {
    return one == other ||
           (only_passes_on(one) && only_passes_on(other) && one->source == other->source &&
            one->premise == other->premise && one->item->path.is_observed == other->item->path.is_observed &&
            (!report->marks_proofs || one->item->is_tested == other->item->is_tested));
}

static void add_throwing(Report *report, const BriefCase *brief) {
    Printer *printer = &report->printer;
    for (const BriefCase *earlier = report->brief.cases.items; earlier < brief; earlier++)
        if (share_line(report, earlier, brief)) return;
    VECTOR_EACH (other, report->brief.cases) {
        if (!share_line(report, brief, other)) continue;
        print_text(printer, other == brief ? "throws " : ", ");
        print_class(printer, other->item->path.thrown);
    }
    if (brief->source) print_text(printer, " from ");
    if (brief->source) print_attempt(printer, brief->source);
    if (brief->is_otherwise) print_text(printer, " otherwise");
    print_when(printer, brief->premise);
    Outcome outcome;
    state(report, &brief->item->path, &outcome);
    print_list(printer, ", with ", &outcome.facts, " && ");
    outcome_free(&outcome);
    print_marks(report, printer, brief->item);
    add_clause(report);
}

static void add_requires(Report *report) {
    const Contract *contract = report->contract;
    // That any input will do is news only where the code's branches have all gone from the contract.
    bool is_news =
        contract->cases.count == 1 && contract->record->traces.count > 2 && expr_is(contract->requires, true);
    if (expr_is(report->brief.requires, true) && !is_news) return;
    print_text(&report->printer, "requires ");
    print_condition(&report->printer, report->brief.requires, LEVEL_ANY);
    if (report->brief.is_observed) print_text(&report->printer, "  // observed");
    add_clause(report);
}

static void add_open(Report *report) {
    const Contract *contract = report->contract;
    Printer *printer = &report->printer;
    Expr open = report->brief.open;
    if (expr_is(open, false) && !contract->gaps.count) return;
    print_text(printer, contract->gaps.count || report->marks_proofs ? "// no case for " : "// no test reached ");
    // With one case, they are just those that its premise leaves.
    if (!contract->cases.count)
        print_text(printer, "any input");
    else if (expr_is_constant(open) || term_mentions(open, MEANS_OUTCOME) ||
             term_size(open) > (contract->cases.count > 1 ? LONGEST_OPEN : LONGEST_REPEATED))
        print_text(printer, "the other inputs");
    else
        print_condition(printer, open, LEVEL_ANY);
    print_list(printer, ": ", &contract->gaps, "; ");
    add_clause(report);
}

static void print_clauses(void *context) {
    Report *report = context;
    strings_free(&report->clauses);
    add_requires(report);
    VECTOR_EACH (brief, report->brief.cases) (brief->item->path.thrown ? add_throwing : add_returning)(report, brief);
    add_open(report);
}

void describe_briefly(const Contract *contract, bool marks_proofs, Strings *lines) {
    const Method *method = contract->record->method;
    const char *mark = !contract->is_purity_proved ? "  // observed" : marks_proofs ? "  // proved" : "";
    if (contract->is_pure && method->name[0] != '<') VECTOR_PUSH(*lines, format_text("pure%s", mark));
    SharedTerms shared = {0};
    Report report = {contract, .marks_proofs = marks_proofs, {method->owner, method, true, true, .shared = &shared}};
    brief_make(contract, &report.brief);
    Allowance callers = prove_allow((Allowance){0});
    shared_choose(&report.printer, &(Naming){print_clauses, NULL, &report});
    for (size_t i = 0, count = shared.list.count; i < count; i++) {
        SharedTerm entry = shared.list.items[i];
        print_text(&report.printer, "let ");
        print_definition(&report.printer, &entry);
        char *definition = printer_take(&report.printer);
        wrap_clause(definition, LINE_WIDTH - INDENT, lines);
        free(definition);
    }
    print_clauses(&report);
    prove_allow(callers);
    VECTOR_EACH (clause, report.clauses) wrap_clause(*clause, LINE_WIDTH - INDENT, lines);
    strings_free(&report.clauses);
    VECTOR_FREE(report.brief.cases);
    VECTOR_FREE(shared.list);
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
