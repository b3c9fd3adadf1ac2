// mode: explore
// input: stdin 1
// expect: exception java.lang.IllegalStateException
// Interned text has the identity hash of the literal.
import java.util.IdentityHashMap;
import java.util.Map;

public class InternedAsKey {
    public static void main(String[] args) throws Exception {
        Map<String, Integer> ranks = new IdentityHashMap<>(Map.of("q", 1));
        if (ranks.containsKey(String.valueOf((char) System.in.read()).intern())) throw new IllegalStateException();
    }
}
