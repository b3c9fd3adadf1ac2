import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;
class TearDownTest {
    volatile boolean isOpen = true;
    @AfterEach void close() {
        isOpen = true;
    }
    @Test void staysOpen() {
        new Thread(() -> isOpen = false).start();
        assertTrue(isOpen);
    }
}
