// mode: check
// grade: basic
// expect: ok
// options: --memory-model sc
// The twin of BackEdgeOfSpinOnPlainField. The data is written before the flag.
public class BackEdgeOfSpinOnPlainFieldInOrder {
    static boolean ready;
    static int data;

    public static void main(String[] args) {
        new Thread(() -> {
            data = 1;
            ready = true;
        }).start();
        while (!ready) {}
        assert data == 1;
    }
}
