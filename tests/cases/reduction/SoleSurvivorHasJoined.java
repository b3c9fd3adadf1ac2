// mode: check
// grade: basic
// expect: ok
// The twin of SoleSurvivorHasNotJoined. Main joins the writer before it reads.
public class SoleSurvivorHasJoined {
    static final Object lock = new Object();
    static boolean ready;
    static int x;

    public static void main(String[] args) throws InterruptedException {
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
            writer.join();
            assert x == 0;
        }
    }
}
