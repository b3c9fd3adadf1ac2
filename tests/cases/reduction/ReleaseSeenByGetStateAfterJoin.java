// mode: check
// grade: basic
// expect: ok
// The twin of ReleaseSeenByGetState. After the join the worker is not blocked.
public class ReleaseSeenByGetStateAfterJoin {
    static int entries;

    static synchronized void enter() {
        entries++;
    }

    public static void main(String[] args) throws InterruptedException {
        Thread first = new Thread(() -> enter());
        Thread second = new Thread(() -> enter());
        first.start();
        second.start();
        second.join();
        assert second.getState() != Thread.State.BLOCKED;
    }
}
