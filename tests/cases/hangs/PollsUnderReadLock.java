// mode: check
// expect: hang
// Nor is what a lock writes.
import java.util.concurrent.locks.*;

public class PollsUnderReadLock {
    static final ReadWriteLock lock = new ReentrantReadWriteLock();
    static boolean ready;

    static void poll() {
        while (true) {
            lock.readLock().lock();
            if (ready) {
                System.exit(0);
            }
            lock.readLock().unlock();
        }
    }

    public static void main(String[] args) throws Exception {
        new Thread(PollsUnderReadLock::poll).start();
        poll();
    }
}
