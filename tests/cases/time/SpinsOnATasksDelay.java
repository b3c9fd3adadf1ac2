// mode: check
// expect: exception java.lang.IllegalStateException
// options: --timeouts last
// A scheduler's own readings take no time, but the program's questions to it do.
import java.util.concurrent.*;

public class SpinsOnATasksDelay {
    public static void main(String[] args) {
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        ScheduledFuture<?> task = timer.schedule(() -> {}, 1, TimeUnit.SECONDS);
        long rounds = 0;
        while (task.getDelay(TimeUnit.MICROSECONDS) > 999_990) rounds++;
        assert task.getDelay(TimeUnit.NANOSECONDS) < 1_000_000_000 && rounds < 10;
        throw new IllegalStateException();
    }
}
