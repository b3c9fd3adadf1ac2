// mode: check
// grade: basic
// expect: ok
// The twin of BreakBeforeClockRead. The clock never goes back.
public class BreakBeforeClockReadIsMonotonic {
    public static void main(String[] args) {
        new Thread(() -> {
            try {
                Thread.sleep(1000);
            } catch (InterruptedException interruption) {
                throw new IllegalStateException(interruption);
            }
        }).start();
        long before = System.nanoTime();
        long elapsed = System.nanoTime() - before;
        assert elapsed >= 0;
    }
}
