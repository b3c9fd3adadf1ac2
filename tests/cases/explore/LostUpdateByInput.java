// mode: explore
// input: stdin 4
// expect: exception java.lang.AssertionError
// schedule: yes
// Only one amount takes the unlocked path, in a pool's thread.
import java.io.DataInputStream;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

public class LostUpdateByInput {
    static final AtomicInteger TOTAL = new AtomicInteger();

    static void add(int amount) {
        if (amount * 7 == 86415) TOTAL.set(TOTAL.get() + amount);
        else TOTAL.addAndGet(amount);
    }

    public static void main(String[] args) throws Exception {
        int amount = new DataInputStream(System.in).readInt();
        ExecutorService pool = Executors.newSingleThreadExecutor();
        Future<?> done = pool.submit(() -> add(amount));
        add(1);
        done.get();
        pool.shutdown();
        assert TOTAL.get() == amount + 1;
    }
}
