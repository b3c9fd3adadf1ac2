// mode: check
// expect: exception java.lang.AssertionError
// options: --allow java.lang.IllegalStateException
// The JVM would ignore what the handler throws.
public class HandlerOfAllowedExceptionFails {
    public static void main(String[] args) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> { assert false; });
        throw new IllegalStateException();
    }
}
