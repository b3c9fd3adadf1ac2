// mode: check
// grade: basic
// expect: ok
// Time still passes once a sleep "for ever" has ended.
public class ClockRunsAfterFarDeadline {
    public static void main(String[] args) throws InterruptedException {
        Thread.sleep(Long.MAX_VALUE);
        long start = System.nanoTime();
        Thread.sleep(100);
        assert System.nanoTime() - start >= 100_000_000;
    }
}
