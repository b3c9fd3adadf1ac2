// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Acquisitions of one lock depend on each other, though nothing that it guards is promoted.
import java.util.concurrent.locks.ReentrantLock;

public class FootprintOfExplicitLock {
    static final ReentrantLock lock = new ReentrantLock();
    static int last;

    static void sign(int name) {
        lock.lock();
        last = last * 10 + name;
        lock.unlock();
    }

    public static void main(String[] args) throws InterruptedException {
        Thread first = new Thread(() -> sign(1));
        Thread second = new Thread(() -> sign(2));
        first.start();
        second.start();
        sign(3);
        first.join();
        second.join();
        assert last != 213;
    }
}
