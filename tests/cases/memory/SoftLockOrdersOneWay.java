// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// Empty critical sections commute, but only one order brings the data along.
public class SoftLockOrdersOneWay {
    static int data;
    static boolean ready;
    static final Object lock = new Object();

    public static void main(String[] args) throws Exception {
        new Thread(() -> { data = 42; ready = true; synchronized (lock) {} }).start();
        new Thread(() -> { if (ready) { synchronized (lock) {} assert data == 42; } }).start();
    }
}
