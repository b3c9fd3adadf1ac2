package cupper.trials;

import cupper.trials.Clauses.Change;
import cupper.trials.Clauses.Claim;
import cupper.trials.Term.Op;
import java.lang.reflect.Array;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** What a case says of one call. It is worked out at entry, and compared with what the call has done. */
final class Prediction {
    private static final int LONGEST_RANGE = 1024;

    /** In place of what can be had only afterwards: a new object, or a copy of a collection's items. */
    private static final Object LATER = new Object();

    private static final class Expected {
        Claim claim;
        Object value;
        List<Cell> parts;
    }

    /** One location, or one call that observes. */
    private static final class Cell {
        Change change;
        Object index;
        Object[] operands;

        /** What {@code toArray()} is to be called on, or null. */
        Object listed;

        Expected expected;
    }

    final Clauses.Case item;
    private final Clauses clauses;
    private final Evaluation evaluation;
    private final Source source;
    private Expected result;
    private List<Cell> writes;

    /** What evaluating the outcome has thrown, or null. */
    private Raised undefined;

    /** What the observers among the targets may show. */
    private final List<Snapshot> observed = new ArrayList<>();

    private Snapshot before;

    Prediction(Clauses clauses, Clauses.Case item, Evaluation evaluation) {
        this.clauses = clauses;
        this.item = item;
        this.evaluation = evaluation;
        source = new Source(clauses.code.getDeclaringClass());
        try {
            if (item.result != null) result = expect(item.result);
            writes = cells(item.writes, null);
            for (Cell cell : writes) {
                boolean observes = cell.change.target.op == Op.CALL && cell.operands.length > 0;
                if (observes && cell.operands[0] != LATER && observed.size() < item.writes.size()
                        && isNew(cell.operands[0])) {
                    observed.add(new Snapshot(clauses, new Object[] {cell.operands[0]}, Collections.emptyList()));
                }
            }
        } catch (Raised thrown) {
            undefined = thrown;
        }
    }

    private boolean isNew(Object holder) {
        for (Snapshot reach : observed) {
            if (reach.has(holder)) return false;
        }
        return true;
    }

    /** Whether all that the case does not mention stays as it is. */
    boolean hasFrame() {
        for (Change write : item.writes) {
            if (write.target == null) return false;
        }
        return item.text.calls.isEmpty();
    }

    private boolean speaksOfUnborn(Term term) {
        return clauses.isConstructor() && term.mentionsReceiver();
    }

    private Expected expect(Claim claim) throws Raised {
        Expected expected = new Expected();
        expected.claim = claim;
        if (claim.expression != null) {
            expected.value = speaksOfUnborn(claim.expression) ? LATER : evaluation.value(claim.expression);
        }
        expected.parts = cells(claim.parts, claim.object);
        return expected;
    }

    private List<Cell> cells(List<Change> changes, Term object) throws Raised {
        List<Cell> cells = new ArrayList<>();
        for (Change change : changes) {
            if (change.target == null) continue;
            if (change.target.op == Op.UNKNOWN) evaluation.value(change.target);
            if (change.index == null) {
                add(cell(change, null, object), cells);
                continue;
            }
            int from = (Integer) evaluation.value(change.from);
            int to = (Integer) evaluation.value(change.to);
            if ((long) to - from > LONGEST_RANGE) throw new Undecided("a range of writes is too long");
            for (int index = from; index < to; index++) {
                evaluation.slots[change.index.slot()] = index;
                if (evaluation.holds(change.when)) add(cell(change, index, object), cells);
            }
        }
        return cells;
    }

    /** Of two writes to one location, the later counts. */
    private static void add(Cell cell, List<Cell> cells) {
        for (int i = 0; i < cells.size() && cells.get(i).change != cell.change; i++) {
            if (isSamePlace(cells.get(i), cell)) cells.remove(i--);
        }
        cells.add(cell);
    }

    private static boolean isSamePlace(Cell first, Cell second) {
        Term target = first.change.target;
        if (!Objects.equals(target.detail, second.change.target.detail) || target.op != second.change.target.op)
            return false;
        for (int i = 0; i < first.operands.length; i++) {
            Object one = first.operands[i];
            if (one != second.operands[i]
                    && !(one != null && Contents.isPlainValue(one) && one.equals(second.operands[i]))) {
                return false;
            }
        }
        return first.listed == second.listed;
    }

    private Cell cell(Change change, Object index, Term object) throws Raised {
        Term target = change.target;
        Cell cell = new Cell();
        cell.change = change;
        cell.index = index;
        cell.operands = new Object[target.parts.length];
        for (int i = 0; i < cell.operands.length; i++) {
            Term part = target.parts[i];
            if (i == 0 && object != null || speaksOfUnborn(part)) {
                cell.operands[i] = LATER;
            } else if (i == 0 && target.op == Op.ELEMENT && isListing(part.uncast())) {
                cell.listed = evaluation.value(part.uncast().parts[0]);
                cell.operands[i] = LATER;
            } else {
                cell.operands[i] = evaluation.value(part);
            }
        }
        cell.expected = expect(change.claim);
        return cell;
    }

    private static boolean isListing(Term array) {
        return array.op == Op.CALL && array.parts.length == 1 && ((Member) array.detail).getName().equals("toArray");
    }

    /** Null if the call did as the case says. {@code changes} is null if they are not known. */
    Breach compare(Object returned, Throwable thrown, Snapshot entry, List<Snapshot.Difference> changes) {
        before = entry;
        String wanted = item.text.thrown;
        String actual = thrown == null ? null : thrown.getClass().getName();
        if (thrown != null && Contract.SOMETHING.equals(wanted)) return null;
        if (!Objects.equals(wanted, actual)) {
            if (thrown != null && (!item.text.calls.isEmpty() || Raised.isAssumedAway(thrown))) {
                throw new Undecided("the call throws " + actual + ", which a case assumes away");
            }
            if (AssertionError.class.getName().equals(wanted)
                    && !clauses.code.getDeclaringClass().desiredAssertionStatus()) {
                throw new Undecided("assertions are off");
            }
            boolean knowsResult = result != null && result.claim.expression != null && result.value != LATER;
            return new Breach(wanted != null ? "throws " + Source.ascii(wanted)
                            : knowsResult    ? "returns " + show(result.value)
                                             : "returns",
                    actual != null ? "throws " + Source.ascii(actual) : returning(returned));
        }
        if (undefined != null) {
            if (!item.text.calls.isEmpty() || clauses.history != History.NONE) throw new Undecided(undefined.className);
            return new Breach("has an outcome that can be evaluated",
                    "evaluating it throws " + Source.ascii(undefined.className));
        }
        Breach breach = result == null || thrown != null
                ? null
                : compare(result, returned, Members.resultOf(clauses.code), null);
        if (breach == null) breach = compare(writes, "");
        for (int i = 0; breach == null && changes != null && hasFrame() && i < changes.size(); i++) {
            if (!explains(changes.get(i))) breach = unmentioned(clauses, changes.get(i));
        }
        return breach;
    }

    private String returning(Object returned) {
        return clauses.isConstructor() || Members.resultOf(clauses.code) == void.class ? "returns"
                                                                                       : "returns " + show(returned);
    }

    private String show(Object value) {
        return source.shown(clauses.members, value);
    }

    /** The result has no {@code place}. */
    private static Breach mismatch(String place, String expected, String actual) {
        String opening = place == null ? "returns " : "afterwards " + Source.ascii(place) + " is ";
        return new Breach(opening + expected, opening + actual);
    }

    private Breach compare(List<Cell> cells, String prefix) {
        for (Cell cell : cells) {
            Claim claim = cell.expected.claim;
            if (claim.expression == null && claim.freshClass == null) continue;
            Term target = cell.change.target;
            String place = prefix + cell.change.text + (cell.index == null ? "" : " for the index " + cell.index);
            if (cell.index != null) evaluation.slots[cell.change.index.slot()] = cell.index;
            try {
                Object[] operands = cell.operands.clone();
                for (int i = 0; i < operands.length; i++) {
                    if (operands[i] != LATER) continue;
                    operands[i] = cell.listed == null || i > 0
                            ? evaluation.value(target.parts[i])
                            : evaluation.operate(target.parts[0].uncast(), new Object[] {cell.listed});
                }
                Breach breach = compare(cell.expected, evaluation.operate(target, operands), target.type, place);
                if (breach != null) return breach;
            } catch (Raised thrown) {
                return mismatch(place, "defined", "undefined: it throws " + Source.ascii(thrown.className));
            }
        }
        return null;
    }

    private Breach compare(Expected expected, Object actual, Class<?> type, String place) {
        Claim claim = expected.claim;
        if (claim.freshClass != null && !isFresh(actual, claim.freshClass)) {
            boolean isOld = actual != null && before != null && before.has(actual);
            return mismatch(
                    place, "a new " + Source.ascii(claim.freshClass), (isOld ? "the existing " : "") + show(actual));
        }
        if (claim.object != null) {
            if (!claim.object.type.isInstance(actual))
                return mismatch(place, "a " + source.name(claim.object.type), show(actual));
            evaluation.slots[claim.object.slot()] = actual;
            Breach breach = compare(expected.parts, (place == null ? "\\result" : place) + ".");
            if (breach != null) return breach;
        }
        if (claim.expression == null || expected.value == LATER && !claim.expression.isReceiver()) return null;
        Object value = expected.value == LATER ? evaluation.slots[0] : expected.value;
        if (type.isPrimitive() ? Likeness.areEqualNumbers(value, actual) : value == actual) return null;
        boolean areAlike = !type.isPrimitive() && Likeness.holds(clauses, value, actual);
        // Boxing makes objects too, and a text is made anew by a call that observes.
        boolean needsNoIdentity = claim.isAlike
                || value != null && Contents.isPlainValue(value)
                        && (clauses.history != History.NONE || claim.expression.op == Op.CONVERT
                                || place != null && place.contains("("));
        if (areAlike && needsNoIdentity) return null;
        return mismatch(place, (areAlike ? "the very object " + Source.ascii(show(value)) : show(value)),
                (areAlike ? "another, " : "") + show(actual));
    }

    private boolean isFresh(Object actual, String className) {
        if (actual == null) return false;
        Class<?> type = actual.getClass();
        boolean isEmptyArray = type.isArray() && Array.getLength(actual) == 0;
        if (before != null && before.has(actual) && !(isEmptyArray && clauses.history != History.NONE)) return false;
        if (type.getTypeName().equals(className)) return true;
        // The numbers in the names of anonymous classes and lambdas depend on what else the file has.
        Class<?> wanted = clauses.members.load(className);
        if (wanted == null || wanted.isAnonymousClass() || wanted.isLocalClass()) return true;
        // The copy of an array has the class of the original, of which a contract knows only the declared type.
        return (wanted.isArray() || Modifier.isAbstract(wanted.getModifiers())) && wanted.isInstance(actual);
    }

    private boolean explains(Snapshot.Difference change) {
        Object holder = change.holder;
        boolean isHidden = change.field == null && !holder.getClass().isArray();
        for (Snapshot reach : observed) {
            if (reach.has(holder)) return true;
        }
        for (Cell cell : writes) {
            Term target = cell.change.target;
            Object first = cell.operands.length == 0 ? null : cell.operands[0];
            if (isHidden && (Contents.isView(holder) || target.op == Op.CALL || cell.listed != null)) return true;
            if (target.op == Op.CALL && (first == null || first == LATER || Contents.isView(first))) return true;
            if (first != holder || target.op == Op.CALL) continue;
            if (target.op == Op.FIELD ? target.detail.equals(change.field) : cell.operands[1].equals(change.index))
                return true;
        }
        return false;
    }

    static Breach unmentioned(Clauses clauses, Snapshot.Difference change) {
        Source source = new Source(clauses.code.getDeclaringClass());
        String place = change.field != null
                ? source.name(change.field.getDeclaringClass()) + "." + Source.ascii(change.field.getName())
                : (change.holder.getClass().isArray() ? "element " + change.index + " of a " : "a ")
                        + source.name(change.holder.getClass());
        return new Breach("leaves " + place + " at " + source.shown(clauses.members, change.before),
                "changes it to " + source.shown(clauses.members, change.after));
    }
}
