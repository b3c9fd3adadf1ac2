// mode: check
// expect: deadlock
// options: --search dfs
// Sections that only add can still deadlock if one takes a second lock.
public class AdditionsUnderCrossedLocks {
    static final Object left = new Object(), right = new Object();
    static int count;

    static void add(Object outer, Object inner) {
        synchronized (outer) {
            synchronized (inner) { count++; }
        }
    }

    public static void main(String[] args) throws Exception { both(() -> add(left, right), () -> add(right, left)); }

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
