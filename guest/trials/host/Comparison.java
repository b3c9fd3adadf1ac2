package cupper.trials;

import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Holds the program against its old contracts. For each of those the machine calls {@link #ask}, has the solver answer,
 * calls {@link #answer}, then {@link #step} until it is over, and takes the {@link #verdict}.
 */
final class Comparison {
    private static final int MOST_UNTESTED_TRIALS = 600;

    private static Program program;
    private static Version older;
    private static Version newer;
    private static Refactorings refactorings;
    private static Comparison current;

    private final Contract old;
    private Contract present;
    private Clauses clauses;
    private Clauses presentClauses;
    private Questions questions;
    private Search search;
    private int trials;

    /** Set once there is nothing more to try. */
    private Map<Object, Object> verdict;

    /** What stands unless an input that no test had shows a change. */
    private Map<Object, Object> verdictSoFar;

    private Comparison(Contract old) { this.old = old; }

    static Object open(Object request) {
        Object json = Json.read(request);
        for (String pair : Json.texts(json, "properties")) {
            int mark = (pair + "=").indexOf('=');
            if (mark > 0)
                System.setProperty(pair.substring(0, mark), pair.substring(Math.min(mark + 1, pair.length())));
        }
        program = new Program(ClassLoader.getSystemClassLoader(), Json.texts(json, "material"));
        older = new Version(Json.member(json, "old"));
        newer = new Version(Json.member(json, "new"));
        refactorings = new Refactorings(program.members, older, newer);
        return true;
    }

    /** Gives the questions for the solver. */
    static Object ask(Long index) {
        current = new Comparison(older.contracts.get(index.intValue()));
        try {
            current.prepare();
        } catch (Undecided | LinkageError reason) {
            current.conclude("undecided", "it cannot be looked up: " + reason.getMessage());
        }
        return Json.written(current.questions == null ? Collections.emptyList() : current.questions.asked);
    }

    private void conclude(String status, String reason) {
        verdict = Json.object("status", status);
        if (reason != null) verdict.put("reason", Source.ascii(reason));
    }

    private void prepare() {
        Executable code = refactorings.successor(old);
        present = code == null ? null : newer.contract(Members.key(code));
        if (present != null && Version.sayTheSame(old, present) || code != null && old.cases.isEmpty()) {
            concludeEqual();
        } else if ((code == null || code.getDeclaringClass().isAnonymousClass()) && hasTwin()) {
            conclude("same", null);
        } else if (code == null) {
            concludeGone();
        } else {
            // A call that an old release saw no write of may have one.
            old.isPure &= Json.isTrue(older.json(old), "pure_proved");
            old.requires = null;
            old.untilOverflow.clear();
            clauses = new Clauses(program.members, refactorings, old, code);
            if (present == null) return;
            Contract whole = ContractReader.read(newer.json(present), null);
            whole.invariants.addAll(present.invariants);
            Object refined = Json.member(newer.json(present), "refined");
            if (refined != null) whole.cases.addAll(ContractReader.read(refined, null).cases);
            presentClauses = new Clauses(program.members, refactorings.extractions(), whole, code);
            questions = new Questions(clauses, presentClauses);
        }
    }

    /** Whether a method that no caller knows by name, and that the old version lacks, has the same contract. */
    private boolean hasTwin() {
        for (Contract other : newer.beside(old.owner)) {
            Contract namesake = older.contract(other.key());
            boolean isNew = namesake == null || !Version.sayTheSame(namesake, other);
            if (isNew && !isVisible(older.json(old)) && !isVisible(newer.json(other))
                    && other.parameterTypes.equals(old.parameterTypes)
                    && Version.texts(other).equals(Version.texts(old))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isVisible(Object method) {
        return Json.isTrue(method, "exported");
    }

    private void concludeGone() {
        if (isVisible(older.json(old))) conclude("removed", null);
        else if (Json.member(older.json(old), "exported") != null) conclude("gone", null);
        else conclude("undecided", "it is gone, and the old result does not say whether other packages could call it");
    }

    private void concludeEqual() {
        String before = Json.text(older.json(old), "code");
        String after = present == null ? null : Json.text(newer.json(present), "code");
        if (before != null && !before.equals(after) && older.leavesOpen(old)) {
            conclude("undecided",
                    present == null ? "the tests no longer call it, and its old contract has no case"
                                    : "its code has changed, and its old contract leaves part of what it does open");
        } else {
            conclude(old.cases.isEmpty() ? "without_case" : "same", null);
            String uncovered = Json.text(older.json(old), "uncovered");
            boolean isPartial =
                    before != null && !before.equals(after) && uncovered != null && !uncovered.equals("false");
            if (!isPartial) return;
            String inputs = Source.ascii(Lexer.brief(uncovered));
            // Without untested cases, there is nothing to hold the new code against on those inputs.
            if (Json.list(older.json(old), "untested").isEmpty())
                conclude("undecided", "its code has changed, and its old contract has no case for " + inputs);
            else verdict.put("uncovered", inputs);
        }
    }

    /**
     * Each answer is a model, or false if there is none, or true if that is not known. Gives whether to step.
     * Without trials, a method that would need them is left "open".
     */
    static Object answer(Object answers, Long trials) {
        current.trials = trials.intValue();
        if (current.verdict == null) current.beginSearch((List<?>)Json.read(answers));
        if (current.verdict != null) current.turnToUntested();
        return current.verdict == null;
    }

    private void beginSearch(List<?> answers) {
        if (questions != null && clauses.problem == null && Collections.frequency(answers, false) == answers.size()) {
            concludeEqual();
            return;
        }
        if (trials == 0) {
            leaveOpen();
            return;
        }
        Map<Clauses.Case, Replica> replicas = new IdentityHashMap<>();
        search = new Search(program, clauses, 0) {
            @Override
            boolean reportsBrokenInputs() {
                return false;
            }

            @Override
            Breach furtherBreach(Recipe input, Trial trial) {
                for (Prediction prediction : trial.predictions) {
                    Breach found =
                            replicas.get(prediction.item) == null ? null : replicas.get(prediction.item).breach(input);
                    if (found != null) return found;
                }
                return null;
            }
        };
        for (Clauses.Case item : clauses.cases) replicas.put(item, Replica.of(search, item));
        if (presentClauses != null) search.follow(presentClauses);
        for (int i = 0; i < answers.size(); i++) {
            if (answers.get(i) instanceof List) search.aimAt(questions.goal(i, (List<?>) answers.get(i)));
            if (!answers.get(i).equals(false)) search.aimAt(questions.region(i));
        }
    }

    /** An edit may have changed only what no test reached. */
    private void turnToUntested() {
        Object status = verdict.get("status");
        if (verdictSoFar != null || present == null || status.equals("changed") || status.equals("open") ||
            Json.text(newer.json(present), "code").equals(Json.text(older.json(old), "code")))
            return;
        Contract untested = ContractReader.untested(older.json(old));
        if (untested.cases.isEmpty()) return;
        if (trials == 0) {
            leaveOpen();
            return;
        }
        untested.invariants.addAll(old.invariants);
        Clauses further = new Clauses(program.members, refactorings, untested, refactorings.successor(old));
        search = new Search(program, further, 0) {
            @Override
            boolean reportsBrokenInputs() {
                return false;
            }
        };
        trials = Math.min(trials, MOST_UNTESTED_TRIALS);
        verdictSoFar = verdict;
        verdict = null;
    }

    private void leaveOpen() { verdict = Json.object("status", "open", "present", newer.contracts.indexOf(present)); }

    /** Gives whether to go on. */
    static Object step() {
        if (current.search.isOver(current.trials)) {
            current.concludeSearch();
            current.turnToUntested();
            return current.verdict == null;
        }
        current.search.step();
        return true;
    }

    /** For a step that the machine has had to stop. */
    static Object forgetStep(String reason) {
        current.search.forgetStep(reason);
        return null;
    }

    static Object verdict() {
        if (current.verdict == null) current.concludeSearch();
        return Json.written(current.verdict);
    }

    private void concludeSearch() {
        Breach breach = search.breach;
        int tried = 0;
        for (int hits : search.hits) tried += hits;
        if (breach != null) {
            conclude("changed", null);
            verdict.putAll(Json.object(
                "clause", breach.clause, "input", new ArrayList<>(Script.of(program.members, search.culprit)), "old",
                breach.expected, "new", breach.actual, "proved", breach.item == null || breach.item.text.isProved));
        } else if (verdictSoFar != null) {
            verdict = verdictSoFar;
        } else if (clauses.problem != null) {
            conclude("undecided", "its old contract cannot be evaluated: " + clauses.problem);
        } else {
            conclude("undecided",
                    (present == null ? "the tests no longer call it" : "its contract has changed")
                            + (tried > 0 ? ", but " + tried + (tried == 1 ? " input shows" : " inputs show")
                                                    + " no difference"
                                         : ", and no input was found"
                                                    + (search.obstacle == null ? "" : ": " + search.obstacle)));
        }
    }
}
