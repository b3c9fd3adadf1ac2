package cupper.trials;

import cupper.trials.Clauses.Change;
import cupper.trials.Term.Op;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What a case's calls change is in no clause. So where the case names all that the old code did, this does it to a
 * copy of the input, and holds that against what the new code does.
 */
final class Replica {
    private final Search search;
    private final Clauses clauses;
    private final Clauses.Case item;
    private final List<Term> calls = new ArrayList<>();

    private Replica(Search search, Clauses.Case item) {
        this.search = search;
        this.clauses = search.clauses;
        this.item = item;
    }

    /** Null if the case has no calls, or cannot be acted out. */
    static Replica of(Search search, Clauses.Case item) {
        if (item.text.calls.isEmpty() || item.text.thrown != null || search.clauses.isConstructor()) return null;
        for (Change write : item.writes) {
            boolean isPlain = write.target != null && (write.target.op == Op.FIELD || write.target.op == Op.ELEMENT)
                    && write.index == null;
            if (!isPlain || write.target.parts.length == 0 || write.claim.expression == null
                    || write.claim.freshClass != null)
                return null;
        }
        Replica replica = new Replica(search, item);
        try {
            for (String text : item.text.calls) {
                Term call = search.clauses.binder.bind(text);
                if (call.op != Op.CALL || !(call.detail instanceof Method)) return null;
                replica.calls.add(call);
            }
            return replica;
        } catch (Undecided unnamed) {
            return null;
        }
    }

    /** Null if there is no difference, or if it may be by chance or by the order of writes and calls. */
    Breach breach(Recipe input) {
        Workshop real = new Workshop(search.program);
        Throwable thrown = run(input, real);
        Workshop acted = act(input, true);
        if (acted == null || thrown == null && differing(acted, real) < 0
                || thrown != null && Raised.isAssumedAway(thrown))
            return null;
        Workshop other = act(input, false);
        Workshop again = new Workshop(search.program);
        if (other == null || differing(acted, other) >= 0 || (run(input, again) == null) != (thrown == null)
                || differing(real, again) >= 0) {
            return null;
        }
        String called = "calls " + Source.ascii(String.join(", ", item.text.calls));
        if (thrown != null)
            return new Breach(called + " and returns", "throws " + Source.ascii(thrown.getClass().getName())).of(item);
        Source source = new Source(clauses.code.getDeclaringClass());
        int index = differing(acted, real);
        return new Breach(called + ", which leaves " + source.shown(clauses.members, acted.made.get(index)),
                "leaves " + source.shown(clauses.members, real.made.get(index)))
                .of(item);
    }

    private int differing(Workshop first, Workshop second) {
        for (int i = 0; i < first.made.size(); i++) {
            if (!Likeness.holds(clauses, first.made.get(i), second.made.get(i))) return i;
        }
        return -1;
    }

    /** Gives what the method throws, or null. */
    private Throwable run(Recipe input, Workshop workshop) {
        Object[] operands = search.operands(input, workshop);
        try {
            Members.invoke(clauses.code, operands[0], Arrays.copyOfRange(operands, 1, operands.length));
            return null;
        } catch (InvocationTargetException failure) {
            return failure.getCause();
        }
    }

    /** Null if a call does not return. */
    private Workshop act(Recipe input, boolean writesFirst) {
        Workshop workshop = new Workshop(search.program);
        Object[] operands = search.operands(input, workshop);
        Evaluation evaluation = new Evaluation(
                clauses.binder.slotCount(), operands[0], Arrays.copyOfRange(operands, 1, operands.length));
        try {
            List<Object[]> arguments = new ArrayList<>();
            List<Object[]> places = new ArrayList<>();
            List<Object> values = new ArrayList<>();
            for (Term call : calls) arguments.add(evaluation.operands(call));
            for (Change write : item.writes) {
                places.add(evaluation.operands(write.target));
                values.add(evaluation.value(write.claim.expression));
            }
            if (writesFirst) write(places, values);
            for (int i = 0; i < calls.size(); i++) evaluation.operate(calls.get(i), arguments.get(i));
            if (!writesFirst) write(places, values);
            return workshop;
        } catch (Raised | IllegalAccessException | RuntimeException impossible) {
            return null;
        }
    }

    private void write(List<Object[]> places, List<Object> values) throws IllegalAccessException {
        for (int i = 0; i < places.size(); i++) {
            Term target = item.writes.get(i).target;
            if (target.op == Op.FIELD) ((Field) target.detail).set(places.get(i)[0], values.get(i));
            else Array.set(places.get(i)[0], (Integer) places.get(i)[1], values.get(i));
        }
    }
}
