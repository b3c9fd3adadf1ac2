// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// As EndByHalt, but halt has no class to initialise, which would have given the worker its turn.
public class EndByHaltAtOnce {
    static int x;

    public static void main(String[] args) throws ClassNotFoundException {
        Class.forName("java.lang.Shutdown");
        Runtime runtime = Runtime.getRuntime();
        new Thread(() -> {
            assert x == 0;
        }).start();
        x = 1;
        runtime.halt(0);
    }
}
