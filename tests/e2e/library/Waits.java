import static java.util.concurrent.TimeUnit.*;

import java.lang.invoke.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Time, timeouts and spurious wake-ups. */
class Waits extends Scenario {
    static void okDelayQueueLast() throws Exception {
        record Job(int number, long due) implements Delayed {
            public long getDelay(TimeUnit unit) {
                return unit.convert(due - System.nanoTime(), NANOSECONDS);
            }

            public int compareTo(Delayed other) {
                return Long.compare(due, ((Job) other).due);
            }
        }
        DelayQueue<Job> jobs = new DelayQueue<>();
        together(() -> jobs.put(new Job(1, System.nanoTime() + SECONDS.toNanos(1))), () -> {
            jobs.put(new Job(2, System.nanoTime() + SECONDS.toNanos(2)));
            assert jobs.take().number == 1 && jobs.take().number == 2;
        });
    }

    static void guard(boolean loops) throws Exception {
        Lock lock = new ReentrantLock();
        Condition ready = lock.newCondition();
        together(Locks.holding(lock, () -> {
            shared = 1;
            ready.signal();
        }), Locks.holding(lock, () -> {
            if (shared == 0) ready.await();
            while (loops && shared == 0) ready.await();
            assert shared == 1;
        }));
    }

    static void okAwaitOnce() throws Exception {
        guard(false);
    }

    static void failsAwaitOnceSpuriously() throws Exception {
        guard(false);
    }

    static void okAwaitInLoopSpuriously() throws Exception {
        guard(true);
    }

    static void okWeakUpdateOnce() {
        assert new AtomicInteger().weakCompareAndSetVolatile(0, 1);
    }

    static void failsWeakUpdateOnceSpuriously() {
        okWeakUpdateOnce();
    }

    static void addWeakly(boolean retries) throws Exception {
        VarHandle cell = MethodHandles.arrayElementVarHandle(int[].class);
        int[] count = {0};
        Body add = () -> {
            int seen;
            do seen = (int) cell.getVolatile(count, 0);
            while (!cell.weakCompareAndSet(count, 0, seen, seen + 1) && (retries || seen != (int) cell.getVolatile(count, 0)));
        };
        together(add, add);
        assert count[0] == 2;
    }

    static void okWeakUpdateInLoopSpuriously() throws Exception {
        addWeakly(true);
    }

    static void failsWeakUpdateOfAHandleSpuriously() throws Exception {
        addWeakly(false);
    }

    static void awaitInTime() throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        pool.execute(() -> LockSupport.parkNanos(MILLISECONDS.toNanos(10)));
        pool.shutdown();
        assert pool.awaitTermination(5, SECONDS);
    }

    static void okGuardingTimeoutLast() throws Exception {
        awaitInTime();
    }

    static void failsGuardingTimeout() throws Exception {
        awaitInTime();
    }

    static void failsTooShortTimeoutLast() throws Exception {
        assert !new CountDownLatch(1).await(1, MILLISECONDS);
        Thread sleeper = start(() -> Thread.sleep(100));
        sleeper.join(10);
        assert !sleeper.isAlive();
    }

    static void okPollWithTimeout() throws Exception {
        BlockingQueue<Integer> jobs = new LinkedBlockingQueue<>();
        AtomicBoolean running = new AtomicBoolean(true);
        together(() -> {
            while (running.get() || !jobs.isEmpty()) {
                if (jobs.poll(100, MILLISECONDS) != null) shared++;
            }
        }, () -> {
            jobs.add(1);
            jobs.add(2);
            running.set(false);
        });
        assert shared == 2;
    }

    static void pollUntilDeadline() throws Exception {
        AtomicBoolean ready = new AtomicBoolean();
        start(() -> {
            Thread.sleep(250);
            ready.set(true);
        });
        long deadline = System.currentTimeMillis() + 1000;
        while (!ready.get() && System.currentTimeMillis() < deadline) Thread.sleep(100);
        assert ready.get();
    }

    static void okPollingLast() throws Exception {
        pollUntilDeadline();
    }

    static void failsPolling() throws Exception {
        pollUntilDeadline();
    }

    static void okPollingBesideIdleWorkers() throws Exception {
        ExecutorService pool = Executors.newCachedThreadPool();
        Future<?> first = pool.submit(() -> {}), second = pool.submit(() -> {});
        while (!first.isDone() || !second.isDone()) Thread.sleep(10);
        pool.shutdown();
    }

    static void okPollingBesideIdleWorkersLast() throws Exception {
        okPollingBesideIdleWorkers();
    }

    static void sleepBesideLongSleeper() throws Exception {
        CountDownLatch done = new CountDownLatch(1);
        start(() -> Thread.sleep(1000));
        start(() -> {
            Thread.sleep(10);
            Thread.sleep(10);
            done.countDown();
        });
        assert done.await(500, MILLISECONDS);
    }

    static void okBesideLongSleeperLast() throws Exception {
        sleepBesideLongSleeper();
    }

    static void okBesideLongSleeperOnTheClockLast() throws Exception {
        long start = System.nanoTime();
        sleepBesideLongSleeper();
        assert System.nanoTime() - start >= MILLISECONDS.toNanos(20);
    }

    static void failsAsSleepsAddUpBesideASpinnerLast() throws Exception {
        AtomicBoolean over = new AtomicBoolean();
        CountDownLatch done = new CountDownLatch(1);
        start(() -> {
            while (!over.get()) Thread.onSpinWait();
        });
        start(() -> {
            for (int i = 0; i < 3; i++) Thread.sleep(10);
            done.countDown();
        });
        assert done.await(25, MILLISECONDS);
        over.set(true);
    }

    static void sleepBesideWriter(int times, int milliseconds) throws Exception {
        start(() -> shared = 1);
        for (int i = 0; i < times; i++) Thread.sleep(milliseconds);
        assert shared == 1;
    }

    static void failsAsASleepOrdersNothing() throws Exception {
        sleepBesideWriter(1, 1000);
    }

    static void failsAsAShortSleepOrdersNothingLast() throws Exception {
        sleepBesideWriter(1, 10);
    }

    static void okAfterALongSleepOnTheClockLast() throws Exception {
        System.nanoTime();
        sleepBesideWriter(1, 1000);
    }

    static void okAfterManySleepsOnTheClockLast() throws Exception {
        System.nanoTime();
        sleepBesideWriter(30, 10);
    }

    static void okPollingWithoutADeadlineOnTheClockLast() throws Exception {
        System.nanoTime();
        okPollingBesideIdleWorkers();
    }

    static void okTimeoutsTakeTheirTime() throws Exception {
        together(() -> Thread.sleep(5), () -> {
            long start = System.nanoTime();
            assert new SynchronousQueue<>().poll(20, MILLISECONDS) == null;
            assert !new Semaphore(0, true).tryAcquire(20, MILLISECONDS);
            assert System.nanoTime() - start >= MILLISECONDS.toNanos(40);
        });
    }

    static void deadlocksAfterATimeoutLast() throws Exception {
        CountDownLatch never = new CountDownLatch(1);
        start(() -> {});
        never.await(1, SECONDS);
        never.await();
    }

    static void failsAfterATinyTimeout() throws Exception {
        together(() -> {}, () -> {
            assert new SynchronousQueue<>().poll(900, NANOSECONDS) != null;
        });
    }

    static void okEarliestDeadlineFirstLast() throws Exception {
        Exchanger<Integer> nobody = new Exchanger<>();
        CompletableFuture<Integer> result = new CompletableFuture<>();
        together(() -> {
            try {
                nobody.exchange(1, 100, MILLISECONDS);
            } catch (TimeoutException expected) {
                result.complete(1);
            }
        }, () -> result.get(200, MILLISECONDS));
    }
}
