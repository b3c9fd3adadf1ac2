import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Needs JUnit 5.13. */
@ParameterizedClass(name = "a={0}")
@ValueSource(ints = {0, 1})
class Templates {
    static int runs;
    @Parameter int a;

    @Test
    void isZero() {
        assertEquals(0, runs++ + a);
    }

    @ParameterizedTest(name = "b={0}")
    @ValueSource(ints = {0, 1})
    void isNotBoth(int b) {
        assertEquals(0, runs++ + a * b);
    }

    @Nested
    @ParameterizedClass(name = "c={0}")
    @ValueSource(ints = {0, 1})
    class Inner {
        @Parameter int c;

        @Test
        void differs() {
            assertEquals(0, runs++ + a * c);
        }
    }
}
