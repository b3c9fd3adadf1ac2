// mode: check
// expect: deadlock
// options: --search dfs
// An initialiser ends after its one join, and the twin that it joins may be the one that needs the class.
import java.util.concurrent.atomic.AtomicInteger;

public class InitialiserJoinsOneTwin {
    static final AtomicInteger tickets = new AtomicInteger();
    static final Thread first = twin(), second = twin();

    static class Starter {
        static {
            first.start();
            second.start();
            try {
                first.join();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }

        static void use() {}
    }

    static Thread twin() {
        return new Thread(() -> {
            Thread.yield(); // so that the first round already finds them to be twins
            if (tickets.getAndIncrement() != 0) Starter.use();
        });
    }

    public static void main(String[] args) throws Exception {
        Starter.use();
        second.join();
    }
}
