// mode: check
// expect: ok
// options: --timeouts last
// prints: meant to work for ever
// No state recurs, but each period is like the last.
import java.util.concurrent.*;

public class TickerWorksForEver {
    public static void main(String[] args) throws Exception {
        Executors.newScheduledThreadPool(1).scheduleAtFixedRate(() -> System.out.println("tick"), 1, 1, TimeUnit.SECONDS);
    }
}
