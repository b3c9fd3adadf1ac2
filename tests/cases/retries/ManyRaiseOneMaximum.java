// mode: check
// expect: ok
// options: --search dfs --time-limit 60
// Threads that all differ, in loops whose failures change nothing.
import java.util.concurrent.atomic.AtomicInteger;

public class ManyRaiseOneMaximum {
    static final AtomicInteger maximum = new AtomicInteger();

    static void raise(int value) {
        int seen;
        do {
            seen = maximum.get();
        } while (value > seen && !maximum.compareAndSet(seen, value));
    }

    public static void main(String[] args) throws Exception {
        inThreads(12, id -> raise(id));
        assert maximum.get() == 11;
    }

    interface Body { void run(int id) throws Exception; }

    static void inThreads(int count, Body body) throws InterruptedException {
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            int id = i;
            threads[i] = new Thread(() -> {
                try {
                    body.run(id);
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
            });
        }
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
    }
}
