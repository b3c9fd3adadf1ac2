// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The box is shared inside a library operation that runs as one step.
import java.util.concurrent.ConcurrentHashMap;

public class EscapeThroughConcurrentMap {
    static class Box {
        int value;
    }

    static final ConcurrentHashMap<Integer, Box> map = new ConcurrentHashMap<>();

    public static void main(String[] args) {
        Thread reader = new Thread(() -> {
            Box seen = map.get(1);
            assert seen == null || seen.value == 0;
        });
        reader.start();
        Box box = new Box();
        map.put(1, box);
        box.value = 1;
        box.value = 0;
    }
}
