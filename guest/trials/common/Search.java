package cupper.trials;

import cupper.trials.Term.Op;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Looks for an input on which a method breaks a contract, one input at each step. */
class Search {
    private static final int KEPT_OF_A_KIND = 6;
    private static final int SIMPLIFICATIONS = 80;
    private static final int MOST_STOPS = 12;
    private static final int LARGEST_INPUT = 4000;

    final Program program;
    final Clauses clauses;

    /** For each case, how many calls it has judged. */
    final int[] hits;

    /** How many calls any clause has judged. */
    int judged;

    /** Why an input came to nothing, or null. */
    String obstacle;

    Breach breach;
    Recipe culprit;

    private final Executable callable;
    private final Inputs inputs;
    private final Variations variations;
    private final List<Goal> goals = new ArrayList<>();
    private final List<Term> comparisons = new ArrayList<>();
    private final Map<Object, List<Recipe>> keptByKind = new HashMap<>();
    private final List<List<Recipe>> kept = new ArrayList<>();
    private int slotCount;
    private int steps;
    private int simplifications;

    /** The steps that did not end, and from which nothing was learnt. */
    private int stops;

    /** Why the method itself was not run, which says more than what befell some input. */
    private String ownRefusal;

    private Breach earlierBreach;
    private Recipe earlierCulprit;
    private volatile Recipe latest;

    Search(Program program, Clauses clauses, long seed) {
        this.program = program;
        this.clauses = clauses;
        callable = program.makers.callable(clauses.code);
        hits = new int[clauses.cases.size()];
        inputs = new Inputs(program, clauses.code, seed * 31 + clauses.contract.key().hashCode());
        variations = new Variations(inputs);
        Class<?> owner = clauses.code.getDeclaringClass();
        inputs.scalars.learn(program.literals(owner, null));
        inputs.scalars.learn(
                program.literals(owner, clauses.isConstructor() ? Members.CONSTRUCTOR : clauses.code.getName()));
        follow(clauses);
    }

    /** Takes the cases of a contract for the same method as goals, and its literals and comparisons as material. */
    final void follow(Clauses guide) {
        slotCount = Math.max(slotCount, guide.binder.slotCount());
        List<Object> literals = new ArrayList<>();
        for (Term term : guide.terms()) {
            if (term.op == Op.CONSTANT || term.op == Op.INSTANCE) literals.add(term.detail);
            if (Goal.isComparison(term) && !hasBoundVariable(term)) comparisons.add(term);
        }
        inputs.scalars.learn(literals);
        for (Clauses.Case item : guide.cases) aimAt(item.when);
    }

    private boolean hasBoundVariable(Term term) {
        for (Term part : term.parts) {
            if (hasBoundVariable(part)) return true;
        }
        return term.op == Op.VARIABLE && term.slot() > clauses.code.getParameterCount();
    }

    final void aimAt(Term condition) {
        goals.add(new Goal(condition));
    }

    /** It takes up to three times as many steps while a goal is open. */
    final boolean isOver(int wanted) {
        if (stops >= MOST_STOPS) return true;
        if (breach != null) return simplifications >= SIMPLIFICATIONS;
        if (!Members.hasReceiver(clauses.code) && clauses.code.getParameterCount() == 0) return steps >= 2;
        if (steps < wanted && openGoal() == null) goals.forEach(Goal::beginAgain);
        return steps >= 3 * wanted || steps >= wanted && openGoal() == null;
    }

    private Goal openGoal() {
        for (int i = 0; i < goals.size(); i++) {
            Goal goal = goals.get((steps / 2 + i) % goals.size());
            if (goal.isOpen()) return goal;
        }
        return null;
    }

    final void step() {
        steps++;
        latest = null;
        Workshop.running = null;
        earlierBreach = breach;
        earlierCulprit = culprit;
        try {
            if (breach != null) simplify();
            else explore();
        } catch (Undecided reason) {
            obstacle = reason.getMessage();
        } catch (VirtualMachineError | LinkageError failure) {
            obstacle = failure.getClass().getName();
            if (failure instanceof OutOfMemoryError) noteStop();
        }
        if (Program.refused != null) obstacle = Program.refused + " is not run on made-up inputs";
        if (Program.refused != null && Workshop.running == latest) ownRefusal = obstacle;
        if (ownRefusal != null) obstacle = ownRefusal;
        Program.refused = null;
        Thread.interrupted();
    }

    /** For a step that was stopped by force: the program may have caught that, and gone on as it never would. */
    final void forgetStep(String reason) {
        breach = earlierBreach;
        culprit = earlierCulprit;
        obstacle = reason;
        noteStop();
    }

    private void noteStop() {
        if (!program.tamed.addAll(suspects())) stops++;
    }

    /** What to add to the program's tamed methods if the latest step has not ended. */
    final List<String> suspects() {
        Recipe running = Workshop.running;
        List<String> keys = new ArrayList<>();
        if (running == null) return keys;
        for (Recipe node : running.passesLargeNumber() ? Arrays.asList(running) : running.nodes()) {
            if (node.passesLargeNumber()) keys.add(Members.key((Executable) node.detail));
        }
        if (keys.isEmpty() && running != latest) keys.add(Program.SHUNNED + Members.key((Executable) running.detail));
        return keys;
    }

    private void explore() {
        Goal goal = steps % 2 == 0 ? openGoal() : null;
        if (goal != null) goal.noteAttempt();
        Recipe input = next(goal);
        if (input.nodes().size() > LARGEST_INPUT) return;
        if (goal != null && goal.offer(input, evaluation(input))) keep(goal, input);
        Breach found = attempt(input);
        // The first call may have initialised a class, or met what an earlier input left behind.
        Breach again = found == null ? null : attempt(input);
        if (again == null || !again.clause.equals(found.clause)) return;
        culprit = input;
        breach = again;
    }

    private Recipe next(Goal goal) {
        Scalars scalars = inputs.scalars;
        if (goal != null && goal.nearest != null && scalars.chance(80)) {
            return goal.obstacles.isEmpty() || scalars.chance(25)
                    ? variations.varied(goal.nearest)
                    : variations.towards(goal.nearest, scalars.pick(goal.obstacles));
        }
        if (kept.isEmpty() || scalars.chance(45)) return inputs.call();
        Recipe input = scalars.pick(scalars.pick(kept));
        Object[] sides = comparisons.isEmpty() || scalars.chance(55)
                ? null
                : Goal.sides(scalars.pick(comparisons), evaluation(input));
        return sides == null ? variations.varied(input) : variations.towards(input, sides);
    }

    private void keep(Object kind, Recipe input) {
        List<Recipe> alike = keptByKind.get(kind);
        if (alike == null) {
            keptByKind.put(kind, alike = new ArrayList<>());
            kept.add(alike);
        }
        if (alike.size() < KEPT_OF_A_KIND) alike.add(input);
        else if (input.nodes().size() < 60) alike.set(1 + inputs.random.nextInt(KEPT_OF_A_KIND - 1), input);
    }

    private void simplify() {
        simplifications++;
        Recipe input = variations.simpler(culprit);
        Breach found = attempt(input);
        if (found == null || !found.clause.equals(breach.clause)) return;
        culprit = input;
        breach = found;
    }

    /** The receiver or null, and then the arguments. */
    final Object[] operands(Recipe input, Workshop workshop) {
        latest = input;
        Object[] parts = workshop.parts(input);
        if (!Members.hasReceiver(clauses.code)) {
            Object[] all = new Object[parts.length + 1];
            System.arraycopy(parts, 0, all, 1, parts.length);
            parts = all;
        } else if (!clauses.code.getDeclaringClass().isInstance(parts[0])
                || program.members.overrides(parts[0].getClass(), clauses.code)) {
            throw new Undecided("a receiver has other code for the method");
        }
        Class<?>[] types = clauses.code.getParameterTypes();
        for (int i = 0; i < types.length; i++) {
            boolean fits =
                    parts[i + 1] == null ? !types[i].isPrimitive() : Types.boxed(types[i]).isInstance(parts[i + 1]);
            if (!fits) throw new Undecided("an argument does not fit");
        }
        return parts;
    }

    private Evaluation evaluation(Recipe input) {
        Object[] operands = operands(input, new Workshop(program));
        return new Evaluation(slotCount, operands[0], Arrays.copyOfRange(operands, 1, operands.length));
    }

    /** Null if the call keeps the contract. */
    private Breach attempt(Recipe input) {
        Program.refused = null;
        Object[] operands = operands(input, new Workshop(program));
        Object[] arguments = Arrays.copyOfRange(operands, 1, operands.length);
        Trial trial = new Trial(clauses, operands[0], arguments, true);
        if (trial.obstacle != null) obstacle = trial.obstacle;
        if (!trial.claimsAnything()) {
            return Program.refused == null && reportsBrokenInputs() && !usesPrivateMaker(input) ? trial.firstBreach()
                                                                                                : null;
        }
        Object result = null;
        Throwable thrown = null;
        try {
            result = Members.invoke(callable, operands[0], arguments);
        } catch (InvocationTargetException failure) {
            thrown = failure.getCause();
            if (thrown instanceof OutOfMemoryError) throw(OutOfMemoryError) thrown;
            if (thrown instanceof ClassCastException && mayBeIllTyped(input))
                throw new Undecided("an input may not have its generic type");
        }
        trial.finish(result, thrown, true);
        if (trial.obstacle != null) obstacle = trial.obstacle;
        Breach found = trial.firstBreach();
        if (found != null && found.clause.startsWith("invariant") && usesPrivateMaker(input)) found = null;
        if (found == null) found = furtherBreach(input, trial);
        if (Program.refused != null) return null;
        count(input, trial, thrown != null ? thrown.getClass() : result instanceof Boolean ? result : "");
        return found;
    }

    /** Inputs do not pass type arguments on through the program's own generic classes. */
    private static boolean mayBeIllTyped(Recipe input) {
        for (Recipe node : input.nodes()) {
            if (node.wanted instanceof ParameterizedType && !Types.isJdk(Types.erased(node.wanted))) return true;
        }
        return false;
    }

    /** Then no client could have made it, and invariants need not hold. */
    private static boolean usesPrivateMaker(Recipe input) {
        for (Recipe node : input.nodes()) {
            if (node.detail instanceof Constructor && Modifier.isPrivate(((Executable) node.detail).getModifiers()))
                return true;
        }
        return false;
    }

    private void count(Recipe input, Trial trial, Object outcome) {
        boolean isJudged = false;
        for (boolean each : trial.wasJudged) isJudged |= each;
        if (isJudged) judged++;
        int kind = outcome.toString().hashCode();
        for (int i = 0; i < hits.length; i++) {
            if (!trial.wasJudged[Trial.FIRST_CASE + i]) continue;
            hits[i]++;
            kind = 31 * kind + i + 1;
        }
        if (!trial.predictions.isEmpty() || hits.length == 0) keep(kind, input);
    }

    /** Whether it is this method's breach that its receiver has broken an invariant before the call. */
    boolean reportsBrokenInputs() {
        return true;
    }

    /** For a call in which the trial has found no fault. */
    Breach furtherBreach(Recipe input, Trial trial) {
        return null;
    }
}
