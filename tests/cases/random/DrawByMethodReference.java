// mode: check
// expect: exception java.lang.AssertionError
// The draw is the program's although the library makes the call, so 7 can be drawn.
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

public class DrawByMethodReference {
    public static void main(String[] args) {
        List<Integer> values = new ArrayList<>(List.of(10));
        values.replaceAll(ThreadLocalRandom.current()::nextInt);
        assert values.get(0) != 7;
    }
}
