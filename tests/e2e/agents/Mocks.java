import static org.mockito.Mockito.*;

import java.io.File;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.ReentrantLock;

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

    /** cupper has code of its own for the lock and the generator. */
    static void okJdkClasses() throws Exception {
        File file = mock(File.class);
        Random random = mock(Random.class);
        ReentrantLock lock = mock(ReentrantLock.class), real = new ReentrantLock();
        when(file.getName()).thenReturn("mock");
        when(random.nextInt(6)).thenReturn(9);
        lock.unlock();
        assert file.getName().equals("mock") && new File("real").getName().equals("real") && random.nextInt(6) == 9;
        verify(lock).unlock();
        both(() -> {
            real.lock();
            total++;
            real.unlock();
        });
        assert total == 2;
    }

    static void failsRealDrawBesideMock() {
        mock(Random.class);
        assert new Random().nextInt(6) != 4;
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
