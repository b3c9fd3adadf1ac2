import java.io.FileInputStream;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.function.IntBinaryOperator;
import java.util.zip.*;

/** Random functions of two bytes, with outcomes from 0 to 7 of which some are rare and some impossible. */
public class Outcomes {
    static IntBinaryOperator index(Random random, int size) {
        int stride = 1 + size / 200, start = random.nextInt(size);
        return switch (random.nextInt(3)) {
            case 0 -> (a, b) -> a * stride;
            case 1 -> (a, b) -> start + (byte) b;
            default -> (a, b) -> (a << 8 | b) - start / 4;
        };
    }

    static IntBinaryOperator table(Random random, boolean writes) {
        int size = new int[] {300, 9000, 40000}[random.nextInt(3)], run = random.nextBoolean() ? 3 : size / 5;
        IntBinaryOperator index = index(random, size);
        short[] numbers = new short[size];
        for (int i = 0; i < size; i++) numbers[i] = (short) (i / run % 2);
        int marked = 0;
        for (int mark = 2; mark < 7; mark++) {
            marked = Math.floorMod(index.applyAsInt(random.nextInt(256), random.nextInt(256)) + mark % 2, size);
            numbers[marked] = (short) -mark;
        }
        int watched = marked;
        Object[] objects = new Object[size];
        objects[watched] = "";
        return (a, b) -> {
            int place = index.applyAsInt(a, b);
            if (place < 0 || place >= size) return 7;
            if (!writes) return objects[place] != null ? 6 : Math.abs(numbers[place]);
            if (Math.abs(place - watched) > 40) return 7;
            short before = numbers[place];
            numbers[place] = (short) (a % 3);
            int outcome = Math.abs(numbers[watched]);
            numbers[place] = before;
            return outcome;
        };
    }

    static String interned(int... bytes) {
        byte[] text = new byte[bytes.length];
        for (int i = 0; i < text.length; i++) text[i] = (byte) bytes[i];
        return new String(text, StandardCharsets.ISO_8859_1).intern();
    }

    static IntBinaryOperator intern(Random random) {
        int mask = random.nextInt(256) | 0x6e;
        return (a, b) -> {
            String text = interned(a & mask, b);
            if (text == "no") return 1;
            if ("on" == text) return 2;
            if (text.equals("\u00e9!")) return 3;
            if (text == interned(b, a)) return text.intern() == text ? 4 : 5;
            return text == new String(text) || text == "n" ? 6 : 0;
        };
    }

    static IntBinaryOperator predicates(Random random) {
        int factor = 1 + random.nextInt(20), start = random.nextInt(1 << 16) - 40000;
        return (a, b) -> {
            int number = (a << 8 | b) * factor + start;
            if (!Character.isValidCodePoint(number)) return number < 0 ? 0 : 1;
            if (Character.isISOControl(number)) return Modifier.isStatic(number) ? 2 : 3;
            if (Character.isSurrogatePair((char) number, (char) (0xdbff + b))) return 4;
            if (Character.isSupplementaryCodePoint(number)) return Character.isBmpCodePoint(number) ? 5 : 6;
            return 7;
        };
    }

    static IntBinaryOperator checksum(Random random) {
        Checksum sum = random.nextBoolean() ? new CRC32() : new Adler32();
        byte[] data = new byte[2 + random.nextInt(20)];
        random.nextBytes(data);
        IntBinaryOperator of = (a, b) -> {
            sum.reset();
            sum.update(a);
            data[1] = (byte) b;
            sum.update(data, 1, data.length - 1);
            return (int) sum.getValue();
        };
        int[] wanted = new int[7];
        for (int i = 0; i < 7; i++) wanted[i] = of.applyAsInt(random.nextInt(256), random.nextInt(256)) ^ i % 2 << 30;
        return (a, b) -> {
            int value = of.applyAsInt(a, b), outcome = 0;
            while (outcome < 7 && value != wanted[outcome]) outcome++;
            return outcome;
        };
    }

    static IntBinaryOperator function(String name) {
        Random random = new Random(name.hashCode() * 0x9e3779b97f4a7c15L);
        return switch (name.substring(0, name.indexOf('-'))) {
            case "read" -> table(random, false);
            case "write" -> table(random, true);
            case "intern" -> intern(random);
            case "predicates" -> predicates(random);
            default -> checksum(random);
        };
    }

    /** Prints the outcomes that each named function has. */
    static class All {
        public static void main(String[] names) {
            for (String name : names) {
                IntBinaryOperator function = function(name);
                BitSet outcomes = new BitSet();
                for (int i = 0; i < 1 << 16; i++) outcomes.set(function.applyAsInt(i >> 8, i & 255));
                System.out.println(outcomes);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        IntBinaryOperator function = function(args[0]);
        FileInputStream in = new FileInputStream(args[1]);
        switch (function.applyAsInt(in.read(), in.read())) {
            case 0: throw new Error("0");
            case 1: throw new Error("1");
            case 2: throw new Error("2");
            case 3: throw new Error("3");
            case 4: throw new Error("4");
            case 5: throw new Error("5");
            case 6: throw new Error("6");
            default: throw new Error("7");
        }
    }
}
