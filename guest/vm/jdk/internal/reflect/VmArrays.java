package jdk.internal.reflect;

import java.lang.reflect.Array;

/** java.lang.reflect.Array, as ordinary array accesses. */
final class VmArrays {
    private static final int MAX_DIMENSIONS = 255;

    private VmArrays() {}

    static Object newNested(Class<?> component, int[] dimensions) {
        if (component == null || dimensions == null) {
            throw new NullPointerException();
        }
        int[] lengths = dimensions.clone();
        if (lengths.length == 0 || lengths.length > MAX_DIMENSIONS) {
            throw new IllegalArgumentException();
        }
        for (int length : lengths) {
            if (length < 0) {
                throw new NegativeArraySizeException(Integer.toString(length));
            }
        }
        for (int i = 1; i < lengths.length; i++) {
            component = Array.newInstance(component, 0).getClass();
        }
        return filled(component, lengths, 0);
    }

    private static Object filled(Class<?> component, int[] lengths, int level) {
        Object array = Array.newInstance(component, lengths[level]);
        for (int i = 0; level + 1 < lengths.length && i < lengths[level]; i++) {
            ((Object[]) array)[i] = filled(component.getComponentType(), lengths, level + 1);
        }
        return array;
    }

    static Object get(Object array, int index) {
        checkIndex(array, index);
        if (array instanceof Object[] objects) {
            return objects[index];
        }
        char letter = elementLetter(array, index);
        return VmReflection.box(load(array, index, letter), letter);
    }

    static void set(Object array, int index, Object value) {
        if (array instanceof Object[] objects) {
            checkIndex(array, index);
            if (value != null && !array.getClass().getComponentType().isInstance(value)) {
                throw new IllegalArgumentException("array element type mismatch");
            }
            objects[index] = value;
        } else if (Array.getLength(array) >= 0 && value == null) {
            throw new IllegalArgumentException();
        } else {
            char given = VmReflection.letterOfBox(value);
            store(array, index, given == 'L' ? 0 : VmReflection.unbox(value, given), given);
        }
    }

    static boolean getBoolean(Object array, int index) {
        return getAs(array, index, 'Z') != 0;
    }

    static byte getByte(Object array, int index) {
        return (byte) getAs(array, index, 'B');
    }

    static char getChar(Object array, int index) {
        return (char) getAs(array, index, 'C');
    }

    static short getShort(Object array, int index) {
        return (short) getAs(array, index, 'S');
    }

    static int getInt(Object array, int index) {
        return (int) getAs(array, index, 'I');
    }

    static long getLong(Object array, int index) {
        return getAs(array, index, 'J');
    }

    static float getFloat(Object array, int index) {
        return Float.intBitsToFloat((int) getAs(array, index, 'F'));
    }

    static double getDouble(Object array, int index) {
        return Double.longBitsToDouble(getAs(array, index, 'D'));
    }

    static void setBoolean(Object array, int index, boolean value) {
        store(array, index, value ? 1 : 0, 'Z');
    }

    static void setByte(Object array, int index, byte value) {
        store(array, index, value, 'B');
    }

    static void setChar(Object array, int index, char value) {
        store(array, index, value, 'C');
    }

    static void setShort(Object array, int index, short value) {
        store(array, index, value, 'S');
    }

    static void setInt(Object array, int index, int value) {
        store(array, index, value, 'I');
    }

    static void setLong(Object array, int index, long value) {
        store(array, index, value, 'J');
    }

    static void setFloat(Object array, int index, float value) {
        store(array, index, Float.floatToRawIntBits(value), 'F');
    }

    static void setDouble(Object array, int index, double value) {
        store(array, index, Double.doubleToRawLongBits(value), 'D');
    }

    private static void checkIndex(Object array, int index) {
        if (Array.getLength(array) <= index || index < 0) {
            throw new ArrayIndexOutOfBoundsException();
        }
    }

    private static char elementLetter(Object array, int index) {
        if (array instanceof Object[]) {
            throw new IllegalArgumentException("Argument is not an array of primitive type");
        }
        checkIndex(array, index);
        return VmReflection.letter(array.getClass().getComponentType());
    }

    private static long converted(long bits, char from, char to) {
        if (!VmReflection.widens(from, to)) {
            throw new IllegalArgumentException("argument type mismatch");
        }
        return VmReflection.widen(bits, from, to);
    }

    private static long getAs(Object array, int index, char wanted) {
        char letter = elementLetter(array, index);
        return converted(load(array, index, letter), letter, wanted);
    }

    private static long load(Object array, int index, char letter) {
        return switch (letter) {
            case 'Z' -> ((boolean[]) array)[index] ? 1 : 0;
            case 'B' -> ((byte[]) array)[index];
            case 'C' -> ((char[]) array)[index];
            case 'S' -> ((short[]) array)[index];
            case 'I' -> ((int[]) array)[index];
            case 'J' -> ((long[]) array)[index];
            case 'F' -> Float.floatToRawIntBits(((float[]) array)[index]);
            default -> Double.doubleToRawLongBits(((double[]) array)[index]);
        };
    }

    private static void store(Object array, int index, long value, char given) {
        char letter = elementLetter(array, index);
        long bits = converted(value, given, letter);
        switch (letter) {
            case 'Z' -> ((boolean[]) array)[index] = bits != 0;
            case 'B' -> ((byte[]) array)[index] = (byte) bits;
            case 'C' -> ((char[]) array)[index] = (char) bits;
            case 'S' -> ((short[]) array)[index] = (short) bits;
            case 'I' -> ((int[]) array)[index] = (int) bits;
            case 'J' -> ((long[]) array)[index] = bits;
            case 'F' -> ((float[]) array)[index] = Float.intBitsToFloat((int) bits);
            default -> ((double[]) array)[index] = Double.longBitsToDouble(bits);
        }
    }
}
