// mode: check
// expect: exception java.lang.IllegalStateException
// Reactive libraries hand over what they cannot deliver.
public class HandlerCalledByLibrary {
    public static void main(String[] args) throws Exception {
        Thread own = Thread.currentThread();
        own.getUncaughtExceptionHandler().uncaughtException(own, new IllegalStateException());
    }
}
