// mode: check
// grade: basic
// expect: ok
// The twin of PreStartOfSecondThread. The writes precede every start.
public class PreStartOfFirstThread {
    static int x;

    public static void main(String[] args) {
        Thread reader = new Thread(() -> {
            assert x == 0;
        });
        x = 1;
        x = 0;
        reader.start();
        new Thread(() -> {}).start();
    }
}
