// mode: check
// grade: basic
// expect: ok
// The twin of EndByExit. The write would follow System.exit, which does not return.
public class EndByExitCorrect {
    static int x;

    public static void main(String[] args) {
        new Thread(() -> {
            assert x == 0;
        }).start();
        System.exit(0);
        x = 1;
    }
}
