import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class CounterTest {
    volatile int value;

    void check(int expected) {
        assertEquals(expected, value); // checks
    }

    @Test
    void counts() throws InterruptedException {
        Thread other = new Thread(() -> value++);
        other.start();
        value++;
        other.join();
        check(2);
    }
}
