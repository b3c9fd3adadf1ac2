// mode: check
// expect: exception java.lang.AssertionError
// Set.of gives two keys in either order.
import java.util.Set;

public class PairBeginsWithFirst {
    public static void main(String[] args) throws Exception {
        Object first = new Object(), second = new Object();
        assert Set.of(first, second).iterator().next() == second;
    }
}
