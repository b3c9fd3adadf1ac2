// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last
// The first reading is forgotten, and the state with the later clock must still be searched.
import java.util.concurrent.Semaphore;

public class OverrunOutlivesAReading {
    public static void main(String[] args) throws Exception {
        Thread idle = new Thread(new Semaphore(0)::acquireUninterruptibly);
        idle.setDaemon(true);
        idle.start();
        long deadline = System.nanoTime() + 120_000_000;
        Thread.sleep(100);
        System.nanoTime();
        Thread.yield();
        assert System.nanoTime() < deadline;
    }
}
