import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

/** Tests that JUnit passes over in silence, among others that it runs. */
public class Lookalikes {
    @Test
    void runs() {}

    @Test
    private void run() {}

    @Test
    int givesResult() {
        return 0;
    }

    @Test
    @Retention(RetentionPolicy.RUNTIME)
    @interface Slow {}

    @Slow
    private void composed() {}

    @Nested
    class Marked {
        @Test
        void runs() {}
    }

    class Unmarked {
        @Test
        void forgotten() {}
    }

    abstract static class Base {
        @Test
        void inherited() {}

        @Test
        void overridden() {}

        class Inner {
            @Test
            void forgotten() {}
        }
    }

    static class Derived extends Base {
        @Override
        void overridden() {}
    }

    public static class OldStyle extends junit.framework.TestCase {
        public void testRuns() {}

        @org.junit.Test
        public void annotated() {}
    }

    public static class Suite extends junit.framework.TestCase {
        public Suite(String name) {
            super(name);
        }

        public static junit.framework.Test suite() {
            return new Suite("testListed");
        }

        public void testListed() {}

        public void testLeftOut() {}
    }

    static class Overloaded {
        @Test
        void twice() {}

        @Test
        private void twice(TestInfo test) {}
    }

    @org.testng.annotations.Test
    public static class PartlyForeign {
        @Test
        void runs() {}

        public void fails() {}
    }

    public static class Foreign {
        @org.testng.annotations.Test
        public void fails() {}
    }

    @org.testng.annotations.Test
    public static class WhollyForeign {
        public void fails() {}
    }
}
