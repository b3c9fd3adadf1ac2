// The throwing paths form a tree of decisions, which is read off without the solver. Leaving out any part of the result
// asks less of the caller, and so is always right.
#include "infer/contracts/duty.h"

#include "infer/terms/access.h"
#include "infer/terms/conditions.h"

enum { LARGEST_SIMPLIFIED_PART = 80, LARGEST_PART = 600, MOST_PARTS = 24 };

typedef VECTOR(Exprs) Products;

typedef struct {
    Expr literal;
    Exprs needs; // to get past it without throwing
} Branch;

typedef VECTOR(Branch) Branches;

static bool has(const Exprs *parts, Expr part) {
    VECTOR_EACH (own, *parts)
        if (*own == part) return true;
    return false;
}

static const Branch *branch_for(const Branches *branches, Expr literal) {
    VECTOR_EACH (branch, *branches)
        if (branch->literal == literal) return branch;
    return NULL;
}

static bool always_throws(const Branch *branch) { return branch && has(&branch->needs, expr_bool(false)); }

static void add_need(const Class *owner, Exprs *needs, Expr need) {
    if (!expr_is(need, true) && !has(needs, need) && can_name_term(owner, need)) VECTOR_PUSH(*needs, need);
}

static void join_branches(const Class *owner, const Branches *branches, Exprs *needs) {
    Exprs common = {0};
    VECTOR_EACH (branch, *branches) {
        if (!always_throws(branch)) continue;
        bool has_no_way = always_throws(branch_for(branches, expr_not(branch->literal)));
        add_need(owner, needs, has_no_way ? expr_bool(false) : expr_not(branch->literal));
    }
    VECTOR_EACH (branch, *branches) {
        if (always_throws(branch)) continue;
        const Branch *other = branch_for(branches, expr_not(branch->literal));
        Expr own = expr_bool(true);
        VECTOR_EACH (need, branch->needs) {
            if (always_throws(other) || (other && has(&other->needs, *need)))
                VECTOR_PUSH(common, *need);
            else
                own = expr_and(own, *need);
        }
        add_need(owner, needs, term_implies(branch->literal, own));
    }
    VECTOR_EACH (need, common) add_need(owner, needs, *need);
    VECTOR_FREE(common);
}

// The paths agree in their first `depth` literals.
static void gather_needs(const Class *owner, const Products *paths, size_t depth, Exprs *needs) {
    VECTOR_EACH (path, *paths) {
        if (path->count > depth) continue;
        VECTOR_PUSH(*needs, expr_bool(false));
        return;
    }
    Branches branches = {0};
    VECTOR_EACH (path, *paths) {
        Branch branch = {path->items[depth]};
        if (branch_for(&branches, branch.literal)) continue;
        Products alike = {0};
        VECTOR_EACH (other, *paths)
            if (other->items[depth] == branch.literal) VECTOR_PUSH(alike, *other);
        gather_needs(owner, &alike, depth + 1, &branch.needs);
        VECTOR_PUSH(branches, branch);
        VECTOR_FREE(alike);
    }
    join_branches(owner, &branches, needs);
    VECTOR_EACH (branch, branches) VECTOR_FREE(branch->needs);
    VECTOR_FREE(branches);
}

static void add_part(const Contract *contract, Duty *duty, Expr need) {
    if (duty->parts.count >= MOST_PARTS || term_size(need) > LARGEST_PART) return;
    // That a call returns may imply a plain condition, which still tells a reader more.
    Expr context = contract->invariant;
    VECTOR_EACH (part, duty->parts)
        if (term_mentions(need, MEANS_OUTCOME) || !term_mentions(*part, MEANS_OUTCOME))
            context = expr_and(context, *part);
    if (term_size(need) <= LARGEST_SIMPLIFIED_PART) need = condition_simplified(context, need);
    Exprs parts = {0};
    term_split(need, EXPR_AND, &parts);
    VECTOR_EACH (part, parts) add_need(contract->record->method->owner, &duty->parts, *part);
    VECTOR_FREE(parts);
}

void duty_infer(const Contract *contract, Duty *duty) {
    const Method *method = contract->record->method;
    *duty = (Duty){.surely_throws = expr_bool(false)};
    Products paths = {0};
    VECTOR_EACH (path, summary_of(method)->paths) {
        if (!path->thrown || path->gap) continue;
        VECTOR_PUSH(paths, (Exprs){0});
        if (!expr_is(path->condition, true)) term_split(path->condition, EXPR_AND, &VECTOR_LAST(paths));
        duty->is_observed |= path->is_observed;
        if (!path->is_observed && !path->effects.calls.count && !term_mentions(path->condition, MEANS_UNKNOWN) &&
            term_size(duty->surely_throws) + term_size(path->condition) <= LARGEST_PART)
            duty->surely_throws = expr_or(duty->surely_throws, path->condition);
    }
    Exprs needs = {0};
    gather_needs(method->owner, &paths, 0, &needs);
    VECTOR_EACH (item, contract->cases) {
        // A call that is taken to return might throw, and be caught. Only the summary has a path for that.
        if (!item->path.thrown || item->path.effects.calls.count) continue;
        term_split(expr_not(item->path.condition), EXPR_AND, &needs);
        duty->is_observed |= item->path.is_observed;
    }
    Allowance callers = prove_allow((Allowance){0});
    VECTOR_EACH (need, needs) add_part(contract, duty, *need);
    prove_allow(callers);
    VECTOR_EACH (path, paths) VECTOR_FREE(*path);
    VECTOR_FREE(paths);
    VECTOR_FREE(needs);
}

bool duty_part_is_observed(const Contract *contract, const Duty *duty, Expr part) {
    return duty->is_observed &&
           !prove(contract->invariant, expr_or(expr_and(term_defined(part), part), duty->surely_throws));
}
