// mode: check
// grade: basic
// expect: ok
// same: --no-sleep-sets
// Each pair of threads has a lock of its own, so sleep sets spare transitions and lose no state.
import java.util.concurrent.locks.ReentrantLock;

public class FootprintsOfLocksCommute {
    static void makePair(Thread[] threads, int first) {
        ReentrantLock lock = new ReentrantLock();
        int[] count = {0};
        for (int i = first; i < first + 2; i++) {
            threads[i] = new Thread(() -> {
                for (int turn = 0; turn < 2; turn++) {
                    lock.lock();
                    assert ++count[0] <= 4;
                    lock.unlock();
                }
            });
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread[] threads = new Thread[6];
        for (int first = 0; first < threads.length; first += 2) makePair(threads, first);
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
    }
}
