// mode: check
// release: 17
// expect: exception java.lang.AssertionError
// On JDK 17 a pool whose worker is about to idle counts as quiescent, whatever was submitted.
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;

public class ForkJoinIsQuiescentBesideTask {
    public static void main(String[] args) throws Exception {
        ForkJoinPool pool = new ForkJoinPool(1);
        pool.submit(() -> {});
        Future<?> second = pool.submit(() -> {});
        assert !pool.isQuiescent() || second.isDone();
    }
}
