// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The daemon's write is followed by an endless loop with nothing visible in it, which must be broken for main to run.
public class BackEdgeOfIdleLoop {
    static int x;

    public static void main(String[] args) {
        Thread idler = new Thread(() -> {
            x = 1;
            while (true) {}
        });
        idler.setDaemon(true);
        idler.start();
        assert x != 1;
    }
}
