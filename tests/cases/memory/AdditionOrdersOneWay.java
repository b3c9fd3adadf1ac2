// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// So it is with additions whose results are dropped.
import java.util.concurrent.atomic.AtomicInteger;

public class AdditionOrdersOneWay {
    static int data;
    static boolean ready;
    static final AtomicInteger count = new AtomicInteger();

    public static void main(String[] args) throws Exception {
        new Thread(() -> { data = 42; ready = true; count.incrementAndGet(); }).start();
        new Thread(() -> { if (ready) { count.incrementAndGet(); assert data == 42; } }).start();
    }
}
