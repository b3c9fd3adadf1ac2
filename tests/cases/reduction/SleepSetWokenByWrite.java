// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Only one order of four accesses fails, and it needs a sleeping thread woken by a conflicting write.
public class SleepSetWokenByWrite {
    static volatile int x, y;

    public static void main(String[] args) {
        new Thread(() -> {
            x = 1;
            y = 1;
        }).start();
        int first = y;
        int second = x;
        assert !(first == 0 && second == 1);
    }
}
