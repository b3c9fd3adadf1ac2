import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** Its tests try neither an empty item nor a large count. Only the first is a caller's mistake. */
public class Order {
    private final List<String> items = new ArrayList<>();

    void add(String item) {
        if (item.isEmpty()) {
            throw new IllegalArgumentException("an item needs a name");
        }
        items.add(item);
    }

    static int discount(int count) {
        return count < 10 ? 0 : count / 10;
    }

    static BigDecimal share(BigDecimal total, int people) {
        return total.divide(BigDecimal.valueOf(people), 2, RoundingMode.DOWN);
    }

    public static void main(String[] args) {
        new Order().add("tea");
        assert discount(3) == 0;
        assert share(BigDecimal.TEN, 3).toString().equals("3.33");
        try {
            share(BigDecimal.TEN, 0);
            assert false;
        } catch (ArithmeticException expected) {
            // nobody pays
        }
    }
}
