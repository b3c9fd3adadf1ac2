// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// A function that lets another thread go on shows it the map halfway through the call.
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;

public class ReleaseInsideCompute {
    public static void main(String[] args) throws Exception {
        Map<Integer, Integer> map = new ConcurrentHashMap<>();
        CountDownLatch computing = new CountDownLatch(1);
        start(() -> map.computeIfAbsent(1, key -> {
            computing.countDown();
            return 7;
        }));
        computing.await();
        assert map.get(1) != null;
    }

    interface Body { void run() throws Exception; }

    static Thread start(Body body) {
        Thread thread = new Thread(() -> {
            try {
                body.run();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
        thread.start();
        return thread;
    }
}
