// mode: infer
// pure: count has last label value names
// impure: add drop restock rename retire
// A class that keeps its state in collections, and values that are made anew by each call.
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

public class Inventory {
    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private final Set<String> retired = new HashSet<>();

    void add(String name, int count) {
        if (count < 0) throw new IllegalArgumentException("a count of " + count);
        names.add(name);
        counts.put(name, count);
    }

    String drop(int index) {
        return names.remove(index);
    }

    void rename(int index, String name) {
        names.set(index, name);
    }

    void restock(String name, int more) {
        counts.merge(name, more, Integer::sum);
    }

    boolean retire(String name) {
        counts.remove(name);
        return retired.add(name);
    }

    int count(String name) {
        return counts.getOrDefault(name, 0);
    }

    boolean has(String name) {
        return counts.containsKey(name) && !retired.contains(name);
    }

    Optional<String> last() {
        return names.isEmpty() ? Optional.empty() : Optional.ofNullable(names.get(names.size() - 1));
    }

    List<String> names() {
        return Collections.unmodifiableList(new ArrayList<>(names));
    }

    String label(String name) {
        return new StringBuilder().append(name).append(" x").append(count(name)).toString();
    }

    BigDecimal value(String name, BigDecimal price) {
        return price.multiply(BigDecimal.valueOf(count(name)));
    }

    public static void main(String[] args) {
        Inventory inventory = new Inventory();
        inventory.last();
        inventory.add("nut", 2);
        inventory.add("bolt", 3);
        inventory.restock("nut", 1);
        inventory.restock("screw", 1);
        inventory.rename(0, "wing nut");
        inventory.has("nut");
        inventory.has("nail");
        inventory.retire("bolt");
        inventory.has("bolt");
        inventory.last();
        inventory.names();
        inventory.label("nut");
        inventory.value("nut", BigDecimal.TEN);
        inventory.drop(0);
    }
}
