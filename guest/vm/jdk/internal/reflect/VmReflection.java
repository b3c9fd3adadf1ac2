package jdk.internal.reflect;

import java.util.Arrays;

/**
 * What the reflective accessors share. They carry a primitive as a descriptor letter and a long, which holds an
 * integer's value or a floating-point number's bits.
 */
final class VmReflection {
    private VmReflection() {}

    /** The letter of the primitive that a box holds, or 'L'. */
    static char letterOfBox(Object box) {
        return box instanceof Integer ? 'I'
                : box instanceof Long ? 'J'
                : box instanceof Boolean ? 'Z'
                : box instanceof Double ? 'D'
                : box instanceof Character ? 'C'
                : box instanceof Float ? 'F'
                : box instanceof Byte ? 'B'
                : box instanceof Short ? 'S'
                : 'L';
    }

    static long unbox(Object box, char letter) {
        return switch (letter) {
            case 'Z' -> (Boolean) box ? 1 : 0;
            case 'C' -> (Character) box;
            case 'F' -> Float.floatToRawIntBits((Float) box);
            case 'D' -> Double.doubleToRawLongBits((Double) box);
            default -> ((Number) box).longValue();
        };
    }

    static Object box(long bits, char letter) {
        switch (letter) {
            case 'Z': return bits != 0;
            case 'B': return (byte) bits;
            case 'C': return (char) bits;
            case 'S': return (short) bits;
            case 'I': return (int) bits;
            case 'F': return Float.intBitsToFloat((int) bits);
            case 'D': return Double.longBitsToDouble(bits);
            default: return bits;
        }
    }

    /** JLS 5.1.1 and 5.1.2, for primitives. */
    static boolean widens(char from, char to) {
        return from == to ? from != 'L' : to != 'C' && rank(from) > 0 && rank(from) < rank(to);
    }

    private static int rank(char letter) {
        return switch (letter) {
            case 'B' -> 1;
            case 'S', 'C' -> 2;
            case 'I' -> 3;
            case 'J' -> 4;
            case 'F' -> 5;
            case 'D' -> 6;
            default -> 0;
        };
    }

    static long widen(long bits, char from, char to) {
        if (from == to || (to != 'F' && to != 'D')) {
            return bits;
        }
        if (to == 'F') {
            return Float.floatToRawIntBits(bits);
        }
        return Double.doubleToRawLongBits(from == 'F' ? (double) Float.intBitsToFloat((int) bits) : (double) bits);
    }

    static Class<?>[] permittedSubclasses(Class<?> type) {
        String[] names = listedNames(type, "PermittedSubclasses");
        return names == null ? null : loadable(type, names);
    }

    static Class<?>[] nestMembers(Class<?> type) {
        Class<?> host = type.getNestHost();
        String[] names = listedNames(host, "NestMembers");
        Class<?>[] claimed = loadable(host, names == null ? new String[0] : names);
        Class<?>[] members = new Class<?>[claimed.length + 1];
        int count = 0;
        members[count++] = host;
        for (Class<?> member : claimed) {
            if (member.getNestHost() == host) {
                members[count++] = member;
            }
        }
        return Arrays.copyOf(members, count);
    }

    private static Class<?>[] loadable(Class<?> context, String[] names) {
        Class<?>[] classes = new Class<?>[names.length];
        int count = 0;
        for (String name : names) {
            try {
                classes[count] = Class.forName(name, false, context.getClassLoader());
                count++;
            } catch (ClassNotFoundException | LinkageError missing) {
                continue;
            }
        }
        return Arrays.copyOf(classes, count);
    }

    /** Whether reflection words its errors as it has since it was rebuilt on method handles. */
    static boolean hasNewWording() {
        return release() >= 18;
    }

    /** Whether the error for a call on the wrong kind of object names the two classes. */
    static boolean namesWrongReceiver() {
        return release() > 21;
    }

    /** The descriptor letter, with 'L' for arrays too. */
    static native char letter(Class<?> type);

    static native void initialise(Class<?> type);

    private static native int release();

    private static native String[] listedNames(Class<?> type, String attribute);
}
