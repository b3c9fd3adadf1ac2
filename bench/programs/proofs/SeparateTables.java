// Pairs of threads that never meet another pair: the cost should add up, not multiply.
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;

public class SeparateTables {
    static final int THREADS = Integer.getInteger("threads", 24), EACH = Integer.getInteger("each", 3);
    static final boolean BUG = Boolean.getBoolean("bug");

    static class Table {
        final ReentrantLock lock = new ReentrantLock();
        volatile int holder;

        void play(int player, boolean careless) {
            for (int i = 0; i < EACH; i++) {
                if (!careless) lock.lock();
                holder = player;
                assert holder == player;
                holder = 0;
                if (!careless) lock.unlock();
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (int pair = 0; pair < THREADS / 2; pair++) {
            Table table = new Table();
            boolean careless = BUG && pair == THREADS / 4;
            threads.add(new Thread(() -> table.play(1, false)));
            threads.add(new Thread(() -> table.play(2, careless)));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) thread.join();
    }
}
