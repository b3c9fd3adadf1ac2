package cupper.trials;

import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The machine calls this before and after some calls that the tests make. */
final class Guard {
    private static final int LONGEST_RECORDED = 200;
    private static final int MOST_RECORDED_ITEMS = 12;

    private static final Map<ClassLoader, Members> MEMBERS = new HashMap<>();
    private static final Map<Long, Clauses> CONTRACTS = new HashMap<>();
    private static final Map<Long, Trial> OPEN = new HashMap<>();
    private static final Map<Long, Object> UNBORN = new HashMap<>();

    private Guard() {}

    /** Gives why some of the contract cannot be evaluated, or null. */
    static Object define(Long number, Class<?> owner, Object method, Object ownerJson) {
        Members members = MEMBERS.computeIfAbsent(owner.getClassLoader(), Members::new);
        Contract contract = ContractReader.read(Json.read(method), Json.read(ownerJson));
        try {
            Executable code = members.subject(contract, contract.name);
            if (code == null) return "reflection does not find it";
            CONTRACTS.put(number, new Clauses(members, History.NONE, contract, code));
            return CONTRACTS.get(number).problem;
        } catch (Undecided | LinkageError reason) {
            return reason.toString();
        }
    }

    /** Whether a trial is now open. The first operand is the receiver, or null. */
    static Object before(Long number, Long ticket, Object[] operands, Boolean isSettled) {
        Clauses clauses = CONTRACTS.get(number);
        if (clauses == null) return false;
        Object receiver = clauses.isConstructor() ? null : operands[0];
        if (clauses.isConstructor()) UNBORN.put(ticket, operands[0]);
        OPEN.put(ticket, new Trial(clauses, receiver, Arrays.copyOfRange(operands, 1, operands.length), isSettled));
        return true;
    }

    /** For each clause true if it holds, a text if it does not, and false if the call shows neither. */
    static Object after(Long ticket, Object result, Throwable thrown, Boolean wasAlone) {
        Trial trial = OPEN.remove(ticket);
        trial.finish(UNBORN.containsKey(ticket) ? UNBORN.remove(ticket) : result, thrown, wasAlone);
        List<Object> verdicts = new ArrayList<>();
        for (int i = 0; i < trial.breaches.length; i++) {
            Breach breach = trial.breaches[i];
            verdicts.add(breach == null ? (Object) trial.wasJudged[i]
                                        : breach.clause + ": " + breach.expected + ", but " + breach.actual);
        }
        return Json.written(Json.object("verdicts", verdicts, "obstacle", trial.obstacle));
    }

    /** A tab before each argument, which is left empty unless it is a plain value. Null if all would be. */
    static Object record(Object[] operands) {
        StringBuilder line = new StringBuilder();
        for (int i = 1; i < operands.length; i++) {
            String text = recorded(operands[i], true);
            line.append('\t').append(text == null || text.length() > 2 * LONGEST_RECORDED ? "" : text);
        }
        return line.toString().replace("\tnull", "").trim().isEmpty() ? null : line.toString();
    }

    private static String recorded(Object value, boolean mayHaveItems) {
        if (value instanceof String && ((String) value).length() > LONGEST_RECORDED) return null;
        if (value instanceof java.math.BigDecimal
                && Math.abs((long) ((java.math.BigDecimal) value).scale()) > LONGEST_RECORDED)
            return null;
        Source source = new Source();
        String literal = source.literal(value);
        if (literal != null || !mayHaveItems) return literal;
        // Any other list may run the program's code.
        boolean isList = value.getClass() == ArrayList.class || value.getClass() == Arrays.asList().getClass();
        if (!isList && !value.getClass().isArray()) return null;
        Object array = isList ? ((List<?>) value).toArray() : value;
        if (Array.getLength(array) > MOST_RECORDED_ITEMS) return null;
        List<String> items = new ArrayList<>();
        for (int i = 0; i < Array.getLength(array); i++) items.add(recorded(Array.get(array, i), false));
        if (items.contains(null)) return null;
        String text = "new " + source.name(isList ? Object[].class : value.getClass()) + " {" + String.join(", ", items)
                + "}";
        return isList ? "java.util.Arrays.asList(" + text + ")" : text;
    }
}
