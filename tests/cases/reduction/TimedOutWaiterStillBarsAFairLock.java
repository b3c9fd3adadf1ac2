// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Main has made its last attempt and is still in the queue, so the lock is free and yet turns the other thread away.
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

public class TimedOutWaiterStillBarsAFairLock {
    static final ReentrantLock lock = new ReentrantLock(true);
    static boolean otherGotItAgain;

    static boolean getsIt(long milliseconds) {
        try {
            if (!lock.tryLock(milliseconds, TimeUnit.MILLISECONDS)) return false;
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
        lock.unlock();
        return true;
    }

    public static void main(String[] args) throws InterruptedException {
        Thread other = new Thread(() -> {
            lock.lock();
            lock.unlock();
            otherGotItAgain = getsIt(1);
        });
        other.start();
        boolean mainGotIt = getsIt(1);
        other.join();
        assert mainGotIt || otherGotItAgain;
    }
}
