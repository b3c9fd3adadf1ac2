// mode: check
// expect: ok
// prints: no load buffering
// So do starts, ends, submissions and results.
import gov.nasa.jpf.vm.Verify;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;

public class ThreadsAndPoolsHandOver {
    static int data, noise;

    static void answer() {
        assert data == 1;
        data = 2;
    }

    public static void main(String[] args) throws Exception {
        both(() -> data = noise++, () -> data = noise++);
        Thread thread = new Thread(ThreadsAndPoolsHandOver::answer);
        ExecutorService pool = Executors.newFixedThreadPool(2), single = Executors.newSingleThreadExecutor();
        int kind = Verify.getInt(0, 6);
        if (kind == 4) single.submit(() -> {}).get();
        data = 1;
        if (kind < 2) thread.start();
        switch (kind) {
            case 0 -> thread.join();
            case 1 -> Verify.ignoreIf(thread.isAlive());
            case 2 -> pool.submit(ThreadsAndPoolsHandOver::answer).get();
            case 3 -> {
                pool.execute(ThreadsAndPoolsHandOver::answer);
                pool.shutdown();
                pool.awaitTermination(1, TimeUnit.DAYS);
            }
            case 4 -> single.submit(ThreadsAndPoolsHandOver::answer).get();
            case 5 -> CompletableFuture.runAsync(ThreadsAndPoolsHandOver::answer, pool).join();
            default -> new ForkJoinPool(1).submit(ThreadsAndPoolsHandOver::answer).join();
        }
        assert data == 2;
        pool.shutdown();
        single.shutdown();
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
