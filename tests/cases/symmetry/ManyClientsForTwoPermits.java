// mode: check
// expect: ok
// options: --search dfs --time-limit 60
// Equal threads that really conflict: only how many are at each point matters.
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

public class ManyClientsForTwoPermits {
    static final Semaphore permits = new Semaphore(2);
    static final AtomicInteger inside = new AtomicInteger();

    static void visit() {
        for (int i = 0; i < 2; i++) {
            permits.acquireUninterruptibly();
            assert inside.incrementAndGet() <= 2;
            inside.decrementAndGet();
            permits.release();
        }
    }

    public static void main(String[] args) throws Exception {
        Thread[] clients = new Thread[16];
        for (int i = 0; i < clients.length; i++) clients[i] = start(() -> visit());
        for (Thread client : clients) client.join();
        assert permits.availablePermits() == 2;
    }

    static Thread start(Runnable body) {
        Thread thread = new Thread(body);
        thread.start();
        return thread;
    }
}
