// mode: check
// expect: ok
// options: --search dfs --time-limit 60
// Pairs of threads that never meet another pair: the cost adds up, and does not multiply.
import java.util.concurrent.locks.ReentrantLock;

public class ManyPairsWithLocks {
    static class Table {
        final ReentrantLock lock = new ReentrantLock();
        volatile int holder;

        void play(int player) {
            for (int i = 0; i < 3; i++) {
                lock.lock();
                holder = player;
                assert holder == player;
                lock.unlock();
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Table[] tables = new Table[12];
        for (int i = 0; i < tables.length; i++) tables[i] = new Table();
        inThreads(2 * tables.length, id -> tables[id / 2].play(id));
    }

    interface Body { void run(int id) throws Exception; }

    static void inThreads(int count, Body body) throws InterruptedException {
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            int id = i;
            threads[i] = new Thread(() -> {
                try {
                    body.run(id);
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
            });
        }
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
    }
}
