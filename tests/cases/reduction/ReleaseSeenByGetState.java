// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// One worker is blocked only while the other stands inside a monitor in which nothing visible happens.
public class ReleaseSeenByGetState {
    static int entries;

    static synchronized void enter() {
        entries++;
    }

    public static void main(String[] args) {
        Thread first = new Thread(() -> enter());
        Thread second = new Thread(() -> enter());
        first.start();
        second.start();
        assert second.getState() != Thread.State.BLOCKED;
    }
}
