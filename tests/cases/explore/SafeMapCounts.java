// mode: explore
// input: file 3
// expect: ok
// Symbolic keys in a TreeMap and a HashSet.
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeMap;

public class SafeMapCounts {
    public static void main(String[] args) throws Exception {
        TreeMap<Integer, Integer> counts = new TreeMap<>();
        Set<Integer> seen = new HashSet<>();
        for (byte each : Files.readAllBytes(Path.of(args[0]))) {
            counts.merge(each & 3, 1, Integer::sum);
            seen.add(each & 3);
        }
        assert counts.size() == seen.size();
    }
}
