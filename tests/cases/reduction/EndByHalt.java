// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The worker can see main's write only just before halt.
public class EndByHalt {
    static int x;

    public static void main(String[] args) {
        Runtime runtime = Runtime.getRuntime();
        new Thread(() -> {
            assert x == 0;
        }).start();
        x = 1;
        runtime.halt(0);
    }
}
