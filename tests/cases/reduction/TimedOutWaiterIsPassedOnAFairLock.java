// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The waiter has left the condition and has not joined the queue yet, so the other thread gets the lock twice.
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

public class TimedOutWaiterIsPassedOnAFairLock {
    static final ReentrantLock lock = new ReentrantLock(true);
    static final Condition changed = lock.newCondition();
    static int turns;

    public static void main(String[] args) throws InterruptedException {
        lock.lock();
        new Thread(() -> {
            for (int i = 0; i < 2; i++) {
                lock.lock();
                turns++;
                changed.signal();
                lock.unlock();
            }
        }).start();
        boolean signalled = changed.await(1, TimeUnit.MILLISECONDS);
        assert signalled || turns < 2;
        lock.unlock();
    }
}
