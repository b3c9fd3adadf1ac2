// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last
// Each round forgets its own reading, but the first one is still held, so ten stalls differ from one.
public class StallsAddUpInALocal {
    static volatile boolean isDone;

    public static void main(String[] args) throws Exception {
        long start = System.nanoTime();
        new Thread(() -> isDone = true).start();
        while (!isDone) {
            long since = System.nanoTime();
            Thread.sleep(2);
            assert System.nanoTime() - since >= 2_000_000;
        }
        long millis = (System.nanoTime() - start) / 1_000_000;
        assert millis < 20 || millis > 30;
    }
}
