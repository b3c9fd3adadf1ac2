package cupper.trials;

import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Values as Java has them. All of it is ASCII, in which any text stays text. */
final class Source {
    private static final int MOST_SHOWN_ITEMS = 12;
    private static final int DEEPEST_SHOWN = 3;
    private static final int LONGEST_SHOWN = 300;

    /** The package whose classes need no qualifier, with its dot. */
    private final String home;

    /** With all names in full. */
    Source() {
        home = null;
    }

    Source(Class<?> subject) {
        home = packageOf(subject.getName());
    }

    static String packageOf(String className) {
        return className.substring(0, className.lastIndexOf('.') + 1);
    }

    /** Unicode escapes are translated before a literal is read, so those of ASCII would end it. */
    static String escaped(String text, String quotes) {
        StringBuilder out = new StringBuilder();
        for (char letter : text.toCharArray()) {
            if (quotes.indexOf(letter) >= 0) out.append('\\').append(letter);
            else if (letter == '\n' || letter == '\t') out.append(letter == '\n' ? "\\n" : "\\t");
            else if (letter >= ' ' && letter <= '~') out.append(letter);
            else if (letter < 0x80) out.append('\\').append(Integer.toOctalString(01000 + letter).substring(1));
            else out.append("\\u").append(Integer.toHexString(0x10000 + letter).substring(1));
        }
        return out.toString();
    }

    static String ascii(String text) {
        return escaped(text, "");
    }

    static String quoted(String text) {
        return '"' + escaped(text, "\"\\") + '"';
    }

    String name(Class<?> type) {
        if (type.isArray()) return name(type.getComponentType()) + "[]";
        String own = packageOf(type.getName());
        String full = type.isSynthetic() || type.getCanonicalName() == null ? type.getName() : type.getCanonicalName();
        return ascii(
                home != null && (own.equals(home) || own.equals("java.lang.")) ? full.substring(own.length()) : full);
    }

    /** Null unless the value is one that no program can change. */
    String literal(Object value) {
        if (value == null) return "null";
        if (value instanceof String) return quoted((String) value);
        if (value instanceof Integer || value instanceof Boolean) return value.toString();
        if (value instanceof Long) return value + "L";
        if (value instanceof Character) return "'" + escaped(value.toString(), "'\\") + "'";
        if (value instanceof Byte || value instanceof Short)
            return "(" + Types.unboxed(value.getClass()) + ") " + value;
        if (value instanceof Double || value instanceof Float) {
            double real = ((Number) value).doubleValue();
            if (Double.isFinite(real)) return value + (value instanceof Float ? "f" : "");
            return name(value.getClass())
                    + (real > 0                ? ".POSITIVE_INFINITY"
                                    : real < 0 ? ".NEGATIVE_INFINITY"
                                               : ".NaN");
        }
        if (value instanceof Enum)
            return name(((Enum<?>) value).getDeclaringClass()) + "." + ascii(((Enum<?>) value).name());
        if (value instanceof Class) return name((Class<?>) value) + ".class";
        if (value instanceof Locale)
            return "java.util.Locale.forLanguageTag(" + quoted(((Locale) value).toLanguageTag()) + ")";
        boolean isBig = value.getClass() == BigDecimal.class || value.getClass() == BigInteger.class;
        return isBig ? "new " + value.getClass().getName() + "(\"" + value + "\")" : null;
    }

    /** Any value, for a person to read. It runs none of the program's {@code toString}s. */
    String shown(Members members, Object value) {
        String text = shown(members, value, 0);
        return text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
    }

    private String shown(Members members, Object value, int depth) {
        if (value instanceof Number && Contents.isPlainValue(value)) return value.toString();
        String literal = literal(value);
        if (literal != null) return literal;
        if (Contents.isPlainValue(value)) return ascii(value.toString());
        Class<?> type = value.getClass();
        if (type.isSynthetic()) return "a lambda";
        if (depth == DEEPEST_SHOWN) return name(type);
        List<String> parts = new ArrayList<>();
        if (!type.isArray() && !Types.isJdk(type)) {
            for (Field field : members.state(type)) {
                if (!field.isSynthetic())
                    parts.add(ascii(field.getName()) + "=" + shown(members, Members.read(field, value), depth + 1));
            }
            return name(type) + "{" + String.join(", ", parts) + "}";
        }
        Object[] items = Contents.of(value, MOST_SHOWN_ITEMS);
        if (items == null) return name(type);
        for (int i = 0; i < items.length; i++) {
            String item = shown(members, items[i], depth + 1);
            parts.add(value instanceof Map ? item + "=" + shown(members, items[++i], depth + 1) : item);
        }
        return (type.isArray() || Contents.isView(value) ? "" : type.getSimpleName()) + "[" + String.join(", ", parts)
                + "]";
    }
}
