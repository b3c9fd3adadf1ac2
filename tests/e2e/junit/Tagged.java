package shop;

import org.junit.experimental.categories.Category;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.runners.Parameterized;

public class Tagged {
    public interface Slow {}

    public interface Slower extends Slow {}

    @Tag("cart")
    static class Cart {
        @Test
        @Tag("fast")
        void adds() {}

        @Test
        void pays() {}

        @ParameterizedTest
        @Tag("db")
        @ValueSource(ints = {1, 2, 3, 4, 5})
        void saves(int count) {
            Assertions.assertNotEquals(4, count);
        }
    }

    public static class Old {
        @org.junit.Test
        @Category(Slower.class)
        public void crawls() {}

        @org.junit.Test
        public void walks() {}
    }

    /** One path has a test that the other lacks. */
    @org.junit.runner.RunWith(Parameterized.class)
    public static class Moody {
        @Parameterized.Parameter
        public Object value;

        @Parameterized.Parameters
        public static Object[] values() {
            return java.util.Collections.nCopies(1 + new java.util.Random().nextInt(2), "a").toArray();
        }

        @org.junit.Test
        public void first() {}

        @org.junit.Test
        public void second() {}
    }

    public static class Ng {
        @org.testng.annotations.Test(groups = "fast")
        public void runs() {}

        @org.testng.annotations.Test
        public void rests() {}
    }
}
