import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import cupper.junit.CupperTest;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Work {
    static final boolean IS_CHECKED = System.getProperty("java.vm.name").equals("cupper");

    int count;

    /** Under cupper, loses an update on some schedule, unless there is no other thread. */
    static void count(int others) throws InterruptedException {
        if (IS_CHECKED && others > 0) {
            Work work = new Work();
            Thread other = new Thread(() -> work.count++);
            other.start();
            work.count++;
            other.join();
            assertEquals(2, work.count);
        }
    }

    synchronized void mix(int id) {
        count = count * 31 + id;
    }

    /** Has far too many schedules. */
    static void hammer() throws InterruptedException {
        Work work = new Work();
        Thread other = new Thread(() -> Stream.generate(() -> 1).limit(100).forEach(work::mix));
        other.start();
        Stream.generate(() -> 2).limit(100).forEach(work::mix);
        other.join();
    }
}

class Verdicts {
    @Test
    void plain() {
        assertFalse(Work.IS_CHECKED);
    }

    @CupperTest
    @Tag("racy")
    void alone() throws Exception {
        Work.count(1);
    }

    @Test
    @CupperTest(proof = true)
    void proved() {
        assertTrue(Work.IS_CHECKED);
    }

    @CupperTest(options = {"--search", "random", "--runs", "3"})
    void cutOff() throws Exception {
        Work.hammer();
    }

    @CupperTest(proof = true, options = {"--search", "random", "--runs", "3", "--allow-incomplete"})
    void unproved() throws Exception {
        Work.hammer();
    }

    @CupperTest(seconds = 0.5, proof = true)
    void late() throws Exception {
        Work.hammer();
    }

    @CupperTest
    void unsupported() throws Exception {
        new ProcessBuilder("true").start();
    }

    @CupperTest
    void assumes() {
        Assumptions.assumeFalse(Work.IS_CHECKED, "not here");
    }

    @CupperTest
    @Disabled("later")
    void disabled() {}

    @CupperTest(options = "--no-such-option")
    void refused() {}
}

class Kinds {
    @CupperTest
    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void parameterized(int others) throws Exception {
        Work.count(others);
    }

    @CupperTest
    @RepeatedTest(1000)
    void repeated() throws Exception {
        Work.count(1);
    }

    @CupperTest
    @TestFactory
    Stream<DynamicTest> factory() {
        return Stream.of(0, 1).map(others -> DynamicTest.dynamicTest("with " + others, () -> Work.count(others)));
    }

    @Nested
    @CupperTest
    class Inner {
        @Test
        void nested() throws Exception {
            Work.count(1);
        }
    }
}

/** Each part fails if it runs outside cupper, or if the test has not run beside it. */
@CupperTest
class Untouched {
    static {
        assertTrue(Work.IS_CHECKED);
    }

    static int stage;

    @RegisterExtension
    final AfterEachCallback strict = context -> assertEquals(4, stage);

    @BeforeAll
    static void first() {
        stage++;
    }

    @BeforeEach
    void second() {
        stage++;
    }

    @Test
    @Timeout(value = 100, unit = TimeUnit.MILLISECONDS)
    void third(@TempDir Path folder) {
        assertTrue(Files.isDirectory(folder));
        stage++;
    }

    @AfterEach
    void fourth() {
        stage++;
    }
}

@Retention(RetentionPolicy.RUNTIME)
@CupperTest
@interface Composed {}

interface Contract {
    @Composed
    default void byDefault() throws Exception {
        Work.count(1);
    }
}

abstract class Base {
    @CupperTest
    void overloaded() {
        fail("the first");
    }
}

class Heir extends Base implements Contract {
    @CupperTest
    void overloaded(TestInfo info) {
        fail("the second");
    }
}

@CupperTest
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TornDown {
    @Test
    void sound() {}

    @AfterAll
    void last() {
        fail("in the tear-down");
    }
}

class Unended {
    @CupperTest(options = {"--depth-limit", "5"})
    void unended() throws Exception {
        for (int i = 0; i < 20; i++) {
            Thread other = new Thread();
            other.start();
            other.join();
        }
        fail();
    }
}

class Idle {
    @CupperTest
    @TestFactory
    Stream<DynamicTest> nothing() {
        return Stream.empty();
    }
}

class Existing {
    @Test
    void racy() throws Exception {
        Work.count(1);
    }
}

class Flags {
    @CupperTest
    void inherited() throws Exception {
        assertEquals("a \"b\"\\\n#c @d é", System.getProperty("secret"));
        assertEquals("given", System.getProperty("parameter"));
        assertEquals("variable", System.getProperty("from"));
        assertEquals("started", System.getProperty("agent"));
        assertEquals(System.getProperty("release"), System.getProperty("java.specification.version"));
        assertEquals("staging", System.getProperty("env.name"));
        assertNull(System.getProperty("env.TOKEN"));
        assertNull(System.getProperty("surefire.real.class.path"));
        assertNull(System.getenv("CUPPER_PARENT"));
        String.class.getDeclaredField("value").setAccessible(true);
    }
}

class Endless {
    @CupperTest(seconds = 600)
    void endless() throws Exception {
        Work.hammer();
    }
}
