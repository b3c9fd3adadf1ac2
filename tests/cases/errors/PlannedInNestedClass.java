// mode: check
// jars: junit4.jar hamcrest.jar
// expect: ok
// The default handler gets one from a thread's end, and one from a direct call.
import org.junit.Test;

public class PlannedInNestedClass {
    static class Planned extends RuntimeException {}

    static class Failing implements Runnable {
        @Override
        public void run() {
            throw new Planned();
        }
    }

    @Test
    public void test() throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {});
        Thread worker = new Thread(new Failing());
        worker.start();
        worker.join();
        Thread own = Thread.currentThread();
        own.getUncaughtExceptionHandler().uncaughtException(own, new Planned());
    }
}
