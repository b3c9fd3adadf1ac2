// mode: check
// grade: basic
// expect: ok
// The twin of SleepSetOnCycle. The counter never reaches the rejected value.
public class SleepSetOnCycleCorrect {
    static volatile int left, right;

    static void startDaemon(Runnable task) {
        Thread daemon = new Thread(task);
        daemon.setDaemon(true);
        daemon.start();
    }

    public static void main(String[] args) {
        startDaemon(() -> {
            while (true) {
                left = (left + 1) % 3;
            }
        });
        startDaemon(() -> {
            while (true) {
                right = (right + 1) % 3;
            }
        });
        assert !(left == 2 && right == 2 && left == 1 && right == 3);
    }
}
