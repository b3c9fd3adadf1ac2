// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// Two bodies have equal final fields only until a constructor, which has started its thread, sets one.
import java.util.concurrent.atomic.AtomicInteger;

public class FinalFieldIsSetAfterStart {
    static final AtomicInteger tickets = new AtomicInteger();
    static volatile boolean isSet;

    static class Worker implements Runnable {
        final int id;

        Worker(int id) {
            new Thread(this).start();
            while (id == 1 && tickets.get() < 2) Thread.yield();
            this.id = id;
            if (id == 1) isSet = true;
        }

        @Override
        public void run() {
            Thread.yield();
            int ticket = tickets.getAndIncrement();
            while (!isSet) Thread.yield();
            if (id != ticket) throw new AssertionError();
        }
    }

    public static void main(String[] args) throws Exception {
        new Worker(0);
        new Worker(1);
    }
}
