// Tasks that share nothing, on workers that nothing tells apart.
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

public class PoolOfSquares {
    static final int THREADS = Integer.getInteger("threads", 8), EACH = Integer.getInteger("each", 8);
    static final boolean BUG = Boolean.getBoolean("bug");
    static volatile int scratch;

    static int square(int n) {
        if (!BUG || n % 3 != 2) return n * n;
        scratch = n;
        return scratch * n;
    }

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        List<Future<Integer>> squares = new ArrayList<>();
        for (int i = 0; i < THREADS * EACH; i++) {
            int n = i;
            squares.add(pool.submit(() -> square(n)));
        }
        for (int i = 0; i < squares.size(); i++) assert squares.get(i).get() == i * i;
        pool.shutdown();
    }
}
