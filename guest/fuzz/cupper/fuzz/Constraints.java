package cupper.fuzz;

import com.code_intelligence.jazzer.mutation.annotation.DoubleInRange;
import com.code_intelligence.jazzer.mutation.annotation.FloatInRange;
import com.code_intelligence.jazzer.mutation.annotation.InRange;
import com.code_intelligence.jazzer.mutation.annotation.WithLength;
import com.code_intelligence.jazzer.mutation.annotation.WithSize;
import com.code_intelligence.jazzer.mutation.annotation.WithUtf8Length;
import com.code_intelligence.jazzer.mutation.utils.PropertyConstraint;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What Jazzer's annotations promise a target of its parameters. Arguments that break a promise are never passed. */
final class Constraints {
    private static final String PACKAGE = "com.code_intelligence.jazzer.mutation.annotation.";

    private interface Rule {
        boolean admits(Object value) throws IllegalAccessException;
    }

    private final List<Rule> parameters = new ArrayList<>();
    private final Map<Class<?>, List<Rule>> ofClasses = new HashMap<>(); // a record may hold itself

    /** How many annotations there are that rule something out. */
    int count;

    /** The greatest of the least lengths. */
    int leastSize;

    Constraints(Executable target) throws Refusal, ReflectiveOperationException {
        for (AnnotatedType type : target.getAnnotatedParameterTypes()) parameters.add(ruleOf(type));
    }

    boolean admit(Object[] values) throws IllegalAccessException {
        for (int i = 0; count > 0 && i < values.length; i++) {
            if (!parameters.get(i).admits(values[i])) return false;
        }
        return true;
    }

    private static Rule all(List<Rule> rules) {
        return value -> {
            for (Rule rule : rules) {
                if (value != null && !rule.admits(value)) return false;
            }
            return true;
        };
    }

    private Rule ruleOf(AnnotatedType type) throws Refusal, ReflectiveOperationException {
        List<Rule> rules = new ArrayList<>();
        addOwn(type, rules);
        int before = count;
        if (type instanceof AnnotatedArrayType) {
            AnnotatedType element = ((AnnotatedArrayType) type).getAnnotatedGenericComponentType();
            Rule rule = ruleOf(element);
            if (count > before || !rawOf(element).isPrimitive()) rules.add(array -> admitsEach(rule, array));
            return all(rules);
        }
        Class<?> raw = rawOf(type);
        List<Rule> members = new ArrayList<>();
        if (type instanceof AnnotatedParameterizedType) {
            for (AnnotatedType each : ((AnnotatedParameterizedType) type).getAnnotatedActualTypeArguments()) {
                members.add(ruleOf(each));
            }
        }
        if (members.size() == 2 && Map.class.isAssignableFrom(raw)) {
            rules.add(map -> admitsEach(members.get(0), ((Map<?, ?>) map).keySet().toArray()));
            rules.add(map -> admitsEach(members.get(1), ((Map<?, ?>) map).values().toArray()));
        } else if (members.size() == 1 && Collection.class.isAssignableFrom(raw)) {
            rules.add(collection -> admitsEach(members.get(0), ((Collection<?>) collection).toArray()));
        } else if (members.size() == 1 && raw == Optional.class) {
            rules.add(optional -> members.get(0).admits(((Optional<?>) optional).orElse(null)));
        } else if (count > before) {
            throw Refusal.unsupported("Jazzer's annotations on the type arguments of " + raw.getName());
        } else if (raw.getClassLoader() != null) {
            rules.add(all(rulesOfClass(raw)));
        }
        return all(rules);
    }

    private static Class<?> rawOf(AnnotatedType type) {
        if (type.getType() instanceof Class) return (Class<?>) type.getType();
        boolean isParameterized = type.getType() instanceof ParameterizedType;
        return isParameterized ? (Class<?>) ((ParameterizedType) type.getType()).getRawType() : Object.class;
    }

    private static boolean admitsEach(Rule rule, Object array) throws IllegalAccessException {
        for (int i = 0; i < Array.getLength(array); i++) {
            if (!rule.admits(Array.get(array, i))) return false;
        }
        return true;
    }

    static boolean isRecord(Class<?> type) {
        return type.getSuperclass() != null && type.getSuperclass().getName().equals("java.lang.Record");
    }

    /** Only a record shows afterwards what it was made from. */
    private List<Rule> rulesOfClass(Class<?> type) throws Refusal, ReflectiveOperationException {
        if (ofClasses.containsKey(type)) return ofClasses.get(type);
        List<Rule> rules = new ArrayList<>();
        ofClasses.put(type, rules);
        if (isRecord(type)) {
            for (Field field : type.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers())) continue;
                Rule rule = ruleOf(field.getAnnotatedType());
                field.setAccessible(true);
                rules.add(record -> rule.admits(field.get(record)));
            }
            return rules;
        }
        List<Executable> makers = new ArrayList<>(Arrays.asList(type.getDeclaredConstructors()));
        for (Executable method : type.getMethods()) {
            if (method.getName().startsWith("set")) makers.add(method);
        }
        int before = count;
        for (Executable maker : makers) {
            for (AnnotatedType parameter : maker.getAnnotatedParameterTypes()) ruleOf(parameter);
        }
        if (count > before) throw Refusal.unsupported("Jazzer's annotations within " + type.getName() + ", no record");
        return rules;
    }

    private void addOwn(AnnotatedType type, List<Rule> rules) throws Refusal, ReflectiveOperationException {
        for (Annotation annotation : type.getAnnotations()) {
            Class<?> kind = annotation.annotationType();
            if (!kind.getName().startsWith(PACKAGE) || kind.getSimpleName().equals("NotNull")) continue;
            rules.add(ruleOf(annotation));
            count++;
            if (PropertyConstraint.RECURSIVE.equals(kind.getMethod("constraint").invoke(annotation))) {
                throw Refusal.unsupported("Jazzer's @" + kind.getSimpleName() + " as a recursive constraint");
            }
        }
    }

    private Rule ruleOf(Annotation annotation) throws Refusal {
        String name = annotation.annotationType().getSimpleName();
        switch (name) {
            case "InRange": return whole(((InRange) annotation).min(), ((InRange) annotation).max());
            case "FloatInRange":
                FloatInRange floats = (FloatInRange) annotation;
                return real(floats.min(), floats.max(), floats.allowNaN());
            case "DoubleInRange":
                DoubleInRange doubles = (DoubleInRange) annotation;
                return real(doubles.min(), doubles.max(), doubles.allowNaN());
            case "Finite": return real(-Double.MAX_VALUE, Double.MAX_VALUE, false);
            case "Positive": return either(whole(1, Long.MAX_VALUE), real(Double.MIN_VALUE, 1 / 0d, false));
            case "NonNegative": return either(whole(0, Long.MAX_VALUE), real(0, 1 / 0d, false));
            case "Negative": return either(whole(Long.MIN_VALUE, -1), real(-1 / 0d, -Double.MIN_VALUE, false));
            case "NonPositive": return either(whole(Long.MIN_VALUE, 0), real(-1 / 0d, 0, false));
            case "WithLength": return sized(((WithLength) annotation).min(), ((WithLength) annotation).max());
            case "WithSize": return sized(((WithSize) annotation).min(), ((WithSize) annotation).max());
            case "WithUtf8Length":
                return sized(((WithUtf8Length) annotation).min(), ((WithUtf8Length) annotation).max());
            case "Ascii": return text -> ((String) text).chars().allMatch(character -> character < 0x80);
            default: throw Refusal.unsupported("Jazzer's @" + name);
        }
    }

    private static Rule either(Rule whole, Rule real) {
        return value -> (value instanceof Float || value instanceof Double ? real : whole).admits(value);
    }

    private static Rule whole(long min, long max) {
        return value -> {
            long number = value instanceof Character ? (Character) value : ((Number) value).longValue();
            return number >= min && number <= max;
        };
    }

    private static Rule real(double min, double max, boolean allowsNaN) {
        return value -> {
            double number = ((Number) value).doubleValue();
            return number >= min && number <= max || allowsNaN && Double.isNaN(number);
        };
    }

    private Rule sized(int min, int max) {
        leastSize = Math.max(leastSize, min);
        return value -> {
            int size = value instanceof String ? ((String) value).getBytes(StandardCharsets.UTF_8).length
                    : value instanceof Collection ? ((Collection<?>) value).size()
                    : value instanceof Map ? ((Map<?, ?>) value).size() : Array.getLength(value);
            return size >= min && size <= max;
        };
    }
}
