import static org.junit.jupiter.api.Assertions.*;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.stream.Stream;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Five {
    static int prepared;
    int count;

    @BeforeAll
    static void prepareAll() {
        prepared += 10;
    }

    @BeforeEach
    void prepare() {
        prepared++;
    }

    void addTwice(boolean locked) throws InterruptedException {
        Runnable add = () -> {
            synchronized (locked ? this : new Object()) {
                count++;
            }
        };
        Thread other = new Thread(add);
        other.start();
        add.run();
        other.join();
        assertEquals(2, count);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void adds(boolean locked) throws InterruptedException {
        addTwice(locked);
    }

    @RepeatedTest(1000)
    void repeats() {
        assertEquals(11, prepared);
    }

    @Test
    @Disabled("not <today>")
    void disabled() {
        fail();
    }

    @Test
    void assumes() {
        assumeTrue(false, "no luck");
    }

    @TestFactory
    Stream<DynamicNode> makes() {
        return Stream.of(DynamicContainer.dynamicContainer("box", Stream.of(DynamicTest.dynamicTest("inner", () -> {}))));
    }

    @Nested
    class Inner {
        @Test
        @Timeout(1)
        void oversleeps() throws InterruptedException {
            Thread.sleep(5000);
        }
    }
}
