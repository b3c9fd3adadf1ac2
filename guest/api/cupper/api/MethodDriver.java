package cupper.api;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.sosy_lab.sv_benchmarks.Verifier;

/** The main class of {@code cupper explore --method}: calls one method on symbolic parameters. Not for programs. */
public final class MethodDriver {
    private MethodDriver() {}

    /** The arguments are the class, the method, the greatest array length, and the parameters' descriptors. */
    public static void main(String[] arguments) throws Throwable {
        Class<?> owner = Class.forName(arguments[0], true, ClassLoader.getSystemClassLoader());
        String[] descriptors = arguments[3].isEmpty() ? new String[0] : arguments[3].split(" ");
        Class<?>[] types = new Class<?>[descriptors.length];
        for (int i = 0; i < types.length; i++) {
            types[i] = Class.forName("[" + descriptors[i].replace('/', '.')).getComponentType();
        }
        Method method = owner.getDeclaredMethod(arguments[1], types);
        method.setAccessible(true);
        try {
            Object receiver = null;
            if (!Modifier.isStatic(method.getModifiers())) {
                Constructor<?> constructor = owner.getDeclaredConstructor();
                constructor.setAccessible(true);
                receiver = constructor.newInstance();
            }
            int longest = Integer.parseInt(arguments[2]);
            Object[] values = new Object[types.length];
            for (int i = 0; i < values.length; i++) {
                int twin = twinOf(i, types, values);
                values[i] = twin < 0 ? draw(types[i], longest) : values[twin];
            }
            method.invoke(receiver, values);
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
    }

    /** The earlier parameter that is the same object as this one, or -1. */
    private static int twinOf(int index, Class<?>[] types, Object[] values) {
        int[] candidates = new int[index];
        int count = 0;
        for (int i = 0; i < index && !types[index].isPrimitive(); i++) {
            boolean isNew = types[i] == types[index];
            for (int j = 0; j < count; j++) {
                isNew &= values[candidates[j]] != values[i];
            }
            if (isNew) candidates[count++] = i;
        }
        return count == 0 ? -1 : chooseTwin(index, candidates, count);
    }

    /** The search answers in its place: with -1, or with one of the first {@code count} candidates. */
    private static int chooseTwin(int index, int[] candidates, int count) {
        return -1;
    }

    private static Object draw(Class<?> type, int longest) {
        if (type == boolean.class) return Verifier.nondetBoolean();
        if (type == byte.class) return Verifier.nondetByte();
        if (type == char.class) return Verifier.nondetChar();
        if (type == short.class) return Verifier.nondetShort();
        if (type == int.class) return Verifier.nondetInt();
        if (type == long.class) return Verifier.nondetLong();
        if (type == float.class) return Verifier.nondetFloat();
        if (type == double.class) return Verifier.nondetDouble();
        if (type == String.class) return Verifier.nondetString();
        int length = Verifier.nondetInt();
        Verifier.assume(length >= 0 && length <= longest);
        Object array = Array.newInstance(type.getComponentType(), length);
        for (int i = 0; i < length; i++) {
            store(array, i, draw(type.getComponentType(), longest));
        }
        return array;
    }

    private static void store(Object array, int index, Object value) {
        if (array instanceof boolean[]) ((boolean[]) array)[index] = (Boolean) value;
        else if (array instanceof byte[]) ((byte[]) array)[index] = (Byte) value;
        else if (array instanceof char[]) ((char[]) array)[index] = (Character) value;
        else if (array instanceof short[]) ((short[]) array)[index] = (Short) value;
        else if (array instanceof int[]) ((int[]) array)[index] = (Integer) value;
        else if (array instanceof long[]) ((long[]) array)[index] = (Long) value;
        else if (array instanceof float[]) ((float[]) array)[index] = (Float) value;
        else if (array instanceof double[]) ((double[]) array)[index] = (Double) value;
        else ((Object[]) array)[index] = value;
    }
}
