import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.*;

class TimeoutTest {
    volatile boolean isClosed;

    @AfterEach void close() { isClosed = true; }

    @Test @Timeout(1) void waits() throws Exception { new CountDownLatch(1).await(); }
}
