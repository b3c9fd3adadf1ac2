// mode: check
// grade: basic
// expect: ok
// The twin of BackEdgeOfIdleLoop. The search ends although the daemon does not.
public class BackEdgeOfIdleLoopCorrect {
    static int x;

    public static void main(String[] args) {
        Thread idler = new Thread(() -> {
            x = 1;
            while (true) {}
        });
        idler.setDaemon(true);
        idler.start();
        assert x != 2;
    }
}
