// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last
// A method that is given a reading may store it, and then ten stalls differ from one.
public class StallsAddUpInACallee {
    static volatile boolean isDone;
    static long last;

    static void keep(long reading) {
        last = reading;
    }

    public static void main(String[] args) throws Exception {
        keep(System.nanoTime());
        long first = last;
        new Thread(() -> isDone = true).start();
        while (!isDone) {
            long since = System.nanoTime();
            Thread.sleep(2);
            assert System.nanoTime() - since >= 2_000_000;
        }
        keep(System.nanoTime());
        long millis = (last - first) / 1_000_000;
        assert millis < 20 || millis > 30;
    }
}
