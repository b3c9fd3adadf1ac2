// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last
// A reading in a field tells ten stalls from one, though no frame holds one between the rounds.
public class StallsAddUpInAField {
    static volatile boolean isDone;
    static long last;

    static void keep() {
        last = System.nanoTime();
    }

    public static void main(String[] args) throws Exception {
        keep();
        long first = last;
        new Thread(() -> isDone = true).start();
        while (!isDone) {
            long since = System.nanoTime();
            Thread.sleep(2);
            assert System.nanoTime() - since >= 2_000_000;
        }
        keep();
        long millis = (last - first) / 1_000_000;
        assert millis < 20 || millis > 30;
    }
}
