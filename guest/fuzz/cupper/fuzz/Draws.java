package cupper.fuzz;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;

/** Arguments as the draws from which cupper.method builds them. explore/targets/driver.h has the format. */
final class Draws {
    private static final char WAY = 'w';

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final DataOutputStream output = new DataOutputStream(bytes);

    /** Of any string, array or collection. */
    int longest;

    byte[] toBytes() {
        return bytes.toByteArray();
    }

    /** False if no draws are known to give that value. */
    boolean add(Type type, Object value) throws IOException, ReflectiveOperationException {
        if (value == null) return false;
        if (type instanceof GenericArrayType) {
            return addEach(value, ((GenericArrayType) type).getGenericComponentType());
        }
        if (type instanceof ParameterizedType) {
            Type[] members = ((ParameterizedType) type).getActualTypeArguments();
            if (!((Class<?>) ((ParameterizedType) type).getRawType()).getName().startsWith("java.")) return false;
            if (value instanceof Collection) return addEach(((Collection<?>) value).toArray(), members[0]);
            return value instanceof Map && addEntries((Map<?, ?>) value, members);
        }
        if (!(type instanceof Class)) return false;
        Class<?> declared = MethodType.methodType((Class<?>) type).unwrap().returnType();
        if (declared.isPrimitive()) return addPrimitive(declared, value);
        if (!declared.isInstance(value)) return false;
        if (declared.isArray()) return addEach(value, declared.getComponentType());
        if (declared.isEnum()) return declared.getEnumConstants().length == 1 || put(WAY, ((Enum<?>) value).ordinal());
        if (declared == String.class) return addText((String) value);
        return isPlainRecord(declared) && addRecord(value);
    }

    /** With any other way to make one, the draws would begin with a choice. */
    private static boolean isPlainRecord(Class<?> type) {
        return Constraints.isRecord(type) && type.getDeclaredConstructors().length == 1
                && Arrays.stream(type.getDeclaredMethods()).noneMatch(
                        method -> Modifier.isStatic(method.getModifiers()) && method.getReturnType() == type);
    }

    private boolean put(char kind, long bits) throws IOException {
        output.writeByte(kind);
        output.writeLong(bits);
        return true;
    }

    private void putLength(int length) throws IOException {
        longest = Math.max(longest, length);
        put('I', length);
    }

    private boolean addText(String text) throws IOException {
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        longest = Math.max(longest, text.length());
        put('L', encoded.length);
        output.write(encoded);
        return new String(encoded, StandardCharsets.UTF_8).equals(text);
    }

    private boolean addPrimitive(Class<?> type, Object value) throws IOException {
        if (type == boolean.class) return value instanceof Boolean && put('Z', (Boolean) value ? 1 : 0);
        Object widened = value instanceof Character ? (Object) (int) (Character) value : value;
        if (!(widened instanceof Number)) return false;
        Number number = (Number) widened;
        if (type == float.class) return put('F', Float.floatToRawIntBits(number.floatValue()));
        if (type == double.class) return put('D', Double.doubleToRawLongBits(number.doubleValue()));
        return put(MethodType.methodType(type).toMethodDescriptorString().charAt("()".length()), number.longValue());
    }

    private boolean addEach(Object array, Type element) throws IOException, ReflectiveOperationException {
        putLength(Array.getLength(array));
        for (int i = 0; i < Array.getLength(array); i++) {
            if (!add(element, Array.get(array, i))) return false;
        }
        return true;
    }

    private boolean addEntries(Map<?, ?> map, Type[] members) throws IOException, ReflectiveOperationException {
        putLength(map.size());
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            if (!add(members[0], entry.getKey()) || !add(members[1], entry.getValue())) return false;
        }
        return true;
    }

    private boolean addRecord(Object record) throws IOException, ReflectiveOperationException {
        for (Field field : record.getClass().getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers())) continue;
            field.setAccessible(true);
            if (!add(field.getGenericType(), field.get(record))) return false;
        }
        return true;
    }
}
