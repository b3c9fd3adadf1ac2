// mode: check
// expect: incomplete a random value in MathRandom.main
import java.util.*;

/** The same for a generator that the JDK holds. */
public class MathRandom {
    public static void main(String[] args) {
        assert Math.random() > 1e-9;
    }
}
