// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// A lock's owner is a Thread that no twin has asked for.
import java.util.concurrent.locks.ReentrantLock;

public class LockTellsItsOwner {
    static class OpenLock extends ReentrantLock {
        Thread owner() { return getOwner(); }
    }

    static final OpenLock lock = new OpenLock();
    static Thread winner;

    static Thread twin() {
        return new Thread(() -> {
            Thread.yield(); // so that the first round already finds them to be twins
            lock.lock();
            if (winner == null) winner = lock.owner();
            lock.unlock();
        });
    }

    public static void main(String[] args) throws Exception {
        Thread first = twin(), second = twin();
        first.start();
        second.start();
        first.join();
        second.join();
        assert winner == first;
    }
}
