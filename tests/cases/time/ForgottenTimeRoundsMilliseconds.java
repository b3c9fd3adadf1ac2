// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last
// Half a millisecond reads as a whole one, but only after the shorter of two earlier waits.
import java.util.concurrent.locks.LockSupport;

public class ForgottenTimeRoundsMilliseconds {
    static volatile boolean isDone;
    static volatile int turn;

    public static void main(String[] args) throws Exception {
        Thread first = new Thread(() -> isDone = true);
        first.start();
        long start = System.nanoTime();
        LockSupport.parkNanos(isDone ? 600_000 : 1_000_000);
        first.join();
        assert System.nanoTime() - start > 0;
        Thread second = new Thread(() -> turn = 2);
        second.start();
        turn = 1;
        second.join();
        long before = System.currentTimeMillis();
        LockSupport.parkNanos(500_000);
        assert System.currentTimeMillis() - before != 1;
    }
}
