// mode: check
// grade: basic
// expect: ok
// same: --no-sleep-sets
// On the second thread's cycle a state is met again with fewer sleepers. One state lies only behind the difference.
public class SleepSetOnRevisit {
    static volatile int x, y;

    public static void main(String[] args) {
        Thread once = new Thread(() -> {
            while (x == 0) continue;
            y = 1;
        });
        Thread endless = new Thread(() -> {
            while (true) {
                y = 1;
                x = 1;
            }
        });
        once.start();
        endless.start();
    }
}
