// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// A read does not commute with an addition, so the order in which the two take their lock matters.
public class LockedReadBesideAddition {
    static int count;

    static synchronized void add() { count++; }

    static synchronized int get() { return count; }

    public static void main(String[] args) throws Exception {
        both(() -> add(), () -> { assert get() == 1; });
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
