import org.junit.jupiter.api.*;

class LongTearDownTest {
    int count;
    int[] slots = new int[300];
    @AfterEach void clear() {
        for (int i = 0; i < slots.length; i++) {
            slots[i] = 0;
            slots[i] += slots[0];
            slots[i] += slots[1];
            slots[i] += slots[2];
        }
    }
    @Test void counts() throws Exception {
        Thread t = new Thread(() -> count++);
        t.start();
        count++;
        t.join();
        Assertions.assertEquals(2, count);
    }
}
