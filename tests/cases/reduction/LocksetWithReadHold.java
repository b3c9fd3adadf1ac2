// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// A read hold does not protect a write from another reader.
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

public class LocksetWithReadHold {
    static int x;

    public static void main(String[] args) {
        ReentrantReadWriteLock gate = new ReentrantReadWriteLock();
        Lock reading = gate.readLock();
        Lock writing = gate.readLock();
        new Thread(() -> {
            reading.lock();
            int seen = x;
            reading.unlock();
            assert seen == 0;
        }).start();
        writing.lock();
        x = 1;
        x = 0;
        writing.unlock();
    }
}
