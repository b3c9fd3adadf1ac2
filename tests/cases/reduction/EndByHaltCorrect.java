// mode: check
// grade: basic
// expect: ok
// The twin of EndByHalt. The write would follow halt, which does not return.
public class EndByHaltCorrect {
    static int x;

    public static void main(String[] args) {
        Runtime runtime = Runtime.getRuntime();
        new Thread(() -> {
            assert x == 0;
        }).start();
        runtime.halt(0);
        x = 1;
    }
}
