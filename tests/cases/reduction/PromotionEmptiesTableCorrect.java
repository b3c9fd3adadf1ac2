// mode: check
// grade: basic
// expect: ok
// The twin of PromotionEmptiesTable. The reader accepts both values.
import gov.nasa.jpf.vm.Verify;

public class PromotionEmptiesTableCorrect {
    static final Object lock = new Object();
    static int x;

    public static void main(String[] args) {
        new Thread(() -> {
            synchronized (lock) {
                x = 1;
                x = 0;
            }
        }).start();
        if (Verify.getBoolean()) {
            assert x <= 1;
        }
    }
}
