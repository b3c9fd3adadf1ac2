// mode: check
// expect: hang
// Taking a lock and polling a queue change no data.
import java.util.concurrent.*;

public class PollsUnderLock {
    public static void main(String[] args) throws Exception {
        BlockingQueue<Integer> first = new LinkedBlockingQueue<>(), second = new ArrayBlockingQueue<>(1);
        Object lock = new Object();
        new Thread(() -> {}).start();
        while (first.poll(1, TimeUnit.SECONDS) == null && second.poll(1, TimeUnit.SECONDS) == null) {
            synchronized (lock) {
                lock.wait(10);
            }
        }
    }
}
