// mode: check
// expect: exception java.lang.AssertionError
// prints: finds the clock later
// Under `any` too.
public class SleepOverruns {
    public static void main(String[] args) throws Exception {
        long start = System.nanoTime();
        Thread.sleep(100);
        assert System.nanoTime() - start < 120_000_000;
    }
}
