package cupper.trials;

import java.io.ByteArrayOutputStream;
import java.io.StringWriter;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/** What arrays and the JDK's objects hold, as far as their public methods show it. */
final class Contents {
    private Contents() {}

    /** Whether two such objects are interchangeable if they are equal. */
    static boolean isPlainValue(Object object) {
        Class<?> type = object.getClass();
        if (type == String.class || Types.unboxed(type) != type) return true;
        String name = type.getName();
        return name.startsWith("java.math.") || name.startsWith("java.time.") && !name.startsWith("java.time.format.")
                || object instanceof java.util.Locale || object instanceof java.util.UUID
                || object instanceof java.net.URI;
    }

    /** Whether its contents are numbers and texts that are made anew on each reading. */
    static boolean areCopies(Object object) {
        Class<?> element = object.getClass().getComponentType();
        return element != null ? element.isPrimitive()
                               : !(object instanceof Collection || object instanceof Map || object instanceof Optional
                                       || object instanceof AtomicReference || object instanceof Map.Entry);
    }

    /** Whether it may show another object's contents, and run that one's code. */
    static boolean isView(Object object) {
        return Types.isJdk(object.getClass()) && object.getClass().getName().indexOf('$') >= 0;
    }

    /** A map has its keys and values in turn. Null if they cannot be seen, or are more than {@code most}. */
    static Object[] of(Object object, int most) {
        if (object.getClass().isArray()) {
            if (Array.getLength(object) > most) return null;
            if (object instanceof Object[]) return ((Object[]) object).clone();
            Object[] items = new Object[Array.getLength(object)];
            for (int i = 0; i < items.length; i++) items[i] = Array.get(object, i);
            return items;
        }
        try {
            return Types.isJdk(object.getClass()) ? ofLibrary(object, most) : null;
        } catch (RuntimeException staleView) {
            return null;
        }
    }

    private static Object[] ofLibrary(Object object, int most) {
        if (object instanceof Collection)
            return ((Collection<?>) object).size() > most ? null : ((Collection<?>) object).toArray();
        if (object instanceof Map) {
            Map<?, ?> map = (Map<?, ?>) object;
            if (map.size() > most || map instanceof WeakHashMap) return null;
            Object[] items = new Object[2 * map.size()];
            int count = 0;
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                items[count++] = entry.getKey();
                items[count++] = entry.getValue();
            }
            return items;
        }
        if (object instanceof Map.Entry)
            return new Object[] {((Map.Entry<?, ?>) object).getKey(), ((Map.Entry<?, ?>) object).getValue()};
        if (object instanceof Optional) return new Object[] {((Optional<?>) object).orElse(null)};
        if (object instanceof AtomicReference) return new Object[] {((AtomicReference<?>) object).get()};
        if (object instanceof java.util.Date) return new Object[] {((java.util.Date) object).getTime()};
        if (object instanceof Throwable) return new Object[] {((Throwable) object).getMessage()};
        if (object instanceof ByteArrayOutputStream) return of(((ByteArrayOutputStream) object).toByteArray(), most);
        boolean isItsText = object instanceof StringBuilder || object instanceof StringBuffer
                || object instanceof StringWriter || object instanceof AtomicInteger || object instanceof AtomicLong
                || object instanceof AtomicBoolean || object instanceof java.util.BitSet
                || object instanceof java.util.regex.Pattern || object instanceof java.util.OptionalInt
                || object instanceof java.util.OptionalLong || object instanceof java.util.OptionalDouble
                || object instanceof java.text.ParsePosition || object instanceof java.io.File;
        return isItsText ? new Object[] {object.toString()} : null;
    }
}
