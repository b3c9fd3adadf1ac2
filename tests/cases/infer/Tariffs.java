// mode: infer
// options: --include Tariffs
// covers: withCap scaled parsed
// What a caller must ensure beside what no test tried, copies of a value, and calls whose exceptions pass through.
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

public class Tariffs {
    private final int base, perUnit, cap, floor;
    private final BigDecimal rate;

    Tariffs(int base, int perUnit, int cap, int floor, BigDecimal rate) {
        this.base = base;
        this.perUnit = perUnit;
        this.cap = cap;
        this.floor = floor;
        this.rate = rate;
    }

    Tariffs withCap(int cap) {
        return cap == this.cap ? this : new Tariffs(base, perUnit, cap, floor, rate);
    }

    static Tariffs flat(int price) {
        return new Tariffs(price, 0, price, price, BigDecimal.ONE);
    }

    static int discount(int count) {
        return count < 10 ? 0 : count / 10;
    }

    static int width(String label, int margin) {
        if (margin < 0) throw new IllegalArgumentException();
        return margin > 80 ? 80 : label.length() + margin;
    }

    static int checked(String label) {
        if (label == null) throw new IllegalArgumentException();
        return label.length();
    }

    static BigDecimal scaled(BigDecimal amount, int places, RoundingMode mode) {
        return amount == null ? null : amount.setScale(places & 7, mode);
    }

    static int parsed(String digits) {
        try {
            return Integer.parseInt(digits);
        } catch (NumberFormatException refused) {
            return -1;
        }
    }

    enum Band {
        LOW {
            @Override
            boolean holds(int count) {
                return count < 5;
            }
        };

        abstract boolean holds(int count);
    }

    static int lowest(int count) {
        return Band.LOW.holds(count) ? 1 : 2;
    }

    static int sign(BigDecimal amount, BigDecimal surcharge) {
        BigDecimal total = amount.add(surcharge).stripTrailingZeros();
        return total.signum() < 0 ? total.scale() : total.precision() + total.scale();
    }

    static <T extends Comparable<T>> T first(List<? extends T> items) {
        return items.get(0);
    }

    static boolean areEqual(Integer one, Integer other) {
        return one.intValue() == other.intValue();
    }

    @Override
    public String toString() {
        return "from " + floor;
    }

    public static void main(String[] args) {
        flat(5).withCap(9).withCap(9).toString();
        discount(3);
        lowest(3);
        width("a", 2);
        checked("a");
        scaled(null, 0, null);
        scaled(BigDecimal.ONE, 2, RoundingMode.UP);
        parsed("1");
        parsed("x");
        sign(BigDecimal.ONE, BigDecimal.TEN);
        sign(BigDecimal.ONE, BigDecimal.TEN.negate());
        first(List.of(1));
        areEqual(1, 1);
        List<Runnable> refused = List.of(() -> checked(null), () -> scaled(BigDecimal.ONE, 2, null),
                () -> scaled(new BigDecimal("0.5"), 0, RoundingMode.UNNECESSARY));
        for (Runnable call : refused) {
            try {
                call.run();
            } catch (RuntimeException expected) {
                continue;
            }
            throw new AssertionError();
        }
    }
}
