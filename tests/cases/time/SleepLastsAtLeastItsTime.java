// mode: check
// expect: ok
// options: --timeouts last
// It overruns by less than the allowance, and the monotonic clock starts far from zero.
public class SleepLastsAtLeastItsTime {
    public static void main(String[] args) throws Exception {
        new Thread(() -> {}).start();
        long start = System.nanoTime();
        assert start > 1_000_000_000_000L;
        for (int i = 0; i < 20; i++) {
            Thread.sleep(5);
        }
        long elapsed = (System.nanoTime() - start) / 1_000_000;
        assert elapsed >= 100 && elapsed <= 150 : elapsed;
    }
}
