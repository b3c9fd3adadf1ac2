// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// Additions of floats under a lock round, so their order shows in the sum.
public class LockedFloatsRound {
    static float sum = 16777216f;

    static synchronized void add(float amount) { sum += amount; }

    public static void main(String[] args) throws Exception {
        both(() -> add(1), () -> add(-16777216f));
        assert sum == 0;
    }

    static Thread start(Runnable body) {
        Thread thread = new Thread(body);
        thread.start();
        return thread;
    }

    static void both(Runnable one, Runnable other) throws InterruptedException {
        Thread first = start(one), second = start(other);
        first.join();
        second.join();
    }
}
