package cupper.junit;

import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that do nothing, and an observer for them. Running one loads and initialises a framework. */
final class Rehearsal implements Observer {
    public static final class Three extends junit.framework.TestCase {
        public void testNothing() {}
    }

    public static final class Four {
        @org.junit.Before
        public void setUp() {}

        @org.junit.Test
        public void nothing() {
            org.junit.Assert.assertTrue(true);
        }
    }

    static final class Five {
        @BeforeEach
        void setUp() {}

        @org.junit.jupiter.api.Test
        void nothing() {
            Assertions.assertEquals(0, 0);
        }
    }

    static final class FiveWithParameters {
        static Stream<Arguments> zeros() {
            return Stream.of(Arguments.of(0));
        }

        @ParameterizedTest
        @ValueSource(ints = 0)
        @CsvSource("0")
        @MethodSource("zeros")
        void nothing(int zero) {
            Assertions.assertEquals(0, zero);
        }
    }

    public static final class Ng {
        @org.testng.annotations.BeforeMethod
        public void setUp() {}

        @org.testng.annotations.Test
        public void nothing() {
            org.testng.Assert.assertTrue(true);
        }
    }

    @Override
    public void started(String name) {}

    @Override
    public void expanded(String id, String name) {}

    @Override
    public void passed(String name) {}

    @Override
    public void skipped(String name, String reason) {}

    @Override
    public void failed(String name, Throwable failure) {}
}
