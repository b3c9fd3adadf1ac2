// mode: check
// jars: junit4.jar hamcrest.jar
// expect: ok
// The test installs a handler in order to see the exception, and passes on every schedule.
import static org.junit.Assert.assertEquals;

import java.util.concurrent.atomic.AtomicReference;
import org.junit.Test;

public class HandlerIsMeantToSeeIt {
    @Test
    public void failureReachesTheHandler() throws InterruptedException {
        AtomicReference<Throwable> seen = new AtomicReference<>();
        Thread worker = new Thread(() -> {
            throw new IllegalStateException("planned");
        });
        worker.setUncaughtExceptionHandler((thread, failure) -> seen.set(failure));
        worker.start();
        worker.join();
        assertEquals("planned", seen.get().getMessage());
    }
}
