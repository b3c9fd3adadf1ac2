package cupper.method;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import org.sosy_lab.sv_benchmarks.Verifier;

/**
 * Adds to the script the assertions on what a call has given. A value is asserted in the plain form that the helper
 * {@code plain} of explore/junit/helpers.c gives it in the test, so the two must agree.
 */
final class Outcome {
    /** A test that needs more values is not a small one. */
    private static final int MOST_VALUES = 1000;

    private static final String ITEMS = Script.repeated(Script.VALUE, ", ");

    private final int isNull = Script.define(dialect -> "assertNull(result);");
    private final int isScalar = Script.define(dialect -> "assertEquals(" + Script.VALUE + ", result);");
    private final int none = Script.define(dialect -> "(Object) null");
    private final int list = Script.define(dialect -> "list(" + ITEMS + ")");
    private final int set = Script.define(dialect -> "set(" + ITEMS + ")");
    private final int isResult = assertion("result");
    private final int[] isArgument;

    private int values;

    Outcome(List<String> variables) {
        isArgument = variables.stream().mapToInt(Outcome::assertion).toArray();
    }

    private static int assertion(String variable) {
        return Script.define(dialect -> "assertEquals(" + Script.VALUE + ", plain(" + variable + "));");
    }

    /** Where there is no result to assert, the method may have changed its arguments. */
    void tell(boolean isVoid, Object result, Object[] arguments) throws ReflectiveOperationException {
        values = 0;
        if (!isVoid && result == null) {
            Script.form(isNull);
        } else if (!isVoid && hasContent(result)) {
            Script.form(isScalar(result) ? isScalar : isResult);
            describe(result);
        } else {
            for (int i = 0; i < arguments.length; i++) {
                if (isScalar(arguments[i]) || arguments[i] instanceof Enum || !hasContent(arguments[i])) continue;
                Script.form(isArgument[i]);
                describe(arguments[i]);
            }
        }
    }

    private static boolean isScalar(Object value) {
        return Scalar.descriptorOf(value.getClass()) != 0;
    }

    private static boolean hasText(Object value) throws NoSuchMethodException {
        return value.getClass().getMethod("toString").getDeclaringClass() != Object.class;
    }

    /** Those of a record, and those of an object of the program's that has no text. */
    private static boolean showsFields(Object value) throws NoSuchMethodException {
        Class<?> type = value.getClass();
        boolean isRecord = type.getSuperclass() != null && type.getSuperclass().getName().equals("java.lang.Record");
        return !JdkMakers.isJdk(type) && !type.isSynthetic() && (isRecord || !hasText(value));
    }

    private static boolean hasContent(Object value) throws NoSuchMethodException {
        if (value.getClass().isArray() || value instanceof Collection || value instanceof Map) return true;
        return showsFields(value) ? !fieldsOf(value.getClass()).isEmpty() : hasText(value);
    }

    private static List<Field> fieldsOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (; !JdkMakers.isJdk(type); type = type.getSuperclass()) fields.addAll(Arrays.asList(type.getDeclaredFields()));
        fields.removeIf(field -> field.isSynthetic() || (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) != 0);
        return Makers.opened(fields);
    }

    private void describe(Object value) throws ReflectiveOperationException {
        Verifier.assume(++values <= MOST_VALUES);
        if (value == null) Script.form(none);
        else if (value instanceof String) Script.text((String) value);
        else if (isScalar(value)) Script.number(bitsOf(value), Scalar.descriptorOf(value.getClass()));
        else if (value instanceof Enum) Script.text(((Enum<?>) value).name());
        else if (value instanceof Map) describeAll(set, unordered(((Map<?, ?>) value).entrySet()));
        else if (value instanceof Set && !(value instanceof SortedSet)) describeAll(set, unordered((Set<?>) value));
        else if (value instanceof Collection) describeAll(list, ordered((Collection<?>) value));
        else if (value instanceof Map.Entry) describeEntry((Map.Entry<?, ?>) value);
        else if (value instanceof Optional) describeAll(list, Arrays.<Object>asList(((Optional<?>) value).orElse(null)));
        else if (value.getClass().isArray()) describeArray(value);
        else if (showsFields(value)) describeFields(value);
        else Script.text(hasText(value) ? value.toString() : "an object");
    }

    private static long bitsOf(Object box) {
        if (box instanceof Boolean) return (Boolean) box ? 1 : 0;
        if (box instanceof Character) return (Character) box;
        if (box instanceof Float) return Float.floatToIntBits((Float) box) & 0xffffffffL;
        return box instanceof Double ? Double.doubleToLongBits((Double) box) : ((Number) box).longValue();
    }

    /** explore/junit/steadiness.c knows this method by name: the order that it sees is not asserted. */
    private static List<Object> unordered(Collection<?> members) {
        return ordered(members);
    }

    private static List<Object> ordered(Collection<?> members) {
        List<Object> copy = new ArrayList<>();
        for (Object member : members) {
            Verifier.assume(copy.size() < MOST_VALUES);
            copy.add(member);
        }
        return copy;
    }

    private void describeEntry(Map.Entry<?, ?> entry) throws ReflectiveOperationException {
        describeAll(list, Arrays.asList(entry.getKey(), entry.getValue()));
    }

    private void describeArray(Object array) throws ReflectiveOperationException {
        Script.form(list);
        Script.number(Array.getLength(array), 'I');
        for (int i = 0; i < Array.getLength(array); i++) describe(Array.get(array, i));
    }

    private void describeFields(Object value) throws ReflectiveOperationException {
        List<Object> members = new ArrayList<>();
        members.add(value.getClass().getSimpleName());
        for (Field field : fieldsOf(value.getClass())) members.add(field.get(value));
        describeAll(list, members);
    }

    private void describeAll(int form, List<Object> members) throws ReflectiveOperationException {
        Script.form(form);
        Script.number(members.size(), 'I');
        for (Object member : members) describe(member);
    }
}
