import com.google.common.cache.*;
import com.google.common.collect.*;
import com.google.common.eventbus.*;
import com.google.common.util.concurrent.*;
import com.google.common.util.concurrent.Futures;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

/** A library with synchronizers of its own, for which there is no policy. */
class Guava extends Scenario {
    static void okLoadingCache() throws Exception {
        AtomicInteger loads = new AtomicInteger();
        LoadingCache<String, Integer> cache = CacheBuilder.newBuilder().build(CacheLoader.from(loads::incrementAndGet));
        Body ask = () -> {
            assert cache.get("a") == 1;
        };
        together(ask, ask);
    }

    static void failsToLoadOnce() throws Exception {
        AtomicInteger loads = new AtomicInteger();
        Cache<String, Integer> cache = CacheBuilder.newBuilder().maximumSize(10).build();
        Body ask = () -> {
            if (cache.getIfPresent("a") == null) cache.put("a", loads.incrementAndGet());
        };
        together(ask, ask);
        assert loads.get() == 1;
    }

    static void okSettableFuture() throws Exception {
        SettableFuture<Integer> future = SettableFuture.create();
        ListenableFuture<Integer> doubled = Futures.transform(future, one -> one * 2, MoreExecutors.directExecutor());
        together(() -> future.set(1), () -> future.set(1), () -> {
            assert doubled.get() == 2;
        });
    }

    static void failsAsTheListenerLags() throws Exception {
        ListeningExecutorService pool = MoreExecutors.listeningDecorator(Executors.newSingleThreadExecutor());
        ListenableFuture<Integer> future = pool.submit(() -> 1);
        future.addListener(() -> shared = 1, MoreExecutors.directExecutor());
        future.get();
        assert shared == 1;
        pool.shutdown();
    }

    static void okAllAsList() throws Exception {
        ListeningExecutorService pool = MoreExecutors.listeningDecorator(Executors.newFixedThreadPool(2));
        assert Futures.allAsList(pool.submit(() -> 1), pool.submit(() -> 2)).get().equals(List.of(1, 2));
        pool.shutdown();
    }

    static void okMultisetAndLongMap() throws Exception {
        Multiset<String> words = ConcurrentHashMultiset.create();
        AtomicLongMap<String> counts = AtomicLongMap.create();
        Body count = () -> {
            words.add("a");
            counts.incrementAndGet("a");
        };
        together(count, count, count);
        assert words.count("a") == 3 && counts.get("a") == 3;
    }

    static void okStriped() throws Exception {
        Striped<java.util.concurrent.locks.Lock> stripes = Striped.lazyWeakLock(4);
        Body add = () -> Locks.holding(stripes.get("a"), () -> shared++).run();
        together(add, add);
        assert shared == 2;
    }

    static void okMonitor() throws Exception {
        Monitor monitor = new Monitor();
        Monitor.Guard isFull = monitor.newGuard(() -> shared > 0);
        Body take = () -> {
            monitor.enterWhen(isFull);
            assert --shared >= 0;
            monitor.leave();
        };
        together(take, take, () -> {
            monitor.enter();
            shared = 2;
            monitor.leave();
        });
    }

    static void okSequentialExecutor() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        Executor sequential = MoreExecutors.newSequentialExecutor(pool);
        CountDownLatch done = new CountDownLatch(2);
        for (int i = 0; i < 2; i++) {
            sequential.execute(() -> {
                shared++;
                done.countDown();
            });
        }
        done.await();
        pool.shutdown();
        assert shared == 2;
    }

    static void post(Object subscriber) throws Exception {
        EventBus bus = new EventBus();
        bus.register(subscriber);
        together(() -> bus.post(1), () -> bus.post(1));
        assert shared == 2;
    }

    static void okEventBus() throws Exception {
        post(new Object() {
            @Subscribe
            void add(Integer amount) {
                shared += amount;
            }
        });
    }

    static void failsEventBus() throws Exception {
        post(new Object() {
            @Subscribe
            @AllowConcurrentEvents
            void add(Integer amount) {
                shared += amount;
            }
        });
    }

    static ListenableFuture<Void> broken() {
        Runnable task = () -> {
            throw new AssertionError("in a task");
        };
        return Futures.submit(task, Runnable::run);
    }

    static void failsInAnUnreadFuture() {
        Futures.transform(broken(), value -> value, Runnable::run);
    }

    static void okFailuresThatAreRead() throws Exception {
        Futures.catching(broken(), AssertionError.class, failure -> null, Runnable::run).get();
        SettableFuture.create().setException(new AssertionError("a sample, never thrown"));
        try {
            Futures.transform(broken(), value -> value, Runnable::run).get();
        } catch (ExecutionException expected) {
            shared++;
        }
        assert shared == 1;
    }

    static void okService() {
        Service service = new AbstractIdleService() {
            @Override
            protected void startUp() {
                shared++;
            }

            @Override
            protected void shutDown() {
                shared++;
            }
        };
        service.startAsync().awaitRunning();
        service.stopAsync().awaitTerminated();
        assert shared == 2;
    }
}
