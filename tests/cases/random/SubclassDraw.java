// mode: check
// expect: incomplete a random value in SubclassDraw.main
import java.util.*;

/** A subclass is seeded by its constructor, which is no seed of the program. */
public class SubclassDraw {
    public static void main(String[] args) {
        assert new Random() {}.nextLong() != 5;
    }
}
