import static java.util.concurrent.TimeUnit.*;

import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Small parts of real services, each with and without its usual mistake. */
class Services extends Scenario {
    static void memoize(boolean atomically) throws Exception {
        ConcurrentMap<String, Future<Integer>> results = new ConcurrentHashMap<>();
        AtomicInteger computed = new AtomicInteger();
        Body ask = () -> {
            Future<Integer> result = results.get("a");
            if (result == null) {
                FutureTask<Integer> task = new FutureTask<>(computed::incrementAndGet);
                Future<Integer> earlier = atomically ? results.putIfAbsent("a", task) : results.put("a", task);
                result = earlier == null || !atomically ? task : earlier;
                if (result == task) task.run();
            }
            assert result.get() == 1;
        };
        together(ask, ask, ask);
    }

    static void okMemoizer() throws Exception {
        memoize(true);
    }

    static void failsMemoizer() throws Exception {
        memoize(false);
    }

    static void pipeline(int pills) throws Exception {
        BlockingQueue<Integer> jobs = new LinkedBlockingQueue<>(2);
        ExecutorService pool = Executors.newFixedThreadPool(2);
        Callable<Integer> consumer = () -> {
            int sum = 0;
            for (int job; (job = jobs.take()) != 0;) sum += job;
            return sum;
        };
        Future<Integer> first = pool.submit(consumer), second = pool.submit(consumer);
        for (int job = 1; job <= 3; job++) jobs.put(job);
        for (int i = 0; i < pills; i++) jobs.put(0);
        assert first.get() + second.get() == 6;
        pool.shutdownNow();
    }

    static void okPoisonPills() throws Exception {
        pipeline(2);
    }

    static void deadlocksWithOnePill() throws Exception {
        pipeline(1);
    }

    static void refresh(boolean rechecks) throws Exception {
        ReadWriteLock lock = new ReentrantReadWriteLock();
        Body use = () -> {
            lock.readLock().lock();
            if (shared == 0) {
                lock.readLock().unlock();
                lock.writeLock().lock();
                if (!rechecks || shared == 0) shared++;
                lock.readLock().lock();
                lock.writeLock().unlock();
            }
            assert shared == 1;
            lock.readLock().unlock();
        };
        together(use, use, use);
    }

    static void okDowngrade() throws Exception {
        refresh(true);
    }

    static void failsDowngrade() throws Exception {
        refresh(false);
    }

    static void convert(boolean rechecks) throws Exception {
        StampedLock lock = new StampedLock();
        Body claim = () -> {
            long stamp = lock.readLock();
            while (shared == 0) {
                long writing = lock.tryConvertToWriteLock(stamp);
                if (writing == 0) lock.unlockRead(stamp);
                stamp = writing == 0 ? lock.writeLock() : writing;
                if (writing != 0 || !rechecks) shared++;
            }
            lock.unlock(stamp);
        };
        together(claim, claim, claim);
        assert shared == 1;
    }

    static void okConvertedStamp() throws Exception {
        convert(true);
    }

    static void failsConvertedStamp() throws Exception {
        convert(false);
    }

    static void borrow(boolean returnsFirst) throws Exception {
        Semaphore available = new Semaphore(1, true);
        Queue<Object> connections = new ConcurrentLinkedQueue<>(List.of(new Object()));
        ExecutorService pool = Executors.newFixedThreadPool(2);
        Callable<Boolean> use = () -> {
            available.acquire();
            Object connection = connections.poll();
            if (!returnsFirst) available.release();
            if (connection != null) connections.add(connection);
            if (returnsFirst) available.release();
            return connection != null;
        };
        for (Future<Boolean> result : pool.invokeAll(List.of(use, use, use))) assert result.get();
        pool.shutdown();
    }

    static void okConnectionPool() throws Exception {
        borrow(true);
    }

    static void failsConnectionPool() throws Exception {
        borrow(false);
    }

    static void failsAsDoneLagsTheLatch() throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        CountDownLatch finished = new CountDownLatch(1);
        Future<?> task = pool.submit(finished::countDown);
        finished.await();
        assert task.isDone();
        pool.shutdown();
    }

    static void failsAsALateInterruptBeatsTheResult() throws Exception {
        FutureTask<Integer> task = new FutureTask<>(() -> 1);
        Thread waiter = Thread.currentThread();
        start(() -> {
            task.run();
            waiter.interrupt();
        });
        try {
            task.get();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static void failsAsTheWorkerIsNotBackYet() throws Exception {
        ExecutorService pool = new ThreadPoolExecutor(1, 1, 0, SECONDS, new SynchronousQueue<>(), (task, by) -> {
            throw new AssertionError("rejected");
        });
        pool.submit(() -> {}).get();
        pool.submit(() -> {}).get();
        pool.shutdown();
    }

    static void failsAsTheCountLagsTheFuture() throws Exception {
        ThreadPoolExecutor pool = (ThreadPoolExecutor) Executors.newFixedThreadPool(1);
        pool.submit(() -> {}).get();
        assert pool.getCompletedTaskCount() == 1;
        pool.shutdown();
    }

    static void failsAsATaskIsNeitherRunNorReturned() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        pool.submit(() -> {}).get();
        Future<?> task = pool.submit(() -> shared = 1);
        boolean neverRuns = !pool.shutdownNow().isEmpty();
        task.cancel(false);
        while (!pool.awaitTermination(1, DAYS)) continue;
        assert neverRuns || shared == 1;
    }

    static void failsAsShutdownOvertakesTheCheck() throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        together(pool::shutdown, () -> {
            try {
                if (!pool.isShutdown()) pool.execute(() -> {});
            } catch (RejectedExecutionException e) {
                throw new AssertionError(e);
            }
        });
    }

    static void okCallerRuns() throws Exception {
        ExecutorService pool = new ThreadPoolExecutor(1, 2, 1, SECONDS, new ArrayBlockingQueue<>(1),
                new ThreadPoolExecutor.CallerRunsPolicy());
        CountDownLatch done = new CountDownLatch(4);
        for (int i = 0; i < 4; i++) pool.execute(done::countDown);
        done.await();
        pool.shutdown();
    }

    static void stop(boolean restoresInterrupt) throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        BlockingQueue<Integer> jobs = new LinkedBlockingQueue<>(List.of(1));
        pool.execute(() -> {
            while (!Thread.currentThread().isInterrupted()) {
                try {
                    shared += jobs.take();
                } catch (InterruptedException e) {
                    if (restoresInterrupt) Thread.currentThread().interrupt();
                }
            }
        });
        pool.shutdownNow();
    }

    static void okInterruptRestored() throws Exception {
        stop(true);
    }

    static void deadlocksWithInterruptSwallowed() throws Exception {
        stop(false);
    }

    static void leak(boolean removes) throws Exception {
        ThreadLocal<String> user = new ThreadLocal<>();
        ExecutorService pool = Executors.newCachedThreadPool();
        pool.submit(() -> {
            user.set("first");
            if (removes) user.remove();
        }).get();
        assert pool.submit(user::get).get() == null;
        pool.shutdown();
    }

    static void okThreadLocalRemoved() throws Exception {
        leak(true);
    }

    static void failsThreadLocalLeaks() throws Exception {
        leak(false);
    }

    static void gather(List<Integer> results) {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        CompletableFuture<?>[] parts = new CompletableFuture<?>[3];
        for (int i = 0; i < parts.length; i++) {
            int part = i;
            parts[i] = CompletableFuture.supplyAsync(() -> part, pool).thenAccept(results::add);
        }
        CompletableFuture.allOf(parts).exceptionally(failure -> null).join();
        pool.shutdown();
        assert results.size() == 3;
    }

    static void okFanOut() {
        gather(new CopyOnWriteArrayList<>());
    }

    static void failsFanOut() {
        gather(new ArrayList<>());
    }

    static void failsAsTheDependentLags() throws Exception {
        CompletableFuture<Integer> source = new CompletableFuture<>(), copy = source.thenApply(value -> value);
        together(() -> source.complete(1), () -> {
            assert !source.isDone() || copy.isDone();
        });
    }

    static void failsAsAWaiterRunsTheCallback() throws Exception {
        CompletableFuture<Integer> source = new CompletableFuture<>();
        CompletableFuture<Thread> runner = source.thenApply(value -> Thread.currentThread());
        together(() -> source.complete(1), source::join);
        assert runner.join() != Thread.currentThread();
    }

    static void deadlocksAsStagesFillThePool() {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        Runnable outer = () -> CompletableFuture.runAsync(() -> {}, pool).join();
        CompletableFuture.allOf(CompletableFuture.runAsync(outer, pool), CompletableFuture.runAsync(outer, pool)).join();
        pool.shutdown();
    }

    static void arriveTwice(Phaser phaser) throws Exception {
        Body arrive = () -> {
            try {
                phaser.arrive();
            } catch (IllegalStateException e) {
                throw new AssertionError(e);
            }
        };
        together(arrive, arrive);
    }

    static void failsOnAnArrivalTooMany() throws Exception {
        arriveTwice(new Phaser(1));
    }

    static void failsOnAnArrivalDuringOwnAdvance() throws Exception {
        arriveTwice(new Phaser(1) {
            @Override
            protected boolean onAdvance(int phase, int parties) {
                return false;
            }
        });
    }

    static void okPublisher() throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        CompletableFuture<Void> consumed;
        try (SubmissionPublisher<Integer> publisher = new SubmissionPublisher<>(pool, 2)) {
            consumed = publisher.consume(item -> shared += item);
            publisher.submit(1);
            publisher.submit(2);
        }
        consumed.get();
        pool.shutdown();
        assert shared == 3;
    }
}
