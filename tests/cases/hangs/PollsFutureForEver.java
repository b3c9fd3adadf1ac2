// mode: check
// expect: hang
// The nodes that a timed call links and unlinks are no data.
import java.util.concurrent.*;

public class PollsFutureForEver {
    public static void main(String[] args) throws Exception {
        FutureTask<Integer> never = new FutureTask<>(() -> 1);
        new Thread(() -> never.isDone()).start();
        for (boolean has = false; !has;) {
            try {
                has = never.get(1, TimeUnit.SECONDS) == 1;
            } catch (TimeoutException notYet) {
                has = false;
            }
        }
    }
}
