// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last
// prints: stand still for 40 ms in all
// prints: has slept for 1 ms
// Forty sleeps of a millisecond fit into the allowance.
public class ShortSleepsRunOut {
    static volatile boolean done;

    public static void main(String[] args) throws Exception {
        new Thread(() -> done = true).start();
        for (int attempt = 0; attempt < 40 && !done; attempt++) {
            Thread.sleep(1);
        }
        assert done;
    }
}
