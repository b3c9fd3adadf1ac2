// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs --no-persistent-sets
// The same twin wins both races on every path that is searched, but what one does might be done by the other.
import java.util.concurrent.atomic.AtomicInteger;

public class WinnersOfTwoRaces {
    static final AtomicInteger tickets = new AtomicInteger();
    static boolean isBusy;

    static Thread twin() {
        return new Thread(() -> {
            Thread.yield(); // so that the first round already finds them to be twins
            tickets.getAndIncrement();
            if (tickets.getAndIncrement() == 2) {
                isBusy = true;
                isBusy = false;
            }
            if (tickets.getAndIncrement() == 4) {
                assert !isBusy;
            }
        });
    }

    public static void main(String[] args) throws Exception {
        Thread first = twin(), second = twin();
        first.start();
        second.start();
        first.join();
        second.join();
    }
}
