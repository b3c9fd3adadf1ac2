import cupper.junit.CupperTest;
import java.util.List;
import junit.framework.TestCase;
import org.junit.Before;
import org.junit.Ignore;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.junit.runners.Suite;

/** Tests of JUnit 3 and 4, which must be public. */
public class OldTests {
    public static class Four {
        int others;

        @Before
        public void setUp() {
            others = 1;
        }

        @Test
        @Category(Four.class)
        public void racyOld() throws Exception {
            Work.count(others);
        }

        @Test(expected = IllegalStateException.class)
        public void expects() {
            throw new IllegalStateException();
        }

        @Test
        @Ignore
        public void ignored() {}
    }

    @CupperTest
    public static class Three extends TestCase {
        public void testRacy() throws Exception {
            Work.count(1);
        }
    }

    @RunWith(Parameterized.class)
    public static class Rows {
        @Parameterized.Parameter
        public int others;

        /** The names are not the same in the two JVMs. */
        @Parameterized.Parameters(name = "with {0}")
        public static List<Integer> rows() {
            return Work.IS_CHECKED ? List.of(0, 1) : List.of(7, 8);
        }

        @Test
        public void row() throws Exception {
            Work.count(others);
        }
    }

    public static class Misplaced {
        @Test
        @CupperTest
        public void misplaced() {}
    }

    @RunWith(Suite.class)
    @Suite.SuiteClasses(Three.class)
    public static class Gathered {}
}
