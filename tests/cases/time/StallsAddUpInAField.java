// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last
// A reading in a field tells ten stalls from one, though no frame holds one between the rounds.
public class StallsAddUpInAField {
    static volatile boolean isDone;
    static long start;

    static void begin() {
        start = System.nanoTime();
    }

    static long elapsed() {
        return (System.nanoTime() - start) / 1_000_000;
    }

    public static void main(String[] args) throws Exception {
        begin();
        new Thread(() -> isDone = true).start();
        while (!isDone) {
            long since = System.nanoTime();
            Thread.sleep(2);
            assert System.nanoTime() - since >= 2_000_000;
        }
        long millis = elapsed();
        assert millis < 20 || millis > 30;
    }
}
