import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.stream.*;

class Futures extends Scenario {
    static void okSupplyAsync() {
        CompletableFuture<Integer> a = CompletableFuture.supplyAsync(() -> 1), b = CompletableFuture.supplyAsync(() -> 2);
        assert a.thenCombine(b, Integer::sum).thenApply(sum -> sum * 2).join() == 6;
    }

    static void failsRunAsync() {
        CompletableFuture.allOf(CompletableFuture.runAsync(() -> shared++), CompletableFuture.runAsync(() -> shared++)).join();
        assert shared == 2;
    }

    static void okOnPool() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        int value = CompletableFuture.supplyAsync(() -> 1, pool)
                .thenComposeAsync(one -> CompletableFuture.supplyAsync(() -> one + 1, pool), pool).get();
        pool.shutdown();
        assert value == 2;
    }

    static void okFirstCompletionWins() throws Exception {
        CompletableFuture<Integer> future = new CompletableFuture<>();
        CompletableFuture<Integer> handled = future.exceptionally(failure -> 2);
        together(() -> future.complete(1), () -> future.completeExceptionally(new Error()), handled::join);
        assert handled.join() == (future.isCompletedExceptionally() ? 2 : 1);
    }

    static void okOrTimeout() {
        assert new CompletableFuture<Integer>().completeOnTimeout(1, 1, TimeUnit.SECONDS).join() == 1;
    }

    static void deadlocksOnEachOther() throws Exception {
        CompletableFuture<Integer> a = new CompletableFuture<>(), b = new CompletableFuture<>();
        together(() -> a.complete(b.join()), () -> b.complete(a.get()));
    }

    static final class Sum extends RecursiveTask<Integer> {
        final int from, to;
        final boolean counts;

        Sum(int from, int to, boolean counts) {
            this.from = from;
            this.to = to;
            this.counts = counts;
        }

        @Override
        protected Integer compute() {
            if (to - from == 1 && counts) shared++;
            if (to - from == 1) return from;
            Sum low = new Sum(from, (from + to) / 2, counts);
            low.fork();
            return new Sum((from + to) / 2, to, counts).compute() + low.join();
        }
    }

    static void okForkJoinOne() {
        assert new ForkJoinPool(1).invoke(new Sum(0, 4, false)) == 6;
    }

    static void okForkJoinTwo() {
        ForkJoinPool pool = new ForkJoinPool(2);
        assert pool.invoke(new Sum(0, 2, false)) == 1;
        pool.shutdown();
    }

    static void okCommonPool() {
        assert new Sum(0, 3, false).invoke() == 3;
    }

    static void failsForkJoin() {
        new ForkJoinPool(2).invoke(new Sum(0, 2, true));
        assert shared == 2;
    }

    static void failsAsAWorkerSteals() {
        Thread runner = ForkJoinPool.commonPool().invoke(ForkJoinTask.adapt(Thread::currentThread));
        assert runner == Thread.currentThread();
    }

    static void failsAsTheJoinerTakesTheSecondTaskBack() {
        ForkJoinTask<Thread> first = ForkJoinTask.adapt(Thread::currentThread).fork();
        ForkJoinTask<Thread> second = ForkJoinTask.adapt(Thread::currentThread).fork();
        while (!first.isDone()) Thread.yield();
        assert second.join() == first.join();
    }

    static void okAwaitsTermination() throws Exception {
        ForkJoinPool pool = new ForkJoinPool(2);
        AtomicInteger count = new AtomicInteger();
        for (int i = 0; i < 2; i++) pool.execute(count::incrementAndGet);
        // There a shutdown can cancel a task that is still queued.
        while (Runtime.version().feature() == 17 && count.get() < 2) Thread.yield();
        pool.shutdown();
        if (pool.awaitTermination(1, TimeUnit.SECONDS)) assert count.get() == 2;
    }

    static void okParallelSum() {
        assert IntStream.range(0, 3).parallel().sum() == 3;
    }

    static void okParallelCollect() {
        assert List.of(1, 2, 3).parallelStream().map(x -> x * x).collect(Collectors.toList()).equals(List.of(1, 4, 9));
    }

    static void failsParallelForEach() {
        IntStream.range(0, 4).parallel().forEach(i -> shared++);
        assert shared == 4;
    }
}
