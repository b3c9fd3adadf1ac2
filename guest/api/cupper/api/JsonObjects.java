package cupper.api;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds objects from JPF's dialect of JSON, in which strings may have single quotes and a value may be a choice:
 * {@code TrueFalse()}, {@code IntSet(1, 2)}, {@code IntInterval(1, 9)} or {@code DoubleSet(0.5, 1)}. Not for programs
 * to call.
 */
public final class JsonObjects {
    private final String text;
    private int at;

    private JsonObjects(String text) {
        this.text = text;
    }

    /** No constructor runs. */
    public static Object create(Class<?> type, String json) {
        JsonObjects reader = new JsonObjects(json);
        try {
            Object value = reader.value(type);
            reader.expect('\0');
            return value;
        } catch (ReflectiveOperationException failure) {
            throw new IllegalArgumentException("cannot fill " + type.getName() + " from JSON", failure);
        }
    }

    private char next() {
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
        return at < text.length() ? text.charAt(at) : '\0';
    }

    private boolean takes(char wanted) {
        if (next() != wanted) {
            return false;
        }
        at++;
        return true;
    }

    private void expect(char wanted) {
        if (!takes(wanted)) {
            throw malformed();
        }
    }

    private IllegalArgumentException malformed() {
        return new IllegalArgumentException("malformed JSON at character " + at + ": " + text);
    }

    private Object value(Class<?> type) throws ReflectiveOperationException {
        if (takes('{')) {
            return object(type);
        }
        if (takes('[')) {
            return array(type.getComponentType());
        }
        if (next() == '"' || next() == '\'') {
            return string();
        }
        String word = word();
        return literal(type, takes('(') ? choice(word) : word);
    }

    private Object object(Class<?> type) throws ReflectiveOperationException {
        Object object = Hooks.allocate(type);
        for (boolean isFirst = true; !takes('}'); isFirst = false) {
            if (!isFirst) {
                expect(',');
            }
            Field field = field(type, string());
            expect(':');
            field.setAccessible(true);
            field.set(object, value(field.getType()));
        }
        return object;
    }

    private static Field field(Class<?> type, String name) throws NoSuchFieldException {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    return field;
                }
            }
        }
        throw new NoSuchFieldException(name);
    }

    private Object array(Class<?> element) throws ReflectiveOperationException {
        if (element == null) {
            throw malformed();
        }
        List<Object> values = new ArrayList<>();
        while (!takes(']')) {
            if (!values.isEmpty()) {
                expect(',');
            }
            values.add(value(element));
        }
        Object array = Array.newInstance(element, values.size());
        for (int i = 0; i < values.size(); i++) {
            Array.set(array, i, values.get(i));
        }
        return array;
    }

    private String string() {
        char quote = next();
        if (!takes('"')) {
            expect('\'');
        }
        StringBuilder content = new StringBuilder();
        for (char character = take(); character != quote; character = take()) {
            content.append(character == '\\' ? escaped() : character);
        }
        return content.toString();
    }

    private char take() {
        if (at == text.length()) {
            throw malformed();
        }
        return text.charAt(at++);
    }

    private char escaped() {
        char letter = take();
        if (letter == 'u') {
            return (char) Integer.parseInt(new String(new char[] {take(), take(), take(), take()}), 16);
        }
        int known = "bfnrt".indexOf(letter);
        return known < 0 ? letter : "\b\f\n\r\t".charAt(known);
    }

    private String word() {
        next();
        int start = at;
        while (at < text.length() && text.charAt(at) > ' ' && ",()]}".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        if (at == start) {
            throw malformed();
        }
        return text.substring(start, at);
    }

    private String choice(String generator) {
        List<String> arguments = new ArrayList<>();
        while (!takes(')')) {
            if (!arguments.isEmpty()) {
                expect(',');
            }
            arguments.add(word());
        }
        if (generator.equals("TrueFalse")) {
            return String.valueOf(Hooks.choose(2, generator) == 1);
        }
        if (generator.equals("IntInterval") && arguments.size() == 2) {
            int low = Integer.parseInt(arguments.get(0));
            return String.valueOf(Generators.interval(low, Integer.parseInt(arguments.get(1)), 1, generator));
        }
        if ((generator.equals("IntSet") || generator.equals("DoubleSet")) && !arguments.isEmpty()) {
            return arguments.get(Generators.index(arguments.size(), generator));
        }
        throw malformed();
    }

    private Object literal(Class<?> type, String word) {
        if (word.equals("null")) {
            return null;
        } else if (word.equals("true") || word.equals("false")) {
            return Boolean.valueOf(word);
        } else if (type == byte.class || type == Byte.class) {
            return Byte.valueOf(word);
        } else if (type == short.class || type == Short.class) {
            return Short.valueOf(word);
        } else if (type == int.class || type == Integer.class) {
            return Integer.valueOf(word);
        } else if (type == long.class || type == Long.class) {
            return Long.valueOf(word);
        } else if (type == float.class || type == Float.class) {
            return Float.valueOf(word);
        }
        return Double.valueOf(word);
    }
}
