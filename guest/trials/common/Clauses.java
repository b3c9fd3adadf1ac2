package cupper.trials;

import cupper.trials.Term.Op;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** A contract, ready to be evaluated on a method. An expression that cannot be looked up is an unknown term. */
final class Clauses {
    /** What is said of a value. */
    static final class Claim {
        Term expression;
        boolean isAlike;
        String freshClass;

        /** The new object in the targets of its parts. */
        Term object;

        final List<Change> parts = new ArrayList<>();
    }

    static final class Change {
        String text;
        Term target;
        Claim claim;
        Term index;
        Term from;
        Term to;
        Term when;
    }

    static final class Case {
        Contract.Case text;
        Term when;
        Claim result;
        final List<Change> writes = new ArrayList<>();
    }

    final Members members;
    final History history;
    final Contract contract;
    final Executable code;
    final Binder binder;
    final Term requires;
    final List<Case> cases = new ArrayList<>();

    /** Those that hold only until an overflow come last. */
    final List<Term> invariants = new ArrayList<>();

    final List<Field> statics = new ArrayList<>();

    /** Why the first unknown term is so, or null. */
    String problem;

    Clauses(Members members, History history, Contract contract, Executable code) {
        this.members = members;
        this.history = history;
        this.contract = contract;
        this.code = code;
        Class<?> owner = members.load(contract.owner);
        binder = new Binder(members, history, owner);
        if (Members.isStatic(code)) binder.define("this", null);
        List<Term> parameters = new ArrayList<>();
        for (Class<?> type : code.getParameterTypes()) parameters.add(binder.variable(type));
        // What a private constructor leaves undone, its callers may see to.
        if (!Members.isStatic(code) && !Modifier.isPrivate(code.getModifiers())) {
            for (String text : contract.invariants) invariants.add(term(text, null, boolean.class));
            for (String text : contract.untilOverflow) invariants.add(term(text, null, boolean.class));
        }
        for (int i = 0; i < parameters.size(); i++) binder.define(contract.parameterNames.get(i), parameters.get(i));
        requires = contract.requires == null ? null : term(contract.requires, null, boolean.class);
        for (Contract.Case text : contract.cases) cases.add(bind(text));
        for (Field field : Types.isJdk(owner) ? new Field[0] : owner.getDeclaredFields()) {
            if (Members.isStatic(field) && !field.isSynthetic() && history.knows(field))
                statics.add(Members.opened(field));
        }
    }

    boolean isConstructor() {
        return code instanceof Constructor;
    }

    boolean assumesInvariants() {
        return Members.hasReceiver(code) && !Modifier.isPrivate(code.getModifiers());
    }

    String invariantText(int index) {
        int strict = contract.invariants.size();
        return index < strict ? contract.invariants.get(index) : contract.untilOverflow.get(index - strict);
    }

    private Term term(String text, Term object, Class<?> type) {
        try {
            Term term = object == null ? binder.bind(text) : binder.bindInside(object, text);
            return type == null ? term : term.as(type);
        } catch (Undecided | LinkageError reason) {
            if (problem == null) problem = reason instanceof Undecided ? reason.getMessage() : reason.toString();
            return Term.unknown(type == null ? Object.class : type, problem);
        }
    }

    private Case bind(Contract.Case text) {
        Case item = new Case();
        item.text = text;
        item.when = term(text.when, null, boolean.class);
        if (text.result != null) item.result = claim(text.result, Members.resultOf(code));
        for (Write write : text.writes) item.writes.add(change(write, null));
        boolean writesOwnFieldsOnly = text.calls.isEmpty();
        for (Change write : item.writes) {
            writesOwnFieldsOnly &= write.target != null && write.target.op == Op.FIELD && write.target.parts.length == 1
                    && write.target.parts[0].isReceiver();
        }
        dropConstructions(item.result, writesOwnFieldsOnly);
        for (Change write : item.writes) dropConstructions(write.claim, writesOwnFieldsOnly);
        return item;
    }

    /** The call that made a new object is run again only if none of the case's writes can be its own. */
    private static void dropConstructions(Claim claim, boolean writesOwnFieldsOnly) {
        if (claim == null || claim.freshClass == null) return;
        if (claim.expression != null && claim.expression.detail instanceof Constructor) {
            boolean mayWrite = !writesOwnFieldsOnly;
            for (Term argument : claim.expression.parts) mayWrite |= argument.isReceiver();
            if (mayWrite) claim.expression = null;
        }
        for (Change part : claim.parts) dropConstructions(part.claim, writesOwnFieldsOnly);
    }

    private Change change(Write write, Term object) {
        Change change = new Change();
        Term hidden = null;
        if (write.index != null) {
            change.from = term(write.from, null, int.class);
            change.to = term(write.to, null, int.class);
            change.index = binder.variable(int.class);
            hidden = binder.define(write.index, change.index);
            change.when = term(write.when, null, boolean.class);
        }
        change.text = write.target;
        change.target = write.target == null ? null : term(write.target, object, null).uncast();
        change.claim =
                claim(write.value, change.target == null || change.target.op == Op.UNKNOWN ? null : change.target.type);
        if (write.index != null) binder.define(write.index, hidden);
        return change;
    }

    private Claim claim(Value value, Class<?> type) {
        Claim claim = new Claim();
        claim.expression = value.expression == null ? null : term(value.expression, null, type);
        claim.isAlike = value.isAlike;
        claim.freshClass = value.freshClass;
        if (value.parts.isEmpty()) return claim;
        Class<?> made = value.freshClass == null ? null : members.load(value.freshClass);
        claim.object = binder.variable(made != null ? made : type != null ? type : Object.class);
        for (Write part : value.parts) claim.parts.add(change(part, claim.object));
        return claim;
    }

    /** The conditions of the cases and the expressions of their outcomes, with all their parts. */
    List<Term> terms() {
        List<Term> terms = new ArrayList<>();
        for (Case item : cases) {
            item.when.flatten(terms);
            flatten(item.result, item.writes, terms);
        }
        return terms;
    }

    private static void flatten(Claim claim, List<Change> changes, List<Term> terms) {
        if (claim != null && claim.expression != null) claim.expression.flatten(terms);
        if (claim != null) flatten(null, claim.parts, terms);
        for (Change change : changes) flatten(change.claim, new ArrayList<>(), terms);
    }
}
