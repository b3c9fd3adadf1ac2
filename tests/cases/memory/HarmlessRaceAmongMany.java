// mode: check
// expect: ok
// The reductions still work beside a race.
import java.util.concurrent.atomic.AtomicInteger;

public class HarmlessRaceAmongMany {
    static int cached;
    static final AtomicInteger count = new AtomicInteger();

    public static void main(String[] args) throws Exception {
        Thread[] threads = new Thread[8];
        for (int i = 0; i < threads.length; i++) {
            threads[i] = new Thread(() -> {
                int step = cached;
                if (step == 0) cached = step = 1;
                for (int k = 0; k < 100; k++) count.addAndGet(step);
            });
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
        assert count.get() == 800;
    }
}
