// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The sleeper can advance the clock between main's two readings.
public class BreakBeforeClockRead {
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
        assert elapsed < 500_000_000;
    }
}
