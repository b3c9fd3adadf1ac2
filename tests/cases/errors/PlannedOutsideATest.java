// mode: check
// expect: exception java.lang.IllegalStateException
// Only a test plans exceptions.
public class PlannedOutsideATest {
    public static void main(String[] args) throws Exception {
        Thread worker = new Thread(() -> {
            throw new IllegalStateException();
        });
        worker.setUncaughtExceptionHandler((thread, failure) -> {});
        worker.start();
        worker.join();
    }
}
