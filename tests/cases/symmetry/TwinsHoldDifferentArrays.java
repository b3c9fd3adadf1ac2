// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// Threads at the same place are no twins while their private objects differ.
import java.util.concurrent.atomic.AtomicInteger;

public class TwinsHoldDifferentArrays {
    static final AtomicInteger tickets = new AtomicInteger();
    static boolean hasOvertaken;

    static Thread twin() {
        return new Thread(() -> {
            Thread.yield(); // so that the first round already finds them to be twins
            int[] ticket = {tickets.getAndIncrement()};
            if (tickets.getAndIncrement() == 2 && ticket[0] == 1) hasOvertaken = true;
        });
    }

    public static void main(String[] args) throws Exception {
        Thread first = twin(), second = twin();
        first.start();
        second.start();
        first.join();
        second.join();
        assert !hasOvertaken;
    }
}
