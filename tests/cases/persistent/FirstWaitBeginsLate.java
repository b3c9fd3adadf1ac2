// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs --timeouts last --stall 0
// A new thread arrives at once, but its first sleep may still begin after another thread has read the clock.
public class FirstWaitBeginsLate {
    static volatile boolean isUp;

    public static void main(String[] args) {
        new Thread(() -> {
            nap();
            isUp = true;
        }).start();
        new Thread(() -> {
            System.nanoTime();
            nap();
            assert isUp;
        }).start();
    }

    static void nap() {
        try {
            Thread.sleep(100);
        } catch (InterruptedException interruption) {
            throw new IllegalStateException(interruption);
        }
    }
}
