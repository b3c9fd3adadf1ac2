// mode: check
// expect: deadlock
// options: --search dfs
// A thread that ends with a lock keeps out those who come later.
import java.util.concurrent.locks.ReentrantLock;

public class LockIsNeverReleased {
    static final ReentrantLock lock = new ReentrantLock();

    public static void main(String[] args) throws Exception {
        both(() -> {
            lock.lock();
            lock.unlock();
        }, () -> lock.lock());
    }

    static Thread start(Runnable body) {
        Thread thread = new Thread(body);
        thread.start();
        return thread;
    }

    static void both(Runnable one, Runnable other) throws InterruptedException {
        Thread first = start(one), second = start(other);
        first.join();
        second.join();
    }
}
