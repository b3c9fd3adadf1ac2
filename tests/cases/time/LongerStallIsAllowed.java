// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last --stall 0.4s
// The option widens the allowance.
public class LongerStallIsAllowed {
    static volatile boolean done;

    public static void main(String[] args) throws Exception {
        new Thread(() -> done = true).start();
        for (int attempt = 0; attempt < 3 && !done; attempt++) {
            Thread.sleep(100);
        }
        assert done;
    }
}
