package cupper.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The choice generators that a configuration names with {@code KEY.class}. Not for programs to call. */
public final class Generators {
    private Generators() {}

    /** One of {@code count} alternatives. A single one needs no choice. */
    public static int index(long count, String reason) {
        if (count > Integer.MAX_VALUE) {
            Hooks.unsupported("a choice among more than 2147483647 values");
            return Hooks.choose(Integer.MAX_VALUE, reason);
        }
        return count <= 1 ? 0 : Hooks.choose((int) count, reason);
    }

    /** Every {@code delta}-th value between two bounds, downwards when delta is negative. */
    public static int interval(int oneBound, int otherBound, int delta, String reason) {
        long low = oneBound < otherBound ? oneBound : otherBound;
        long high = oneBound < otherBound ? otherBound : oneBound;
        long steps = index((high - low) / (delta < 0 ? -(long) delta : delta) + 1, reason);
        return (int) ((delta > 0 ? low : high) + steps * delta);
    }

    public static int namedInt(String key) {
        String generator = generator(key);
        switch (generator) {
        case "IntIntervalGenerator":
            int delta = (int) integer(key, "delta", "1");
            if (delta == 0) {
                Hooks.unsupported(key + ".delta = 0");
            }
            return interval((int) integer(key, "min", "0"), (int) integer(key, "max", "0"), delta, key);
        case "IntChoiceFromList":
        case "IntChoiceFromSet":
            return (int) integer(key + ".values", listed(key, generator.endsWith("Set")));
        case "RandomIntIntervalGenerator":
            return sample(key);
        default:
            Hooks.unsupported("the int generator " + key + ".class = " + generator);
            return 0;
        }
    }

    public static double namedDouble(String key) {
        String generator = generator(key);
        switch (generator) {
        case "DoubleThresholdGenerator":
            String name = key + new String[] {".low", ".threshold", ".high"}[index(3, key)];
            return real(name, setting(name, "0"));
        case "DoubleChoiceFromList":
        case "DoubleChoiceFromSet":
            return real(key + ".values", listed(key, generator.endsWith("Set")));
        default:
            Hooks.unsupported("the double generator " + key + ".class = " + generator);
            return 0;
        }
    }

    private static int sample(String key) {
        int low = (int) integer(key, "min", "0");
        int range = (int) integer(key, "max", "0") - low;
        Random random = new Random(integer(key, "seed", "1"));
        int value = low;
        for (int draws = index(integer(key, "n", "1"), key); draws >= 0 && range > 0; draws--) {
            value = low + random.nextInt(range);
        }
        return value;
    }

    private static String generator(String key) {
        String name = setting(key + ".class", "(not set)");
        boolean builtIn = name.startsWith(".vm.choice.") || name.startsWith("gov.nasa.jpf.vm.choice.");
        return builtIn ? name.substring(name.lastIndexOf('.') + 1) : name;
    }

    private static String listed(String key, boolean distinct) {
        List<String> values = new ArrayList<>();
        for (String word : setting(key + ".values", "").replace(';', ',').split(",")) {
            String value = word.trim();
            if (!value.isEmpty() && !(distinct && values.contains(value))) {
                values.add(value);
            }
        }
        if (values.isEmpty()) {
            Hooks.unsupported("a list generator without " + key + ".values");
        }
        return values.get(index(values.size(), key));
    }

    private static String setting(String key, String fallback) {
        String value = Hooks.setting(key);
        return value == null ? fallback : value;
    }

    private static long integer(String key, String part, String fallback) {
        String name = key + "." + part;
        return integer(name, setting(name, fallback));
    }

    private static long integer(String key, String text) {
        try {
            return text.equals("MAX") ? Integer.MAX_VALUE : Long.parseLong(text);
        } catch (NumberFormatException notALiteral) {
            Hooks.unsupported(key + " holds \"" + text + "\", which is not an integer literal");
            return 0;
        }
    }

    private static double real(String key, String text) {
        try {
            return Double.parseDouble(text);
        } catch (NumberFormatException notALiteral) {
            Hooks.unsupported(key + " holds \"" + text + "\", which is not a number literal");
            return 0;
        }
    }

    /** The value with each possible set of {@code flips} among its lowest {@code width} bits inverted. */
    public static long flipBits(long value, int flips, int width) {
        if (flips < 0 || flips > 7 || flips > width || width > Long.SIZE) {
            throw new IllegalArgumentException("cannot flip " + flips + " of " + width + " bits");
        }
        long rank = index(subsets(width, flips), "getBitFlip");
        long flipped = value;
        int left = flips;
        for (int bit = width - 1; left > 0; bit--) {
            long withoutBit = subsets(bit, left);
            if (rank >= withoutBit) {
                flipped ^= 1L << bit;
                rank -= withoutBit;
                left--;
            }
        }
        return flipped;
    }

    private static long subsets(int size, int members) {
        long count = 1;
        for (int i = 0; i < members; i++) {
            count = count * (size - i) / (i + 1);
        }
        return count;
    }
}
