// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The states at which a long loop is broken differ only in a local counter, and the failure lies behind them all.
public class BackEdgeOfLongLoop {
    public static void main(String[] args) {
        new Thread(() -> {}).start();
        int count = 0;
        while (count < 1_000_000) {
            count++;
        }
        assert count != 1_000_000;
    }
}
