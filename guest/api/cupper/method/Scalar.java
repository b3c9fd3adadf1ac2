package cupper.method;

import java.util.Arrays;
import java.util.List;
import org.sosy_lab.sv_benchmarks.Verifier;

/** A primitive, its box, or a string. */
final class Scalar extends Shape {
    private static final String DESCRIPTORS = "ZBCSIJFDL";
    private static final List<Class<?>> TYPES = Arrays.asList(boolean.class, byte.class, char.class, short.class,
            int.class, long.class, float.class, double.class, String.class, Boolean.class, Byte.class, Character.class,
            Short.class, Integer.class, Long.class, Float.class, Double.class);

    private final Class<?> type;
    private final char descriptor;

    /** The kind is the type, or a supertype of it. */
    Scalar(Kind kind, Class<?> type) {
        super(kind);
        this.type = type;
        descriptor = descriptorOf(type);
    }

    /** The letter of the primitive, L for String, and 0 for any other class. */
    static char descriptorOf(Class<?> type) {
        return TYPES.contains(type) ? DESCRIPTORS.charAt(TYPES.indexOf(type) % DESCRIPTORS.length()) : 0;
    }

    @Override
    Object build() {
        switch (descriptor) {
            case 'Z': return Verifier.nondetBoolean();
            case 'B': return Verifier.nondetByte();
            case 'C': return Verifier.nondetChar();
            case 'S': return Verifier.nondetShort();
            case 'I': return Verifier.nondetInt();
            case 'J': return Verifier.nondetLong();
            case 'F': return Verifier.nondetFloat();
            case 'D': return Verifier.nondetDouble();
            default: return Verifier.nondetString();
        }
    }

    /** A string that was drawn is not the same object as an equal literal. */
    @Override
    String source(Dialect dialect) {
        if (type.isPrimitive()) return null;
        if (dialect.isReport()) return Script.VALUE;
        return (type == String.class ? "new String(" : type.getSimpleName() + ".valueOf(") + Script.VALUE + ")";
    }

    @Override
    String summary() {
        return kind.raw == type ? null : type.getSimpleName();
    }

    @Override
    String layout() {
        return String.valueOf(descriptor);
    }

    @Override
    boolean hasIdentity() {
        return type == String.class;
    }
}
