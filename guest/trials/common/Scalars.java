package cupper.trials;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Draws numbers, texts and other plain values: mostly small ones, and those at or next to a literal. */
final class Scalars {
    private static final long[] EDGES = {Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE};
    private static final double[] REAL_EDGES = {
            Double.NaN, -0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 1e30, -1e30, 1e-30};
    private static final String LETTERS = "abcxyzABZ0019-.+_ =,\n\t\u00e9";
    private static final List<Locale> LOCALES =
            Arrays.asList(Locale.ROOT, Locale.US, Locale.GERMANY, Locale.FRANCE, Locale.JAPAN);
    private static final int LONGEST_LITERAL = 200;

    /** The classes that a contract names. */
    final List<Class<?>> classes = new ArrayList<>();

    private final Random random;
    private final List<Number> numbers = new ArrayList<>();
    private final List<String> texts = new ArrayList<>();

    Scalars(Random random) {
        this.random = random;
    }

    /** The literals are drawn about as often as those of any other call. */
    void learn(List<Object> literals) {
        List<Number> newNumbers = new ArrayList<>();
        List<String> newTexts = new ArrayList<>();
        for (Object literal : literals) {
            if (literal instanceof Number || literal instanceof Character) newNumbers.add(Types.number(literal));
            if (literal instanceof String && ((String) literal).length() <= LONGEST_LITERAL)
                newTexts.add((String) literal);
            if (literal instanceof Class && !classes.contains(literal)) classes.add((Class<?>) literal);
        }
        for (int i = 0; !newNumbers.isEmpty() && i < Math.max(32, newNumbers.size()); i++)
            numbers.add(newNumbers.get(i % newNumbers.size()));
        for (int i = 0; !newTexts.isEmpty() && i < Math.max(32, newTexts.size()); i++)
            texts.add(newTexts.get(i % newTexts.size()));
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    static boolean makes(Class<?> type) {
        return Types.unboxed(type).isPrimitive() || type == String.class || type == BigDecimal.class
                || type == BigInteger.class || type == Locale.class || type == Class.class;
    }

    Object make(Class<?> wanted) {
        Class<?> type = Types.unboxed(wanted);
        if (type == boolean.class) return random.nextBoolean();
        if (type == char.class) return letter();
        if (Types.isReal(type)) return Types.cast(real(), type);
        if (type.isPrimitive()) return Types.cast(integer(type == long.class), type);
        if (type == String.class) return text().intern();
        if (type == BigInteger.class) return BigInteger.valueOf(integer(true));
        if (type == BigDecimal.class) return decimal();
        if (type == Locale.class) return pick(LOCALES);
        return !classes.isEmpty() && chance(50) ? pick(classes)
                                                : pick(Arrays.asList(String.class, Integer.class, Object.class));
    }

    private long integer(boolean isLong) {
        int kind = random.nextInt(100);
        if (kind < 30) return random.nextInt(4);
        if (kind < 50) return random.nextInt(17) - 4;
        if (kind < 80 && !numbers.isEmpty())
            return pick(numbers).longValue() + (chance(50) ? 0 : random.nextInt(3) - 1);
        if (kind < 94) return random.nextInt(chance(50) ? 140 : 1200) - 20;
        if (kind < 99 || !isLong) {
            long edge = EDGES[random.nextInt(isLong ? EDGES.length : 2)];
            return edge - (chance(75) ? 0 : Long.signum(edge));
        }
        return random.nextLong() >> random.nextInt(40);
    }

    private double real() {
        if (chance(6)) return REAL_EDGES[random.nextInt(REAL_EDGES.length)];
        if (chance(25) && !numbers.isEmpty()) return pick(numbers).doubleValue();
        return integer(false) / (chance(40) ? 1.0 : chance(50) ? 4.0 : 1000.0);
    }

    private BigDecimal decimal() {
        BigDecimal whole = BigDecimal.valueOf(integer(true));
        if (chance(40)) return whole.setScale(chance(50) ? 0 : random.nextInt(4));
        return whole.scaleByPowerOfTen(chance(10) ? 1 + random.nextInt(2) : -random.nextInt(6));
    }

    private char letter() {
        if (chance(25) && !numbers.isEmpty())
            return (char) (pick(numbers).intValue() + (chance(70) ? 0 : random.nextInt(3) - 1));
        return chance(80) ? LETTERS.charAt(random.nextInt(LETTERS.length())) : (char) random.nextInt(128);
    }

    private String text() {
        if (chance(45) && !texts.isEmpty()) return chance(60) ? pick(texts) : edited(pick(texts));
        StringBuilder text = new StringBuilder();
        boolean isWord = chance(50);
        for (int length = chance(10) ? 0 : 1 + random.nextInt(chance(80) ? 3 : 12); length > 0; length--) {
            text.append(isWord ? (char) ('a' + random.nextInt(3)) : letter());
        }
        return text.toString();
    }

    private String edited(String text) {
        int at = random.nextInt(text.length() + 1);
        String rest = text.substring(Math.min(at + 1, text.length()));
        switch (random.nextInt(7)) {
            case 0: return text.substring(0, at) + rest;
            case 1: return text.substring(0, at) + letter() + rest;
            case 2: return text.substring(0, at) + letter() + text.substring(at);
            case 3: return text + text();
            case 4: return text() + text;
            case 5: return chance(50) ? text.toUpperCase(Locale.ROOT) : text.toLowerCase(Locale.ROOT);
            default: return text.substring(0, at);
        }
    }

    /** Another value of its class, and often a near one. */
    Object varied(Object value) {
        if (value instanceof Enum) return pick(Arrays.asList(((Enum<?>) value).getDeclaringClass().getEnumConstants()));
        if (value instanceof Boolean) return !(Boolean) value;
        if (chance(40)) return make(value.getClass());
        if (value instanceof String) return edited((String) value).intern();
        if (value instanceof BigDecimal) {
            BigDecimal number = (BigDecimal) value;
            return chance(30)    ? number.negate()
                    : chance(40) ? number.setScale(number.scale() + 1)
                                 : number.add(number.ulp());
        }
        Class<?> type = Types.unboxed(value.getClass());
        if (!Types.isNumber(type)) return make(value.getClass());
        int step = chance(50) ? 1 : -1;
        if (Types.isReal(type))
            return Types.cast(((Number) value).doubleValue() + step * (chance(50) ? 1 : 0.005), type);
        long number = Types.number(value).longValue();
        return Types.cast(chance(80) ? number + step : -number, type);
    }
}
