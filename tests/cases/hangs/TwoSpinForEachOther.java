// mode: check
// expect: hang
// Their steps commute, so sleep sets hide all but one of the cycles.
public class TwoSpinForEachOther {
    static volatile boolean left, right;
    static volatile int noise;

    public static void main(String[] args) throws Exception {
        new Thread(() -> {
            while (!left) {
                Thread.onSpinWait();
            }
            right = true;
        }).start();
        new Thread(() -> noise++).start();
        noise++;
        while (!right) {
            Thread.onSpinWait();
        }
        left = true;
    }
}
