import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * Two ordinary tests, of which the first fails on a rare schedule.
 *
 * <pre>cupper check -cp /usr/share/java/junit-jupiter-api.jar CacheTest.java</pre>
 */
class CacheTest {
    private final ExecutorService pool = Executors.newFixedThreadPool(2);
    private final AtomicInteger loads = new AtomicInteger();

    @AfterEach
    void stopPool() {
        pool.shutdown();
    }

    @Test
    void cacheLoadsOnce() throws Exception {
        askTwice(new Cache<>(this::load)::get);
    }

    @Test
    void mendedCacheLoadsOnce() throws Exception {
        askTwice(new MendedCache<>(this::load)::get);
    }

    private Integer load(String key) {
        loads.incrementAndGet();
        return key.length();
    }

    private void askTwice(Function<String, Integer> cache) throws Exception {
        Future<Integer> first = pool.submit(() -> cache.apply("key"));
        Future<Integer> second = pool.submit(() -> cache.apply("key"));
        assertEquals(3, first.get(5, TimeUnit.SECONDS));
        assertEquals(3, second.get(5, TimeUnit.SECONDS));
        assertEquals(1, loads.get(), "loads");
    }
}
