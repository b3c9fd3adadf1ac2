import java.util.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*;
public class Wrapped {
    public static void main(String[] a) throws Exception {
        Queue<String> q = new ConcurrentLinkedQueue<>(List.of("a\t b\n"));
        ExecutorService pool = Executors.newFixedThreadPool(2);
        try {
            pool.execute(q::clear);
            Future<String> f = pool.submit(() -> q.isEmpty() ? "" : q.remove());
            f.get();
        } finally { pool.shutdown(); }
    }
}
