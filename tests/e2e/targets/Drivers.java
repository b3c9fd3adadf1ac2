package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.DictionaryFile;
import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.InRange;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import com.code_intelligence.jazzer.mutation.annotation.WithSize;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

abstract class Base {
    static final StringBuilder CALLS = new StringBuilder();

    @BeforeAll
    static void open() {
        CALLS.append("all ");
    }

    @BeforeEach
    void inherited() {
        CALLS.append("base ");
    }
}

/** Tests that drive the search. */
class Drivers extends Base {
    enum Size { SMALL, MEDIUM, LARGE }

    record Item(@InRange(min = 1, max = 9) int count, Size size) {}

    private int limit;

    @BeforeEach
    void own() {
        CALLS.append("own ");
        limit = 4321;
    }

    @AfterEach
    void after() {
        CALLS.append("after ");
    }

    @AfterAll
    static void close() {
        if (CALLS.indexOf("marked") >= 0) throw new IllegalStateException(CALLS.toString());
    }

    @Nested
    class Inner {
        @BeforeEach
        void nested() {
            CALLS.append("nested ");
        }

        @ParameterizedTest
        @ValueSource(ints = 1)
        void marks(int number) {
            if (number == limit) CALLS.append("marked ");
        }
    }

    @FuzzTest
    void provided(FuzzedDataProvider data) {
        assertNotEquals(limit, data.consumeShort());
    }

    @FuzzTest
    void seeded(byte[] data) {
        String text = new String(data, StandardCharsets.UTF_8);
        if (text.equals("for the class")) throw new ArithmeticException();
        if (text.equals("for the method")) throw new ArrayStoreException();
        if (text.equals("generated")) throw new ClassCastException();
        if (text.equals("for another")) throw new SecurityException();
    }

    @FuzzTest
    @DictionaryFile(resourcePath = "words.dict")
    void worded(byte[] data) {}

    @FuzzTest
    void constrained(@NotNull @WithSize(min = 1, max = 2) List<@InRange(min = 3, max = 5) Integer> numbers, Item item) {
        assertTrue(numbers.get(0) >= 3 && numbers.size() <= 2 && item.count() > 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void assumes(int divisor) {
        assumeTrue(divisor != 0);
        assertEquals(0, 0 / divisor);
    }

    @ParameterizedTest
    @CsvSource({"'a, b and more than eight', 0x10, LARGE, 2.5, x, true"})
    void csv(String text, long number, Size size, float real, char letter, boolean flag) {
        if (!text.isEmpty()) throw new IllegalStateException(text + number + size + real + letter + flag);
    }

    @ParameterizedTest
    @EnumSource(names = "MEDIUM")
    @NullSource
    void constants(Size size) {
        if (size != Size.SMALL) throw new IllegalStateException(size.name());
    }

    static Stream<Arguments> made() {
        return Stream.of(Arguments.of(new int[] {7, -8}, List.of(new Item(3, Size.LARGE)), Map.of("\u20ac", 1.5)));
    }

    @ParameterizedTest
    @MethodSource
    void made(int[] numbers, List<Item> items, Map<String, Double> prices) {
        if (numbers.length > 0) throw new IllegalStateException(numbers[1] + " " + items + prices);
    }

    @ParameterizedTest
    @ValueSource(ints = 1)
    void informed(int number, TestInfo info) {}

    @FuzzTest
    void skips(byte[] data) {
        assumeTrue(data.length < 0);
    }

    void plain(int number) {}
}

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OneInstance {
    private List<String> words;

    @BeforeAll
    void open() {
        words = List.of("prepared");
    }

    List<String> words() {
        return words;
    }

    @ParameterizedTest
    @MethodSource("words")
    void test(String word) {
        if (!word.isEmpty()) throw new IllegalStateException(word);
    }
}

class Extended {
    @TempDir Path folder;

    @FuzzTest
    void test(byte[] data) {}
}

class Skipped {
    @BeforeEach
    void needsDatabase() {
        assumeTrue(false);
    }

    @FuzzTest
    void test(byte[] data) {}
}
