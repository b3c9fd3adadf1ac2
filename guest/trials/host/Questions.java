package cupper.trials;

import static cupper.trials.Formulas.FALSE;
import static cupper.trials.Formulas.TRUE;
import static cupper.trials.Formulas.and;
import static cupper.trials.Formulas.not;
import static cupper.trials.Formulas.or;

import cupper.trials.Clauses.Change;
import cupper.trials.Clauses.Claim;
import cupper.trials.Term.Op;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The conditions under which a method's new contract does not promise what its old one did. */
final class Questions {
    /** Each has a "condition" and a "wish", which a model should meet too if it can. */
    final List<Object> asked = new ArrayList<>();

    /** For each, the part of its condition that can be evaluated. */
    private final List<Term> regions = new ArrayList<>();

    private final Clauses older;
    private final Clauses newer;
    private final Formulas formulas;

    Questions(Clauses older, Clauses newer) {
        this.older = older;
        this.newer = newer;
        formulas = new Formulas(older.members);
        List<List<Object>> conditions = new ArrayList<>();
        for (Clauses.Case old : older.cases) addConditions(old, conditions);
        List<Object> context = TRUE;
        for (int i = 0; !conditions.isEmpty() && newer.assumesInvariants() && i < newer.contract.invariants.size();
                i++) {
            context = and(context, formulas.of(newer.invariants.get(i)));
        }
        for (List<Object> condition : conditions) {
            asked.add(Json.object("condition", and(and(formulas.facts, context), condition), "wish", formulas.wishes));
        }
    }

    private void addConditions(Clauses.Case old, List<List<Object>> conditions) {
        List<Object> applies = formulas.of(old.when);
        List<List<Object>> agreements = new ArrayList<>();
        List<Object> isKept = FALSE;
        List<Object> isCovered = FALSE;
        for (Clauses.Case present : newer.cases) {
            List<Object> when = formulas.of(present.when);
            List<Object> agrees = agree(old, present);
            if (agrees == TRUE && when.equals(applies)) return;
            agreements.add(agrees);
            isKept = or(isKept, and(when, agrees));
            isCovered = or(isCovered, when);
        }
        for (int i = 0; i < agreements.size(); i++) {
            if (agreements.get(i) == TRUE) continue;
            conditions.add(and(and(applies, formulas.of(newer.cases.get(i).when)), not(isKept)));
            regions.add(Term.condition(Op.AND, old.when, newer.cases.get(i).when));
        }
        conditions.add(and(applies, not(isCovered)));
        Term rest = old.when;
        for (Clauses.Case present : newer.cases)
            rest = Term.condition(Op.AND, rest, Term.condition(Op.NOT, present.when));
        regions.add(rest);
    }

    Term region(int question) {
        return regions.get(question);
    }

    /** For a model, which has each atom's number and then its value. */
    Term goal(int question, List<?> model) {
        Term goal = regions.get(question);
        for (int i = 0; i < model.size(); i += 2) {
            Term atom = formulas.atoms.get(((Long) model.get(i)).intValue());
            long value = (Long) model.get(i + 1);
            if (!Types.isNumber(atom.type) || Types.isReal(atom.type) || atom.op == Op.UNKNOWN) continue;
            goal = Term.condition(Op.AND, goal, Operators.binary("==", atom, Term.constant(value).as(atom.type)));
        }
        return goal;
    }

    private List<Object> agree(Clauses.Case old, Clauses.Case present) {
        if (!Objects.equals(old.text.thrown, present.text.thrown) || !calls(older, old).equals(calls(newer, present)))
            return FALSE;
        List<Object> agrees = and(implies(old.result, present.result), keeps(old.writes, present.writes, null, null));
        for (Change write : old.writes) {
            if (write.target == null) return agrees;
        }
        for (Change write : present.writes) {
            boolean isNewField = write.target != null && write.target.op == Op.FIELD
                    && !older.history.knows((Field) write.target.detail);
            if (!isNewField && namesake(write, null, old.writes, null) == null) agrees = and(agrees, isIdle(write));
        }
        return agrees;
    }

    private List<String> calls(Clauses clauses, Clauses.Case item) {
        List<String> keys = new ArrayList<>();
        for (String call : item.text.calls) {
            try {
                keys.add(formulas.key(clauses.binder.bind(call), new ArrayList<>()));
            } catch (Undecided unnamed) {
                keys.add(call);
            }
        }
        return keys;
    }

    private List<Object> keeps(List<Change> olds, List<Change> presents, Term oldObject, Term object) {
        List<Object> keeps = TRUE;
        for (Change old : olds) {
            if (old.target == null || old.claim.expression == null && old.claim.freshClass == null) continue;
            Change present = namesake(old, oldObject, presents, object);
            if (present == null) keeps = and(keeps, oldObject == null ? isIdle(old) : FALSE);
            else if (old.index == null) keeps = and(keeps, implies(old.claim, present.claim));
            else if (!valueKey(old).equals(valueKey(present))) return FALSE;
        }
        return keeps;
    }

    private List<Object> isIdle(Change write) {
        boolean isPlain = write.target != null && write.index == null && write.claim.expression != null
                && write.claim.freshClass == null;
        return isPlain && !older.isConstructor() ? formulas.equal(write.target, write.claim.expression) : FALSE;
    }

    private Change namesake(Change wanted, Term wantedObject, List<Change> changes, Term object) {
        Change found = null;
        for (Change change : changes) {
            if (change.target != null && wanted.target != null
                    && targetKey(change, object).equals(targetKey(wanted, wantedObject)))
                found = change;
        }
        return found;
    }

    private String targetKey(Change change, Term object) {
        List<Object> bound = new ArrayList<>();
        bound.add(object == null ? null : object.detail);
        bound.add(change.index == null ? null : change.index.detail);
        String key = formulas.key(change.target, bound);
        return change.index == null
                ? key
                : key + formulas.of(change.from) + formulas.of(change.to) + formulas.key(change.when, bound);
    }

    private String valueKey(Change change) {
        List<Object> bound = new ArrayList<>();
        bound.add(change.index.detail);
        return change.claim.freshClass
                + (change.claim.expression == null ? "" : formulas.key(change.claim.expression, bound));
    }

    private List<Object> implies(Claim old, Claim present) {
        if (old == null || old.expression == null && old.freshClass == null) return TRUE;
        if (present == null) return FALSE;
        List<Object> same = old.expression == null || present.expression == null
                ? FALSE
                : formulas.equal(old.expression, present.expression);
        if (old.freshClass == null) return same;
        if (!old.freshClass.equals(present.freshClass)) return same == TRUE ? TRUE : FALSE;
        List<Object> parts = keeps(old.parts, present.parts, old.object, present.object);
        if (old.expression == null) return parts;
        boolean partsSayAll = !old.parts.isEmpty();
        for (Change part : old.parts) partsSayAll &= part.claim.expression != null || part.claim.freshClass != null;
        return partsSayAll ? or(same, parts) : same;
    }
}
