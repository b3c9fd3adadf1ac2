import java.util.Vector;
import java.util.concurrent.CountDownLatch;

/** Two threads take two monitors in opposite orders, while a third waits. */
public class Stuck {
    static final Vector<String> left = new Vector<>(), right = new Vector<>();
    static final Object bell = new Object();

    static void take(Object first, Object second) {
        synchronized (first) {
            synchronized (first) {
                synchronized (second) { // blocks
                    second.hashCode();
                }
            }
        }
    }

    static void await(CountDownLatch ready) {
        synchronized (bell) {
            ready.countDown();
            try {
                bell.wait();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        CountDownLatch ready = new CountDownLatch(1);
        Thread waiter = new Thread(new ThreadGroup("idle"), () -> await(ready), "waiter");
        waiter.setDaemon(true);
        waiter.start();
        ready.await();
        synchronized (bell) {
            new Thread(() -> take(right, left), "other").start();
        }
        take(left, right);
    }
}
