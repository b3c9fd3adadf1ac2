import static java.util.concurrent.TimeUnit.*;

import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

class Pools extends Scenario {
    static void okThreeTasks() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        AtomicInteger count = new AtomicInteger();
        List<Future<?>> futures = new ArrayList<>();
        for (int i = 0; i < 3; i++) futures.add(pool.submit(count::incrementAndGet));
        for (Future<?> future : futures) future.get();
        pool.shutdown();
        assert count.get() == 3;
    }

    static void okThreeWorkers() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        AtomicInteger count = new AtomicInteger();
        for (int i = 0; i < 4; i++) pool.execute(count::incrementAndGet);
        pool.shutdown();
        while (!pool.awaitTermination(1, DAYS)) continue;
        assert count.get() == 4;
    }

    static void okCountsItsTasks() throws Exception {
        ThreadPoolExecutor pool = (ThreadPoolExecutor) Executors.newFixedThreadPool(2);
        for (int i = 0; i < 3; i++) pool.execute(() -> {});
        pool.shutdown();
        if (pool.awaitTermination(1, DAYS)) assert pool.getCompletedTaskCount() == 3;
    }

    static void failsAsAnotherShutdownIsUnderWay() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        together(pool::shutdownNow, () -> {
            pool.shutdown();
            assert pool.isTerminated();
        });
    }

    static void okAwaitTermination() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        AtomicInteger count = new AtomicInteger();
        for (int i = 0; i < 2; i++) pool.execute(count::incrementAndGet);
        pool.shutdown();
        if (pool.awaitTermination(1, MINUTES)) assert count.get() == 2;
    }

    static void failsWithoutAwaiting() {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        pool.execute(() -> shared = 1);
        pool.shutdown();
        assert shared == 1;
    }

    static void deadlocksWithoutShutdown() throws Exception {
        Executors.newFixedThreadPool(1).submit(() -> 1).get();
    }

    static void deadlocksOnNestedTask() throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        pool.submit(() -> pool.submit(() -> 1).get()).get();
        pool.shutdown();
    }

    static void okSingleKeepsOrder() throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        List<Integer> seen = new ArrayList<>();
        pool.execute(() -> seen.add(1));
        pool.execute(() -> seen.add(2));
        pool.submit(() -> seen.add(3)).get();
        pool.shutdown();
        assert seen.equals(List.of(1, 2, 3));
    }

    static void okInvokeAll() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        int sum = 0;
        for (Future<Integer> f : pool.invokeAll(List.<Callable<Integer>>of(() -> 1, () -> 2))) sum += f.get();
        pool.shutdownNow();
        assert sum == 3;
    }

    static void okInvokeAny() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        int any = pool.invokeAny(List.<Callable<Integer>>of(() -> 1, () -> 2));
        pool.shutdown();
        assert any == 1 || any == 2;
    }

    static void okCompletionService() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        CompletionService<Integer> service = new ExecutorCompletionService<>(pool);
        service.submit(() -> 1);
        service.submit(() -> 2);
        assert service.take().get() + service.take().get() == 3;
        pool.shutdown();
    }

    static void okCached() throws Exception {
        ExecutorService pool = Executors.newCachedThreadPool();
        Future<Integer> first = pool.submit(() -> 1), second = pool.submit(() -> 2);
        assert first.get() + second.get() == 3;
        pool.shutdown();
    }

    static void okCancel() throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        Future<?> future = pool.submit(() -> new ArrayBlockingQueue<>(1).take());
        assert future.cancel(true);
        pool.shutdown();
    }

    static void failsWhenRejected() {
        ExecutorService pool = new ThreadPoolExecutor(1, 1, 0, SECONDS, new ArrayBlockingQueue<>(1));
        try {
            for (int i = 0; i < 3; i++) pool.execute(() -> {});
        } catch (RejectedExecutionException e) {
            throw new AssertionError(e);
        }
        pool.shutdown();
    }

    static void okScheduled() throws Exception {
        ScheduledExecutorService timer = Executors.newScheduledThreadPool(1);
        Future<Integer> late = timer.schedule(() -> shared, 20, MILLISECONDS);
        timer.schedule(() -> shared = 1, 10, MILLISECONDS).get();
        assert late.get() <= 1;
        timer.shutdown();
    }

    static void failsBesideScheduledTask() throws Exception {
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        Future<?> task = timer.schedule(() -> shared++, 10, MILLISECONDS);
        shared++;
        task.get();
        timer.shutdown();
        assert shared == 2;
    }

    static void okPeriodicLast() throws Exception {
        ScheduledExecutorService timer = Executors.newScheduledThreadPool(1);
        CountDownLatch ticks = new CountDownLatch(2);
        Future<?> task = timer.scheduleAtFixedRate(ticks::countDown, 0, 10, MILLISECONDS);
        ticks.await();
        task.cancel(false);
        timer.shutdown();
    }

    static void okTimer() throws Exception {
        Timer timer = new Timer();
        CountDownLatch fired = new CountDownLatch(1);
        timer.schedule(new TimerTask() {
            @Override
            public void run() {
                fired.countDown();
            }
        }, 10);
        fired.await();
        timer.cancel();
    }
}
