// mode: check
// grade: basic
// expect: ok
// The twin of InitialiserIsInterleaved. The writes go to the initialiser's own class, for which the reader waits.
public class InitialiserGuardsItsOwnFields {
    static class Lazy {
        static int x;

        static {
            x = 1;
            x = 0;
        }
    }

    public static void main(String[] args) {
        new Thread(() -> {
            assert Lazy.x == 0;
        }).start();
        new Lazy();
    }
}
