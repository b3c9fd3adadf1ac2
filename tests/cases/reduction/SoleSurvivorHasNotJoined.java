// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Until the field is promoted, main reads it only when the writer has ended. Being alone is not having joined.
public class SoleSurvivorHasNotJoined {
    static final Object lock = new Object();
    static boolean ready;
    static int x;

    public static void main(String[] args) {
        Thread writer = new Thread(() -> {
            synchronized (lock) {
                ready = true;
            }
            x = 1;
            x = 0;
        });
        writer.start();
        boolean seen;
        synchronized (lock) {
            seen = ready;
        }
        if (seen) {
            assert x == 0;
        }
    }
}
