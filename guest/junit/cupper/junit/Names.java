package cupper.junit;

import java.util.HashMap;
import java.util.Map;

/** Tells tests with one name apart, by a number from the second on. */
final class Names {
    private final Map<String, Integer> counts = new HashMap<>();

    String next(String name) {
        return numbered(name, counts.merge(name, 1, Integer::sum));
    }

    static String numbered(String name, int number) {
        return number == 1 ? name : name + " (" + number + ")";
    }
}
