// mode: check
// expect: ok
// options: --search dfs --time-limit 60
// Pairs of threads that wait for and notify each other, and never meet another pair.
public class ManyPairsTakeTurns {
    static class Table {
        int turn;

        synchronized void play(int player) throws InterruptedException {
            while (turn != player) wait();
            turn = 1 - player;
            notifyAll();
        }
    }

    public static void main(String[] args) throws Exception {
        Table[] tables = new Table[12];
        for (int i = 0; i < tables.length; i++) tables[i] = new Table();
        inThreads(2 * tables.length, id -> {
            for (int i = 0; i < 3; i++) tables[id / 2].play(id % 2);
        });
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
