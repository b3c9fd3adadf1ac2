// mode: check
// grade: basic
// expect: ok
// The twin of SleepSetKeepsLockOrders. No order gives the rejected value.
public class SleepSetKeepsLockOrdersCorrect {
    static final Object lock = new Object();
    static int last;

    static void sign(int name) {
        synchronized (lock) {
            last = last * 10 + name;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread first = new Thread(() -> sign(1));
        Thread second = new Thread(() -> sign(2));
        first.start();
        second.start();
        sign(3);
        first.join();
        second.join();
        assert last != 232;
    }
}
