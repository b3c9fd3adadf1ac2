// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The worker can see main's write only just before System.exit.
public class EndByExit {
    static int x;

    public static void main(String[] args) {
        new Thread(() -> {
            assert x == 0;
        }).start();
        x = 1;
        System.exit(0);
    }
}
