// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// An initialiser is not atomic: its writes to another class's field can be seen one by one.
public class InitialiserIsInterleaved {
    static int x;

    static class Lazy {
        static {
            x = 1;
            x = 0;
        }
    }

    public static void main(String[] args) {
        new Thread(() -> {
            assert x == 0;
        }).start();
        new Lazy();
    }
}
