package cupper.trials;

import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;

/** Gives terms their values, for one receiver and its arguments, in the state that the program is in now. */
final class Evaluation {
    private static final Object[] NONE = {};

    final Object[] slots;

    /** Whether a sum or difference has overflowed. */
    boolean hasWrapped;

    Evaluation(int slotCount, Object receiver, Object... arguments) {
        slots = new Object[Math.max(slotCount, arguments.length + 1)];
        slots[0] = receiver;
        System.arraycopy(arguments, 0, slots, 1, arguments.length);
    }

    /** A condition is false where evaluating it would throw. */
    boolean holds(Term condition) {
        try {
            return test(condition);
        } catch (Raised thrown) {
            return false;
        }
    }

    private boolean test(Term condition) throws Raised {
        return (Boolean) value(condition);
    }

    Object apply(Term lambda, Object... arguments) throws Raised {
        for (int i = 0; i < arguments.length; i++) slots[lambda.parts[i].slot()] = arguments[i];
        return value(lambda.parts[arguments.length]);
    }

    Object value(Term term) throws Raised {
        Term[] parts = term.parts;
        switch (term.op) {
            case CONSTANT: return term.detail;
            case VARIABLE: return slots[term.slot()];
            case NOT: return !test(parts[0]);
            case AND: return test(parts[0]) && test(parts[1]);
            case OR: return test(parts[0]) || test(parts[1]);
            case CHOICE: return value(parts[test(parts[0]) ? 1 : 2]);
            case HOLDS: return holds(parts[0]);
            case OUTCOME: return ends(parts[0], (String) term.detail);
            case RANGE:
            case STAGE: return Pipelines.value(this, term);
            case THROW: throw new Raised((String) term.detail);
            case UNKNOWN: throw new Undecided((String) term.detail);
            default: return operate(term, operands(term));
        }
    }

    Object[] operands(Term term) throws Raised {
        Object[] operands = term.parts.length == 0 ? NONE : new Object[term.parts.length];
        for (int i = 0; i < operands.length; i++) operands[i] = value(term.parts[i]);
        return operands;
    }

    private boolean ends(Term call, String thrown) {
        try {
            value(call);
            return thrown == null;
        } catch (Raised raised) {
            return raised.className.equals(thrown);
        }
    }

    /** The term's last step alone. */
    Object operate(Term term, Object[] operands) throws Raised {
        Object first = operands.length == 0 ? null : operands[0];
        switch (term.op) {
            case FIELD: return Members.read((Field) term.detail, operands.length == 0 ? null : present(first));
            case LENGTH: return Array.getLength(present(first));
            case ELEMENT:
                int index = (Integer) operands[1];
                if (index < 0 || index >= Array.getLength(present(first)))
                    throw new Raised(ArrayIndexOutOfBoundsException.class);
                return Array.get(first, index);
            case CALL: return call((Executable) term.detail, operands);
            case CLONE:
                int length = Array.getLength(present(first));
                Object copy = Array.newInstance(first.getClass().getComponentType(), length);
                System.arraycopy(first, 0, copy, 0, length);
                return copy;
            case NEW_ARRAY:
                if ((Integer) first < 0) throw new Raised(NegativeArraySizeException.class);
                return Array.newInstance(term.type.getComponentType(), (Integer) first);
            case ARRAY:
                Object array = Array.newInstance(term.type.getComponentType(), operands.length);
                for (int i = 0; i < operands.length; i++) Array.set(array, i, operands[i]);
                return array;
            case CAST:
                if (first != null && !term.type.isInstance(first)) throw new Raised(ClassCastException.class);
                return first;
            case CONVERT: return Types.cast(present(first), term.type.isPrimitive() ? term.type : term.parts[0].type);
            case INSTANCE: return ((Class<?>) term.detail).isInstance(first);
            case EQUAL:
            case LESS:
            case AT_MOST: return Operators.compare(term.op, term.parts[0].type, first, operands[1]);
            case ARITHMETIC: return arithmetic((String) term.detail, term.type, (Number) first, (Number) operands[1]);
            case NEGATE:
                hasWrapped |= first.equals(Integer.MIN_VALUE) || first.equals(Long.MIN_VALUE);
                return Operators.negated(first);
            case CONCAT: return concatenation(first, operands[1]);
            default: throw new Undecided("a term of the kind " + term.op + " has no operands");
        }
    }

    private static Object present(Object value) throws Raised {
        if (value == null) throw new Raised(NullPointerException.class);
        return value;
    }

    private static Object call(Executable code, Object[] operands) throws Raised {
        try {
            return !Members.hasReceiver(code)
                    ? Members.invoke(code, null, operands)
                    : Members.invoke(code, present(operands[0]), Arrays.copyOfRange(operands, 1, operands.length));
        } catch (InvocationTargetException failure) {
            throw Raised.of(failure.getCause());
        }
    }

    private static String concatenation(Object first, Object second) throws Raised {
        try {
            return new StringBuilder().append(first).append(second).toString();
        } catch (RuntimeException | Error thrown) {
            throw Raised.of(thrown);
        }
    }

    private Object arithmetic(String symbol, Class<?> type, Number left, Number right) throws Raised {
        if (Types.isReal(type))
            return Types.cast(Operators.real(symbol, left.doubleValue(), right.doubleValue()), type);
        long first = left.longValue();
        long second = right.longValue();
        long result = Operators.integral(symbol, first, second, type == int.class);
        if (symbol.equals("+") || symbol.equals("-")) {
            long sign = symbol.equals("+") ? second : ~second;
            hasWrapped |= type == int.class ? result != (int) result : ((first ^ result) & (sign ^ result)) < 0;
        }
        return type == int.class ? (Object) (int) result : (Object) result;
    }
}
