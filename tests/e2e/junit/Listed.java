import java.util.Collections;
import java.util.List;
import java.util.Random;
import junit.extensions.ActiveTestSuite;
import junit.extensions.TestSetup;
import junit.framework.TestCase;
import junit.framework.TestSuite;
import org.junit.Assert;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.notification.RunNotifier;
import org.junit.runners.Parameterized;
import org.junit.runners.Suite;

/** Classes whose lists of tests take some work to make. */
public class Listed {
    @RunWith(Parameterized.class)
    public static class Watched {
        static long beats;

        static {
            Thread heart = new Thread(() -> {
                try {
                    while (true) {
                        Thread.sleep(60_000);
                        beats++;
                    }
                } catch (InterruptedException stopped) {
                    beats = 0;
                }
            });
            heart.setDaemon(true);
            heart.start();
        }

        @Parameterized.Parameter public long size;

        @Parameterized.Parameters
        public static List<Long> sizes() throws InterruptedException {
            long start = System.nanoTime();
            Thread.sleep(1000);
            return List.of((System.nanoTime() - start) / 500_000_000);
        }

        @Test
        public void isOne() {
            Assert.assertEquals(1, size);
        }
    }

    /** Each case passes only in a JVM of its own, and inside just its own decorator. */
    public static class Nested extends TestCase {
        static int runs;
        static String fixtures = "";
        private final String expected;

        Nested(String expected) {
            super("testAlone");
            this.expected = expected;
        }

        static junit.framework.Test within(String fixture, String... expected) {
            TestSuite suite = new TestSuite();
            for (String each : expected) {
                suite.addTest(new Nested(each));
            }
            return new TestSetup(suite) {
                @Override
                protected void setUp() {
                    fixtures += fixture;
                }
            };
        }

        public static junit.framework.Test suite() {
            TestSuite outer = new TestSuite();
            outer.addTest(within("a", "a", "a"));
            outer.addTest(new TestSuite("empty"));
            outer.addTest(within("b", "b", "wrong"));
            return outer;
        }

        public void testAlone() {
            assertEquals(0, runs++);
            assertEquals(expected, fixtures);
        }
    }

    @RunWith(Suite.class)
    @Suite.SuiteClasses({Twins.class, Old.class})
    public static class Gathered {}

    @RunWith(Parameterized.class)
    public static class Twins {
        static int runs;

        @Parameterized.Parameter public int value;

        @Parameterized.Parameters(name = "same")
        public static List<Integer> values() {
            return List.of(0, 1);
        }

        @Test
        public void isZero() {
            Assert.assertEquals(0, runs++);
            Assert.assertEquals(0, value);
        }
    }

    public static class Old extends TestCase {
        static int runs;

        public static junit.framework.Test suite() {
            return new TestSetup(new TestSuite(Old.class));
        }

        public void testOne() {
            assertEquals(0, runs++);
        }

        public void testTwo() {
            assertEquals(0, runs++);
        }
    }

    @RunWith(Parameterized.class)
    public static class Raced {
        static volatile int count = 1;

        @Parameterized.Parameter public int value;

        @Parameterized.Parameters
        public static List<Integer> values() {
            new Thread(() -> count = 2).start();
            return List.of(0, 1).subList(0, count);
        }

        @Test
        public void isZero() {
            Assert.assertEquals(0, value);
        }
    }

    public static class Seldom {
        public static junit.framework.Test suite() {
            TestSuite suite = new TestSuite();
            Collections.nCopies(new Random().nextInt(2), new Nested("never")).forEach(suite::addTest);
            return suite;
        }
    }

    /** The listing comes to this class first, and then sees the next one's tests in another order. */
    @RunWith(Parameterized.class)
    public static class Meddler {
        @Parameterized.Parameter public int value;

        @Parameterized.Parameters
        public static List<Integer> values() {
            Moody.values = List.of(1, 0);
            return List.of(0);
        }

        @Test
        public void passes() {}
    }

    @RunWith(Parameterized.class)
    public static class Moody {
        static List<Integer> values = List.of(0, 1);

        @Parameterized.Parameter public int value;

        @Parameterized.Parameters(name = "{0}")
        public static List<Integer> values() {
            return values;
        }

        @Test
        public void isZero() {
            Assert.assertEquals(0, value);
        }
    }

    public static class Active extends TestCase {
        static int inside;

        public static junit.framework.Test suite() {
            return new ActiveTestSuite(Active.class);
        }

        public void testOne() {
            assertEquals(1, ++inside);
            inside--;
        }

        public void testTwo() {
            testOne();
        }
    }

    @RunWith(TakesNoFilter.class)
    public static class Unfiltered {}

    public static class TakesNoFilter extends Runner {
        public TakesNoFilter(Class<?> owner) {}

        static Description test(String name) {
            return Description.createTestDescription(Unfiltered.class, name);
        }

        @Override
        public Description getDescription() {
            Description suite = Description.createSuiteDescription(Unfiltered.class);
            List.of("runs", "ignored", "forgotten").forEach(name -> suite.addChild(test(name)));
            return suite;
        }

        @Override
        public void run(RunNotifier notifier) {
            notifier.fireTestStarted(test("runs"));
            notifier.fireTestFinished(test("runs"));
            notifier.fireTestIgnored(test("ignored"));
        }
    }
}
