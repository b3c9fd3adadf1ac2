import gov.nasa.jpf.vm.Verify;
import java.util.concurrent.Semaphore;

/** Has every kind of step that a replay file or a checkpoint can name, and every kind of error. */
public class Fuzzed {
    static final Object lock = new Object();
    static final Semaphore permit = new Semaphore(0);
    static int count;

    public static void main(String[] args) throws InterruptedException {
        Thread other = new Thread(() -> {
            count++;
            synchronized (lock) {
                lock.notify();
            }
            if (Verify.getBoolean()) permit.release();
        });
        other.start();
        synchronized (lock) {
            lock.wait(Verify.getInt(0, 1));
        }
        count++;
        permit.acquire();
        other.join();
        assert count == 2 : new java.util.TreeMap<>(java.util.Map.of(1, count));
    }
}
