import static org.mockito.Mockito.*;

import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;

final class Prices {
    int of(String item) { return 1; }
}

/** For Mockito's inline maker. Each method's name starts with its verdict. */
public class Mocks {
    static volatile int total;

    public static void main(String[] args) throws Throwable {
        try {
            Mocks.class.getDeclaredMethod(args[0]).invoke(null);
        } catch (java.lang.reflect.InvocationTargetException failure) {
            throw failure.getCause();
        }
    }

    static Prices teaAtFive() {
        Prices prices = mock(Prices.class);
        when(prices.of("tea")).thenReturn(5);
        return prices;
    }

    static void both(Runnable task) throws InterruptedException {
        Thread other = new Thread(task);
        other.start();
        task.run();
        other.join();
    }

    static void okFinalClassAndSpy() {
        Prices prices = teaAtFive(), spied = spy(new Prices());
        assert prices.of("tea") == 5 && prices.of("ale") == 0 && new Prices().of("tea") == 1 && spied.of("tea") == 1;
        verify(spied).of("tea");
    }

    /** Mockito 2 cannot change a class that has nested ones. */
    static void okJdkClass() {
        AtomicInteger mocked = mock(AtomicInteger.class);
        when(mocked.get()).thenReturn(9);
        assert mocked.get() == 9 && mocked.incrementAndGet() == 0 && new AtomicInteger().incrementAndGet() == 1;
    }

    static void okCalledFromTwoThreads() throws Exception {
        Prices prices = teaAtFive();
        both(() -> {
            assert prices.of("tea") == 5;
        });
        verify(prices, times(2)).of("tea");
    }

    static void failsLostUpdate() throws Exception {
        Prices prices = teaAtFive();
        both(() -> total += prices.of("tea"));
        assert total == 10;
    }

    static void okMadeAfterAThreadHasStarted() throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        assert pool.submit(() -> teaAtFive().of("tea")).get() == 5;
        pool.shutdown();
    }
}
