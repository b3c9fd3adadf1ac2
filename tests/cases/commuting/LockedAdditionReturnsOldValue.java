// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// A `++` under a lock is an ordinary read if its caller looks at the value.
public class LockedAdditionReturnsOldValue {
    static int count;

    static synchronized int next() { return count++; }

    public static void main(String[] args) throws Exception {
        both(() -> { assert next() == 0; }, () -> next());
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
