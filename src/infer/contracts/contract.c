// Walks a method's paths in each style, keeps the contract that reads better, and judges purity.
#include "infer/contracts/contract.h"

#include "infer/contracts/cases.h"
#include "infer/terms/access.h"
#include "infer/terms/library.h"
#include "infer/terms/prove.h"

enum { COST_OF_OUTCOME = 4, COST_OF_MADE_RESULT = 16 };
#define SHARE_FOR_SHORTENING 0.05

static bool is_silent(const Contract *contract, const Summary *summary) {
    VECTOR_EACH (path, summary->paths) {
        if (!possible(expr_and(contract->invariant, path->condition))) continue;
        if (path->effects.forgotten.count) return false;
        VECTOR_EACH (write, path->effects.writes)
            if (write_is_visible(write)) return false;
    }
    return summary->is_complete;
}

// The paths know which writes the invariants rule out; the code alone can tell where the paths have gaps.
static void judge_purity(Contract *contract) {
    const MethodRecord *record = contract->record;
    const Summary *summary = summary_of(record->method);
    const Purity *purity = purity_of_body(record->method);
    bool by_paths = is_silent(contract, summary);
    bool by_code = purity_is_pure(purity);
    contract->is_pure = by_paths || by_code;
    contract->is_purity_proved = (by_paths && !summary->is_observed) || (by_code && !purity->is_promised);
    VECTOR_EACH (trace, record->traces)
        contract->is_pure &= record->method->name[0] == '<' || !(*trace)->facts.program_wrote;
}

// A switch on strings has a path for each label's hash with another text. No test could be asked to take those.
static bool is_hash_collision(const Path *path) {
    Exprs literals = {0};
    term_split(path->condition, EXPR_AND, &literals);
    bool has_hash = false;
    bool is_collision = false;
    VECTOR_EACH (literal, literals) {
        is_collision |=
            has_hash && expr_op(*literal) == EXPR_NOT && term_calls(expr_not(*literal), "java/lang/String", "equals");
        has_hash =
            expr_op(*literal) == EXPR_EQUAL && term_calls(expr_operand(*literal, 0), "java/lang/String", "hashCode");
    }
    VECTOR_FREE(literals);
    return is_collision;
}

static bool switches_on_text(Expr condition) {
    Exprs parts = {0};
    expr_collect(&condition, 1, &parts);
    bool has_hash = false;
    VECTOR_EACH (part, parts) has_hash |= term_calls(*part, "java/lang/String", "hashCode");
    VECTOR_FREE(parts);
    return has_hash;
}

static void add_untested(Contract *contract, Style style, bool refines) {
    const Method *method = contract->record->method;
    Expr tested = expr_bool(false);
    VECTOR_EACH (item, contract->cases) tested = expr_or(tested, item->path.condition);
    if (!refines && !switches_on_text(tested)) return;
    Paths own = {0};
    bool covers_all = style == STYLE_NAMING ? summary_of(method)->covers_all : walk_all_paths(method, style, &own);
    VECTOR_EACH (path, *(style == STYLE_NAMING ? &summary_of(method)->paths : &own))
        if ((refines || is_hash_collision(path)) && !prove(expr_and(contract->invariant, path->condition), tested))
            cases_add_path(contract, path, false);
    if (refines && !covers_all) cases_note_gap(contract, "it has too many paths");
    paths_free(&own);
}

// True if the other style would give other paths.
static bool infer_in_style(Contract *contract, Style style, bool refines) {
    const MethodRecord *record = contract->record;
    Paths paths = {0};
    bool has_choice = false;
    VECTOR_EACH (trace, record->traces) {
        if (style == STYLE_FOLLOWING && allowance_is_spent())
            cases_note_gap(contract, "it has too many paths");
        else
            walk_trace(*trace, style, &paths);
    }
    VECTOR_EACH (path, paths) {
        has_choice |= path->has_choice;
        cases_add_path(contract, path, !path->is_untested);
    }
    if (record->lost_calls) cases_note_gap(contract, "the tests took too many paths, or too long ones");
    add_untested(contract, style, refines);
    paths_free(&paths);

    cases_finish(contract);
    return has_choice;
}

// How much a contract leaves unsaid: a gap counts for more than a proviso, and that for more than a missing value.
static unsigned shortfall(const Contract *contract) {
    const Class *owner = contract->record->method->owner;
    unsigned worst = contract->gaps.count ? 3U + !contract->cases.count + expr_is(contract->requires, false) : 0;
    VECTOR_EACH (item, contract->cases) {
        const Path *path = &item->path;
        bool is_vague =
            path->result && !can_name_term(owner, path->result) && !effects_fresh(&path->effects, path->result);
        VECTOR_EACH (write, path->effects.writes)
            is_vague |= term_mentions(write->value, MEANS_UNKNOWN) || has_hidden_member(owner, write->value, false) ||
                        (write->at.field && !write->at.field->owner->in_jdk && !can_name_field(owner, write->at.field));
        unsigned own = path->effects.calls.count ? 2 : is_vague;
        if (own > worst) worst = own;
    }
    return worst;
}

// Its length, with more for what a reader must look up in other contracts. A condition counts twice, since it also
// leaves inputs out.
static uint32_t reading_cost(const Contract *contract) {
    uint32_t cost = 0;
    VECTOR_EACH (item, contract->cases) {
        const Path *path = &item->path;
        cost += case_size(item) + term_distinct_size(&path->condition, 1);
        if (term_mentions(path->condition, MEANS_OUTCOME)) cost += COST_OF_OUTCOME;
        if (term_is_made(path->result) && !library_is_value(term_type(path->result))) cost += COST_OF_MADE_RESULT;
    }
    return cost;
}

// Spelling out what the callees do tells more than their names, for as long as it stays short.
static void try_following(Contract *contract, bool refines) {
    Contract other = {contract->record, contract->invariant};
    bool is_needed = shortfall(contract) != 0;
    prove_allow(allowance_share(is_needed ? 1 : SHARE_FOR_SHORTENING));
    infer_in_style(&other, STYLE_FOLLOWING, refines);
    bool is_better = shortfall(&other) == shortfall(contract)
                         ? !allowance_is_spent() && reading_cost(&other) < reading_cost(contract)
                         : shortfall(&other) < shortfall(contract);
    contract_free(is_better ? contract : &other);
    if (is_better) *contract = other;
}

void contract_infer(const MethodRecord *record, Expr invariant, bool refines, Contract *contract) {
    *contract = (Contract){record, is_helper(record->method) ? expr_bool(true) : invariant};
    if (infer_in_style(contract, STYLE_NAMING, refines)) try_following(contract, refines);
    prove_allow((Allowance){0});
    judge_purity(contract);
}

void contract_free(Contract *contract) {
    VECTOR_EACH (item, contract->cases) effects_free(&item->path.effects);
    VECTOR_FREE(contract->cases);
    VECTOR_FREE(contract->gaps);
}
