// mode: check
// expect: deadlock
// If the two objects fall into one bucket, one run in sixteen, the sets give them in opposite orders.
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;

public class LockOrderFromHashSet {
    static void both(Object one, Object two) {
        Iterator<Object> order = new HashSet<>(List.of(one, two)).iterator();
        synchronized (order.next()) {
            synchronized (order.next()) {}
        }
    }

    public static void main(String[] args) {
        Object left = new Object(), right = new Object();
        new Thread(() -> both(left, right)).start();
        both(right, left);
    }
}
