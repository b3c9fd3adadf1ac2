// mode: check
// grade: basic
// expect: ok
// The twin of SleepSetWokenByWrite. The reader rejects the one pair that no order gives.
public class SleepSetWokenByWriteCorrect {
    static volatile int x, y;

    public static void main(String[] args) {
        new Thread(() -> {
            x = 1;
            y = 1;
        }).start();
        int first = y;
        int second = x;
        assert !(first == 1 && second == 0);
    }
}
