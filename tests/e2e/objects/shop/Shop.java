package shop;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Targets for --method whose parameters are objects. Most fail, with their own name, for one kind of argument. */
public class Shop {
    public enum Kind { FOOD, DRINK, GIFT }

    public record Line(Kind kind, int cents) {}

    sealed interface Price permits Fixed, Sum {}

    record Fixed(int cents) implements Price {}

    record Sum(Price left, Price right) implements Price {}

    record Link(int value, Link next) {}

    private record Secret(char letter) {}

    public interface Discount {
        int apply(int cents);
    }

    public static class Half implements Discount {
        public int apply(int cents) {
            return cents / 2;
        }
    }

    public static class Minus implements Discount {
        private final int amount;

        public Minus(int amount) {
            if (amount <= 0) throw new IllegalArgumentException();
            this.amount = amount;
        }

        public int apply(int cents) {
            return cents - amount;
        }
    }

    public static class Customer {
        public int age;
        private String name;

        public void setName(String name) {
            this.name = name;
        }
    }

    public static final class Box<T> {
        final T content;

        private Box(T content) {
            this.content = content;
        }

        public static <U> Box<U> of(U content) {
            return new Box<>(content);
        }
    }

    public static class Never {
        public Never(int any) {
            throw new IllegalStateException();
        }
    }

    public static class Broken {
        public Broken() {
            throw new IllegalStateException("broken");
        }
    }

    public class Drawer {
        final long coins;

        public Drawer(long coins) {
            this.coins = coins;
        }
    }

    public record Job(Runnable work) {}

    private final int rate;

    public Shop(int rate) {
        if (rate < 0) throw new IllegalArgumentException();
        this.rate = rate;
    }

    private static void failIf(boolean condition, String name) {
        if (condition) throw new IllegalStateException(name);
    }

    public void lines(List<Line> lines) {
        failIf(rate == 19 && lines.size() == 1 && lines.get(0).equals(new Line(Kind.GIFT, -7)), "lines");
    }

    public void itself(Shop other) {
        failIf(other == this && rate == 3, "itself");
    }

    static void sealed(Price price) {
        failIf(price.equals(new Sum(new Fixed(1), new Fixed(2))), "sealed");
    }

    static void chain(Link link) {
        failIf(link.equals(new Link(1, new Link(2, null))), "chain");
    }

    private static void secret(Secret[] secrets) {
        failIf(secrets.length == 1 && secrets[0].letter == '\\', "secret");
    }

    public static void subtype(Discount discount) {
        failIf(discount.apply(100) == 93, "subtype");
    }

    public static void bean(Customer customer) {
        failIf(customer.name.equals("\"") && customer.age == 42, "bean");
    }

    public static void generic(Box<Optional<Long>> box, Drawer drawer) {
        failIf(box.content.orElse(0L) == -5 && drawer.coins == 9, "generic");
    }

    public static void tables(Map<Kind, ? extends Character> map, Set<Boolean> set) {
        failIf(map.containsKey(Kind.DRINK) && map.get(Kind.DRINK) == 'x' && set.contains(true), "tables");
    }

    public static void streams(Stream<Short> shorts, IntStream ints) {
        failIf(shorts.anyMatch(each -> each == -2) && ints.sum() == 77, "streams");
    }

    public static void readers(InputStream bytes, BufferedReader text, CharSequence more) throws IOException {
        failIf(bytes.read() == 200 && text.read() == 'r' && more instanceof StringBuilder, "readers");
    }

    public static void numbers(BigInteger whole, BigDecimal part) {
        failIf(whole.intValue() == -12 && part.scale() == 2, "numbers");
    }

    public static void broken(Line line, List<Broken> list, int later) {}

    static void large(byte[] bytes, String text) {
        failIf(bytes.length > 20000 && bytes[20000] == -1, "large");
    }

    public static void seeded(Line line, InputStream rest) throws IOException {
        failIf(true, line + Arrays.toString(rest.readAllBytes()));
    }

    public int safe(Discount discount) {
        assert rate >= 0 && discount.apply(0) != 1;
        return rate;
    }

    static int length(Link link) {
        return link == null ? 0 : 1 + length(link.next);
    }

    public static void never(Never never) {}

    public static void jobs(int count, List<Job> jobs) {}
}
