import java.util.HashMap;
import java.util.Map;

public class Merge {
    static final Map<String, Integer> counts = new HashMap<>(Map.of("k", 0));

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(() -> counts.merge("k", 1, Integer::sum));
        other.start();
        counts.merge("k", 1, (sum, more) -> sum + more);
        other.join();
        if (counts.get("k") != 2) throw new AssertionError();
    }
}
