// mode: check
// expect: exception java.lang.AssertionError
// Two paths meet in states that differ only in a dead local, and the one that keeps the referent comes first.
import java.lang.ref.WeakReference;

public class StateKeepsDeadLocal {
    public static void main(String[] args) throws Exception {
        new Thread(() -> {}).start();
        Object kept = new Object();
        WeakReference<Object> reference = new WeakReference<>(kept);
        if (new java.util.Random().nextBoolean()) kept = null;
        Thread.yield();
        assert reference.get() != null;
    }
}
