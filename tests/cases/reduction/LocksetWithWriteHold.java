// mode: check
// grade: basic
// expect: ok
// The twin of LocksetWithReadHold. The write hold keeps the reader out.
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

public class LocksetWithWriteHold {
    static int x;

    public static void main(String[] args) {
        ReentrantReadWriteLock gate = new ReentrantReadWriteLock();
        Lock reading = gate.readLock();
        Lock writing = gate.writeLock();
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
