// mode: check
// expect: ok
// options: --timeouts last --stall 0
// Without an allowance, time passes only when all threads wait.
public class NoStallIsAllowed {
    static volatile boolean done;

    public static void main(String[] args) throws Exception {
        new Thread(() -> done = true).start();
        for (int attempt = 0; attempt < 1 && !done; attempt++) {
            Thread.sleep(1);
        }
        assert done;
    }
}
