import java.util.*;
public class Garbage {
    public static void main(String[] a) throws Exception {
        List<Object> list = new ArrayList<>();
        Thread t = new Thread(() -> {
            for (int i = 0; i < 40; i++) new byte[1 << 20].clone();
            System.gc();
            list.add("late");
        });
        t.start();
        for (int i = 0; i < 3; i++) { new Object().toString(); System.gc(); }
        t.join();
        assert list.isEmpty();
    }
}
