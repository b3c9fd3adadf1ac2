package cupper.trials;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;

/** Java's rules for types and conversions. */
final class Types {
    /** The type of {@code null}. */
    static final Class<?> NULL = Void.class;

    /** The numbers come first, in the order in which they widen. */
    private static final Class<?>[] PRIMITIVES = {byte.class, short.class, char.class, int.class, long.class,
            float.class, double.class, boolean.class, void.class};
    private static final Class<?>[] BOXES = {Byte.class, Short.class, Character.class, Integer.class, Long.class,
            Float.class, Double.class, Boolean.class};
    private static final int INT_RANK = 3;
    private static final int NUMBERS = 7;
    private static final ClassLoader PLATFORM = ClassLoader.getSystemClassLoader().getParent();

    private Types() {}

    /** Null if no primitive type has the name. */
    static Class<?> primitive(String name) {
        for (Class<?> type : PRIMITIVES) {
            if (type.getName().equals(name)) return type;
        }
        return null;
    }

    private static int indexIn(Class<?>[] types, Class<?> type) {
        for (int i = 0; i < types.length; i++) {
            if (types[i] == type) return i;
        }
        return types.length;
    }

    static Class<?> boxed(Class<?> type) {
        int index = indexIn(PRIMITIVES, type);
        return index < BOXES.length ? BOXES[index] : type;
    }

    static Class<?> unboxed(Class<?> type) {
        int index = indexIn(BOXES, type);
        return index < BOXES.length ? PRIMITIVES[index] : type;
    }

    static boolean isNumber(Class<?> type) {
        return indexIn(PRIMITIVES, type) < NUMBERS;
    }

    static boolean isReal(Class<?> type) {
        return type == float.class || type == double.class;
    }

    static boolean isJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader == PLATFORM;
    }

    static Class<?> arrayOf(Class<?> element) {
        return Array.newInstance(element, 0).getClass();
    }

    /** The type in which two numbers are combined. */
    static Class<?> promoted(Class<?> first, Class<?> second) {
        int rank = Math.max(indexIn(PRIMITIVES, unboxed(first)), indexIn(PRIMITIVES, unboxed(second)));
        if (rank >= NUMBERS) throw new Undecided("arithmetic on " + first.getName() + " and " + second.getName());
        return PRIMITIVES[Math.max(rank, INT_RANK)];
    }

    /** Without boxing. */
    static boolean widens(Class<?> from, Class<?> to) {
        if (!from.isPrimitive()) return from == NULL ? !to.isPrimitive() : to.isAssignableFrom(from);
        return from == to || isNumber(to) && to != char.class && indexIn(PRIMITIVES, from) < indexIn(PRIMITIVES, to);
    }

    static boolean converts(Class<?> from, Class<?> to) {
        return widens(to.isPrimitive() ? unboxed(from) : boxed(from), to);
    }

    static Number number(Object value) {
        return value instanceof Character ? Integer.valueOf((Character) value) : (Number) value;
    }

    /** Java's cast of a boxed number to a primitive type. */
    static Object cast(Object value, Class<?> to) {
        if (to == boolean.class) return value;
        Number number = number(value);
        if (to == int.class) return number.intValue();
        if (to == long.class) return number.longValue();
        if (to == double.class) return number.doubleValue();
        if (to == float.class) return number.floatValue();
        if (to == char.class) return (char) number.intValue();
        if (to == short.class) return number.shortValue();
        return number.byteValue();
    }

    static Class<?> erased(Type type) {
        if (type instanceof Class) return (Class<?>) type;
        if (type instanceof ParameterizedType) return (Class<?>) ((ParameterizedType) type).getRawType();
        if (type instanceof GenericArrayType)
            return arrayOf(erased(((GenericArrayType) type).getGenericComponentType()));
        return erased(type instanceof WildcardType ? ((WildcardType) type).getUpperBounds()[0]
                                                   : ((TypeVariable<?>) type).getBounds()[0]);
    }

    /** What a value may be for one of the type's arguments; Object if the type is raw. */
    static Type argument(Type type, int index) {
        Type[] arguments =
                type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments() : null;
        if (arguments == null || index >= arguments.length) return Object.class;
        if (!(arguments[index] instanceof WildcardType)) return arguments[index];
        WildcardType wildcard = (WildcardType) arguments[index];
        return (wildcard.getLowerBounds().length > 0 ? wildcard.getLowerBounds() : wildcard.getUpperBounds())[0];
    }
}
