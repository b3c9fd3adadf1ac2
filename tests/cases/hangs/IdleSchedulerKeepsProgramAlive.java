// mode: check
// expect: hang
// options: --timeouts last
// What a pool does between its tasks is no work.
import java.util.concurrent.*;

public class IdleSchedulerKeepsProgramAlive {
    public static void main(String[] args) throws Exception {
        Executors.newScheduledThreadPool(1).scheduleAtFixedRate(() -> {}, 1, 1, TimeUnit.SECONDS);
    }
}
