package jdk.internal.reflect;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;

/** Reads and writes a field for reflection, as one access that the scheduler sees. */
final class VmFieldAccessor implements FieldAccessor {
    private final Field field;
    private final char letter;
    private final boolean isReadOnly;

    private VmFieldAccessor(Field field, boolean isReadOnly) {
        this.field = field;
        this.letter = VmReflection.letter(field.getType());
        this.isReadOnly = isReadOnly;
    }

    static FieldAccessor forField(Field field, boolean isReadOnly) {
        VmReflection.initialise(field.getDeclaringClass());
        return new VmFieldAccessor(field, isReadOnly);
    }

    @Override
    public Object get(Object holder) {
        Object base = base(holder, "get");
        if (letter != 'L') {
            return VmReflection.box(load(base), letter);
        }
        Unsafe unsafe = Unsafe.getUnsafe();
        return isVolatile() ? unsafe.getReferenceVolatile(base, offsetOf(field)) : unsafe.getReference(base, offsetOf(field));
    }

    @Override
    public void set(Object holder, Object value) throws IllegalAccessException {
        Object base = base(holder, null);
        char given = letter == 'L' ? 'L' : VmReflection.letterOfBox(value);
        boolean fits = letter == 'L' ? value == null || field.getType().isInstance(value) : VmReflection.widens(given, letter);
        if (isReadOnly || !fits) {
            refuse(isReadOnly, value == null ? "null value" : value.getClass().getName());
        } else if (letter != 'L') {
            store(base, VmReflection.widen(VmReflection.unbox(value, given), given, letter));
        } else if (isVolatile()) {
            Unsafe.getUnsafe().putReferenceVolatile(base, offsetOf(field), value);
        } else {
            Unsafe.getUnsafe().putReference(base, offsetOf(field), value);
        }
    }

    @Override
    public boolean getBoolean(Object holder) {
        return getAs(holder, 'Z', "boolean") != 0;
    }

    @Override
    public byte getByte(Object holder) {
        return (byte) getAs(holder, 'B', "byte");
    }

    @Override
    public char getChar(Object holder) {
        return (char) getAs(holder, 'C', "char");
    }

    @Override
    public short getShort(Object holder) {
        return (short) getAs(holder, 'S', "short");
    }

    @Override
    public int getInt(Object holder) {
        return (int) getAs(holder, 'I', "int");
    }

    @Override
    public long getLong(Object holder) {
        return getAs(holder, 'J', "long");
    }

    @Override
    public float getFloat(Object holder) {
        return Float.intBitsToFloat((int) getAs(holder, 'F', "float"));
    }

    @Override
    public double getDouble(Object holder) {
        return Double.longBitsToDouble(getAs(holder, 'D', "double"));
    }

    @Override
    public void setBoolean(Object holder, boolean value) throws IllegalAccessException {
        setFrom(holder, value ? 1 : 0, 'Z', "boolean");
    }

    @Override
    public void setByte(Object holder, byte value) throws IllegalAccessException {
        setFrom(holder, value, 'B', "byte");
    }

    @Override
    public void setChar(Object holder, char value) throws IllegalAccessException {
        setFrom(holder, value, 'C', "char");
    }

    @Override
    public void setShort(Object holder, short value) throws IllegalAccessException {
        setFrom(holder, value, 'S', "short");
    }

    @Override
    public void setInt(Object holder, int value) throws IllegalAccessException {
        setFrom(holder, value, 'I', "int");
    }

    @Override
    public void setLong(Object holder, long value) throws IllegalAccessException {
        setFrom(holder, value, 'J', "long");
    }

    @Override
    public void setFloat(Object holder, float value) throws IllegalAccessException {
        setFrom(holder, Float.floatToRawIntBits(value), 'F', "float");
    }

    @Override
    public void setDouble(Object holder, double value) throws IllegalAccessException {
        setFrom(holder, Double.doubleToRawLongBits(value), 'D', "double");
    }

    private long getAs(Object holder, char wanted, String typeName) {
        if (!VmReflection.widens(letter, wanted)) {
            throw new IllegalArgumentException("Attempt to get " + field.getType().getName() + " field \"" + name()
                    + "\" with illegal data type conversion to " + typeName);
        }
        return VmReflection.widen(load(base(holder, "get")), letter, wanted);
    }

    private void setFrom(Object holder, long bits, char given, String typeName) throws IllegalAccessException {
        if (!VmReflection.widens(given, letter)) {
            refuse(false, "(" + typeName + ")" + VmReflection.box(bits, given));
        }
        Object base = base(holder, isReadOnly ? null : "set");
        long widened = VmReflection.widen(bits, given, letter);
        if (isReadOnly) {
            refuse(true, "(" + field.getType().getName() + ")" + VmReflection.box(widened, letter));
        }
        store(base, widened);
    }

    private long load(Object base) {
        Unsafe unsafe = Unsafe.getUnsafe();
        long offset = offsetOf(field);
        return switch (letter) {
            case 'Z', 'B' -> isVolatile() ? unsafe.getByteVolatile(base, offset) : unsafe.getByte(base, offset);
            case 'C' -> isVolatile() ? unsafe.getCharVolatile(base, offset) : unsafe.getChar(base, offset);
            case 'S' -> isVolatile() ? unsafe.getShortVolatile(base, offset) : unsafe.getShort(base, offset);
            case 'I', 'F' -> isVolatile() ? unsafe.getIntVolatile(base, offset) : unsafe.getInt(base, offset);
            default -> isVolatile() ? unsafe.getLongVolatile(base, offset) : unsafe.getLong(base, offset);
        };
    }

    private void store(Object base, long bits) {
        Unsafe unsafe = Unsafe.getUnsafe();
        long offset = offsetOf(field);
        if (isVolatile()) {
            switch (letter) {
                case 'Z', 'B' -> unsafe.putByteVolatile(base, offset, (byte) bits);
                case 'C', 'S' -> unsafe.putShortVolatile(base, offset, (short) bits);
                case 'I', 'F' -> unsafe.putIntVolatile(base, offset, (int) bits);
                default -> unsafe.putLongVolatile(base, offset, bits);
            }
        } else {
            switch (letter) {
                case 'Z', 'B' -> unsafe.putByte(base, offset, (byte) bits);
                case 'C', 'S' -> unsafe.putShort(base, offset, (short) bits);
                case 'I', 'F' -> unsafe.putInt(base, offset, (int) bits);
                default -> unsafe.putLong(base, offset, bits);
            }
        }
    }

    private boolean isVolatile() {
        return Modifier.isVolatile(field.getModifiers());
    }

    /** What Unsafe takes for the holder. Later JDKs name the `action`, if any, when the holder is of a wrong class. */
    private Object base(Object holder, String action) {
        Class<?> owner = field.getDeclaringClass();
        if (Modifier.isStatic(field.getModifiers())) {
            return owner;
        }
        if (owner.isAssignableFrom(holder.getClass())) {
            return holder;
        }
        String found = holder.getClass().getName();
        throw new IllegalArgumentException(action != null && VmReflection.hasNewWording()
                ? cannot(action) + " on " + found
                : cannot("set") + " to " + found);
    }

    private void refuse(boolean asFinal, String value) throws IllegalAccessException {
        String message = cannot("set") + " to " + value;
        if (asFinal) {
            throw new IllegalAccessException(message);
        }
        throw new IllegalArgumentException(message);
    }

    private String cannot(String action) {
        return "Can not " + action + (Modifier.isStatic(field.getModifiers()) ? " static" : "")
                + (Modifier.isFinal(field.getModifiers()) ? " final " : " ") + field.getType().getName() + " field " + name();
    }

    private String name() {
        return field.getDeclaringClass().getName() + "." + field.getName();
    }

    private static native long offsetOf(Field field);
}
