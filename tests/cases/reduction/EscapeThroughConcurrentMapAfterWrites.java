// mode: check
// grade: basic
// expect: ok
// The twin of EscapeThroughConcurrentMap. The box is put in the map only after its last write.
import java.util.concurrent.ConcurrentHashMap;

public class EscapeThroughConcurrentMapAfterWrites {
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
        box.value = 1;
        box.value = 0;
        map.put(1, box);
    }
}
