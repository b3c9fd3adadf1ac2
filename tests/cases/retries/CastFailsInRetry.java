// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// A cast that fails in the second round shows what the first has left in a private object.
import java.util.concurrent.atomic.AtomicReference;

public class CastFailsInRetry {
    static final AtomicReference<Object> top = new AtomicReference<>("bottom");

    static class Node { String next; }

    static void push() {
        Node node = new Node();
        String seen;
        try {
            do {
                seen = (String) top.get();
                node.next = seen;
            } while (!top.compareAndSet(seen, node));
        } catch (ClassCastException expected) {
            assert node.next == null;
        }
    }

    public static void main(String[] args) throws Exception { both(() -> push(), () -> top.set(1)); }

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
