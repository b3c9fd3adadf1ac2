import java.util.*;
public class SharedList {
    public static void main(String[] a) throws Exception {
        List<Integer> list = new ArrayList<>();
        Thread t = new Thread(() -> list.add(1));
        t.start();
        list.add(2);
        t.join();
        assert list.size() == 2;
    }
}
