package cupper.trials;

import cupper.trials.Term.Op;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** A condition for which an input is wanted, and the input that has come nearest. */
final class Goal {
    private static final int MOST_ATTEMPTS = 150;

    final Term condition;
    Recipe nearest;

    /** The two sides of each comparison that keeps the nearest input from meeting it. */
    List<Object[]> obstacles;

    private double distance = Double.MAX_VALUE;
    private int attempts;

    Goal(Term condition) {
        this.condition = condition;
    }

    boolean isOpen() {
        return distance > 0 && attempts < MOST_ATTEMPTS;
    }

    /** Unless it has been met. Its nearest input may have been a dead end. */
    void beginAgain() {
        if (distance == 0) return;
        distance = Double.MAX_VALUE;
        nearest = null;
        attempts = 0;
    }

    void noteAttempt() {
        attempts++;
    }

    /** Whether the input meets it. */
    boolean offer(Recipe input, Evaluation evaluation) {
        List<Object[]> found = new ArrayList<>();
        double own = distance(condition, true, evaluation, found);
        if (own > distance) return false;
        if (own < distance - 0.5) attempts /= 2;
        distance = own;
        nearest = input;
        obstacles = found;
        return own == 0;
    }

    /** A comparison that fails adds between 1 and 2, by how far its sides are apart. */
    private static double distance(Term term, boolean wanted, Evaluation evaluation, List<Object[]> obstacles) {
        if (term.op == Op.NOT || term.op == Op.HOLDS)
            return distance(term.parts[0], wanted != (term.op == Op.NOT), evaluation, obstacles);
        if (term.op == Op.AND || term.op == Op.OR) {
            int earlier = obstacles.size();
            double first = distance(term.parts[0], wanted, evaluation, obstacles);
            boolean needsBoth = wanted == (term.op == Op.AND);
            if (first == 0 && !needsBoth) return 0;
            double second = distance(term.parts[1], wanted, evaluation, obstacles);
            if (second == 0 && !needsBoth) obstacles.subList(earlier, obstacles.size()).clear();
            return needsBoth ? first + second : Math.min(first, second);
        }
        try {
            if (evaluation.value(term).equals(wanted)) return 0;
        } catch (Raised | Undecided undefined) {
            return 2;
        }
        Object[] sides = sides(term, evaluation);
        if (sides == null) return 2;
        obstacles.add(sides);
        if (!(sides[0] instanceof Number && sides[1] instanceof Number)) return 2;
        double gap = Math.log1p(Math.abs(((Number) sides[0]).doubleValue() - ((Number) sides[1]).doubleValue()));
        return Double.isFinite(gap) ? 1 + gap / (gap + 1) : 2;
    }

    static boolean isComparison(Term term) {
        if (term.op == Op.EQUAL || term.op == Op.LESS || term.op == Op.AT_MOST) return true;
        String name =
                term.op == Op.CALL && term.parts.length == 2 ? ((java.lang.reflect.Member) term.detail).getName() : "";
        return term.detail instanceof Method
                && (name.startsWith("equals") || name.startsWith("compare") || name.endsWith("sWith")
                        || name.equals("min") || name.equals("max"));
    }

    /** Null if it is no comparison, or has no value. */
    static Object[] sides(Term term, Evaluation evaluation) {
        if (!isComparison(term)) return null;
        for (Term part : term.parts) {
            if (part.op == Op.CALL && part.type == int.class&& isComparison(part)) return sides(part, evaluation);
        }
        try {
            return evaluation.operands(term);
        } catch (Raised | Undecided undefined) {
            return null;
        }
    }
}
