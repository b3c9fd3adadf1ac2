// mode: check
// expect: ok
// A handler that is only under test is an ordinary object.
public class HandlerOfNoThread {
    static int calls;

    public static void main(String[] args) throws Exception {
        Thread.UncaughtExceptionHandler handler = (thread, failure) -> calls++;
        handler.uncaughtException(Thread.currentThread(), new IllegalStateException());
        assert calls == 1;
    }
}
