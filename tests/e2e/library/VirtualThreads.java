import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Needs release 25. */
class VirtualThreads extends Scenario {
    static void okPerTask() {
        AtomicInteger count = new AtomicInteger();
        try (ExecutorService pool = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 3; i++) pool.submit(count::incrementAndGet);
        }
        assert count.get() == 3;
    }

    static void failsPerTask() {
        try (ExecutorService pool = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 2; i++) pool.submit(() -> shared++);
        }
        assert shared == 2;
    }

    static void okLockAndSleep() throws Exception {
        Lock lock = new ReentrantLock();
        Runnable add = () -> {
            lock.lock();
            shared++;
            LockSupport.parkNanos(1000);
            lock.unlock();
        };
        Thread first = Thread.startVirtualThread(add), second = Thread.startVirtualThread(add);
        first.join();
        second.join();
        assert shared == 2;
    }

    static void deadlocksInJoin() throws Exception {
        Thread.startVirtualThread(new Semaphore(0)::acquireUninterruptibly).join();
    }

    static void okScopedValues() throws Exception {
        ScopedValue<Integer> value = ScopedValue.newInstance();
        Body bind = () -> {
            int own = Thread.currentThread().getName().length();
            ScopedValue.where(value, own).run(() -> {
                assert value.get() == own;
            });
        };
        together(bind, bind);
    }

    static void okClosedPool() {
        AtomicInteger count = new AtomicInteger();
        try (ExecutorService pool = Executors.newFixedThreadPool(2)) {
            for (int i = 0; i < 2; i++) pool.submit(count::incrementAndGet);
        }
        assert count.get() == 2;
    }
}
