package cupper.trials;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Judges one call by a contract. It is made just before the call, and finished just after it. */
final class Trial {
    /** The clauses are numbered: these two, then the cases, then the invariants. */
    static final int PURE = 0;
    static final int REQUIRES = 1;
    static final int FIRST_CASE = 2;

    /** By clause. */
    final boolean[] wasJudged;

    final Breach[] breaches;

    /** Those of the cases whose conditions hold. */
    final List<Prediction> predictions = new ArrayList<>();

    /** Why some clause could not be judged, or null. */
    String obstacle;

    private final Clauses clauses;
    private final Evaluation evaluation;
    private final boolean isSettled;
    private final int firstInvariant;
    private boolean meetsInvariants = true;
    private boolean isRequired;
    private Snapshot before;

    /**
     * A constructor has no receiver yet. An object is settled unless one of its methods is under way, so that its
     * invariants need not hold.
     */
    Trial(Clauses clauses, Object receiver, Object[] arguments, boolean isSettled) {
        this.clauses = clauses;
        this.isSettled = isSettled;
        evaluation = new Evaluation(clauses.binder.slotCount(), receiver, arguments);
        firstInvariant = FIRST_CASE + clauses.cases.size();
        wasJudged = new boolean[firstInvariant + clauses.invariants.size()];
        breaches = new Breach[wasJudged.length];
        if (clauses.assumesInvariants()) meetsInvariants = checkInvariants("before");
        if (!meetsInvariants) return;
        boolean areAllDecided = true;
        boolean needsState = clauses.contract.isPure;
        for (Clauses.Case item : clauses.cases) {
            try {
                if (!evaluation.holds(item.when)) continue;
                predictions.add(new Prediction(clauses, item, evaluation));
                needsState |= item.text.calls.isEmpty();
            } catch (Undecided reason) {
                areAllDecided = false;
                obstacle = reason.getMessage();
            }
        }
        try {
            isRequired = areAllDecided && clauses.requires != null && evaluation.holds(clauses.requires);
            if (needsState)
                before = new Snapshot(clauses, Arrays.copyOf(evaluation.slots, arguments.length + 1), clauses.statics);
        } catch (Undecided reason) {
            obstacle = reason.getMessage();
        }
    }

    /** Whether the call could show anything. */
    boolean claimsAnything() {
        return meetsInvariants
                && (before != null || isRequired || !predictions.isEmpty() || !clauses.invariants.isEmpty());
    }

    /** Whether those that the cases assume are known to hold. */
    private boolean checkInvariants(String moment) {
        boolean holdAll = true;
        for (int i = 0; i < clauses.invariants.size(); i++) {
            boolean isStrict = i < clauses.contract.invariants.size();
            try {
                evaluation.hasWrapped = false;
                boolean holds = evaluation.holds(clauses.invariants.get(i));
                holdAll &= holds || !isStrict;
                if (!isSettled || !isStrict && evaluation.hasWrapped) continue;
                wasJudged[firstInvariant + i] = true;
                if (holds || breaches[firstInvariant + i] != null) continue;
                String state = new Source(clauses.code.getDeclaringClass()).shown(clauses.members, evaluation.slots[0]);
                breaches[firstInvariant + i] =
                        new Breach("keeps the invariant", moment + " the call the object is " + state)
                                .of("invariant " + clauses.invariantText(i));
            } catch (Undecided reason) {
                holdAll &= !isStrict || clauses.history != History.NONE;
                obstacle = reason.getMessage();
            }
        }
        return holdAll;
    }

    /** A constructor's result is its object. Unless the call was {@code alone}, other code may have written too. */
    void finish(Object result, Throwable thrown, boolean wasAlone) {
        if (!meetsInvariants) return;
        if (clauses.isConstructor()) evaluation.slots[0] = result;
        List<Snapshot.Difference> changes = before != null && wasAlone ? before.differences() : null;
        if (clauses.contract.isPure && changes != null) {
            wasJudged[PURE] = true;
            if (!changes.isEmpty()) breaches[PURE] = Prediction.unmentioned(clauses, changes.get(0)).of("pure");
        }
        boolean isExplained = false;
        for (Prediction prediction : predictions) {
            int clause = FIRST_CASE + clauses.cases.indexOf(prediction.item);
            isExplained |= prediction.item.text.thrown == null;
            try {
                Breach breach = prediction.compare(result, thrown, before, changes);
                breaches[clause] = breach == null ? null : breach.of(prediction.item);
                wasJudged[clause] = true;
            } catch (Undecided reason) {
                obstacle = reason.getMessage();
            }
        }
        // Where a case says that the method returns, an exception is that case's fault, or that of a call it assumes.
        wasJudged[REQUIRES] = isRequired && (thrown == null || !isExplained && !Raised.isAssumedAway(thrown));
        if (wasJudged[REQUIRES] && thrown != null) {
            breaches[REQUIRES] = new Breach("returns", "throws " + Source.ascii(thrown.getClass().getName()))
                                         .of("requires " + clauses.contract.requires);
        }
        if (thrown == null) checkInvariants("after");
    }

    /** Null if there is none. A case's comes first, as it says the most. */
    Breach firstBreach() {
        for (int i = 0; i < breaches.length; i++) {
            Breach breach = breaches[(FIRST_CASE + i) % breaches.length];
            if (breach != null) return breach;
        }
        return null;
    }
}
