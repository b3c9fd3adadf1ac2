// mode: check
// expect: deadlock
// The second reader waits for the writer, the writer for the first reader, and that one for the monitor.
import java.util.concurrent.locks.*;

public class ReaderBehindQueuedWriter {
    static void start(Runnable task) {
        Thread daemon = new Thread(task);
        daemon.setDaemon(true);
        daemon.start();
    }

    public static void main(String[] args) throws Exception {
        ReadWriteLock lock = new ReentrantReadWriteLock();
        Object monitor = new Object();
        start(() -> {
            lock.readLock().lock();
            synchronized (monitor) {
                lock.readLock().unlock();
            }
        });
        start(() -> {
            lock.writeLock().lock();
            lock.writeLock().unlock();
        });
        start(() -> {
            synchronized (monitor) {
                lock.readLock().lock();
                lock.readLock().unlock();
            }
        });
    }
}
