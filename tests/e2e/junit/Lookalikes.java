import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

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

    public static class Foreign {
        @org.testng.annotations.Test
        public void fails() {}
    }

    @org.testng.annotations.Test
    public static class WhollyForeign {
        public void fails() {}
    }
}
